"""Kernels that are not definite, kernel values that the caller sends, and what a kernel cannot do."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svm_playground.solver import (
    Budget,
    InvalidInput,
    NotSeparable,
    SvmError,
    TimeLimit,
    describe_kernels,
    fit,
)
from svm_playground.solver.drawing.picture import draw
from svm_playground.solver.drawing.projection import project
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.kernels import KERNELS
from tests.solver.duals import SHAPES, assert_solves, gram_of, random_dual
from tests.solver.optimality import assert_optimal, clouds


def test_the_description_is_plain_data():
    described = {kernel["name"]: kernel for kernel in describe_kernels()}
    assert list(described) == list(KERNELS)
    assert described["laplacian"]["parameters"] == [
        {"name": "gamma", "default": "scale", "min": 1e-100, "max": 1e100, "whole": False}
    ]
    assert "definite" not in described["sigmoid"]["abilities"]


@pytest.mark.parametrize("name", [name for name in KERNELS if "coordinates" not in KERNELS[name].abilities])
def test_a_kernel_without_coordinates_gives_none(name):
    with pytest.raises(InvalidInput, match=f"cannot be done with the {name} kernel"):
        KERNELS[name]().features(np.eye(2))


@pytest.mark.parametrize("kernel", ["laplacian", "sigmoid"])
def test_curves_lie_on_their_levels(kernel):
    model = fit(*clouds(0, 60), C=10, kernel=kernel, gamma=0.5)
    picture = draw(model, (-3, 3), (-2, 4), field_size=3)
    for level, lines in ((0, picture.boundary), (1, picture.positive), (-1, picture.negative)):
        assert_allclose(model.decision_function(np.concatenate(lines)), level, atol=0.02)
    assert_allclose(picture.field[0, 2], model.decision_function([[3, -2]])[0])


def test_the_sigmoid_meets_kkt_and_is_not_called_optimal():
    for seed in range(60):
        rng = np.random.default_rng(seed)
        X, y = clouds(seed, rng.choice([2, 9, 60, 400]), rng.choice([1, 2, 12]), seed % 3, seed % 2)
        gamma, C = 10.0 ** rng.integers(-2, 2), 10.0 ** rng.integers(-2, 5)
        model = fit(X, y, C, "sigmoid", gamma, coef0=rng.choice([-1, 0, 1]))
        assert_optimal(model, X, y)
        assert model.certificate.convex is False
        assert (model.width is not None) == (model.squared_norm > 0)


def test_the_sigmoid_has_no_hard_margin():
    with pytest.raises(InvalidInput, match="Use a finite C"):
        fit(*clouds(0, 9), "inf", "sigmoid")


@pytest.mark.parametrize("coef0", [-3, 0])
def test_the_sigmoid_can_be_projected(coef0):
    assert np.isfinite(project(fit(*clouds(0, 30, d=4), 1, "sigmoid", coef0=coef0))).all()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_precomputed_equals_computed(shape, kernel):
    for seed in range(12):
        dual = random_dual(shape, kernel, seed)
        sent = dual._replace(X=gram_of(dual).astype(float), kernel=KERNELS["precomputed"]())
        solution = solve_dual(sent)
        assert_solves(sent, solution)
        assert solution.certificate.convex is None
        assert_allclose(solution.certificate.dual, solve_dual(dual).certificate.dual, rtol=1e-7, atol=1e-7)


def test_a_precomputed_model_predicts_from_kernel_values():
    (X, y), (new, _) = clouds(0, 40, snapped=True), clouds(1, 5)
    model, linear = fit(X @ X.T, y, kernel="precomputed"), fit(X, y)
    assert_allclose(model.alpha, linear.alpha, atol=1e-7)
    assert_allclose(model.decision_function(new @ X.T), linear.decision_function(new), atol=1e-9)
    assert_allclose(model.pulls(X @ new[0]).sum() + model.b, linear.decision_function(new[:1])[0], atol=1e-9)
    with pytest.raises(NotSeparable):
        fit(X @ X.T, y, "inf", "precomputed")


def symmetric_matrices(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.choice([2, 3, 10, 80, 300]), 2))
    noise = rng.normal(size=(len(X), len(X)))
    distances = np.linalg.norm(X[:, None] - X, axis=2)
    return (
        noise + noise.T,
        (noise + noise.T).round(),
        -X @ X.T,
        distances,
        -distances,
        0 * noise,
        -np.eye(len(X)),
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_symmetric_matrix_ends_at_a_kkt_point_or_a_refusal(seed):
    for gram in symmetric_matrices(seed):
        signs = np.resize([1.0, -1], len(gram))
        dual = random_dual("signs", "rbf", seed, len(gram))._replace(X=gram, kernel=KERNELS["precomputed"]())
        assert_solves(dual, solve_dual(dual, Budget(60)))
        try:
            model = fit(gram, signs, "inf", "precomputed", budget=Budget(60))
        except SvmError as refusal:
            assert not isinstance(refusal, TimeLimit)  # noqa: PT017
        else:
            assert (signs * (gram @ (model.alpha * signs) + model.b)).min() > 1 - 1e-6


def test_an_unbounded_dual_is_refused():
    with pytest.raises(InvalidInput, match="not positive semidefinite"):
        fit(-np.eye(4), [0, 0, 1, 1], "inf", "precomputed")


@pytest.mark.parametrize(
    ("X", "message"),
    [([[1, 2, 3], [2, 1, 3]], "2 rows and 3 columns"), ([[2, 1], [0, 2]], r"X\[0\]\[1\] is 1")],
)
def test_a_gram_matrix_is_square_and_symmetric(X, message):
    with pytest.raises(InvalidInput, match=message):
        fit(X, [0, 1], kernel="precomputed")


def test_asymmetry_of_rounding_is_taken():
    assert_allclose(fit([[1, 0.5 + 1e-7], [0.5, 1]], [0, 1], 10, "precomputed").alpha, 2, rtol=1e-6)
