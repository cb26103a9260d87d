"""The kinds of input on which approximate solvers stall or go wrong."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svm_playground.solver import Budget, IllConditioned, NotSeparable, TooLarge, fit
from svm_playground.solver.estimators import SVC
from tests.solver.optimality import assert_hulls_meet, assert_optimal, clouds

EXAMPLE, LABELS = np.array([[3.0, 3], [4, 3], [1, 1]]), [1, 1, -1]

DISTORTIONS = {
    "unequal columns": lambda X, rng: X * 10.0 ** rng.integers(-6, 13, X.shape[1]),
    "far from the origin": lambda X, rng: X + 10.0 ** rng.integers(3, 10, X.shape[1]),
    "pixels": lambda X, _: (80 * X + 400).round(),
    "tiny or huge": lambda X, rng: X * 10.0 ** rng.choice([-30, -9, 9, 30]),
    "a far outlier": lambda X, rng: np.r_[X[:1] * 10.0 ** rng.integers(3, 10), X[1:]],
    "nearly copies": lambda X, rng: X.round() + rng.normal(size=X.shape) * 10.0 ** rng.integers(-15, -5),
    "on one line": lambda X, rng: X[:, :1].round(1) * rng.integers(1, 4, X.shape[1]),
}


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("kind", DISTORTIONS)
def test_never_refused_at_a_c_that_the_page_offers(kind, kernel):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X, y = clouds(seed, rng.choice([3, 12, 60, 250]), rng.choice([1, 2, 5]), seed % 3, seed % 2)
        X = DISTORTIONS[kind](X, rng)
        model = fit(X, y, 10.0 ** rng.integers(-3, 5), kernel, gamma=10.0 ** rng.integers(-2, 3))
        assert_optimal(model, X, y)


@pytest.mark.parametrize("C", [1e-6, 1e6, 1e10])
def test_extreme_c(C):
    for seed in range(20):
        X, y = clouds(seed, 100, snapped=seed % 2)
        assert_optimal(fit(X, y, C), X, y)


def test_w_keeps_its_digits_where_its_sum_cancels():
    X, y = clouds(0, 40)
    assert_allclose(fit(X, y, 1e10).w, fit(X, y, 1e5).w, rtol=1e-12)


@pytest.mark.parametrize("scale", [1e-40, 1e-6, 1e6, 1e40])
def test_the_hard_margin_scales(scale):
    model = fit(EXAMPLE * scale, LABELS, "inf")
    assert_allclose(model.alpha * scale**2, [0.25, 0, 0.25], rtol=1e-13)
    assert_allclose([model.b, model.width / scale], [-2, 8**0.5], rtol=1e-13)


def test_a_faint_w_is_still_the_right_w():
    assert_allclose(fit(EXAMPLE * 1e-9, LABELS, 1).w, [2e-9, 2e-9], rtol=1e-12)


@pytest.mark.parametrize("gap", [1e-3, 1e-9])
def test_a_hairline_gap_is_a_gap(gap):
    model = fit([[0, 0], [2, 0], [1, gap], [1, 1]], [-1, -1, 1, 1], "inf")
    assert_allclose(model.width, gap, rtol=1e-6)


def test_tiny_gamma_approaches_the_linear_kernel():
    X, y = clouds(0, 30, apart=3)
    assert_allclose(fit(X, y, "inf", "rbf", gamma=1e-13).decision, fit(X, y, "inf").decision, atol=1e-8)


def test_huge_kernel_values_make_tiny_multipliers():
    X, y = clouds(0, 16, apart=3)
    model = fit(X + 6, y, 1, "poly", gamma=3000, degree=7)
    assert 0 < model.alpha.max() < 1e-21
    assert_optimal(model, X + 6, y)


def test_the_polynomial_width_survives_a_large_c():
    X, y = clouds(0, 100)
    a, b = (X + 5).T
    lifted = np.c_[a * a, b * b, 2**0.5 * a * b, 2**0.5 * a, 2**0.5 * b]
    model = fit(X + 5, y, 1e4, "poly", gamma=1, degree=2, coef0=1)
    assert_allclose(model.width, fit(lifted, y, 1e4).width, rtol=1e-9)


@pytest.mark.parametrize(
    "kernel", [{}, *({"kernel": "poly", "gamma": 1, "degree": degree, "coef0": 1} for degree in (2, 5))]
)
def test_overlap_gets_its_proof(kernel):
    for seed in range(10):
        X, y = clouds(seed, 200, apart=0.2, snapped=seed % 2)
        with pytest.raises(NotSeparable) as refusal:
            fit(X + 5, y, "inf", **kernel)
        assert_hulls_meet(refusal.value, X + 5, y, **kernel)


def test_what_cannot_be_certified_is_refused():
    with pytest.raises(IllConditioned, match="Lower C"):
        fit(*clouds(0, 300, apart=0), "inf", "rbf", gamma=0.1)


def test_separable_points_are_never_called_inseparable():
    X = np.array([[0.0], [1], [2], [3], [4], [5]]) + 1000
    with pytest.raises(IllConditioned):
        fit(X, [0, 1, 0, 1, 0, 1], "inf", "poly", gamma=1, degree=5, coef0=1)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("gamma", [1e-8, 1e-11, 1e-14])
def test_with_a_tiny_gamma_the_multipliers_and_b_still_give_f(gamma, classes):
    X, y = clouds(0, 90)[0], np.arange(90) % classes
    less_one = np.expm1(-gamma * ((X[:, None].astype(np.longdouble) - X) ** 2).sum(axis=2))
    model = fit(X, y, 100 / gamma, "rbf", gamma, max_classes=3)
    members = (
        [(each.model, each.rows) for each in model.machines] if classes > 2 else [(model, np.arange(90))]
    )
    for own, rows in members:
        f = less_one[np.ix_(rows, rows)] @ own.dual_coef + math.fsum(own.dual_coef) + own.b
        assert_allclose(f.astype(float), own.decision, atol=1e-8)
    intercepts = SVC(C=100 / gamma, gamma=gamma).fit(X, y).intercept_
    assert_allclose(abs(intercepts), [abs(own.b) for own, _ in members], atol=1e-8)


@pytest.mark.parametrize(("n", "settings"), [(750, {}), (1000, {"C": 100})])
def test_too_little_memory_is_named_as_the_cause(n, settings):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, 4))
    y = np.sin(X[:, 0]) + 0.3 * rng.normal(size=n)
    with pytest.raises(TooLarge):
        fit(X, y, kernel="rbf", gamma=1, task="regress", budget=Budget(memory_bytes=1e6), **settings)
