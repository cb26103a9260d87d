"""The endpoints of the working. Each module declares its own on the shared router."""

from svm_playground.app.working import generalising, lift, path, perceptrons, solution, steps
from svm_playground.app.working.common import router

__all__ = ["generalising", "lift", "path", "perceptrons", "router", "solution", "steps"]
