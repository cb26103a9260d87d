"""Fill the core's table with a dual, in units where f is of order 1.

The unit is a power of two, so the change costs no digit.
"""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import LARGEST, Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.table import (
    BETA,
    DIAGONAL,
    FIELDS,
    HIGH,
    LOW,
    POSED_HIGH,
    POSED_LOW,
    POSED_TARGET,
    RIDGE,
    SYNCED,
    TARGET,
    G,
    Terms,
    balance,
    choose_sides,
)
from svm_playground.solver.dual.points import Points
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.numerics.vectors import clear, copy, largest_magnitude
from svm_playground.solver.rows.source import NO_FLOATS

# Where the total sets the size of f, f is commonly this share of its bound.
_SHARE_OF_BOUND = 1 / 16


class Scaled(NamedTuple):
    """The caller's β is the table's times `unit`. So is the caller's f, less `level`."""

    table: Floats
    terms: Terms
    unit: float
    level: float


def scale(dual: Dual, points: Points, start: Floats | None) -> Scaled:
    """The table's β is `start`, or else 0, moved into the boxes and to the total."""
    numbers = float(dual.total), float(dual.epsilon), float(dual.ridge), points.space.largest_value
    table, terms, unit, level = fill_table(
        (dual.target, dual.low, dual.high), NO_FLOATS if start is None else start, *points.merged,
        points.diagonal, numbers,
    )  # fmt: skip
    return Scaled(table, Terms(*terms), unit, level)


def take_over_g(table: Floats, earlier: Floats) -> None:
    """Where β is mostly a multiple of an earlier table's, so is g. That saves a pass over the kernel rows."""
    beta, in_both = table[BETA], (table[BETA] != 0) & (earlier[SYNCED] != 0)
    if not in_both.any():
        return
    factor = np.median(beta[in_both] / earlier[SYNCED, in_both])
    synced = factor * earlier[SYNCED]
    is_same = np.abs(beta - synced) <= 1e-13 * np.abs(beta)
    if np.count_nonzero(~is_same) < np.count_nonzero(beta):
        table[SYNCED], table[G] = np.where(is_same, beta, synced), factor * earlier[G]


@entry
def fill_table(
    posed: tuple[Floats, Floats, Floats], start: Floats, group: Ints, firsts: Ints, weight: Floats,
    diagonal: Floats, numbers: tuple[float, float, float, float],
) -> tuple[Floats, tuple[float, float, bool, bool], float, float]:  # fmt: skip
    table, (total, epsilon, ridge, largest_value) = np.empty((FIELDS, len(firsts))), numbers
    target, low, high = table[POSED_TARGET], table[POSED_LOW], table[POSED_HIGH]
    lowest, highest, forced, has_sides, is_bounded = math.inf, -math.inf, abs(total), epsilon > 0, True
    for k in range(len(firsts)):
        i = np.uint64(firsts[k])
        target[k], low[k], high[k] = posed[0][i], posed[1][i] * weight[k], posed[2][i] * weight[k]
        lowest, highest = min(lowest, target[k]), max(highest, target[k])
        forced += max(low[k], -high[k], 0.0)
        has_sides |= (low[k] < 0) & (high[k] > 0)
        is_bounded &= high[k] - low[k] < math.inf
    bound_on_f = forced * max(largest_value, largest_magnitude(diagonal))
    size = max((highest - lowest) / 2, _SHARE_OF_BOUND * bound_on_f) or epsilon or 1.0
    unit, level = _power_of_two(max(size, 1 / LARGEST)), (lowest + highest) / 2
    per_unit = 1 / unit
    for k in range(len(firsts)):
        target[k], low[k], high[k] = (target[k] - level) * per_unit, low[k] * per_unit, high[k] * per_unit
        table[RIDGE, k] = ridge / weight[k]
        table[DIAGONAL, k] = diagonal[k] + table[RIDGE, k]
    _set_start(table, start, group, per_unit, total * per_unit)
    copy(table[TARGET], target)
    copy(table[LOW], low)
    copy(table[HIGH], high)
    if has_sides:
        choose_sides(table, epsilon * per_unit, 0.0, 0.0)
    return table, (total * per_unit, epsilon * per_unit, has_sides, is_bounded), unit, level


@inner
def _power_of_two(value: float) -> float:
    """The greatest that is at most this value."""
    return np.int64(np.float64(value).view(np.int64) >> 52 << 52).view(np.float64)


@inner
def _set_start(table: Floats, start: Floats, group: Ints, per_unit: float, total: float) -> None:
    beta, low, high = table[BETA], table[POSED_LOW], table[POSED_HIGH]
    clear(beta)
    clear(table[G])
    clear(table[SYNCED])
    for i in range(len(start)):
        if group[i] >= 0:
            beta[group[i]] += start[i] * per_unit
    for k in range(len(beta)):  # the sum of copies' multipliers can fall a rounding short of their bound
        near = 1e-14 * abs(beta[k])
        beta[k] = high[k] if beta[k] >= high[k] - near else low[k] if beta[k] <= low[k] + near else beta[k]
    balance(table, beta, total)
