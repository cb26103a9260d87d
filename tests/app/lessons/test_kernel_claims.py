"""The formulas and claims of lessons 8 to 10, against the solver's numbers on the lessons' own points."""

import math

import numpy as np
import pytest

from svm_playground.solver import NotSeparable, fit
from svm_playground.solver.explain.smo import trace
from tests.app.lessons.steps import posed


def gram(model):
    return model.problem.kernel.matrix(model.problem.X, model.problem.X)


def mistakes(data, **settings):
    return np.sum(data.y * data.fit(**settings).decision <= 0)


def test_the_squared_radius_separates_the_rings_along_a_circle():
    data = posed("kernels#lift")
    height = np.sum(data.X**2, axis=1)
    assert (height[data.y > 0].max() < 3, height[data.y < 0].min() > 10) == (True, True)
    for other in (data.X.sum(axis=1), data.X.prod(axis=1), data.X[:, 0]):
        with pytest.raises(NotSeparable):
            fit(other[:, None], data.y, C="inf")
    lifted = fit(np.column_stack([data.X, height]), data.y, C="inf")
    centre = -lifted.w[:2] / (2 * lifted.w[2])
    radius = math.sqrt(centre @ centre - lifted.b / lifted.w[2])
    assert np.array_equal(np.linalg.norm(data.X - centre, axis=1) < radius, data.y > 0)


def test_the_quadratic_kernel_is_a_linear_svm_on_six_features():
    data = posed("kernels#trick")
    p, q = data.X.T
    root = math.sqrt(2)
    features = np.column_stack([p**2, q**2, root * p * q, root * p, root * q, np.ones_like(p)])
    curved, flat = data.fit(kernel="poly"), fit(features, data.y, C=data.setup["C"])
    assert gram(curved) == pytest.approx(features @ features.T)
    assert [*curved.decision, curved.width] == pytest.approx([*flat.decision, flat.width])
    assert math.comb(100 + 5, 5) // 10**6 == 96


@pytest.mark.parametrize("address", ["kernels#gram", "kernels#degree", "rbf#gamma"])
def test_the_dual_the_decision_b_and_the_width_come_from_the_kernel_alone(address):
    data = posed(address)
    model = data.fit()
    K, beta = gram(model), model.alpha * data.y
    free = (model.alpha > 0) & (model.alpha < model.problem.C - 1e-9)
    assert K @ beta + model.b == pytest.approx(model.decision)
    assert (data.y - K @ beta)[free] == pytest.approx(np.full(free.sum(), model.b))
    assert 2 / math.sqrt(beta @ K @ beta) == pytest.approx(model.width)
    assert model.alpha.sum() - beta @ K @ beta / 2 == pytest.approx(model.certificate.primal)
    assert np.linalg.eigvalsh(K).min() > -1e-9


def test_the_moons_need_degree_three():
    data = posed("kernels#degree")
    assert [mistakes(data, degree=degree) == 0 for degree in (1, 2, 3)] == [False, False, True]


def test_four_alternating_points_defeat_degree_two_but_not_rbf():
    corners, row = posed("kernels#challenge"), posed("kernels#challenge", "solution")
    assert (mistakes(corners), mistakes(row, kernel="rbf")) == (0, 0)
    for data, kernel in ((corners, "linear"), (row, "poly")):
        with pytest.raises(NotSeparable):
            data.fit(kernel=kernel)


def test_rbf_is_a_sum_of_hills_with_endless_features():
    data = posed("rbf#bumps")
    model, gamma = data.fit(), data.setup["gamma"]
    place = np.array([0.3, 1.1])
    hills = np.exp(-gamma * np.sum((data.X - place) ** 2, axis=1))
    assert model.decision_function([place, [99, 99]]) == pytest.approx(
        [model.alpha * data.y @ hills + model.b, model.b]
    )

    def kernel(x, z):
        return model.problem.kernel.matrix(np.array([[x, 0.0]]), np.array([[z, 0.0]]))[0, 0]

    def features(x):
        terms = [math.sqrt((2 * gamma) ** k / math.factorial(k)) * x**k for k in range(30)]
        return math.exp(-gamma * x**2) * np.array(terms)

    assert features(0.7) @ features(-1.2) == pytest.approx(kernel(0.7, -1.2))
    assert kernel(0, math.sqrt(0.693147 / gamma)) == pytest.approx(0.5)


def test_a_large_gamma_needs_every_point_and_a_small_one_is_nearly_a_line():
    data = posed("rbf#gamma")
    assert len(data.fit().support_vectors) < len(data.fit(gamma=20).support_vectors) == len(data.y)
    gentle = data.fit(gamma=0.01).decision
    plane = np.column_stack([data.X, np.ones(len(gentle))])
    assert np.corrcoef(plane @ np.linalg.lstsq(plane, gentle)[0], gentle)[0, 1] > 0.98


def test_the_rings_need_both_sliders_and_then_forgive_any_other_point_left_out():
    start, data = posed("rbf#challenge"), posed("rbf#challenge", "solution")
    model = data.fit()
    assert (mistakes(data), len(model.support_vectors) <= 6) == (0, True)
    one_slider = [{"gamma": gamma} for gamma in np.logspace(-2, 2, 41)] + [{"C": C} for C in (0.1, 10, "inf")]
    assert all(len(start.fit(**setting).support_vectors) > 6 for setting in one_slider)
    for row in np.flatnonzero(model.alpha == 0):
        assert data.without(row).fit().predict([data.X[row]])[0] == data.y[row]


def smo(address, part="setup", **settings):
    return trace(posed(address, part).fit(**settings).problem, 2000)


def test_smo_keeps_the_order_that_lessons_count_on():
    """Even at the fifth step, where points 2 and 3 tie."""
    assert smo("smo#box").pairs[:6].tolist() == [[0, 3], [2, 4], [3, 0], [0, 4], [2, 4], [3, 0]]


@pytest.mark.parametrize("address", ["smo#pairs", "smo#box", "smo#slow"])
def test_each_smo_step_follows_the_lesson_s_formula_and_climbs(address):
    data = posed(address)
    model = data.fit()
    y, K, C = data.y, gram(model), data.setup["C"]
    run = smo(address)

    def dual(alpha):
        return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2

    alpha, clipped = np.zeros(len(y)), []
    for (i, j), new in zip(run.pairs, run.after, strict=True):
        E = K @ (alpha * y) - y
        eta = K[i, i] + K[j, j] - 2 * K[i, j]
        peak = alpha[j] + y[j] * (E[i] - E[j]) / eta
        if y[i] != y[j]:
            low, high = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
        else:
            low, high = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
        second = min(high, max(low, peak))
        assert new == pytest.approx([alpha[i] + y[i] * y[j] * (alpha[j] - second), second], abs=1e-9)
        t, before = y[j] * (second - alpha[j]), dual(alpha)
        alpha[[i, j]] = new
        assert dual(alpha) - before == pytest.approx((E[i] - E[j]) * t - eta * t**2 / 2, abs=1e-9)
        assert dual(alpha) >= before - 1e-12
        clipped.append(abs(second - peak) > 1e-9)
    assert (run.converged, dual(alpha)) == (True, pytest.approx(model.certificate.primal, rel=1e-4))
    assert (not clipped[0] and any(clipped)) or address != "smo#box"


def test_smo_crawls_at_a_large_c_and_can_finish_in_one_step():
    assert len(smo("smo#slow").pairs) < 100
    assert len(smo("smo#slow", C=1000).pairs) > 500
    assert len(smo("smo#challenge").pairs) > len(smo("smo#challenge", "solution").pairs) == 1
