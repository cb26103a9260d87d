"""SciPy's sparse matrices."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from svm_playground.solver import InvalidInput, NotSeparable, fit
from svm_playground.solver.dual.solving import solve_dual
from tests.solver.duals import SHAPES, TRUE_KERNELS, assert_solves, random_dual


def words(seed, n=150, d=3000, per_row=12):
    """Counts of words, with common and rare ones, some copies, and an empty row."""
    rng = np.random.default_rng(seed)
    columns = (d * rng.random((n, per_row)) ** 4).astype(np.int64)
    columns[-5:] = columns[:5]
    y = (columns % 2).mean(axis=1) + 0.1 * rng.normal(size=n) > 0.5
    X = sparse.coo_array((np.ones(columns.size), (np.arange(n).repeat(per_row), columns.ravel())), (n, d))
    X.data[X.row == 7] = 0
    return X, y


@pytest.mark.parametrize("kernel", TRUE_KERNELS)
@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array])
def test_sparse_equals_dense(kernel, form):
    (X, y), (new, _) = words(0), words(1)
    weight = np.resize([1, 2, 0, 1], len(y))
    settings = {"C": 3, "kernel": kernel, "degree": 2, "coef0": 1, "sample_weight": weight}
    model, wanted = fit(form(X), y, **settings), fit(X.toarray(), y, **settings)
    assert sparse.issparse(model.problem.X)
    assert model.params == pytest.approx(wanted.params)
    assert_allclose(model.alpha, wanted.alpha, atol=1e-8)
    assert_allclose(model.decision, wanted.decision, atol=1e-9)
    for fitted, rows in ((model, form(new)), (model, new.toarray()), (wanted, form(new))):
        assert_allclose(fitted.decision_function(rows), wanted.decision_function(new.toarray()), atol=1e-9)
    if kernel == "linear":
        assert_allclose(model.w, wanted.w, atol=1e-9)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kernel", TRUE_KERNELS)
def test_every_dual(shape, kernel):
    dual = random_dual(shape, kernel, 3, n=60)._replace(X=sparse.csr_array(words(2, 60)[0]))
    assert_solves(dual, solve_dual(dual))


def test_row_order_changes_no_bit():
    (X, y), order = words(0), np.random.default_rng(0).permutation(150)
    assert_array_equal(
        fit(X.tocsr()[order], y[order], kernel="rbf").alpha, fit(X, y, kernel="rbf").alpha[order]
    )


def test_a_large_column_costs_no_digits():
    X, y = words(0)
    X = sparse.hstack([X, np.full((150, 1), 1e9)])
    assert_allclose(
        fit(X, y, kernel="rbf", gamma=0.1).alpha, fit(*words(0), kernel="rbf", gamma=0.1).alpha, atol=1e-9
    )


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_memory_follows_the_values(kernel):
    X, y = words(0, d=2**40)
    fit(X, y, kernel=kernel, gamma=0.1)
    tracemalloc.start()
    fit(X, y, kernel=kernel, gamma=0.1).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4e6


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_opposite_copies_have_no_hard_margin(kernel):
    X, y = words(0)
    y[-1] = not y[4]
    with pytest.raises(NotSeparable):
        fit(X, y, "inf", kernel)


def test_a_bad_value_is_named_and_the_matrix_is_not_changed():
    X = sparse.csr_array(([1.0, 0.0, np.nan], [5, 2, 9], [0, 2, 2, 3]), (3, 10))
    with pytest.raises(InvalidInput, match="Row 2, column 9 of X is nan"):
        fit(X, [0, 1, 1])
    assert X.indices.tolist() == [5, 2, 9]
