"""A fine grid of values that are slow to compute: exact near the regions' borders, interpolated elsewhere."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_playground.solver.arrays import Floats, Mask

# From a row of values for each function, the region of each column.
Decide = Callable[[Floats], NDArray[Any]]

_HALVINGS = 2
# How many cells far a border is followed, where it strays from the place that the coarser grid gave it.
_MOST_PASSES = 8
# f counts as straight along an edge if its middle is off by less than this share of its rise.
_NEARLY_STRAIGHT = 0.1
_MOST_BISECTIONS = 5


def fine_nodes(most: int) -> int:
    """The most nodes along a side, up to this many, that halving a coarse grid can give."""
    return most - (most - 1) % (1 << _HALVINGS)


def grid_nodes(x: tuple[float, float], y: tuple[float, float], size: int) -> Floats:
    """The nodes of a square grid, row by row from the bottom."""
    return np.column_stack([np.tile(np.linspace(*x, size), size), np.linspace(*y, size).repeat(size)])


def refined_grid(
    at: Callable[[Floats], Floats],
    decide: Decide,
    x: tuple[float, float],
    y: tuple[float, float],
    nodes: int,
    peaks: Floats,
) -> Floats:
    """A square grid for each row that `at` gives. Row 0 is at the bottom, and `nodes` is from `fine_nodes`.

    A region that falls between the coarse grid's nodes is found only if it holds one of the `peaks`.
    """
    origin, size = np.array([x[0], y[0]]), np.array([x[1] - x[0], y[1] - y[0]])
    peaks = peaks[((peaks >= origin) & (peaks < origin + size)).all(axis=1)]
    nodes = (nodes - 1) // 2**_HALVINGS + 1
    first = at(np.r_[grid_nodes(x, y, nodes), peaks])
    f, peak_regions = first[:, : nodes**2].reshape(-1, nodes, nodes), decide(first)[nodes**2 :]
    is_exact = np.ones((nodes, nodes), np.bool_)
    for _ in range(_HALVINGS):
        f, nodes = _doubled(f), 2 * nodes - 1
        was_exact, is_exact = is_exact, np.zeros((nodes, nodes), np.bool_)
        is_exact[::2, ::2] = was_exact
        regions = decide(f.reshape(len(f), -1)).reshape(nodes, nodes)
        column, row = ((peaks - origin) / size * (nodes - 1)).astype(np.intp).clip(max=nodes - 2).T
        for _ in range(_MOST_PASSES):
            is_mixed = _mixed_cells(regions)
            is_hidden = regions[row, column] != peak_regions
            is_mixed[row[is_hidden], column[is_hidden]] = True
            rows, columns = np.nonzero(_corners(is_mixed) & ~is_exact)
            if not len(rows):
                break
            f[:, rows, columns] = values = at(origin + np.c_[columns, rows] / (nodes - 1) * size)
            is_exact[rows, columns], regions[rows, columns] = True, decide(values)
    return f


def sharpen(
    vertices: Floats,
    at: Callable[[Floats], Floats],
    f: Floats,
    level: float,
    x: tuple[float, float],
    y: tuple[float, float],
) -> None:
    """Move a contour's vertices along their grid edges to where f truly has this level.

    Interpolation would draw a peak that is narrower than a cell as wide as two cells.
    """
    origin, cell = np.array([x[0], y[0]]), np.array([x[1] - x[0], y[1] - y[0]]) / (len(f) - 1)
    places = ((vertices - origin) / cell).round(6).clip(0, len(f) - 1)
    ends = np.array([np.floor(places), np.ceil(places)])
    columns, rows = ends.astype(np.intp).transpose(2, 0, 1)
    heights = f[rows, columns] - level
    bent = np.flatnonzero(heights[0] * heights[1] < 0)
    for _ in range(_MOST_BISECTIONS):
        if not len(bent):
            break
        middle = ends[:, bent].mean(axis=0)
        height, (first, second) = at(origin + middle * cell) - level, heights[:, bent]
        is_bent = np.abs(height - (first + second) / 2) > _NEARLY_STRAIGHT * np.abs(first - second)
        bent, middle, height = bent[is_bent], middle[is_bent], height[is_bent]
        side = ((height > 0) != (heights[0, bent] > 0)).astype(np.intp)
        ends[side, bent], heights[side, bent] = middle, height
        share = heights[0, bent] / (heights[0, bent] - heights[1, bent])
        vertices[bent] = origin + (ends[0, bent] + share[:, None] * (ends[1, bent] - ends[0, bent])) * cell


def _doubled(f: Floats) -> Floats:
    finer = np.empty((len(f), 2 * f.shape[1] - 1, 2 * f.shape[2] - 1))
    finer[:, ::2, ::2] = f
    finer[:, ::2, 1::2] = (f[:, :, 1:] + f[:, :, :-1]) / 2
    finer[:, 1::2] = (finer[:, 2::2] + finer[:, :-2:2]) / 2
    return finer


def _mixed_cells(regions: NDArray[Any]) -> Mask:
    corner = regions[:-1, :-1]
    is_mixed: Mask = (corner != regions[1:, :-1]) | (corner != regions[:-1, 1:]) | (corner != regions[1:, 1:])
    return is_mixed


def _corners(cells: Mask) -> Mask:
    nodes = np.zeros((len(cells) + 1, len(cells) + 1), np.bool_)
    for rows in (slice(None, -1), slice(1, None)):
        nodes[rows, :-1] |= cells
        nodes[rows, 1:] |= cells
    return nodes
