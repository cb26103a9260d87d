"""The exact method: a dual active set (Cauwenberghs and Poggio 2001; Scheinberg 2006).

The free points stay on their margins. The worst violator's multiplier moves until that point is
on its margin too, or it meets its bound. A free multiplier that meets a bound on the way leaves.
`matrix` has the points' kernel values, or their coordinates as columns.
"""

import math

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import inner
from svm_playground.solver.core.face import (
    BASIS,
    OUTSIDE,
    RATES,
    WITHIN,
    Face,
    W,
    anchor_of,
    append,
    levels_of,
    project_coordinates,
    project_kernel,
    remove,
    set_rates,
)
from svm_playground.solver.core.table import (
    BETA,
    GROUP,
    HIGH,
    LOW,
    RIDGE,
    SYNCED,
    G,
    Levels,
    residual,
    shift,
    slot_of,
    update_g,
    violation,
    worst_violator,
)
from svm_playground.solver.numerics.products import project_on
from svm_playground.solver.numerics.triangular import solve_lower
from svm_playground.solver.numerics.vectors import add_scaled, clear, dot, largest_magnitude

UNBOUNDED = -1
# From this many free points on, bringing all of g up to date costs more than a pivot.
_LARGE_FACE = 16
# Multipliers that grow this much have outgrown the tolerance, which scales with them.
_GROWTH = 1e4
# A curvature below 0 by this many of its roundings is truly so.
_CLEARLY_NEGATIVE = 64


@inner
def pivot(table: Floats, face: Face, matrix: Floats, is_definite: bool, tolerance: float, most: int) -> int:
    """Returns the pivots made, or UNBOUNDED with the direction left in β. It stops at a point with no row."""
    free, by_kernel, ceiling = face.free, not face.vectors.shape[1], _GROWTH * largest_magnitude(table[BETA])
    pivots, settlings, stalls, must_settle, has_outgrown = 0, 0, 0, True, False
    while True:
        if must_settle:
            pivots += _settle(table, face, most - pivots)
        if by_kernel:
            update_g(table, matrix, False)
        else:
            project_on(face.vectors[W], matrix, table[G])
        levels = levels_of(table, face)
        i = worst_violator(table, levels)
        worst = violation(table, i, levels)
        if not worst > tolerance or pivots >= most or has_outgrown or settlings > 4:
            return pivots
        if stalls > free[-1] + 8:  # Bland's rule, which cannot cycle
            i = _first_violator(table, levels, tolerance)
        if by_kernel and slot_of(table, i) < 0:
            return pivots
        must_settle = _is_free(free, i)
        settlings += must_settle
        # With a large face, the other violators get their turn before g is brought up to date.
        turns = free[-1] // 4 if by_kernel and is_definite and free[-1] >= _LARGE_FACE else 1
        gap, cutoff, last = residual(table, i, levels), max(tolerance, worst / 16), -1
        while not must_settle and i >= 0:
            before = table[BETA, i]
            if not _enter(table, face, matrix, i, gap, is_definite):
                return UNBOUNDED
            pivots, turns, stalls = pivots + 1, turns - 1, stalls + 1 if table[BETA, i] == before else 0
            has_outgrown |= abs(table[BETA, i]) > ceiling > 0
            if not turns or pivots >= most:
                break
            i, gap = _next_to_enter(table, free, matrix, levels, cutoff, last)
            last = i


@inner
def _next_to_enter(
    table: Floats, free: Ints, gram: Floats, levels: Levels, cutoff: float, after: int
) -> tuple[int, float]:
    """A later point that violated when g was last updated and still does, and its residual now."""
    changes = np.empty(table.shape[1])
    for k in range(len(changes)):
        changes[k] = table[BETA, k] - table[SYNCED, k]
    for i in range(after + 1, table.shape[1]):
        if violation(table, i, levels) <= cutoff or slot_of(table, i) < 0 or _is_free(free, i):
            continue
        anchor = anchor_of(table, free, i)
        gap = residual(table, i, levels) - residual(table, anchor, levels)
        gap -= dot(changes, gram[slot_of(table, i)]) - dot(changes, gram[slot_of(table, anchor)])
        gap -= table[RIDGE, i] * changes[i] - table[RIDGE, anchor] * changes[anchor]
        if abs(gap) > cutoff and table[BETA, i] != _bound_towards(table, i, gap):
            return i, gap
    return -1, 0.0


