"""What compiled code knows of a kernel and of the points: enough to ask for rows of kernel values.

Both are reached by address, so a new kernel or kind of points recompiles nothing but its own file.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import address_of, by_reference, call_at, entry, inner
from svm_playground.solver.numerics.vectors import copy

# ‖x‖² + ‖z‖² − 2x·z cancels, so it stands for a squared distance only while γ‖z‖² is below this.
# Where ‖x‖ is much greater still, the kernel's value is too small for its error to matter.
_SAFE_EXPONENT = 64.0


class Settings(NamedTuple):
    gamma: float
    degree: float
    coef0: float
    constant: float  # taken off each value


# (settings, z, columns, out): out[i] = K(z, column i), for a kernel that depends on x − z.
OfDifferences = Callable[[Settings, Floats, Floats, Floats], None]
# (settings, ‖z‖², each ‖x‖², values): turns each x·z into K(z, x), in place.
OfProducts = Callable[[Settings, float, Floats, Floats], None]


class Formula(NamedTuple):
    settings: Settings
    of_differences: int  # the addresses of the kernel's functions, or 0 for one that it lacks
    of_products: int


@by_reference
class Source(NamedTuple):
    """The points. Dense ones have no sparse arrays, and the others have no features in `columns`."""

    fill: int  # the address of fill(source, points, out), which writes those points' kernel rows
    # Unless it is 0, that of add(source, points, factors, g, magnitudes), which adds up the rows' multiples
    # as `sync_kernel` does, without making the rows.
    add: int
    formula: Formula
    vectors: Floats  # a row for each point whose kernel row can be asked for
    columns: Floats  # a column for each point that a kernel row has a value for
    squared_norms: Floats  # of the columns
    starts: Ints  # see sparse.py
    indices: Ints
    values: Floats


NO_FLOATS, NO_INTS, NO_MATRIX = np.empty(0), np.empty(0, np.int64), np.empty((0, 0))
NO_FORMULA = Formula(Settings(0.0, 0.0, 0.0, 0.0), 0, 0)


def plain_source(columns: Floats, squared_norms: Floats) -> Source:
    """Points that are never asked for kernel rows."""
    return Source(0, 0, NO_FORMULA, NO_MATRIX, columns, squared_norms, NO_INTS, NO_INTS, NO_FLOATS)


@cache
def formula_addresses(
    of_differences: OfDifferences | None, of_products: OfProducts | None
) -> tuple[int, int]:
    settings = NO_FORMULA.settings
    return (
        address_of(of_differences, (settings, NO_FLOATS, NO_MATRIX, NO_FLOATS)) if of_differences else 0,
        address_of(of_products, (settings, 0.0, NO_FLOATS, NO_FLOATS)) if of_products else 0,
    )


@cache
def fill_address(fill: Callable[[Source, Ints, Floats], None]) -> int:
    return address_of(fill, (plain_source(NO_MATRIX, NO_FLOATS), NO_INTS, NO_MATRIX))


@cache
def add_address(add: Callable[[Source, Ints, Floats, Floats, Floats], None]) -> int:
    return address_of(add, (plain_source(NO_MATRIX, NO_FLOATS), NO_INTS, NO_FLOATS, NO_FLOATS, NO_FLOATS))


@inner
def fill_rows(source: Source, points: Ints, out: Floats) -> None:
    """out[j, i] = K(point points[j], point i). For dense points the rows may stop short."""
    call_at(source.fill, (source, points, out))


@entry
def rows_of(source: Source, points: Ints, width: int) -> Floats:
    out = np.empty((len(points), width))
    fill_rows(source, points, out)
    return out


@inner
def products_suffice(formula: Formula, squared_norm: float) -> bool:
    """Whether inner products give this point's kernel row to nearly full precision."""
    if not formula.of_differences:
        return True
    return formula.of_products != 0 and formula.settings.gamma * squared_norm <= _SAFE_EXPONENT


@entry
def diagonal_of(formula: Formula, squared_norms: Floats) -> Floats:
    """Each K(x, x)."""
    diagonal, origin = np.empty(len(squared_norms)), np.empty((1, 1))
    if formula.of_differences:
        origin[0, 0] = 0.0
        call_at(formula.of_differences, (formula.settings, origin[0], origin, diagonal[:1]))
        for i in range(len(diagonal)):
            diagonal[i] = diagonal[0]
    else:
        copy(diagonal, squared_norms)
        call_at(formula.of_products, (formula.settings, 0.0, squared_norms, diagonal))
    return diagonal
