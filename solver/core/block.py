"""The kernel matrix of thousands of points in single precision, with a sparse guess at its inverse.

The guess is GᵀG, where row i of G predicts point i from the few earlier points that are most like it
(Vecchia 1988; Kolotilina and Yeremin 1993). It cuts the steps of conjugate gradients about eightfold.
"""

from collections.abc import Callable

import numpy as np

from svm_playground.solver.arrays import Floats, Ints, Mask, Singles
from svm_playground.solver.budget import Budget
from svm_playground.solver.compiled import entry, inner, summing
from svm_playground.solver.core.table import DIAGONAL
from svm_playground.solver.numerics.triangular import cholesky, solve_upper
from svm_playground.solver.numerics.vectors import clear, largest_magnitude

# Gives the rows from the first number to the second, at least as far as their diagonal.
RowsTo = Callable[[int, int], Floats]

_NEIGHBOURS = 12
# Smaller values count as 0, which keeps their products clear of slow subnormals.
_NEGLIGIBLE = 1e-12
# Added to the neighbours' diagonal, so that near copies and single precision cannot spoil their factor.
_NUGGET = 1e-5


class Block:
    """Scaled to a diagonal of ones, and only the lower triangle, row after row."""

    def __init__(self, rows_to: RowsTo, batch: int, table: Floats, budget: Budget) -> None:
        """The table holds the block's points alone. Their rows are asked for so many at a time."""
        k = table.shape[1]
        self.scales = np.where(table[DIAGONAL] > 0, table[DIAGONAL], table[DIAGONAL].max()) ** -0.5
        self.values = np.empty(k * (k - 1) // 2, np.float32)
        self.neighbours = np.empty((k, _NEIGHBOURS), np.int64)
        self.factor, self.free = np.zeros((k, _NEIGHBOURS + 1)), np.zeros(k, np.bool_)
        self.is_upwards = False
        for start in range(0, k, batch):
            _pack(rows_to(start, min(start + batch, k)), start, self.scales, self.values, self.neighbours)
            budget.check()

    def times(self, vector: Floats) -> Floats:
        self.is_upwards = not self.is_upwards  # the rows that were read last are still in the cache
        return _times(self.values, self.scales, vector, self.is_upwards)

    def inverse_on(self, free: Mask) -> Callable[[Floats], Floats]:
        _refactor(self.values, self.neighbours, self.free, free, self.factor)
        self.free = free
        return lambda vector: _guess(self.neighbours, self.factor, self.scales, vector)


@inner
def _start(row: int) -> int:
    return row * (row - 1) // 2


@entry
def _pack(rows: Floats, first: int, scales: Floats, values: Singles, neighbours: Ints) -> None:
    sizes = np.empty(_NEIGHBOURS)
    for i in range(first, first + len(rows)):
        given, row, own = rows[i - first], values[_start(i) : _start(i + 1)], scales[i]
        for j in range(len(row)):
            value = given[j] * own * scales[j]
            row[j] = value if abs(value) > _NEGLIGIBLE else 0.0
        _find_largest(row, sizes, neighbours[i])


@inner
def _find_largest(row: Singles, sizes: Floats, places: Ints) -> None:
    """The places of the values of largest size, with −1 where there are too few above 0."""
    clear(sizes)
    places[:] = -1
    for start in range(0, len(row), 32):
        run, least, larger = row[start : start + 32], np.float32(sizes[-1]), 0
        for j in range(len(run)):  # this vectorises, and passes over most runs
            larger |= abs(run[j]) > least
        if not larger:
            continue
        for j in range(len(run)):
            size, rank = abs(run[j]), len(sizes) - 1
            if size > sizes[rank]:
                while rank and sizes[rank - 1] < size:
                    sizes[rank], places[rank] = sizes[rank - 1], places[rank - 1]
                    rank -= 1
                sizes[rank], places[rank] = size, start + j


@entry
def _times(values: Singles, scales: Floats, vector: Floats, is_upwards: bool) -> Floats:
    x, y, product = (
        np.empty(len(vector), np.float32),
        np.empty(len(vector), np.float32),
        np.empty(len(vector)),
    )
    for i in range(len(x)):
        product[i] = vector[i] / scales[i]
    size = largest_magnitude(product) or 1.0
    for i in range(len(x)):
        x[i] = product[i] / size if abs(product[i]) > _NEGLIGIBLE * size else 0.0
    for i in range(len(x)):
        y[i] = x[i]
    for turn in range(0, len(x), 4):
        first = (len(x) - 1) // 4 * 4 - turn if is_upwards else turn
        has_four = first + 4 <= len(x)
        if has_four:
            _add_four_rows(values, first, x, y)
        for i in range(first, min(first + 4, len(x))):
            for j in range(first if has_four else 0, i):
                value = values[_start(i) + j]
                y[i], y[j] = y[i] + value * x[j], y[j] + value * x[i]
    for i in range(len(x)):
        product[i] = y[i] * size / scales[i]
    return product


@summing
def _add_four_rows(values: Singles, i: int, x: Singles, y: Singles) -> None:
    """Their first i values. One pass serves the rows and the columns that mirror them."""
    a, b, c, d = (
        values[_start(i) :],
        values[_start(i + 1) :],
        values[_start(i + 2) :],
        values[_start(i + 3) :],
    )
    p, q, r, s = x[i], x[i + 1], x[i + 2], x[i + 3]
    first = second = third = fourth = np.float32(0)
    for j in range(i):
        e, f, g, h, own = a[j], b[j], c[j], d[j], x[j]
        first, second, third, fourth = first + e * own, second + f * own, third + g * own, fourth + h * own
        y[j] += e * p + f * q + g * r + h * s
    y[i], y[i + 1], y[i + 2], y[i + 3] = y[i] + first, y[i + 1] + second, y[i + 2] + third, y[i + 3] + fourth


@entry
def _refactor(values: Singles, neighbours: Ints, was_free: Mask, free: Mask, factor: Floats) -> None:
    """Renew the rows of G that a change touches. The last entry of a row is the point's own."""
    size = _NEIGHBOURS + 1
    R, points = np.empty((size, size)), np.empty(size, np.int64)
    for i in range(len(free)):
        has_changed, points[-1] = free[i] != was_free[i], i
        for k in range(_NEIGHBOURS):
            j = neighbours[i, k]
            has_changed |= j >= 0 and free[j] != was_free[j]
            points[k] = j if j >= 0 and free[j] else -1
        if has_changed:
            clear(factor[i])
        if has_changed and free[i]:
            for a in range(size):
                R[a, a] = 1 + _NUGGET
                for b in range(a + 1, size):
                    low, high = min(points[a], points[b]), max(points[a], points[b])
                    R[a, b] = values[_start(high) + low] if low >= 0 else 0.0
            cholesky(R, size, _NUGGET)
            factor[i, -1] = 1.0
            solve_upper(R, factor[i])


@entry
def _guess(neighbours: Ints, factor: Floats, scales: Floats, vector: Floats) -> Floats:
    scaled, result = np.empty(len(vector)), np.empty(len(vector))
    for i in range(len(vector)):
        scaled[i], result[i] = vector[i] * scales[i], 0.0
    for i in range(len(vector)):  # a missing neighbour, at −1, has a factor of 0
        surprise = factor[i, -1] * scaled[i]
        for k in range(_NEIGHBOURS):
            surprise += factor[i, k] * scaled[neighbours[i, k]]
        result[i] += factor[i, -1] * surprise
        for k in range(_NEIGHBOURS):
            result[neighbours[i, k]] += factor[i, k] * surprise
    for i in range(len(vector)):
        result[i] *= scales[i]
    return result
