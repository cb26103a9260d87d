"""A function on a fine square lattice, f[i, j] = U[i]·V[j], computed only at the nodes asked for."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.numerics.vectors import dot

# A cell is under a thousandth of the view. Every STRIDE-th line makes a coarse grid, computed whole.
CELLS, STRIDE = 1100, 10

# U, V, and for each row of U the range outside which it is zero.
Lattice = tuple[Floats, Floats, Ints]


@entry
def nonzero_ranges(U: Floats) -> Ints:
    ranges = np.empty((len(U), 2), np.int64)
    for i in range(len(U)):
        first, last = 0, U.shape[1]
        while first < last and U[i, first] == 0:
            first += 1
        while first < last and U[i, last - 1] == 0:
            last -= 1
        ranges[i, 0], ranges[i, 1] = first, last
    return ranges


@inner
def value_at(lattice: Lattice, i: int, j: int) -> float:
    U, V, ranges = lattice
    return dot(U[i, ranges[i, 0] : ranges[i, 1]], V[j, ranges[i, 0] : ranges[i, 1]])


@inner
def is_node(i: int, j: int) -> bool:
    return 0 <= i <= CELLS and 0 <= j <= CELLS


@entry
def rim_values(lattice: Lattice) -> Floats:
    """f along the bottom, top, left and right sides."""
    rim = np.empty((4, CELLS + 1))
    for k in range(CELLS + 1):
        for end in range(2):
            rim[end, k], rim[2 + end, k] = (
                value_at(lattice, k, end * CELLS),
                value_at(lattice, end * CELLS, k),
            )
    return rim


@entry
def find_peaks(lattice: Lattice, coarse: Floats, hints: Ints) -> Ints:
    """Nodes at the top of hills and the bottom of pits. Each closed level curve has one inside.

    `hints` are rows (i, j, ±1): where to climb, up or down, for peaks too narrow for the coarse grid.
    """
    peaks, count = np.empty((coarse.size + len(hints), 2), np.int64), 0
    for i in range(len(coarse)):
        line = coarse[i]
        for j in range(len(coarse)):
            is_slope = 0 < j < len(coarse) - 1 and (line[j] - line[j - 1]) * (line[j + 1] - line[j]) > 0
            sign = 0 if is_slope else _peak_sign(coarse, i, j)
            if sign:
                peaks[count, 0], peaks[count, 1] = _climb(lattice, i * STRIDE, j * STRIDE, sign)
                count += 1
    for k in range(len(hints)):
        peaks[count + k, 0], peaks[count + k, 1] = _climb(lattice, hints[k, 0], hints[k, 1], hints[k, 2])
    return peaks[: count + len(hints)]


@inner
def _peak_sign(coarse: Floats, i: int, j: int) -> int:
    higher, lower, last = 0, 0, len(coarse) - 1
    for other_i, other_j in (
        (max(i - 1, 0), j),
        (min(i + 1, last), j),
        (i, max(j - 1, 0)),
        (i, min(j + 1, last)),
    ):
        higher += coarse[other_i, other_j] > coarse[i, j]
        lower += coarse[other_i, other_j] < coarse[i, j]
    return int(higher == 0) - int(lower == 0)


@inner
def _climb(lattice: Lattice, i: int, j: int, sign: int) -> tuple[int, int]:
    best, step = sign * value_at(lattice, i, j), STRIDE // 2
    for _ in range(4 * STRIDE):
        before = best
        for other_i, other_j in ((i - step, j), (i + step, j), (i, j - step), (i, j + step)):
            height = sign * value_at(lattice, other_i, other_j) if is_node(other_i, other_j) else best
            if height > best:
                i, j, best = other_i, other_j, height
        step = step if best > before else step // 2
        if not step:
            break
    return i, j
