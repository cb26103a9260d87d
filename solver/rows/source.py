"""What compiled code knows of a kernel and of the points: enough to ask for rows of kernel values.

Both are reached by address, so a new kernel or kind of points recompiles nothing but its own file.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import address_of, call_at, inner
from svm_playground.solver.numerics.vectors import copy

# ‖x‖² + ‖z‖² − 2x·z cancels, so it stands for a squared distance only while γ‖x‖² is below this.
_SAFE_EXPONENT = 64.0


class Settings(NamedTuple):
    gamma: float
    degree: float
    coef0: float
    constant: float  # taken off each value


# (settings, z, columns, start, out): out[i] = K(z, column start + i), for a kernel that depends on x − z.
OfDifferences = Callable[[Settings, Floats, Floats, int, Floats], None]
# (settings, ‖z‖², each ‖x‖², values): turns each x·z into K(z, x), in place.
OfProducts = Callable[[Settings, float, Floats, Floats], None]


class Formula(NamedTuple):
    settings: Settings
    of_differences: int  # the addresses of the kernel's functions, or 0 for one that it lacks
    of_products: int


class Source(NamedTuple):
    """The points. Dense ones have no sparse arrays, and the others have no features in `columns`."""

    fill: int  # the address of fill(source, points, out), which writes those points' kernel rows
    formula: Formula
    columns: Floats  # a column for each point
    squared_norms: Floats
    largest_squared_norm: float
    starts: Ints  # see sparse.py
    indices: Ints
    values: Floats


NO_FLOATS, NO_INTS, NO_MATRIX = np.empty(0), np.empty(0, np.int64), np.empty((0, 0))
NO_FORMULA = Formula(Settings(0.0, 0.0, 0.0, 0.0), 0, 0)


def plain_source(columns: Floats, squared_norms: Floats) -> Source:
    """Points that are never asked for kernel rows."""
    return Source(0, NO_FORMULA, columns, squared_norms, 0.0, NO_INTS, NO_INTS, NO_FLOATS)


@cache
def formula_addresses(
    of_differences: OfDifferences | None, of_products: OfProducts | None
) -> tuple[int, int]:
    settings = NO_FORMULA.settings
    return (
        address_of(of_differences, (settings, NO_FLOATS, NO_MATRIX, 0, NO_FLOATS)) if of_differences else 0,
        address_of(of_products, (settings, 0.0, NO_FLOATS, NO_FLOATS)) if of_products else 0,
    )


@cache
def fill_address(fill: Callable[[Source, Ints, Floats], None]) -> int:
    return address_of(fill, (plain_source(NO_MATRIX, NO_FLOATS), NO_INTS, NO_MATRIX))


@inner
def fill_rows(source: Source, points: Ints, out: Floats) -> None:
    """out[j, i] = K(point points[j], point i)."""
    call_at(source.fill, (source, points, out))


@inner
def products_suffice(formula: Formula, largest_squared_norm: float) -> bool:
    """Whether inner products give the kernel's values to nearly full precision."""
    if not formula.of_differences:
        return True
    return formula.of_products != 0 and formula.settings.gamma * largest_squared_norm <= _SAFE_EXPONENT


@inner
def fill_diagonal(formula: Formula, squared_norms: Floats, origin: Floats, out: Floats) -> None:
    """Each K(x, x). `origin` is a 1 × 1 matrix of zero."""
    if formula.of_differences:
        call_at(formula.of_differences, (formula.settings, origin[0], origin, 0, out[:1]))
        for i in range(len(out)):
            out[i] = out[0]
    else:
        copy(out, squared_norms)
        call_at(formula.of_products, (formula.settings, 0.0, squared_norms, out))
