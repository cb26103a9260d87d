"""The methods that only large problems reach, each held to the same judge as the others."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from svm_playground.solver import Budget, fit
from svm_playground.solver.dual import attempt, batch, crowd, patches
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.kernels import KERNELS
from svm_playground.solver.kernels.rbf import Rbf
from svm_playground.solver.numerics.products import TILE_ROWS
from tests.solver.duals import SHAPES, STEPWISE, TRUE_KERNELS, assert_solves, random_dual
from tests.solver.optimality import clouds, kernel_values
from tests.solver.test_sparse import words


@pytest.fixture
def crowds(monkeypatch):
    """Sixty points make a crowd. Lists whether each was settled without pivots."""
    outcomes = []

    def settle(*arguments):
        magnitude = crowd.settle_crowd(*arguments)
        outcomes.append(magnitude is not None)
        return magnitude

    monkeypatch.setattr(crowd, "CROWD", 60)
    monkeypatch.setattr(crowd, "_FEWEST_STEPS", 400)
    monkeypatch.setattr(batch, "_MOST_KERNEL_POINTS", 0)
    monkeypatch.setattr(attempt, "settle_crowd", settle)
    return outcomes


@pytest.mark.parametrize("shape", SHAPES)
def test_block_pivots_reach_the_optimum(shape, crowds):
    for seed in range(6):
        dual = random_dual(shape, "rbf", seed, n=400, d=5)._replace(kernel=Rbf(gamma=1.5))
        assert_solves(dual, solve_dual(dual))
    assert any(crowds)


def test_a_crowd_computes_its_own_rows_where_the_store_lacks_room(crowds):
    dual = random_dual("signs", "rbf", 0, n=1200, d=5)._replace(kernel=Rbf(gamma=4.0))
    assert_solves(dual, solve_dual(dual, Budget(memory_bytes=12 * 2**20)))
    assert crowds == [True]


def test_pivots_take_over_where_block_pivots_stall(crowds, monkeypatch):
    monkeypatch.setattr(crowd, "_FEWEST_STEPS", 0)
    dual = random_dual("ridge", "rbf", 0, n=300, d=5)._replace(kernel=Rbf(gamma=0.5), ridge=0.01)
    assert_solves(dual, solve_dual(dual))
    assert crowds == [False]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_sparse_crowd(shape, kernel, crowds):
    X = sparse.hstack([words(1, n=300, per_row=20)[0], 9 * sparse.eye_array(300)], format="csr")
    for seed in range(5):
        dual = random_dual(shape, kernel, seed, n=300, d=12)._replace(X=X)
        dual = dual._replace(epsilon=dual.epsilon / 10, low=10 * dual.low, high=10 * dual.high)
        assert_solves(dual, solve_dual(dual))
    assert any(crowds)


def test_dependent_rows_of_a_sparse_crowd_take_the_least_norm(crowds):
    X, y = words(1, n=300, per_row=20)
    X, positive = X.tocsr()[:280], np.flatnonzero(y[:280])
    X = sparse.vstack([X, (X[positive[:20]] + X[positive[20:40]]) / 2])
    y = np.r_[y[:280], [True] * 20]
    model = fit(X, y, C=100)
    assert crowds == [True]
    assert_allclose(model.alpha, fit(X.toarray() + 1, y, C=100).alpha, atol=1e-7)


@pytest.mark.parametrize("shape", ["signs", "tube", "total"])
@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
def test_patches_lead_to_the_optimum(shape, kernel, monkeypatch):
    swept = []
    monkeypatch.setattr(patches, "_PATCH", 120)
    monkeypatch.setattr(attempt, "_FACE_FOR_PATCHES", 40)
    monkeypatch.setattr(attempt, "sweep_patches", lambda *given: swept.append(patches.sweep_patches(*given)))
    X, weight = clouds(0, 600)[0], np.ones(600)
    dual = random_dual(shape, kernel, 0, n=600)
    dual = dual._replace(X=X, kernel=KERNELS[kernel](5.0), weight=weight, epsilon=0.05 * (shape == "tube"))
    dual = dual._replace(low=np.sign(dual.low), high=np.sign(dual.high), total=60.0 * (shape == "total"))
    assert_solves(dual, solve_dual(dual, STEPWISE))
    assert swept == [True]


def test_dense_rows_of_mostly_zeros_give_the_same_line():
    X, y = words(0, n=200)
    model, moved = fit(X.toarray(), y), fit(X.toarray() + 1, y)
    assert_allclose(model.w, moved.w, atol=1e-9)
    assert_allclose(model.decision_function(X.toarray()), moved.decision, atol=1e-9)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kernel", TRUE_KERNELS)
def test_one_compiled_call_agrees_with_the_steps_in_python(shape, kernel):
    for seed in range(12):
        dual = random_dual(shape, kernel, seed)
        quick, stepped = solve_dual(dual), solve_dual(dual, STEPWISE)
        assert_solves(dual, stepped)
        assert_allclose(quick.decision, stepped.decision, atol=1e-7 * max(1, abs(stepped.decision).max()))


@pytest.mark.parametrize("rows", [1, 2, TILE_ROWS, TILE_ROWS + 1, 20])
@pytest.mark.parametrize("columns", [1, 7, 8, 31, 32, 33, 100])
def test_every_shape_of_tile(rows, columns):
    A, B = clouds(0, rows, d=9)[0], clouds(1, columns, d=9)[0]
    kernel = Rbf(gamma=0.1)
    assert_allclose(kernel.matrix(A, B), kernel_values(kernel.params, A, B).astype(float), rtol=1e-13)
