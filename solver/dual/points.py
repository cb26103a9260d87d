"""A dual's distinct points, laid out for the core: by their coordinates, or by kernel values."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints, Matrix, dense
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.space import Space, coordinate_space, gram_space, kernel_space
from svm_playground.solver.dual.columns import as_columns
from svm_playground.solver.dual.distinct import Distinct, distinct
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.kernels import Kernel
from svm_playground.solver.numerics.vectors import largest_entry
from svm_playground.solver.rows.dense import dense_source
from svm_playground.solver.rows.source import NO_FLOATS, diagonal_of, plain_source
from svm_playground.solver.rows.sparse import as_linear, compressed, count_nonzeros, sparse_source

# Numbers kept for each point, besides its coordinates and kernel rows.
_BOOKKEEPING = 24
# Wide linear points with fewer values than this that are not 0 are faster as sparse ones.
_SPARSE_SHARE, _FEW_VALUES = 0.1, 2**18


class Points(NamedTuple):
    merged: Distinct
    space: Space
    kernel: Kernel  # the dual's, perhaps less a constant
    diagonal: Floats  # each K(x, x)
    centre: Floats  # what was taken off the columns
    vectors: Matrix | None  # the points as the kernel takes them, one to a row; None if it is precomputed

    @property
    def is_sparse_linear(self) -> bool:
        return bool(self.space.source.add)

    def gram(self, some: Ints) -> Floats:
        if self.vectors is None:
            return self.space.store[np.ix_(some, some)]
        return self.kernel.matrix(self.vectors[some], self.vectors[some])


def lay_out(dual: Dual, budget: Budget, *, by_coordinates: bool) -> Points:
    if by_coordinates:
        return _by_coordinates(dual, budget)
    if not dual.kernel.can("points"):
        return _precomputed(dual, budget)
    kernel, X = dual.kernel, dual.X
    budget.require_memory(8 * (3 * X.size + _BOOKKEEPING * X.shape[0]))
    if kernel.is_linear and isinstance(X, np.ndarray) and _is_mostly_zeros(X):
        X = compressed(X)
        dual = dual._replace(X=X)
    merged = distinct(dual)
    vectors: Matrix
    if isinstance(X, np.ndarray):
        may_move = kernel.can("shift_invariant") or (kernel.is_linear and dual.total == 0)
        centre, vectors, columns, squared_norms, largest = as_columns(X, merged.firsts, may_move, True)
        kernel = kernel if dual.total else kernel.without_constant(largest)
        source = dense_source(kernel.compiled(), vectors, columns, squared_norms)
    else:
        centre, vectors = NO_FLOATS, X[merged.firsts]
        source = sparse_source(kernel.compiled(), vectors)
        largest = largest_entry(source.squared_norms)
        kernel = kernel if dual.total else kernel.without_constant(largest)
        source = as_linear(source) if kernel.is_linear else source._replace(formula=kernel.compiled())
    space = kernel_space(source, kernel.can("definite"), kernel.largest_value(largest), budget)
    return Points(merged, space, kernel, diagonal_of(source.formula, source.squared_norms), centre, vectors)


def _is_mostly_zeros(X: Floats) -> bool:
    return X.size > _FEW_VALUES and bool(count_nonzeros(X) < _SPARSE_SHARE * X.size)


def _by_coordinates(dual: Dual, budget: Budget) -> Points:
    """Moving the points changes only b, as long as Σβ = 0."""
    kernel, (n, dimension) = dual.kernel, dual.X.shape
    budget.require_memory(8 * n * (3 * kernel.feature_count(dimension) + _BOOKKEEPING))
    merged = distinct(dual)
    features = kernel.features(dense(dual.X))
    centre, _, columns, squared_norms, _ = as_columns(features, merged.firsts, dual.total == 0, False)
    space = coordinate_space(plain_source(columns, squared_norms))
    return Points(merged, space, kernel, squared_norms, centre, columns.T)


def _precomputed(dual: Dual, budget: Budget) -> Points:
    budget.require_memory(8 * 3 * dual.X.size)
    merged = distinct(dual)
    gram, n = dense(dual.X).take(merged.firsts, axis=0).take(merged.firsts, axis=1), len(merged.firsts)
    diagonal, largest = gram.diagonal().copy(), largest_entry(gram.ravel())
    gram.flat[:: n + 1] += dual.ridge / merged.weight
    space = gram_space(plain_source(np.empty((0, n)), diagonal), gram, largest)
    return Points(merged, space, dual.kernel, diagonal, NO_FLOATS, None)


@dataclass(slots=True)
class Workspace:
    """Keeps the points and their kernel rows from one solve to the next, wherever they still hold.

    They do while X and the weights are the same arrays, unchanged, with the same kernel and ridge.
    """

    dual: Dual | None = None
    points: Points | None = None
    table: Floats | None = None  # of the last solve on those points

    def lay_out(self, dual: Dual, budget: Budget, *, by_coordinates: bool) -> Points:
        if self.points is None or self.points.space.by_kernel == by_coordinates or not self._holds_for(dual):
            self.points = self.table = None  # frees the old rows first
            self.dual, self.points = dual, lay_out(dual, budget, by_coordinates=by_coordinates)
        return self.points

    def _holds_for(self, dual: Dual) -> bool:
        old = self.dual
        if old is None or self.points is None or old.X is not dual.X or old.weight is not dual.weight:
            return False
        is_same = (old.kernel, old.ridge, old.total == 0) == (dual.kernel, dual.ridge, dual.total == 0)
        return is_same and self.points.merged.suits(dual)
