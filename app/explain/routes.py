"""The endpoints of the working. Each module declares its own on the shared router."""

from svm_playground.app.explain import generalising, lift, path, perceptrons, solution, steps
from svm_playground.app.explain.common import router

__all__ = ["generalising", "lift", "path", "perceptrons", "router", "solution", "steps"]
