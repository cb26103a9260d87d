"""Kernel rows of sparse points, in time and memory that follow the values that are not zero.

The source holds one compressed matrix. Its first rows are the points, then come any others whose kernel
rows are wanted, and then a row for each feature in use, which lists the points that have it.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, call_at, entry, inner
from svm_playground.solver.numerics.vectors import clear
from svm_playground.solver.rows.source import Formula, Source, fill_address, fill_rows, products_suffice


def sparse_source(formula: Formula, points: csr_array, others: csr_array | None = None) -> Source:
    n = points.shape[0]
    rows = without_unused_features(points if others is None else vstack([points, others], format="csr"))
    features = (rows if others is None else rows[:n]).tocsc()
    starts = np.concatenate([rows.indptr[:-1], features.indptr + np.int64(rows.nnz)], dtype=np.int64)
    indices = np.concatenate([rows.indices, features.indices], dtype=np.int64)
    squared_norms = rows.power(2).sum(axis=1)
    return Source(
        fill_address(_fill), formula, np.empty((0, n)), squared_norms, float(squared_norms.max(initial=0)),
        starts, indices, np.concatenate([rows.data, features.data]),
    )  # fmt: skip


def without_unused_features(X: csr_array) -> csr_array:
    """Only where there are so many that a number for each would outweigh the values."""
    if X.shape[1] <= X.nnz:
        return X
    used, indices = np.unique(X.indices, return_inverse=True)
    return csr_array((X.data, indices, X.indptr), shape=(X.shape[0], max(1, len(used))))


@entry
def rows_of(source: Source, points: Ints) -> Floats:
    out = np.empty((len(points), source.columns.shape[1]))
    fill_rows(source, points, out)
    return out


@entry
def _fill(source: Source, points: Ints, out: Floats) -> None:
    for j in range(len(points)):
        if products_suffice(source.formula, source.largest_squared_norm):
            _by_products(source, points[j], out[j])
        else:
            _by_differences(source, points[j], out[j])


@inner
def _by_products(source: Source, point: int, out: Floats) -> None:
    starts, indices, values, norms = source.starts, source.indices, source.values, source.squared_norms
    clear(out)
    for own in range(starts[point], starts[point + 1]):
        feature, value = len(norms) + indices[own], values[own]
        owners, theirs = indices[starts[feature] : starts[feature + 1]], values[starts[feature] :]
        for k in range(len(owners)):
            out[np.uint64(owners[k])] += value * theirs[k]
    call_at(source.formula.of_products, (source.formula.settings, norms[point], norms, out))


@allocating
def _by_differences(source: Source, point: int, out: Floats) -> None:
    """Pair by pair: the kernel at x − z and 0, on the features that either point has."""
    starts, indices, values, formula = source.starts, source.indices, source.values, source.formula
    longest = 0
    for i in range(len(out)):
        longest = max(longest, starts[i + 1] - starts[i])
    room = longest + starts[point + 1] - starts[point] + 1
    difference, origin = np.empty(room), np.empty((room, 1))
    clear(origin.ravel())
    for i in range(len(out)):
        a, b, count, difference[0] = starts[point], starts[i], 1, 0.0
        while a < starts[point + 1] or b < starts[i + 1]:
            in_own = a < starts[point + 1] and (b == starts[i + 1] or indices[a] <= indices[b])
            in_other = b < starts[i + 1] and (a == starts[point + 1] or indices[b] <= indices[a])
            difference[count] = (values[a] if in_own else 0.0) - (values[b] if in_other else 0.0)
            a, b, count = a + in_own, b + in_other, count + 1
        call_at(formula.of_differences, (formula.settings, difference[:count], origin, 0, out[i : i + 1]))
