"""The formulas and claims of lessons 6 and 7, against the solver's numbers on the lessons' own points."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize

from tests.app.lessons.steps import posed, right_choice


def hinge(data, w, b):
    return np.maximum(0, 1 - data.y * (data.X @ w + b))


def test_slack_is_not_the_distance():
    data = posed("soft-margin#slack")
    model = data.fit()
    edge = (1 - model.b) / model.w[0]
    assert model.slack == pytest.approx([0] * 8 + [0.75])
    assert edge - data.X[8, 0] == pytest.approx(model.slack[8] / np.linalg.norm(model.w))
    assert edge - data.X[8, 0] == pytest.approx([0.375, 0.75, 1.5][right_choice("soft-margin#slack")])


def test_a_small_c_buys_width_with_slack_and_rests_on_more_points():
    models = [posed("soft-margin#penalty").fit(C=C) for C in (0.02, 0.1, 1, 100)]
    assert np.all(np.diff([model.width for model in models]) < 0)
    assert np.all(np.diff([model.slack.sum() for model in models]) < 0)
    assert len(models[0].support_vectors) >= 1.5 * len(models[-1].support_vectors)


def test_c_of_1_gives_up_on_a_separable_point():
    data = posed("soft-margin#large-c")
    soft, hard = data.fit(), data.fit(C="inf")
    assert list(np.flatnonzero(soft.roles == "misclassified")) == [8]
    assert (round(soft.certificate.primal), round(hard.certificate.primal)) == (2, 22)
    assert data.fit(C=hard.alpha.max()).w == pytest.approx(hard.w)
    assert data.moved(9, (2.03, 4.5)).fit(C="inf").alpha.max() == pytest.approx(100 * hard.alpha.max())


@pytest.mark.parametrize(
    ("x", "role", "slack"),
    [
        (7.5, "outside", 0),
        (6, "on_margin", 0),
        (5, "inside", 0.5),
        (4, "on_boundary", 1),
        (3, "misclassified", 1.5),
        (1, "misclassified", 2.5),
    ],
)
def test_one_point_through_every_case(x, role, slack):
    data = posed("soft-margin#cases").moved(9, (x, 4.5))
    X, y, C, model = data.X, data.y, data.setup["C"], data.fit()
    assert (model.roles[8], model.slack[8]) == (role, pytest.approx(slack))
    assert (model.alpha[8] == pytest.approx(C), model.alpha[8] == 0) == (slack > 0, role == "outside")
    assert model.alpha * (y * model.decision - 1 + model.slack) == pytest.approx(0 * y, abs=1e-9)
    assert (C - model.alpha) * model.slack == pytest.approx(0 * y, abs=1e-9)
    by_formula = y - X @ X.T @ (model.alpha * y)
    free = (model.alpha > 0) & (model.alpha < C - 1e-9)
    assert by_formula[free] == pytest.approx(np.full(free.sum(), model.b))
    assert (by_formula[8] == pytest.approx(model.b)) == (role == "on_margin")


@pytest.mark.parametrize("C", [0.02, 1, 100])
def test_the_soft_dual_is_the_hard_one_in_a_box_and_slack_bounds_the_mistakes(C):
    data = posed("soft-margin#penalty")
    model = data.fit(C=C)
    beta = model.alpha * data.y
    dual = model.alpha.sum() - beta @ data.X @ data.X.T @ beta / 2
    assert dual == pytest.approx(model.w @ model.w / 2 + C * model.slack.sum())
    assert model.alpha.max() == pytest.approx(C)
    assert 0 < np.sum(model.roles == "misclassified") <= model.slack.sum()


@pytest.mark.parametrize("C", [0.02, 0.2])
def test_hinge_loss_with_the_right_lambda_has_the_svm_as_its_minimum(C):
    data = posed("hinge-loss#regularisation")
    model = data.fit(C=C)
    strength = [C, 1 / C, 1 / (2 * C)][right_choice("hinge-loss#regularisation")]

    def loss(line):
        return hinge(data, line[:2], line[2]).sum() + strength * line[:2] @ line[:2]

    optimum = np.array([*model.w, model.b])
    assert model.slack == pytest.approx(hinge(data, model.w, model.b), abs=1e-9)
    assert loss(optimum) == pytest.approx(model.certificate.primal / C)
    assert minimize(loss, optimum, method="Nelder-Mead").fun == pytest.approx(loss(optimum))
    assert (model.slack.sum() / 2 + C * model.squared_norm) / C != pytest.approx(loss(optimum), rel=0.1)


def test_a_weight_raises_the_bound_and_counts_as_copies():
    data = posed("hinge-loss#weight")

    def weighted(weight):
        return data.fit(sample_weight=[1] * 8 + [weight])

    assert (weighted(1).roles[8], weighted(10).decision[8] > 0) == ("misclassified", True)
    assert weighted(2).alpha[8] == pytest.approx(2 * data.setup["C"])
    for weight, same in ((2, data.only([*range(9), 8])), (0, data.without(8))):
        assert [*weighted(weight).w, weighted(weight).b] == pytest.approx([*same.fit().w, same.fit().b])


def test_balancing_finds_the_rare_class():
    before, after = posed("hinge-loss#balance"), posed("hinge-loss#balance", "buttons")
    assert (before.y.tolist(), before.X.tolist()) == ([1] * 3 + [-1] * 15, after.X.tolist())
    assert after.weight @ after.y == 0
    assert after.weight[0] == [3, 5, 15][right_choice("hinge-loss#balance")]
    assert (np.sum(before.fit().decision[:3] > 0), np.sum(after.fit().decision[:3] > 0)) == (0, 3)


@pytest.mark.parametrize("data", [posed("hinge-loss#flat"), posed("hinge-loss#challenge", "solution")])
def test_with_no_free_multiplier_b_has_an_interval(data):
    model = data.fit()
    low, high = model.b_range
    assert np.all(np.isclose(model.alpha, data.setup["C"]) | (model.alpha == 0))
    assert model.b == pytest.approx((low + high) / 2)
    losses = [hinge(data, model.w, b).sum() for b in (low - 0.01, low, model.b, high, high + 0.01)]
    assert losses[1:4] == pytest.approx([losses[2]] * 3)
    assert min(losses[0], losses[4]) > losses[2] + 1e-3
    assert replace(data, X=10 * data.X).fit().b_range is None
