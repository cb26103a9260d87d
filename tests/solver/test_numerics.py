"""The solver's own linear algebra, against numpy's, at sizes on both sides of each tile and panel."""

import numba
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svm_playground.solver.compiled.pipeline import Compiler
from svm_playground.solver.numerics import products, triangular, vectors

pytestmark = pytest.mark.slow

SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 31, 32, 33, 47, 48, 49, 100, 200, 530]


def callable_from_python(inner):
    return numba.njit(lambda arguments: inner(*arguments), pipeline_class=Compiler)


def normal(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def test_a_factor_and_its_solves():
    factor, lower, upper = map(
        callable_from_python, (triangular.cholesky, triangular.solve_lower, triangular.solve_upper)
    )
    for size in SIZES:
        A, x = normal(size, size + 5), normal(size)
        gram, R, solved = A @ A.T, np.full((size + 3, size + 3), np.nan), x.copy()
        R[np.triu_indices(size)] = gram[np.triu_indices(size)]
        assert factor((R, size, 1e-14))
        assert_allclose(np.triu(R[:size, :size]), np.linalg.cholesky(gram).T, atol=1e-10)
        assert np.isnan(np.r_[R[size:].ravel(), R[:, size:].ravel()]).all()
        lower((R, solved))
        upper((R, solved))
        assert_allclose(gram @ solved, x, atol=1e-9)
    singular = np.full((2, 2), 4.0)
    assert not factor((singular, 2, 0.01))
    assert singular[1, 1] == pytest.approx(0.2)


def test_products_and_transposes():
    gram_of_rows, add_rows, project_on, transpose = map(
        callable_from_python,
        (products.gram_of_rows, products.add_rows, products.project_on, products.transpose),
    )
    for height in (1, 2, 3, 4, 9, 17, 33):
        for width in SIZES:
            A, w, order = normal(height, width), normal(height), np.arange(height)[::-1].copy()
            gram, out, sizes, turned = (
                np.empty((height, height)),
                np.ones(width),
                np.ones(width),
                np.empty((width, height)),
            )
            gram_of_rows((np.c_[A, w], width, gram))
            assert_allclose(np.triu(gram), np.triu(A @ A.T), atol=1e-11)
            add_rows((out, sizes, w, A, order))
            assert_allclose([out, sizes], [1 + w @ A[order], 1 + abs(w) @ abs(A[order])], atol=1e-12)
            project_on((w, A, out))
            assert_allclose(out, w @ A, atol=1e-12)
            transpose((A, order, A[0], turned))
            assert_array_equal(turned, (A[order] - A[0]).T)


def test_marks_become_their_places():
    to_places = callable_from_python(vectors.to_places)
    for size in [0, *SIZES]:
        for share in (0, 0.3, 1):
            marks = (np.random.default_rng(size).random(size) < share).astype(np.int64)
            places = marks.copy()
            assert_array_equal(places[: to_places((places,))], marks.nonzero()[0])
