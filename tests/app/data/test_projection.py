"""The plane picture of a fit in many dimensions is true."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA

from svm_playground.solver import fit
from svm_playground.solver.drawing.projection import project


def overlapping(n, d):
    rng = np.random.default_rng(n + d)
    y = np.resize([1, -1], n)
    return rng.normal(size=(n, d)) * np.linspace(1, 3, d) + 0.7 * y[:, None] + 50, y


@pytest.mark.parametrize(("n", "d"), [(80, 5), (12, 40)])
def test_fitting_the_picture_gives_the_same_band_and_slacks(n, d):
    X, y = overlapping(n, d)
    model = fit(X, y, C=0.005)
    assert model.slack.max() > 0
    flat = fit(project(model), y, C=0.005)
    np.testing.assert_allclose([*flat.w, flat.b], [2 / model.width, 0, 0], atol=1e-7)
    np.testing.assert_allclose(flat.slack, model.slack, atol=1e-7)


@pytest.mark.parametrize(("n", "d"), [(80, 5), (12, 40)])
def test_up_is_the_main_direction_beside_w(n, d):
    X, y = overlapping(n, d)
    model = fit(X, y)
    beside_w = np.linalg.svd(model.w[None])[2][1:]
    left, spreads, _ = np.linalg.svd((X - X.mean(axis=0)) @ beside_w.T)
    np.testing.assert_allclose(abs(project(model)[:, 1]), abs(left[:, 0] * spreads[0]), atol=1e-9)


def test_two_features_are_only_turned():
    X, y = overlapping(30, 2)
    np.testing.assert_allclose(pdist(project(fit(X, y))), pdist(X), atol=1e-9)


@pytest.mark.parametrize("n", [40, 400])
def test_with_a_kernel_no_distance_in_feature_space_grows(n):
    X, y = overlapping(n, 4)
    model = fit(X, y, kernel="rbf")
    gram = model.problem.kernel.matrix(model.problem.X, model.problem.X)
    picture = project(model)
    assert (pdist(picture) ** 2 <= squareform(2 - 2 * gram, checks=False) + 1e-9).all()
    np.testing.assert_allclose(picture[:, 0], model.decision / np.sqrt(model.squared_norm))
    assert picture[:, 1].std() > 0.1


def test_a_kernel_of_degree_one_gives_the_linear_picture():
    X, y = overlapping(50, 4)
    np.testing.assert_allclose(
        project(fit(X, y, kernel="poly", degree=1, gamma=1)), project(fit(X, y)), atol=1e-6
    )


def test_without_a_hyperplane_both_axes_follow_the_spread():
    X = [[2, 1, 0], [-2, -1, 0], [2, -1, 0], [-2, 1, 0]]
    model = fit(X, [1, 1, -1, -1])
    assert model.width is None
    np.testing.assert_allclose(abs(project(model)), [[2, 1]] * 4, atol=1e-12)


def test_points_on_one_line_have_no_height():
    assert project(fit([[1, 2, 3], [2, 4, 6], [5, 10, 15]], [1, 1, -1]))[:, 1].tolist() == [0, 0, 0]


def test_fit_gives_the_picture_of_its_own_answer(live_client):
    X, y = overlapping(30, 4)
    body = {"X": X.tolist(), "y": y.tolist(), "kernel": "rbf"}
    assert "projection" not in live_client.post("/fit", json=body).json()
    drawn = live_client.post("/fit", json=body | {"projection": True}).json()["projection"]
    assert drawn == live_client.post("/project", json=body).json()

    many = live_client.post("/fit", json=body | {"y": [0, 1, 2] * 10, "projection": True}).json()
    np.testing.assert_allclose(np.abs(many["projection"]["points"]), np.abs(PCA(2).fit_transform(X)))
    lone = live_client.post("/fit", json=body | {"y": None, "task": "novelty", "projection": True}).json()
    across = np.array(lone["projection"]["points"])[:, 0]
    np.testing.assert_allclose(across * lone["squared_norm"] ** 0.5, lone["decision"], atol=1e-12)