@inner
def _enter(table: Floats, face: Face, matrix: Floats, i: int, signed_gap: float, is_definite: bool) -> bool:
    """Move βᵢ until its point is on its margin or it meets its bound. False if nothing ever stops it."""
    sign, gap = math.copysign(1.0, signed_gap), abs(signed_gap)
    while True:
        if face.vectors.shape[1]:
            curvature, rounding = project_coordinates(table, face, matrix, i), 0.0
        else:
            curvature, rounding = project_kernel(table, face, matrix, i)
        face.R[RATES, int(table[GROUP, i])] += 1.0  # raising βᵢ by 1 now lowers the free β by RATES
        # Too much curvature only makes the step cautious. Where it is truly below 0, only a bound ends it.
        if is_definite or curvature > -_CLEARLY_NEGATIVE * rounding:
            curvature = max(curvature, rounding)
        room = abs(_bound_towards(table, i, sign) - table[BETA, i])
        wanted = gap / curvature if curvature > 0 else math.inf
        step, blocker = _longest_step(table, face, -sign, min(wanted, room))
        if step == math.inf:
            clear(table[BETA])
            _move_free(table, face, -sign, blocker)
            table[BETA, i] = sign
            return False
        _move_free(table, face, -sign * step, blocker)
        add_scaled(face.vectors[W], sign * step, face.vectors[OUTSIDE])
        if step == room:
            table[BETA, i] = _bound_towards(table, i, sign)
            return True
        shift(table, i, sign * step)
        if blocker < 0:
            append(face, i, curvature)
            return True
        gap = max(gap - step * curvature, 0.0)
        if not remove(table, face, blocker):
            face.free[blocker] = i
            return True


@inner
def _settle(table: Floats, face: Face, most_leavers: int) -> int:
    """Newton's step to put the free points on their margins. Returns how many met a bound and left."""
    free, within, anchors, levels, leavers = (
        face.free,
        face.R[WITHIN],
        face.anchors,
        levels_of(table, face),
        0,
    )
    for j in range(anchors, free[-1]):
        within[j - anchors] = residual(table, free[j], levels)
    solve_lower(face.R, within[: free[-1] - anchors])
    while free[-1] > anchors and leavers < most_leavers:
        set_rates(table, face)
        step, blocker = _longest_step(table, face, 1.0, 1.0)
        _move_free(table, face, step, blocker)
        for j in range(free[-1] - anchors):
            add_scaled(face.vectors[W], step * within[j], face.vectors[BASIS + j])
            within[j] *= 1 - step
        if blocker < 0:
            break
        remove(table, face, blocker)
        leavers += 1
    return leavers


@inner
def _longest_step(table: Floats, face: Face, sign: float, limit: float) -> tuple[float, int]:
    """How far the free β can go along sign · RATES, and which stops it first (the lowest of equals)."""
    free, rates, blocker = face.free, face.R[RATES], -1
    for j in range(free[-1]):
        i, rate = np.uint64(free[j]), sign * rates[j]
        above, below = table[HIGH, i] - table[BETA, i], table[LOW, i] - table[BETA, i]
        step = (above if rate > 0 else below) / rate if rate != 0 else math.nan
        if step < limit or (step == limit and blocker >= 0 and free[j] < free[blocker]):
            limit, blocker = abs(step), j
    return limit, blocker


@inner
def _move_free(table: Floats, face: Face, step: float, blocker: int) -> None:
    free, rates = face.free, face.R[RATES]
    for j in range(free[-1]):
        shift(table, free[j], step * rates[j])
    if blocker >= 0:  # a step of zero still has its sign
        direction = math.copysign(1.0, step) * rates[blocker]
        table[BETA, free[blocker]] = _bound_towards(table, free[blocker], direction)


@inner
def _bound_towards(table: Floats, i: int, direction: float) -> float:
    return float(table[HIGH, i] if direction > 0 else table[LOW, i])


@inner
def _is_free(free: Ints, i: int) -> bool:
    matches = 0
    for j in range(free[-1]):
        matches += free[j] == i
    return matches > 0


@inner
def _first_violator(table: Floats, levels: Levels, tolerance: float) -> int:
    i = 0
    while not violation(table, i, levels) > tolerance:
        i += 1
    return i
