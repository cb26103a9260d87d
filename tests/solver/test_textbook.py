"""Answers that can be worked out on paper."""

import math

import pytest
from pytest import approx  # noqa: PT013

from svm_playground.solver import NotSeparable, fit
from tests.solver.optimality import assert_hulls_meet

EXAMPLE = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [-1, -1, 1, 1]


@pytest.mark.parametrize(
    ("X", "y", "w", "b", "alpha"),
    [
        pytest.param(*EXAMPLE, [0.5, 0.5], -2, [0.25, 0, 0.25], id="Li Hang, example 7.1"),
        pytest.param(
            [[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]],
            [1, 1, 1, -1, -1],
            [-1, 2],
            -2,
            [0.5, 0, 2, 0, 2.5],
            id="Li Hang, exercise 7.2",
        ),
        pytest.param([[1, 1], [2, 0], [2, 3]], [0, 0, 1], [0.4, 0.8], -2.2, [0.4, 0, 0.4], id="Manning 15.1"),
        pytest.param([[1], [2], [6], [9]], [0, 0, 1, 1], [0.5], -2, [0, 0.125, 0.125, 0], id="one feature"),
        pytest.param([[1, 0, 0], [0, 0, 1]], [1, 0], [1, 0, -1], 0, [1, 1], id="more features than points"),
    ],
)
def test_hard_margin(X, y, w, b, alpha):
    model = fit(X, y, C=math.inf)
    assert model.w == approx(w, abs=1e-14)
    assert model.b == approx(b, abs=1e-14)
    assert model.alpha == approx(alpha, rel=1e-13, abs=0)
    assert model.width == approx(2 / math.hypot(*w), rel=1e-14)
    assert model.b_range is None
    assert not model.slack.any()
    assert model.certificate.primal == approx(sum(alpha) / 2, rel=1e-13)
    assert model.certificate.dual == approx(sum(alpha) / 2, rel=1e-13)


def test_xor_under_the_quadratic_kernel():
    model = fit(*XOR, C="inf", kernel="poly", degree=2, gamma=1, coef0=1)
    assert model.w is None
    assert model.alpha == approx([1 / 8] * 4)
    assert model.decision_function([[2, 3]]) == approx([-6])
    assert model.pulls([2, 3]) == approx([-36 / 8, -16 / 8, 0, 4 / 8])


def test_two_points_under_rbf():
    model = fit([[0, 0], [1, 1]], [0, 1], C="inf", kernel="rbf", gamma=0.5)
    assert model.alpha == approx([1 / (1 - math.exp(-1))] * 2, rel=1e-14)


def test_b_is_the_middle_of_its_interval():
    model = fit(*EXAMPLE, C=0.1)
    assert model.b_range == approx((-0.4, -0.2))
    assert model.b == approx(-0.3)
    assert model.alpha.tolist() == [0.1, 0, 0.1]


@pytest.mark.parametrize(("scale", "offset", "C"), [(1, 0, 1), (0.1, 400.3, 1), (1e6, 0, 1e4)])
def test_no_line_is_drawn_from_rounding(scale, offset, C):
    model = fit([[scale * v + offset for v in row] for row in XOR[0]], XOR[1], C=C)
    assert model.w.tolist() == [0, 0]
    assert model.width is None
    assert model.b_range == approx((-1, 1))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_all_points_in_one_place(kernel):
    model = fit([[0.1, 0.1]] * 3, [1, -1, 1], kernel=kernel)
    assert (model.width, model.b, model.params.get("gamma", 1)) == (None, approx(1), 1)


def test_each_role():
    X, y = [[-1], [1], [3], [0.5], [0], [-0.5]], [-1, 1, 1, 1, 1, 1]
    model = fit(X, y, sample_weight=[100, 100, 1, 0.1, 0.1, 0.1])
    assert list(model.roles) == [
        "on_margin",
        "on_margin",
        "outside",
        "inside",
        "on_boundary",
        "misclassified",
    ]
    assert model.slack == approx([0, 0, 0, 0.5, 1, 1.5], rel=1e-14, abs=0)


def test_weight_zero_has_no_say_but_keeps_its_slack():
    model = fit([[0, 0], *EXAMPLE[0]], [1, *EXAMPLE[1]], C="inf", sample_weight=[0, 1, 1, 1])
    assert model.support_vectors.tolist() == [1, 3]
    assert model.slack == approx([3, 0, 0, 0])


@pytest.mark.parametrize(
    ("X", "y", "point"), [(*XOR, [0, 0]), ([[0, 0], [2, 2], [1, 1], [3, 0]], [1, 1, -1, -1], [1, 1])]
)
def test_where_the_hulls_meet(X, y, point):
    with pytest.raises(NotSeparable) as refusal:
        fit(X, y, C="inf")
    assert_hulls_meet(refusal.value, X, y)
    assert refusal.value.ctx["point"] == approx(point)


def test_rbf_cannot_separate_a_point_from_itself():
    with pytest.raises(NotSeparable) as refusal:
        fit([[0, 0], [1, -0.0], [1, 0], [2, 0]], [1, 1, -1, -1], C="inf", kernel="rbf")
    assert refusal.value.ctx == {"weights": [0, 1, 1, 0]}
