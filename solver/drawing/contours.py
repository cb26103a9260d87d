"""Level curves on a lattice, by marching squares that walk along each curve instead of over the area."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.drawing.lattice import CELLS, STRIDE, Lattice, is_node, value_at

_EDGES = 2 * (CELLS + 1) ** 2
# Vertices that stray less than this many cells from a straight line are left out.
_STRAIGHT = 0.1

# A bit for each edge already crossed; the vertices so far; the number of curves, then where each ends.
Trail = tuple[Ints, Floats, Ints]


@entry
def level_curves(
    lattice: Lattice, coarse: Floats, rim: Floats, peaks: Ints, level: float
) -> tuple[Floats, Ints]:
    """The curves' vertices in cells, one curve after another, and the bounds between them from 0 on."""
    crossed, ends = np.zeros(_EDGES // 64 + 1, np.int64), np.empty(_EDGES // 2, np.int64)
    trail = (crossed, np.empty((_EDGES + _EDGES // 4, 2)), ends)
    ends[0], ends[1] = 0, 0
    # Curves that leave the view come first, so that each is walked from its start.
    for side in range(4):
        values, place = rim[side], CELLS * (side % 2)
        for k in range(CELLS):
            if (values[k] > level) != (values[k + 1] > level):
                i, j = (k, place) if side < 2 else (place, k)
                _scan(lattice, level, trail, i, j, int(side < 2), int(side >= 2), 1)
    for i in range(len(coarse) - 1):
        line, next_line = coarse[i], coarse[i + 1]
        for j in range(len(line) - 1):
            if (line[j] > level) != (line[j + 1] > level):
                _scan(lattice, level, trail, i * STRIDE, j * STRIDE, 0, 1, STRIDE)
            if (line[j] > level) != (next_line[j] > level):
                _scan(lattice, level, trail, i * STRIDE, j * STRIDE, 1, 0, STRIDE)
    for k in range(len(peaks)):
        i, j = peaks[k, 0], peaks[k, 1]
        if (value_at(lattice, i, j) > level) != (coarse[i // STRIDE, j // STRIDE] > level):
            _scan(lattice, level, trail, i, j, -1, 0, i % STRIDE)
            _scan(lattice, level, trail, i - i % STRIDE, j, 0, -1, j % STRIDE)
    return trail[1][: ends[ends[0] + 1]].copy(), ends[1 : ends[0] + 2].copy()


@inner
def _scan(lattice: Lattice, level: float, trail: Trail, i: int, j: int, di: int, dj: int, steps: int) -> None:
    """Walk each new curve that crosses this run of edges."""
    here = value_at(lattice, i, j) - level
    for _ in range(steps):
        there = value_at(lattice, i + di, j + dj) - level
        if here > 0 >= there:
            _walk(lattice, level, trail, (i, j, here), (i + di, j + dj, there))
        elif there > 0 >= here:
            _walk(lattice, level, trail, (i + di, j + dj, there), (i, j, here))
        i, j, here = i + di, j + dj, there


@inner
def _walk(
    lattice: Lattice, level: float, trail: Trail, above: tuple[int, int, float], below: tuple[int, int, float]
) -> None:
    """From the edge between two nodes (i, j, f − level), keep the one above the level on the left."""
    crossed, vertices, ends = trail
    first = count = ends[ends[0] + 1]
    while True:
        (i, j, high), (k, m, low) = above, below
        edge = 2 * (min(i, k) * (CELLS + 1) + min(j, m)) + (i == k)
        is_old, (di, dj) = crossed[edge >> 6] >> (edge & 63) & 1, (j - m, k - i)
        is_last = is_old or not is_node(i + di, j + dj)
        if is_last and count == first:
            return
        crossed[edge >> 6] |= np.int64(1) << (edge & 63)
        share = high / (high - low)
        vertices[count, 0], vertices[count, 1] = i + share * (k - i), j + share * (m - j)
        count += 1
        if is_last:
            break
        left = (i + di, j + dj, value_at(lattice, i + di, j + dj) - level)
        right = (k + di, m + dj, value_at(lattice, k + di, m + dj) - level)
        if left[2] > 0 >= right[2]:
            above, below = left, right
        elif right[2] > 0 and (left[2] > 0 or high * right[2] > low * left[2]):  # the last decides a saddle
            above = right
        else:
            below = left
    ends[0] += 1
    ends[ends[0] + 1] = first + _simplify(vertices[first:count])


@inner
def _simplify(curve: Floats) -> int:
    """Douglas and Peucker's method, in place. Returns the number of vertices kept."""
    pending, depth = np.empty(len(curve), np.int64), 1
    pending[0], start, kept = len(curve) - 1, 0, 1
    while depth:
        end = pending[depth - 1]
        furthest = _furthest_between(curve, kept - 1, start, end)
        if furthest:
            pending[depth] = furthest
            depth += 1
        else:
            curve[kept, 0], curve[kept, 1] = curve[end, 0], curve[end, 1]
            start, kept, depth = end, kept + 1, depth - 1
    return kept


@inner
def _furthest_between(curve: Floats, origin: int, start: int, end: int) -> int:
    """The vertex furthest from the segment from `origin` to `end`, or 0 if all are close to it."""
    x, y = curve[origin, 0], curve[origin, 1]
    dx, dy = curve[end, 0] - x, curve[end, 1] - y
    per_length, furthest, most = 1 / (dx * dx + dy * dy + 1e-30), 0, _STRAIGHT**2
    for k in range(start + 1, end):
        u, v = curve[k, 0] - x, curve[k, 1] - y
        along = min(max((u * dx + v * dy) * per_length, 0.0), 1.0)
        squared = (u - along * dx) ** 2 + (v - along * dy) ** 2
        if squared > most:
            furthest, most = k, squared
    return furthest
