"""What theory promises, on seeded problems."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import LinearConstraint, minimize

from svm_playground.solver import Budget, fit
from svm_playground.solver.explain.smo import trace
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import pose
from tests.solver.optimality import assert_optimal, clouds, kernel_values

KERNELS = [{"kernel": "linear"}, {"kernel": "poly", "degree": 3, "coef0": 1}, {"kernel": "rbf", "gamma": 2}]
each_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel["kernel"])


@each_kernel
def test_kkt_holds(kernel):
    for seed in range(120):
        rng = np.random.default_rng(seed)
        n, d = rng.choice([2, 5, 30, 150, 450]), rng.choice([1, 2, 3, 12])
        X, y = clouds(seed, n, d, apart=rng.choice([0, 1, 3]), snapped=seed % 2)
        weight = np.r_[1, 1, rng.choice([0, 0.3, 1, 4], n - 2)] if seed % 3 == 0 else None
        assert_optimal(fit(X, y, 10.0 ** rng.integers(-3, 4), sample_weight=weight, **kernel), X, y, weight)


@each_kernel
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_an_independent_qp_solver(kernel, seed):
    X, y = clouds(seed, 24, apart=0.5)
    model = fit(X, y, C=3, **kernel)
    assert 0 < np.count_nonzero(model.slack) < len(model.support_vectors)
    Q = kernel_values(model.params, X, X).astype(float) * np.outer(y, y)
    other = minimize(
        lambda alpha: (alpha @ Q @ alpha / 2 - alpha.sum(), Q @ alpha - 1),
        np.zeros(24),
        jac=True,
        method="SLSQP",
        bounds=[(0, 3)] * 24,
        constraints=LinearConstraint(y, 0, 0),
        options={"ftol": 1e-14, "maxiter": 1000},
    )
    assert_allclose([model.certificate.dual, model.certificate.primal], -other.fun, rtol=1e-8)
    assert_allclose(Q @ model.alpha, Q @ other.x, atol=1e-4)


@each_kernel
@pytest.mark.parametrize("seed", range(5))
def test_only_support_vectors_matter(kernel, seed):
    X, y = clouds(seed, 80, apart=1.5)
    model = fit(X, y, C=5, **kernel | {"gamma": 0.5})
    kept = model.support_vectors
    assert len(kept) < len(X)
    fewer = fit(X[kept], y[kept], C=5, **kernel | {"gamma": 0.5})
    assert_allclose(fewer.decision_function(X) - fewer.b, model.decision - model.b, atol=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_moving_and_turning_the_points_moves_and_turns_the_line(seed):
    X, y = clouds(seed, 50)
    turn, shift = (
        np.array([[np.cos(seed), -np.sin(seed)], [np.sin(seed), np.cos(seed)]]),
        np.array([700, -30]),
    )
    model, moved = fit(X, y), fit(X @ turn.T + shift, y)
    assert_allclose(moved.w, turn @ model.w, atol=1e-10)
    assert_allclose(moved.b, model.b - moved.w @ shift, atol=1e-9)
    assert_allclose(moved.alpha, model.alpha, atol=1e-9)


@each_kernel
@pytest.mark.parametrize("seed", range(5))
def test_weight_two_is_a_duplicate(kernel, seed):
    X, y = clouds(seed, 30, snapped=seed % 2)
    weighted = fit(X, y, sample_weight=np.r_[[2] * 10, [1] * 20], **kernel)
    copied = fit(np.r_[X, X[:10]], np.r_[y, y[:10]], **kernel)
    assert_allclose(copied.decision[:30], weighted.decision, atol=1e-10)
    assert_allclose(2 * copied.alpha[30:], weighted.alpha[:10], atol=1e-9)


@each_kernel
@pytest.mark.parametrize("seed", range(6))
def test_row_order_changes_no_bit(kernel, seed):
    X, y = clouds(seed, 300, apart=seed % 3, snapped=seed % 2)
    order = np.random.default_rng(seed).permutation(300)
    model, shuffled = fit(X, y, C=10, **kernel), fit(X[order], y[order], C=10, **kernel)
    assert_array_equal(shuffled.alpha, model.alpha[order])
    assert (shuffled.b, shuffled.certificate) == (model.b, model.certificate)


@each_kernel
def test_a_start_changes_only_the_route(kernel):
    X, y = clouds(1, 200)
    problem = pose(X, y, C=4, **kernel)
    warm = solve(problem, start=fit(X, y, C=2, **kernel).alpha * 2)
    assert_allclose(warm.alpha, solve(problem).alpha, atol=1e-7)


@pytest.mark.parametrize(
    ("n", "d", "settings"),
    [
        (30_000, 2, {}),
        (1500, 40, {}),
        (150, 400, {}),
        (1200, 20, {"kernel": "rbf"}),
        (600, 20, {"kernel": "poly", "coef0": 1}),
        (1000, 2, {"kernel": "rbf", "gamma": 60}),
    ],
)
def test_larger_problems(n, d, settings):
    X, y = clouds(7, n, d)
    assert_optimal(fit(X, y, **settings), X, y)


@pytest.mark.parametrize("d", [2, 10])
def test_a_store_too_small_for_the_support_vectors(d):
    X, y = clouds(3, 1500, d, apart=0.5)
    model = fit(X, y, kernel="rbf", gamma=0.2 / d, budget=Budget(memory_bytes=6e6))
    assert len(model.support_vectors) * 1500 * 8 > 6e6
    assert_optimal(model, X, y)


@each_kernel
def test_smo_climbs_to_the_same_optimum(kernel):
    X, y = clouds(2, 20)
    *_, pairs, values, has_arrived = trace(pose(X, y, **kernel), 100_000)
    alpha = np.zeros(20)
    for pair, new in zip(pairs, values, strict=True):
        alpha[pair] = new
        assert abs(alpha @ y) < 1e-12
    assert has_arrived
    assert_allclose(alpha, fit(X, y, **kernel).alpha, atol=1e-4)
    assert not trace(pose(X, y, **kernel), 2).converged
