"""Kernel rows of sparse points, in time and memory that follow the values that are not zero.

The source holds one compressed matrix. Its first rows are the points, then come any others whose kernel
rows are wanted, and then a row for each feature in use, which lists the points that have it.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, call_at, entry, inner, summing
from svm_playground.solver.numerics.vectors import clear
from svm_playground.solver.rows.source import (
    NO_MATRIX,
    Formula,
    Source,
    add_address,
    fill_address,
    products_suffice,
)


def sparse_source(formula: Formula, points: csr_array, others: csr_array | None = None) -> Source:
    n = points.shape[0]
    rows = without_unused_features(points if others is None else vstack([points, others], format="csr"))
    features = (rows if others is None else rows[:n]).tocsc()
    starts = np.concatenate([rows.indptr[:-1], features.indptr + np.int64(rows.nnz)], dtype=np.int64)
    indices = np.concatenate([rows.indices, features.indices], dtype=np.int64)
    squared_norms = rows.power(2).sum(axis=1)
    return Source(
        fill_address(_fill), 0, formula, NO_MATRIX, np.empty((0, n)), squared_norms,
        starts, indices, np.concatenate([rows.data, features.data]),
    )  # fmt: skip


def as_linear(source: Source) -> Source:
    """For the linear kernel, whose rows add up through w."""
    return source._replace(add=add_address(_add_linear))


def compressed(X: Floats) -> csr_array:
    """Four times as fast as SciPy's own conversion."""
    return csr_array(_compress(X, count_nonzeros(X)), X.shape)


@entry
def count_nonzeros(X: Floats) -> int:
    """numpy's own count does not vectorise for floats."""
    values, count = X.reshape(X.size), 0
    for i in range(len(values)):
        count += values[i] != 0
    return count


@entry
def _compress(X: Floats, count: int) -> tuple[Floats, Ints, Ints]:
    values, indices, starts = (
        np.empty(count + 1),
        np.empty(count + 1, np.int64),
        np.empty(len(X) + 1, np.int64),
    )
    starts[0] = end = 0
    for i in range(len(X)):
        for feature in range(X.shape[1]):
            values[np.uint64(end)], indices[np.uint64(end)] = X[i, feature], feature
            end += X[i, feature] != 0
        starts[i + 1] = end
    return values[:count], indices[:count], starts


def without_unused_features(X: csr_array) -> csr_array:
    """Only where there are so many that a number for each would outweigh the values."""
    if X.shape[1] <= X.nnz:
        return X
    used, indices = np.unique(X.indices, return_inverse=True)
    return csr_array((X.data, indices, X.indptr), shape=(X.shape[0], max(1, len(used))))


@entry
def _fill(source: Source, points: Ints, out: Floats) -> None:
    for j in range(len(points)):
        if products_suffice(source.formula, source.squared_norms[points[j]]):
            _by_products(source, points[j], out[j])
        else:
            _by_differences(source, points[j], out[j])


@inner
def _by_products(source: Source, point: int, out: Floats) -> None:
    starts, indices, values, norms = source.starts, source.indices, source.values, source.squared_norms
    clear(out)
    for own in range(starts[point], starts[point + 1]):
        feature, value = len(norms) + indices[own], values[own]
        add_sparse(out, value, values[starts[feature] : starts[feature + 1]], indices[starts[feature] :])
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
        call_at(formula.of_differences, (formula.settings, difference[:count], origin, out[i : i + 1]))


@entry
def _add_linear(source: Source, points: Ints, factors: Floats, g: Floats, magnitudes: Floats) -> None:
    starts, indices, values = source.starts, source.indices, source.values
    w, sizes = np.empty(len(starts) - 1 - len(g)), np.empty(len(starts) - 1 - len(g))
    clear(w)
    clear(sizes)
    for j in range(len(points)):
        for own in range(starts[points[j]], starts[points[j] + 1]):
            used, term = np.uint64(indices[own]), factors[j] * values[own]
            w[used] += term
            sizes[used] += abs(term)
    for feature in range(len(w)):
        if sizes[feature]:
            for theirs in range(starts[len(g) + feature], starts[len(g) + feature + 1]):
                i = np.uint64(indices[theirs])
                g[i] += w[feature] * values[theirs]
                if len(magnitudes):
                    magnitudes[i] += sizes[feature] * abs(values[theirs])


@summing
def sparse_dot(values: Floats, indices: Ints, dense: Floats) -> float:
    total = 0.0
    for k in range(len(values)):
        total += values[k] * dense[np.uint64(indices[k])]
    return total


@inner
def add_sparse(out: Floats, factor: float, values: Floats, indices: Ints) -> None:
    for k in range(len(values)):
        out[np.uint64(indices[k])] += factor * values[k]
