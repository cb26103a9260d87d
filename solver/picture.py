"""What a function of two features looks like inside a view: its three level curves, and its values."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.checks import LARGEST
from svm_playground.solver.curves.contours import level_curves
from svm_playground.solver.curves.lattice import CELLS, STRIDE, find_peaks, nonzero_ranges, rim_values
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.functions import Expansion, Plane
from svm_playground.solver.kernels import LINEAR, RBF
from svm_playground.solver.model import Model
from svm_playground.solver.problem import require_no_overflow

Span = tuple[float, float]
_LEVELS = (0.0, 1.0, -1.0)


class Picture(NamedTuple):
    boundary: list[Floats]  # f = 0, as polylines
    positive: list[Floats]  # f = +1
    negative: list[Floats]  # f = −1
    field: Floats | None  # f on a square grid that spans the view; row 0 is at the bottom


def draw(model: Model, x: Span, y: Span, field_size: int = 0, budget: Budget = UNLIMITED) -> Picture:
    if model.problem.X.shape[1] != 2:
        raise InvalidInput("A view needs points with exactly two features. Leave it out.", loc=("view",))
    return draw_function(model.function, x, y, field_size, budget)


def draw_function(
    function: Plane | Expansion, x: Span, y: Span, field_size: int = 0, budget: Budget = UNLIMITED
) -> Picture:
    for name, (low, high) in (("x", x), ("y", y)):
        if not -LARGEST <= low < high <= LARGEST:
            raise InvalidInput(
                "The view's {name} must be [min, max], with min below max, between -1e100 and 1e100.",
                loc=("view", name), name=name,
            )  # fmt: skip
    if function.kernel.kind == LINEAR:
        boundary, positive, negative = _lines(function, x, y)
    else:
        require_no_overflow(function.kernel, np.array([x, y], np.float64), "view")
        boundary, positive, negative = _curves(function, x, y, budget)
    if not field_size:
        return Picture(boundary, positive, negative, None)
    U, V, constant = function.separated(np.linspace(*x, field_size), np.linspace(*y, field_size))
    return Picture(boundary, positive, negative, V @ U.T + constant)


def _lines(function: Plane | Expansion, x: Span, y: Span) -> list[list[Floats]]:
    """A plane is linear along each side of the view, so its values at the corners place the ends."""
    corners = [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1]), (x[0], y[0])]
    sides = list(pairwise(zip(corners, function.at(np.array(corners, np.float64)).tolist(), strict=True)))
    lines = []
    for level in _LEVELS:
        ends = {
            tuple(a + (level - f) / (g - f) * (b - a) for a, b in zip(start, end, strict=True))
            for (start, f), (end, g) in sides
            if f != g and min(f, g) <= level <= max(f, g)
        }
        lines.append([np.array([min(ends), max(ends)])] if len(ends) > 1 else [])
    return lines


def _curves(function: Plane | Expansion, x: Span, y: Span, budget: Budget) -> list[list[Floats]]:
    if isinstance(function, Expansion):
        budget.require_memory(2 * 8 * (CELLS + 1) * len(function.beta))
    U, V, constant = function.separated(np.linspace(*x, CELLS + 1), np.linspace(*y, CELLS + 1))
    lattice, coarse = (U, V, nonzero_ranges(U)), U[::STRIDE] @ V[::STRIDE].T
    origin, cell = np.array([x[0], y[0]]), np.array([x[1] - x[0], y[1] - y[0]]) / CELLS
    rim, peaks = rim_values(lattice), find_peaks(lattice, coarse, _narrow_peaks(function, origin, cell))
    curves = []
    for level in _LEVELS:
        budget.check()
        cells, bounds = level_curves(lattice, coarse, rim, peaks, level - constant)
        vertices = origin + cells * cell
        curves.append([vertices[start:end] for start, end in pairwise(bounds.tolist())])
    return curves


def _narrow_peaks(function: Plane | Expansion, origin: Floats, cell: Floats) -> Ints:
    """At a high γ each support vector can stand on a peak that falls between the coarse grid's lines."""
    if not (isinstance(function, Expansion) and function.kernel.kind == RBF):
        return np.empty((0, 3), np.int64)
    is_narrow = float(STRIDE * cell.max()) ** 2 > 0.05 / function.kernel.gamma
    offsets = function.points + function.centre - origin
    shown = is_narrow & np.all((offsets >= 0) & (offsets <= CELLS * cell), axis=1)
    return np.column_stack([np.rint(offsets[shown] / cell), np.sign(function.beta[shown])]).astype(np.int64)
