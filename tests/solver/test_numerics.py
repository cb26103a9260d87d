"""The solver's own linear algebra, against numpy's. Inner functions run here as plain Python."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svm_playground.solver.numerics import products, triangular, vectors

SIZES = [1, 2, 3, 4, 5, 7, 8, 9, 33]


def normal(*shape):
    return np.random.default_rng(shape).normal(size=shape)


@pytest.mark.parametrize("size", SIZES)
def test_a_factor_and_its_solves(size):
    A, x = normal(size, size + 5), normal(size)
    gram, R, solved = A @ A.T, np.full((size + 3, size + 3), np.nan), x.copy()
    R[np.triu_indices(size)] = gram[np.triu_indices(size)]
    assert triangular.cholesky(R, size)
    assert_allclose(np.triu(R[:size, :size]), np.linalg.cholesky(gram).T, atol=1e-10)
    assert np.isnan(np.r_[R[size:].ravel(), R[:, size:].ravel()]).all()
    assert triangular.solve_semidefinite(np.triu(gram), solved) == pytest.approx(x @ np.linalg.solve(gram, x))
    assert_allclose(gram @ solved, x, atol=1e-9)


def test_a_singular_matrix_has_no_factor_but_a_cautious_solve():
    assert not triangular.cholesky(np.full((2, 2), 4.0), 2)
    triangular.solve_semidefinite(np.full((2, 2), 4.0), x := np.ones(2))
    assert_allclose(x, [0.25, 0])


@pytest.mark.parametrize("height", SIZES)
@pytest.mark.parametrize("width", [1, 6])
def test_products(height, width):
    A, w, order = normal(height, width), normal(height), np.arange(height)[::-1].copy()
    gram, out, sizes = np.empty((height, height)), np.ones(width), np.ones(width)
    products.gram_of_rows(np.c_[A, w], width, gram)
    assert_allclose(np.triu(gram), np.triu(A @ A.T), atol=1e-11)
    products.add_rows(out, w, A, order, sizes, abs(w))
    assert_allclose([out, sizes], [1 + w @ A[order], 1 + abs(w) @ abs(A[order])], atol=1e-12)
    products.project_on(w, A, out)
    assert_allclose(out, w @ A, atol=1e-12)
    B = normal(3, width)
    for is_by_columns, points in enumerate((B, B.T.copy())):
        products.multiply(A, points, bool(is_by_columns), product := np.empty((height, 3)))
        assert_allclose(product, A @ B.T, atol=1e-12)


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_marks_become_their_places(share):
    marks = (np.random.default_rng(0).random(40) < share).astype(np.int64)
    places = marks.copy()
    assert_array_equal(places[: vectors.to_places(places)], marks.nonzero()[0])
