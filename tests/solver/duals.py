"""Seeded duals of every shape, and a judge of their solutions that shares no code with the solver."""

from unittest.mock import patch

import numpy as np
from scipy.spatial.distance import cdist

from svm_playground.solver import method
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.kernels import KERNELS
from tests.solver.optimality import EPS, kernel_values

SHAPES = ("signs", "tube", "total", "ridge", "anything")
TRUE_KERNELS = ("linear", "poly", "rbf", "laplacian")


def in_rounds():
    """Inside this, even a few points go by working sets, as thousands do."""

    def never(*_):
        return False

    return patch.multiple(
        method,
        most_points=lambda *_: 4,
        takes_all=never,
        shares_one_matrix=never,
        newcomers_to_a_round=lambda *_: 12,
    )


def random_dual(shape, kernel, seed, n=None, d=None):
    rng = np.random.default_rng([seed, SHAPES.index(shape)])
    n, d = n or rng.choice([1, 2, 5, 20, 70, 260]), d or rng.choice([1, 2, 2, 5, 12])
    X = rng.normal(size=(n, d)) + rng.choice([0, 2])
    values = np.sin(2 * X[:, 0]) + rng.choice([0, 0.4]) * rng.normal(size=n)
    if rng.random() < 0.4:
        X, values = X.round(), values.round()
    weight = np.r_[1, rng.choice([0, 0.5, 1, 3], n - 1)] if rng.random() < 0.3 else np.ones(n)
    C, signs, ones = 10.0 ** rng.integers(-2, 4), np.where(values > 0, 1.0, -1.0), np.ones(n)
    settings = rng.choice([0.1, 1, 10]) / d if kernel != "poly" else 1 / d, int(rng.integers(1, 4)), 1.0
    dual = Dual(
        X, KERNELS[kernel](*settings), signs, np.minimum(C * signs, 0), np.maximum(C * signs, 0), weight
    )
    if shape == "tube":
        return dual._replace(
            target=values, low=-C * ones, high=C * ones, epsilon=rng.choice([0, 0.1, 0.5, 3])
        )
    if shape == "total":
        return dual._replace(
            target=0 * ones, low=0 * ones, high=ones, total=rng.choice([0.1, 0.5, 1]) * weight.sum()
        )
    if shape == "ridge":
        return dual._replace(
            low=np.where(signs > 0, 0, -np.inf), high=np.where(signs > 0, np.inf, 0), ridge=0.5 / C
        )
    if shape == "anything":
        low, high = np.sort(C * rng.integers(-3, 4, (2, n)), axis=0)
        total = weight @ (low + rng.random() * (high - low))
        return Dual(
            X, dual.kernel, values, low, high, weight, total, rng.choice([0, 0.2]), rng.choice([0, 0, 1 / C])
        )
    return dual


def gram_of(dual):
    X, kernel = dual.X, dual.kernel
    if kernel.name == "precomputed":
        return X.astype(np.longdouble)
    if isinstance(X, np.ndarray):
        return kernel_values(kernel.params, X, X)
    # The sparse points are whole numbers, so these sums are exact in double precision, and far quicker.
    products = (X @ X.T).toarray().astype(np.longdouble)
    if kernel.name == "laplacian":
        return np.exp(-kernel.gamma * cdist(X.toarray(), X.toarray(), "cityblock").astype(np.longdouble))
    if kernel.name == "rbf":
        return np.exp(-kernel.gamma * (products.diagonal() + products.diagonal()[:, None] - 2 * products))
    return products if kernel.name == "linear" else (kernel.gamma * products + kernel.coef0) ** kernel.degree


def assert_solves(dual, solution):
    """The KKT conditions and both objectives, in extended precision."""
    K, beta, counts = gram_of(dual), solution.beta.astype(np.longdouble), dual.weight > 0
    low, high = (np.where(counts, end, 0) * dual.weight for end in (dual.low, dual.high))
    assert np.all((low <= beta) & (beta <= high))
    assert abs(beta.sum() - dual.total) <= 1e-11 * abs(beta).sum()
    f, pull = K @ beta + solution.b, dual.ridge * beta / np.where(counts, dual.weight, 1)
    terms = (abs(K) @ abs(beta)).max() + abs(dual.target).max() + dual.epsilon
    allowed = 1e-8 * np.ptp(dual.target) + 1e-10 * abs(K @ beta).max() + 400 * EPS * terms
    assert abs(solution.decision - f).max() <= allowed
    assert abs(solution.function.at(dual.X) - f).max() <= allowed
    residual = dual.target - f - pull
    assert np.all((residual - np.where(beta >= 0, 1, -1) * dual.epsilon)[beta < high] <= allowed)
    assert np.all((residual + np.where(beta <= 0, 1, -1) * dual.epsilon)[beta > low] >= -allowed)
    reached = beta @ (dual.target - (K @ beta + pull) / 2) - dual.epsilon * abs(beta).sum()
    for objective in (solution.certificate.primal, solution.certificate.dual):
        assert abs(objective - reached) <= 4 * allowed * abs(beta).sum()
