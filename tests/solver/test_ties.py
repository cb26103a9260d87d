"""Where several α are optimal, the one of least weighted norm."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from svm_playground.solver import fit
from svm_playground.solver.dual import ties as tie_breaking
from svm_playground.solver.method import Route
from tests.solver.optimality import assert_optimal, clouds, kernel_values


@pytest.mark.parametrize(
    ("X", "y", "weight", "alpha"),
    [
        ([[0, 0], [0, 1], [2, 0], [2, 1]], [0, 0, 1, 1], None, [0.25] * 4),
        ([[0, 0], [0, 1], [2, 0], [2, 1]], [0, 0, 1, 1], [3, 1, 3, 1], [0.375, 0.125] * 2),
        ([[3, 3], [1, 1], [3, 3], [4, 3]], [1, 0, 1, 1], None, [0.125, 0.25, 0.125, 0]),
        ([[0, 0], [2, 0], [2, 1]], [0, 1, 1], None, [0.5, 0.5, 0]),
        ([[0.1, 0.1], [0.3, 0.3], [0.4, 0.2]], [0, 1, 1], None, [25, 25, 0]),
        (
            [[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]],
            [1, 1, 1, 1, 0, 0, 0],
            None,
            [0, 2.5, 1.5, 0, 1.5, 2.5, 0],
        ),
    ],
)
def test_known_ties(X, y, weight, alpha):
    assert_allclose(fit(X, y, "inf", sample_weight=weight).alpha, alpha, rtol=1e-12)


@pytest.mark.parametrize("kernel", [{}, {"kernel": "poly", "gamma": 1, "degree": 2, "coef0": 1}])
def test_no_optimum_is_shorter(kernel):
    """α is the shortest exactly when no other optimum has a smaller product with α/weight."""
    ties = 0
    for seed in range(150):
        rng = np.random.default_rng(seed)
        X, y = clouds(seed, rng.choice([8, 25, 70]), apart=seed % 3, snapped=True)
        weight, C = rng.choice([0.5, 1, 3], len(y)), 10.0 ** rng.integers(-1, 3)
        model = fit(X, y, C, sample_weight=weight, **kernel)
        A = np.r_[kernel_values(model.params, X, X).astype(float), np.ones((1, len(y)))] * y
        tied = model.roles == "on_margin"
        bounds = np.c_[np.where(tied, 0, model.alpha), np.where(tied, C * weight, model.alpha)]
        cost = model.alpha / weight
        other = linprog(cost, A_eq=A, b_eq=A @ model.alpha, bounds=bounds)
        assert other.fun >= cost @ model.alpha * (1 - 1e-7)
        assert not np.any((model.alpha > 0) & (model.alpha < 1e-9 * model.alpha.max()))
        ties += np.abs(other.x - model.alpha).max() > 1e-3
    assert ties > 30


@pytest.mark.parametrize("kernel", [{"kernel": "poly", "degree": 2, "coef0": 1}, {"kernel": "rbf"}])
@pytest.mark.parametrize("n", [6, 16, 48])
def test_rings_get_equal_multipliers(kernel, n):
    circle = np.exp(2j * np.pi * np.arange(n) / n).view(float).reshape(n, 2)
    alpha = fit(np.r_[circle, 2 * circle], [1] * n + [0] * n, "inf", gamma=1, **kernel).alpha.reshape(2, n)
    assert_allclose(alpha / alpha.mean(), 1, rtol=1e-3 if kernel["kernel"] == "rbf" else 1e-10)


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
@pytest.mark.parametrize("shape", [(40, 40), (7, 7, 7), (2,) * 8])
def test_a_chessboard_of_ties_does_not_cycle(shape, C):
    X = np.array(list(itertools.product(*map(range, shape))))
    y = X.sum(axis=1) % 3 == 0
    model = fit(X, y, C)
    assert model.width is None
    assert_optimal(model, X, y)


def test_points_that_cannot_trade_are_set_aside_without_effect(monkeypatch):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(150, 700)), np.arange(150) % 2
    X, y = np.r_[X, (X[:6] + X[6:12]) / 2], np.r_[y, y[:6]]
    X, kernel = X @ X.T, "precomputed"
    narrowed = fit(X, y, 100, kernel)
    has_both_ends = (narrowed.excess[:6] == 0) & (narrowed.excess[6:12] == 0)
    assert (narrowed.alpha[-6:] > 0).tolist() == has_both_ends.tolist() != [False] * 6
    monkeypatch.setattr(tie_breaking, "_may_trade", lambda gram, _: np.arange(len(gram)))
    assert_allclose(narrowed.alpha, fit(X, y, 100, kernel).alpha, atol=1e-12)


def test_a_factor_breaks_many_ties_as_eigenvectors_do(monkeypatch):
    """The origin is inside the hull of these points in feature space, so w = 0 and all of them tie."""
    X, betas = np.random.default_rng(0).normal(size=(700, 9)), []
    for most in (0, len(X)):
        monkeypatch.setattr(tie_breaking, "_MOST_FOR_EIGENVECTORS", most)
        betas.append(fit(X, kernel="poly", task="novelty", nu=0.1).dual_coef)
    assert np.count_nonzero(betas[0]) > 600
    assert_allclose(*betas, atol=1e-10)


@pytest.mark.parametrize("seed", [9, 58, 60, 78])
def test_a_near_tie_is_not_broken_at_the_cost_of_accuracy(seed):
    """Under so wide a kernel, points on a line are nearly dependent."""
    X = np.random.default_rng(seed).normal(size=(60, 1))
    assert fit(X, np.arange(60) % 6 == 0, 0.1, "rbf", 0.1).certificate.kkt_violation < 3e-10


def test_the_copies_in_a_nu_regression_with_no_tube_are_not_searched_for_ties():
    X = np.random.default_rng(0).normal(size=(150, 8))
    model = fit(X, X[:, 0], C=100, kernel="rbf", gamma=1, task="regress", nu=0.5)
    assert model.epsilon == pytest.approx(0, abs=1e-12)
    assert Route.LEAST_NORM not in model.route
    assert_allclose(model.predict(X), X[:, 0], atol=1e-9)
