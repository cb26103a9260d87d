"""Fill the core's tables with a dual's parts, in units where f is of order 1.

The caller's β is a table's times its part's `unit`, a power of two, so the change costs no digit. So is the
caller's f, less `level`. With ν, a classifier's boxes are also multiplied by `C`, which starts as a guess.
"""

import math

import numpy as np

from svm_playground.solver.arrays import LARGEST, Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.table import (
    BETA,
    DIAGONAL,
    DIVERGED,
    FIELDS,
    GROUP,
    HIGH,
    LOW,
    PART,
    POSED_HIGH,
    POSED_LOW,
    POSED_TARGET,
    RIDGE,
    TARGET,
    WEIGHT,
    Part,
    Parts,
    balance,
    choose_sides,
    table_of,
)
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.numerics.vectors import absolute_total, clear, largest_magnitude

Merged = tuple[Ints, Ints, Ints, Ints, Ints, Floats]  # a `Distinct`, with the bounds of some of its parts
Posed = tuple[Floats, Floats, Floats, Floats]  # the dual's target, low, high and weight

# A ν that is above its highest by at most this share is taken for the highest.
MET = 1e-12
# Where the total sets the size of f, f is commonly this share of its bound.
_SHARE_OF_BOUND = 1 / 16
# The first guess at C has the classes' middles about a third of the points' spread apart.
_SHARE_OF_SPREAD = 0.1


def new_tables(
    dual: Dual, merged: Merged, start: Floats, diagonal: Floats, largest_value: float, is_unique: bool
) -> tuple[Floats, Parts]:
    """Each β is that of `start`, which may be empty, moved into the boxes and to the totals.

    `diagonal` has K(x, x) for the points of these parts, and `largest_value` bounds K where that does not.
    """
    parts = np.zeros(len(merged[2]) - 1, PART)
    numbers = float(dual.total), float(dual.epsilon), float(dual.ridge), float(dual.nu), float(largest_value)
    flags = dual.has_boundary, dual.kernel.can("definite"), is_unique
    posed = dual.target, dual.low, dual.high, dual.weight
    return _fill(parts, merged, posed, start, diagonal, numbers, flags), parts


@entry
def _fill(
    parts: Parts, merged: Merged, posed: Posed, start: Floats, diagonal: Floats,
    numbers: tuple[float, float, float, float, float], flags: tuple[bool, bool, bool],
) -> Floats:  # fmt: skip
    (point, row_bounds, bounds, firsts, _, weights), (total, epsilon, ridge, nu, largest_value) = (
        merged,
        numbers,
    )
    tables, values = np.empty(FIELDS * len(diagonal)), 0
    clear(tables)
    for k in range(len(parts)):
        part, n = parts[k], bounds[k + 1] - bounds[k]
        part["size"], part["start"], part["gram_start"], values = (
            n,
            bounds[k] - bounds[0],
            values,
            values + n * n,
        )
        part["total"], part["epsilon"], part["C"], part["groups"] = total, epsilon, 1.0, 2 if nu else 1
        part["is_definite"], part["is_unique"] = flags[1], flags[2]
        table = table_of(tables, part)
        for j in range(n):
            i, weight = firsts[bounds[k] + j], weights[bounds[k] + j]
            table[POSED_TARGET, j], table[WEIGHT, j], table[RIDGE, j] = posed[0][i], weight, ridge / weight
            table[POSED_LOW, j], table[POSED_HIGH, j] = posed[1][i] * weight, posed[2][i] * weight
            table[DIAGONAL, j], table[GROUP, j] = diagonal[part["start"] + j], nu > 0 and posed[2][i] <= 0
        for i in range(row_bounds[k], row_bounds[k + 1] if len(start) else 0):
            if point[i] >= 0:
                table[BETA, point[i]] += start[i]
        part["largest_value"] = max(largest_value, largest_magnitude(table[DIAGONAL]))
        if nu:
            _pose_nu(table, part, nu, flags[0])
        _scale(table, part)
        balance(table, part, table[BETA])
        choose_sides(table, part, 0.0, 0.0)
    return tables


@inner
def _pose_nu(table: Floats, part: Part, nu: float, finds_C: bool) -> None:
    rising, falling = absolute_total(table[POSED_HIGH]), absolute_total(table[POSED_LOW])
    goal, top = nu * (rising + falling), 2 * min(rising, falling)
    if goal > top * (1 + MET):
        part["status"] = DIVERGED
    if finds_C:
        spread = absolute_total(table[DIAGONAL]) / table.shape[1] or part["largest_value"] or 1.0
        guess = absolute_total(table[BETA]) / goal or 1 / (_SHARE_OF_SPREAD * goal * spread)
        part["C"] = min(max(guess, 1 / LARGEST), LARGEST)
    part["absolute_total"] = min(goal, top) * part["C"]


@inner
def _scale(table: Floats, part: Part) -> None:
    target, low, high, beta = table[POSED_TARGET], table[POSED_LOW], table[POSED_HIGH], table[BETA]
    lowest, highest, forced, epsilon = math.inf, -math.inf, abs(part["total"]), part["epsilon"]
    has_sides, is_bounded = epsilon > 0, True
    for j in range(len(beta)):
        lowest, highest = min(lowest, target[j]), max(highest, target[j])
        forced += max(low[j], -high[j], 0.0)
        has_sides |= (low[j] < 0) & (high[j] > 0)
        is_bounded &= high[j] - low[j] < math.inf
    size = max((highest - lowest) / 2, _SHARE_OF_BOUND * forced * part["largest_value"]) or epsilon or 1.0
    unit, level = _power_of_two(max(size, 1 / LARGEST)), (lowest + highest) / 2
    part["unit"], part["level"], part["has_sides"], part["is_bounded"] = unit, level, has_sides, is_bounded
    part["total"], part["absolute_total"], part["epsilon"] = (
        part["total"] / unit,
        part["absolute_total"] / unit,
        epsilon / unit,
    )
    per_unit, stretch = 1 / unit, part["C"] / unit
    for j in range(len(beta)):
        table[TARGET, j] = target[j] = (target[j] - level) * per_unit
        table[LOW, j] = low[j] = low[j] * stretch
        table[HIGH, j] = high[j] = high[j] * stretch
        table[DIAGONAL, j] += table[RIDGE, j]
        # The sum of copies' multipliers can fall a rounding short of their bound.
        own, near = beta[j] * per_unit, 1e-14 * abs(beta[j] * per_unit)
        beta[j] = high[j] if own >= high[j] - near else low[j] if own <= low[j] + near else own
    part["largest_value"] = max(part["largest_value"], largest_magnitude(table[DIAGONAL]))


@inner
def _power_of_two(value: float) -> float:
    """The greatest that is at most this value."""
    return np.int64(np.float64(value).view(np.int64) >> 52 << 52).view(np.float64)
