"""Curves lie within a thousandth of the view of the true ones, and miss none."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial import KDTree

from svm_playground.solver import InvalidInput, fit
from svm_playground.solver.drawing.picture import draw
from tests.solver.optimality import clouds

VIEW = (-5, 5)
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [0, 0, 1, 1]


def along(curves):
    """Points at most 0.002 apart on the polylines."""
    segments = [segment for curve in curves for segment in pairwise(curve)]
    return np.concatenate([np.linspace(a, b, 2 + int(500 * np.hypot(*(b - a)))) for a, b in segments])


@pytest.mark.parametrize(
    "kernel",
    [
        {"kernel": "linear"},
        {"kernel": "poly", "degree": 5, "coef0": 1, "gamma": 0.1},
        {"kernel": "poly", "degree": 3},
        *({"kernel": "rbf", "gamma": gamma} for gamma in (0.01, 1, 100)),
    ],
)
def test_curves_match_the_function(kernel):
    X, y = clouds(4, 31)
    model = fit(1.5 * np.r_[X, X + 0.03], np.r_[y, y], C=100, **kernel)
    ticks = np.linspace(*VIEW, 1201)
    f = model.decision_function(np.stack(np.meshgrid(ticks, ticks, indexing="ij"), 2).reshape(-1, 2))
    f = f.reshape(1201, 1201)
    ring = 0.01 * np.exp(2j * np.pi * np.arange(16) / 16).view(float).reshape(16, 2)
    for curves, level in zip(draw(model, VIEW, VIEW)[:3], (0, 1, -1), strict=True):
        drawn = along(curves)
        assert np.abs(drawn).max() <= 5 + 1e-12
        centres = drawn[::7, None]
        nearby = model.decision_function(
            np.concatenate([centres, centres + ring, centres + ring / 4], 1).reshape(-1, 2)
        )
        nearby = nearby.reshape(len(centres), -1)
        assert np.all((nearby.min(axis=1) <= level + 1e-9) & (nearby.max(axis=1) >= level - 1e-9))
        # Crossings of a finer grid, where the region on each side is more than a speck.
        above = f > level
        i, j = np.nonzero(
            (above[:-3] == above[1:-2]) & (above[1:-2] != above[2:-1]) & (above[2:-1] == above[3:])
        )
        share = (level - f[i + 1, j]) / (f[i + 2, j] - f[i + 1, j])
        assert KDTree(drawn).query(np.c_[ticks[i + 1] + share / 120, ticks[j]])[0].max() <= 0.01


def test_each_small_island_is_closed():
    X = np.random.default_rng(0).uniform(-4, 4, (40, 2))
    y = np.arange(40) < 10
    boundary = draw(fit(X, y, "inf", "rbf", gamma=3000), VIEW, VIEW).boundary
    assert len(boundary) == 10
    assert all(np.array_equal(island[0], island[-1]) for island in boundary)
    assert KDTree([island.mean(axis=0) for island in boundary]).query(X[y])[0].max() < 0.01


@pytest.mark.parametrize("view", [VIEW, (-4.321, 5.679)])
@pytest.mark.parametrize("kernel", [{"kernel": "poly", "degree": 2, "coef0": 1}, {"kernel": "rbf"}])
def test_xor_crosses_at_the_origin(kernel, view):
    drawn = along(draw(fit(*XOR, "inf", gamma=0.5, **kernel), view, view).boundary)
    assert np.abs(drawn).min(axis=1).max() < 0.01
    on_axes = [[0, 0], [0.02, 0], [0, -0.02], [4, 0], [-4, 0], [0, 4], [0, -4]]
    assert KDTree(drawn).query(on_axes)[0].max() < 0.01


def test_a_line_through_the_corners_and_one_out_of_view():
    picture = draw(fit([[3, 3], [1, 1]], [1, 0], "inf"), (1.5, 2.5), (1.5, 2.5))
    assert_allclose(picture.boundary, [[[1.5, 2.5], [2.5, 1.5]]])
    assert picture.positive == picture.negative == []


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_field_is_f_with_its_first_row_at_the_bottom(kernel):
    model = fit(*clouds(0, 20), kernel=kernel)
    nodes = [[x, y] for y in (1, 2, 3) for x in (-4, 0, 4)]
    assert_allclose(draw(model, (-4, 4), (1, 3), 3).field.ravel(), model.decision_function(nodes), atol=1e-11)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_a_constant_has_no_curves(kernel):
    assert draw(fit([[1, 1]] * 3, [0, 1, 1], kernel=kernel), VIEW, VIEW)[:3] == ([], [], [])


def test_a_view_must_fit_the_points():
    with pytest.raises(InvalidInput, match="exactly two features"):
        draw(fit([[0], [1]], [0, 1]), VIEW, VIEW)
    with pytest.raises(InvalidInput, match="min below max"):
        draw(fit(*XOR), (1, 1), VIEW)
