"""Seeded problems for the tests of the working."""

import numpy as np
from sklearn.datasets import make_moons

from svm_playground.solver.inputs.problem import pose

KERNELS = {
    "linear": {},
    "poly": {"kernel": "poly", "gamma": 0.5, "degree": 3, "coef0": 1},
    "rbf": {"kernel": "rbf", "gamma": 0.7},
}


def moons(n=60, seed=0, noise=0.3):
    X, y = make_moons(n, noise=noise, random_state=seed)
    return 2 * X, 2 * y - 1


def crowded_grid(seed, C=1.0):
    """A few points on a small grid, full of ties, copies and collinear triples."""
    random = np.random.default_rng(seed)
    n = random.integers(2, 13)
    y = np.r_[1, -1, random.choice([1, -1], n - 2)]
    X = random.integers(-2, 3, (n, 2)) + random.choice([0, 1, 3]) * y[:, None] * [1, 0]
    weight = np.r_[1, 1, random.choice([0, 0.5, 1, 3], n - 2)] if seed % 3 == 0 else None
    kernel = {"kernel": "poly", "gamma": 1, "degree": 2, "coef0": seed % 8 // 4} if seed % 4 == 1 else {}
    return pose(X, y, C, sample_weight=weight, **kernel)


def gram_of(problem, rows=None):
    """The kernel's values, without the solver's code."""
    X, kernel = problem.X, problem.kernel
    rows = X if rows is None else np.asarray(rows)
    if kernel.name == "rbf":
        return np.exp(-kernel.gamma * ((rows[:, None] - X) ** 2).sum(axis=2))
    return (kernel.gamma * rows @ X.T + kernel.coef0) ** kernel.degree
