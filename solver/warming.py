"""Run each compiled function once."""

import numpy as np

from svm_playground.solver.fitting import fit, solve
from svm_playground.solver.picture import draw
from svm_playground.solver.smo import trace


def warm_up() -> None:
    """Compile the solver, or load it from the cache, so that no later call waits."""
    X = np.random.default_rng(0).normal(size=(160, 2))
    for kernel, gamma in (("linear", 1), ("poly", "scale"), ("rbf", 1000)):
        model = fit(X, X[:, 0] + np.sin(9 * X[:, 1]) > 0, C=10, kernel=kernel, gamma=gamma)
        solve(model.problem, start=model.alpha).predict(X)
        draw(model, (-1, 1), (-1, 1), field_size=2)
    trace(fit([[0, 0], [0, 1], [2, 0], [2, 1]], [0, 0, 1, 1]).problem, max_steps=1)
