"""ν: the shares that it bounds, the C or ε that it picks, and its range."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from svm_playground.solver import IllConditioned, NuOutOfRange, fit
from tests.solver.family import KERNELS, assert_meets_kkt, sample
from tests.solver.optimality import assert_optimal, clouds

each_kernel = pytest.mark.parametrize("kernel", KERNELS.values(), ids=KERNELS)


def range_of(X, y, **settings):
    with pytest.raises(NuOutOfRange) as refusal:
        fit(X, y, **{"nu": 1e-9} | settings)
    return refusal.value.ctx["range"]


@each_kernel
@pytest.mark.parametrize("task", ["classify", "regress", "novelty"])
def test_nu_lies_between_the_shares_of_errors_and_of_support_vectors(task, kernel):
    for seed, nu in enumerate([0.35, 0.5, 0.6, 0.7] * 2):
        X, y, weight = sample(task, seed)
        model = fit(X, y, sample_weight=weight, task=task, nu=nu, **kernel)
        share = weight / weight.sum()
        assert share[model.slack > 0].sum() <= nu + 1e-9
        if model.params.get("epsilon") != 0:
            assert share[model.support_vectors].sum() >= nu - 1e-9
            assert abs(model.dual_coef).sum() == pytest.approx(
                nu * model.params.get("C", 1) * weight.sum(), 1e-10
            )


@each_kernel
def test_the_classifier_is_the_one_at_its_C(kernel):
    for seed in range(6):
        X, y, weight = sample("classify", seed)
        model = fit(X, y, sample_weight=weight, nu=0.5, **kernel)
        assert_optimal(model, X, y, weight)
        assert_allclose(
            model.alpha, fit(X, y, model.params["C"], sample_weight=weight, **kernel).alpha, atol=1e-7
        )


def test_of_several_C_the_middle_of_1_over_C_is_taken():
    """With α = C at ±1 only, f = 2Cx, and the margin may lie anywhere from 1 to 3."""
    model = fit([[-3], [-1], [1], [3]], [0, 0, 1, 1], nu=0.5)
    assert (model.params["C"], model.width) == (pytest.approx(0.25), pytest.approx(4))


def test_at_the_highest_nu_the_largest_C_is_taken():
    model = fit([[-3], [-1], [1], [3]], [0, 0, 1, 1], nu=1)
    assert (model.params["C"], model.width) == (pytest.approx(1 / 24), pytest.approx(6))


@pytest.mark.parametrize("size", [1e-30, 1e-6, 1e6, 1e30])
@pytest.mark.parametrize("nu", [0.6, 1])
def test_the_size_of_X_changes_only_C(size, nu):
    X, y = clouds(0, 30)
    model, scaled = fit(X, y, nu=nu), fit(X * size, y, nu=nu)
    assert_allclose(scaled.decision, model.decision, atol=1e-7)
    assert scaled.params["C"] * size**2 == pytest.approx(model.params["C"])


@pytest.mark.parametrize("seed", range(8))
def test_the_range_starts_at_the_least_hinge_loss(seed):
    X, y = clouds(seed, 31, apart=0.7, snapped=seed % 2)
    rows = np.c_[y[:, None] * X, y, np.eye(31)]
    least = linprog(
        np.r_[0, 0, 0, np.ones(31)], -rows, -np.ones(31), bounds=[(None, None)] * 3 + [(0, None)] * 31
    )
    low, high = range_of(X, y)
    assert (low, high) == (pytest.approx(least.fun / 31, abs=1e-9), pytest.approx(30 / 31))
    assert [*range_of(X, y, nu=1), *range_of(X, y, nu=low)] == pytest.approx([low, high] * 2)
    assert fit(X, y, nu=low + 1e-4).width > 0
    assert fit(X, y, nu=high).width > 0


def test_under_rbf_only_rows_in_one_place_set_the_lower_end():
    X, y = [[0], [0], [1], [2], [3]], [0, 1, 0, 1, 0]
    assert range_of(X, y, kernel="rbf") == pytest.approx([0.4, 0.8])


def test_a_separable_sample_takes_any_low_nu():
    X, y = clouds(0, 30, apart=5)
    assert_allclose(fit(X, y, nu=1e-9).decision, fit(X, y, C="inf").decision, atol=1e-9)


def test_where_w_is_always_0_the_range_is_empty():
    with pytest.raises(NuOutOfRange, match="No nu suits") as refusal:
        fit([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 0, 0], nu=0.5)
    assert refusal.value.ctx["range"] == [1, 1]


def test_a_nu_too_low_for_double_precision_is_told_one_that_works():
    X, y = clouds(0, 100, d=1, apart=0.3)
    with pytest.raises(IllConditioned, match="Raise it to") as refusal:
        fit(X, y, nu=0.01, kernel="rbf", gamma=0.1)
    assert fit(X, y, nu=float(refusal.value.values["nu"]), kernel="rbf", gamma=0.1).width > 0


def test_several_classes_share_the_range_that_suits_them_all():
    X, y, _ = sample("ovo", 0)
    X, y = X[3:] / 4 + np.random.default_rng(0).normal(size=(37, 2)) / 4, y[3:]
    pairs = [np.isin(y, (a, b)) for a in range(4) for b in range(a)]
    lows, highs = zip(
        *(range_of(X[rows], y[rows], nu=1e-9) for rows in pairs if _overlap(X[rows], y[rows])), strict=True
    )
    assert range_of(X, y) == pytest.approx([max(lows), 18 / 19])
    assert "C" not in fit(X, y, nu=min(highs) - 0.06).params


def _overlap(X, y):
    return fit(X, y, C=1e4).slack.any()


def test_of_several_epsilon_the_middle_one_is_taken():
    model = fit([[0]] * 4, [-3, -1, 1, 3], task="regress", nu=0.5)
    assert (model.epsilon, model.b, model.dual_coef.tolist()) == (2, 0, [-1, 0, 0, 1])


def test_where_the_total_jumps_the_two_sides_are_mixed():
    """At ε = 1 the two rows are on the tube, and may take any equal and opposite multipliers."""
    model = fit([[0], [0]], [-1, 1], task="regress", nu=0.3)
    assert_allclose([model.epsilon, *model.dual_coef], [1, -0.3, 0.3], atol=1e-9)


@pytest.mark.parametrize("y", [[0, 1, 2], [5, 5, 5]])
def test_a_perfect_fit_has_no_tube(y):
    X = np.arange(3.0)[:, None]
    model = fit(X, y, C=100, task="regress", nu=0.5)
    assert model.epsilon == 0
    assert_meets_kkt(model, X, np.array(y), np.ones(3))


def test_a_tube_on_kernel_values_that_single_precision_left_indefinite():
    X = 3 * np.random.RandomState(0).uniform(size=(20, 5)).astype(np.float32)
    X -= X.mean()
    gram, y = X @ X.T, np.array([1, 2] * 10)
    for nu in (0.2, 0.4, 0.5):
        model = fit(gram, y, kernel="precomputed", task="regress", nu=nu)
        assert np.abs(model.dual_coef).sum() == pytest.approx(20 * nu)
        assert_allclose(model.predict(gram), fit(X, y, task="regress", nu=nu).predict(X), atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_lowest_nu_is_refused_though_its_points_tie(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 2)).round()
    y = np.where(X[:, 0] + rng.normal(size=40) > 0, 1, -1)
    low, _ = range_of(X, y)
    with pytest.raises(NuOutOfRange):
        fit(X, y, nu=low * (1 + 1e-10))
    assert fit(X, y, nu=low * (1 + 1e-8)).w.any()
