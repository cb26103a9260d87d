"""What a function of two features looks like inside a view: its three level curves, and its values."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, cast

import contourpy
import numpy as np

from svm_playground.solver.arrays import LARGEST, Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.drawing.contours import level_curves
from svm_playground.solver.drawing.lattice import CELLS, STRIDE, find_peaks, nonzero_ranges, rim_values
from svm_playground.solver.drawing.refining import fine_nodes, grid_nodes, refined_grid, sharpen
from svm_playground.solver.dual.functions import Expansion, Function
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.kernels import Kernel
from svm_playground.solver.machines.machine import Machine

Span = tuple[float, float]
_LEVELS = (0.0, 1.0, -1.0)
# Grid nodes along each side of the view, for a kernel that does not factor into a part in x and a part in y.
# Each node then costs a kernel row.
_GRID_NODES = fine_nodes(201)
# Kernel values below this count as 0.
_UNDERFLOW = 1e-100
# The rounding error of a sum of kernel values, relative to the size of its terms.
_ROUNDING = 1e-13
# Where f is constant, its computed values lie this near to each other.
_PLATEAU = 1e-9


class Picture(NamedTuple):
    boundary: list[Floats]  # f = 0, as polylines
    positive: list[Floats]  # f = +1
    negative: list[Floats]  # f = −1
    field: Floats | None  # f on a square grid that spans the view; row 0 is at the bottom


def draw(model: Machine, x: Span, y: Span, field_size: int = 0, budget: Budget = UNLIMITED) -> Picture:
    """Only a classifier has a band, and so curves beside its boundary."""
    require_plane(model.problem)
    if model.problem.task == "classify":
        return draw_function(model.function, x, y, field_size, budget)
    [boundary] = curves_at(model.function, [0.0], x, y, budget)
    field = values_on_grid(model.function, x, y, field_size, budget) if field_size else None
    return Picture(boundary, [], [], field)


def require_plane(problem: Problem) -> None:
    if problem.X.shape[1] != 2:
        raise InvalidInput("A view needs points with exactly two features. Leave it out.", loc=("view",))


def require_view(kernel: Kernel, x: Span, y: Span) -> None:
    for name, (low, high) in (("x", x), ("y", y)):
        if not -LARGEST <= low < high <= LARGEST:
            raise InvalidInput(
                "The view's {name} must be [min, max], with min below max, between -1e100 and 1e100.",
                loc=("view", name), name=name,
            )  # fmt: skip
    kernel.require("points")
    kernel.require_no_overflow(np.array([x, y], np.float64), "view")


def draw_function(
    function: Function, x: Span, y: Span, field_size: int = 0, budget: Budget = UNLIMITED
) -> Picture:
    boundary, positive, negative = curves_at(function, _LEVELS, x, y, budget)
    field = values_on_grid(function, x, y, field_size, budget) if field_size else None
    return Picture(boundary, positive, negative, field)


def curves_at(
    function: Function, levels: Sequence[float], x: Span, y: Span, budget: Budget = UNLIMITED
) -> list[list[Floats]]:
    """For each level, the polylines inside the view on which f has it.

    With any kernel but the linear one, each runs with the higher f on its left.
    """
    kernel = function.kernel
    require_view(kernel, x, y)
    if kernel.is_linear:
        return _lines(function, levels, x, y)
    # Far from every support vector f can underflow to 0, which is on the positive side of the boundary.
    faded = _UNDERFLOW * np.abs(function.beta).max(initial=0) if isinstance(function, Expansion) else 0.0
    trace = _traced if kernel.can("separated") else _contoured
    return trace(_ties_positive(function), [level - faded for level in levels], x, y, budget)


def values_on_grid(function: Function, x: Span, y: Span, size: int, budget: Budget = UNLIMITED) -> Floats:
    """f on a square grid that spans the view. Row 0 is at the bottom, and NaN is where f has no value."""
    if not function.kernel.can("separated"):
        return function.at(grid_nodes(x, y, size), budget).reshape(size, size)
    U, V, constant = _ties_positive(function).separated(np.linspace(*x, size), np.linspace(*y, size))
    return V @ U.T + constant


def _ties_positive(function: Function) -> Function:
    """Tips exact ties to the positive side.

    The Laplacian's terms can cancel over a whole quadrant, where rounding would otherwise pick the sign of f.
    """
    if isinstance(function, Expansion) and function.kernel.fades:
        return replace(function, beta=function.beta + _ROUNDING * np.abs(function.beta))
    return function


def _contoured(
    function: Function, levels: Sequence[float], x: Span, y: Span, budget: Budget
) -> list[list[Floats]]:
    # A formula can leave f flat at a level, where rounding would draw many curves. Such a plateau goes
    # outside the band, and to the positive side of the boundary.
    levels = [level + (_PLATEAU if level < -0.5 else -_PLATEAU) for level in levels]

    def band_of(f: Floats) -> Ints:
        return np.where(np.isnan(f[0]), -1, sum(f[0] > level for level in levels))

    peaks = function.points + function.centre if isinstance(function, Expansion) else np.empty((0, 2))
    [f] = refined_grid(lambda nodes: function.at(nodes, budget)[None], band_of, x, y, _GRID_NODES, peaks)
    contours = contourpy.contour_generator(np.linspace(*x, _GRID_NODES), np.linspace(*y, _GRID_NODES), f)
    curves = [cast("list[Floats]", contours.lines(level)) for level in levels]
    if boundary := curves[0]:  # It decides the tint.
        vertices = np.concatenate(boundary)
        sharpen(vertices, lambda places: function.at(places, budget), f, levels[0], x, y)
        curves[0] = np.split(vertices, np.cumsum([len(line) for line in boundary])[:-1])
    return curves


def _lines(function: Function, levels: Sequence[float], x: Span, y: Span) -> list[list[Floats]]:
    """The level lines of a linear f. Their ends are interpolated between the corners of the view."""
    corners = [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1]), (x[0], y[0])]
    sides = list(pairwise(zip(corners, function.at(np.array(corners, np.float64)).tolist(), strict=True)))
    lines = []
    for level in levels:
        ends = {
            tuple(a + (level - f) / (g - f) * (b - a) for a, b in zip(start, end, strict=True))
            for (start, f), (end, g) in sides
            if f != g and min(f, g) <= level <= max(f, g)
        }
        lines.append([np.array([min(ends), max(ends)])] if len(ends) > 1 else [])
    return lines


def _traced(
    function: Function, levels: Sequence[float], x: Span, y: Span, budget: Budget
) -> list[list[Floats]]:
    if isinstance(function, Expansion):
        budget.require_memory(2 * 8 * (CELLS + 1) * len(function.beta))
    U, V, constant = function.separated(np.linspace(*x, CELLS + 1), np.linspace(*y, CELLS + 1))
    lattice, coarse = (U, V, nonzero_ranges(U)), U[::STRIDE] @ V[::STRIDE].T
    origin, cell = np.array([x[0], y[0]]), np.array([x[1] - x[0], y[1] - y[0]]) / CELLS
    rim, peaks = rim_values(lattice), find_peaks(lattice, coarse, _narrow_peaks(function, origin, cell))
    curves = []
    for level in levels:
        budget.check()
        cells, bounds = level_curves(lattice, coarse, rim, peaks, level - constant)
        vertices = origin + cells * cell
        curves.append([vertices[start:end] for start, end in pairwise(bounds.tolist())])
    return curves


def _narrow_peaks(function: Function, origin: Floats, cell: Floats) -> Ints:
    """At a high γ each support vector can stand on a peak that falls between the coarse grid's lines."""
    width = function.kernel.peak_width
    is_narrow = width is not None and STRIDE * cell.max() > 0.22 * width
    if not is_narrow or not isinstance(function, Expansion):
        return np.empty((0, 3), np.int64)
    offsets = function.points + function.centre - origin
    shown = np.all((offsets >= 0) & (offsets <= CELLS * cell), axis=1)
    return np.column_stack([np.rint(offsets[shown] / cell), np.sign(function.beta[shown])]).astype(np.int64)
