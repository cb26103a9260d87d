"""SMO's steps (Platt 1998), with each pair chosen as in Fan, Chen and Lin (2005)."""

import math

import numpy as np
from numpy.typing import NDArray

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.space import Scratch, Space, scratch_for
from svm_playground.solver.core.table import (
    BETA,
    DIAGONAL,
    HIGH,
    LOW,
    SYNCED,
    TARGET,
    G,
    bound_towards,
    shift,
)
from svm_playground.solver.core.working_set import WorkingSet, everything, fetch_row
from svm_playground.solver.numerics.vectors import NO_RANK, index_of, largest_magnitude, rank

# The loops are bound by memory, so they read a byte of these flags in place of β and its box.
Flags = NDArray[np.int8]
_CAN_RISE, _CAN_FALL = 1, 2


@inner
def _flags_of(low: float, high: float, beta: float) -> int:
    return _CAN_RISE * (beta < high) + _CAN_FALL * (beta > low)


@inner
def update_flags(table: Floats, flags: Flags) -> int:
    """Returns how many points have met or left a bound since the last update."""
    low, high, beta, changed = table[LOW], table[HIGH], table[BETA], 0
    for i in range(len(flags)):
        now = _flags_of(low[i], high[i], beta[i])
        changed += now != flags[i]
        flags[i] = now
    return changed


@inner
def extreme(residuals: Floats, flags: Flags, sign: float) -> int:
    """The largest target − g that can rise if `sign` is 1, or the smallest that can fall if it is −1."""
    best, wanted = NO_RANK, _CAN_RISE if sign > 0 else _CAN_FALL
    for k in range(len(flags)):
        best = max(best, rank(sign * residuals[k] if flags[k] & wanted else -math.inf, k))
    return index_of(best)


@inner
def can_move(flags: Flags, rising: int, falling: int) -> bool:
    return bool(flags[rising] & _CAN_RISE and flags[falling] & _CAN_FALL)


@inner
def fill_residuals(table: Floats, residuals: Floats) -> None:
    target, g = table[TARGET], table[G]
    for k in range(len(g)):
        residuals[k] = target[k] - g[k]


@inner
def take_steps(
    space: Space,
    whole: Floats,
    chosen: WorkingSet,
    scratch: Scratch,
    wanted_gap: float,
    most_steps: int,
    record: Floats,
) -> tuple[int, bool]:
    """Step until no pair violates by more than `wanted_gap`. Returns the steps, and whether it came to that.

    Each row of `record`, if it has any, gets a step's pair and their new β.
    """
    table, rows, slot = chosen.table, chosen.rows, chosen.slot
    beta, diagonal, residuals = table[BETA], table[DIAGONAL], scratch.numbers[: table.shape[1]]
    fill_residuals(table, residuals)
    flags = scratch.indices.view(np.int8)[: len(beta)]
    update_flags(table, flags)
    least_curvature = 1e-12 * max(largest_magnitude(diagonal), space.largest_value, 1e-280)
    i, steps, level = extreme(residuals, flags, 1.0), 0, 0.0
    while True:
        if slot[i] < 0:
            fetch_row(space, whole, chosen, i)
        j = _best_partner(residuals, flags, diagonal, i, rows[slot[i]], least_curvature)
        gap = residuals[i] - residuals[j]
        has_arrived = not gap > wanted_gap and not (
            residuals[i] - residuals[extreme(residuals, flags, -1.0)] > wanted_gap
        )
        if has_arrived or steps == most_steps or not can_move(flags, i, j):
            break
        while slot[j] < 0 or slot[i] < 0:  # in a full store, one row can push the other out
            fetch_row(space, whole, chosen, j if slot[j] < 0 else i)
        curvature = max(diagonal[i] + diagonal[j] - 2 * rows[slot[i], j], least_curvature)
        step = min(gap / curvature, table[HIGH, i] - beta[i], beta[j] - table[LOW, j])
        rise, fall = _move(table, flags, i, step), _move(table, flags, j, -step)
        if steps < len(record):
            record[steps, 0], record[steps, 1], record[steps, 2], record[steps, 3] = i, j, beta[i], beta[j]
        # The residuals are kept near zero, where a rank's 26 bits tell them apart.
        steps, level, top = steps + 1, level + residuals[i], residuals[i]
        i = _update_and_pick(residuals, flags, rise, rows[slot[i]], fall, rows[slot[j]], top)
    for k in range(len(beta)):
        table[G, k] = table[TARGET, k] - level - residuals[k]
    return steps, has_arrived


@entry
def record_steps(space: Space, table: Floats, wanted_gap: float, record: Floats) -> tuple[int, bool]:
    """`take_steps` on all the points, for those who want to watch."""
    return take_steps(
        space, table, everything(space, table), scratch_for(table), wanted_gap, len(record), record
    )


@inner
def _move(table: Floats, flags: Flags, i: int, change: float) -> float:
    before, bound = table[BETA, i], bound_towards(table, i, change)
    shift(table, i, math.copysign(math.inf, change) if change == bound - before else change)
    table[SYNCED, i], flags[i] = table[BETA, i], _flags_of(table[LOW, i], table[HIGH, i], table[BETA, i])
    return float(table[BETA, i] - before)


@inner
def _update_and_pick(
    residuals: Floats, flags: Flags, rise: float, first: Floats, fall: float, second: Floats, top: float
) -> int:
    best = NO_RANK
    for k in range(len(flags)):
        updated = residuals[k] - top - rise * first[k] - fall * second[k]
        residuals[k] = updated
        best = max(best, rank(updated if flags[k] & _CAN_RISE else -math.inf, k))
    return index_of(best)


@inner
def _best_partner(
    residuals: Floats, flags: Flags, diagonal: Floats, i: int, row: Floats, least: float
) -> int:
    """The point whose fall, with i's rise, gains the most if no bound is met."""
    top, own, best = residuals[i], diagonal[i], NO_RANK
    for k in range(len(flags)):
        gap, curvature = top - residuals[k], own + diagonal[k] - 2 * row[k]
        gain = gap * abs(gap) / (max(least, curvature))
        best = max(best, rank(gain if flags[k] & _CAN_FALL else -math.inf, k))
    return index_of(best)
