"""The exact method: a dual active set (Cauwenberghs and Poggio 2001; Scheinberg 2006).

The free points stay on their margins. The worst violator's multiplier moves until that point is
on its margin too, or it meets its bound. A free multiplier that meets a bound on the way leaves.
"""

import math

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import inner
from svm_playground.solver.core.face import (
    OUTSIDE,
    RATES,
    WITHIN,
    Face,
    W,
    append,
    project,
    remove,
    set_rates,
)
from svm_playground.solver.core.space import Scratch, Space
from svm_playground.solver.core.table import (
    BETA,
    HIGH,
    LOW,
    SYNCED,
    G,
    bound_towards,
    residual,
    shift,
    violation_at,
    worst_violator,
)
from svm_playground.solver.core.working_set import WorkingSet, fetch_rows
from svm_playground.solver.numerics.products import add_rows, project_on
from svm_playground.solver.numerics.triangular import solve_lower
from svm_playground.solver.numerics.vectors import add_scaled, clear, dot, largest_magnitude

UNBOUNDED = -1
_LARGE_FACE = 24
# Multipliers that grow this much have outgrown the tolerance, which scales with them.
_GROWTH = 1e4
_CLEARLY_NEGATIVE = 64


@inner
def pivot(
    space: Space,
    whole: Floats,
    chosen: WorkingSet,
    face: Face,
    scratch: Scratch,
    tolerance: float,
    most_pivots: int,
) -> int:
    """Improve the working set. Returns the pivots made, or UNBOUNDED with the direction left in β."""
    table, free, by_kernel = chosen.table, face.free, space.by_kernel
    slots, changes = scratch.indices, scratch.numbers[: table.shape[1]]
    for i in free[: face.size[0]]:
        if by_kernel and chosen.slot[i] < 0:
            fetch_rows(space, whole, chosen, i, i + 1)
    ceiling = _GROWTH * largest_magnitude(table[BETA])
    pivots, settlings, stalls = _settle(table, face, most_pivots), 0, 0
    while pivots < most_pivots:
        _sync(chosen, face, slots, changes)
        i = worst_violator(table, free[0])
        anchor = free[0]
        worst = violation_at(table, i, anchor)
        if not worst > tolerance:
            break
        if stalls > face.size[0] + 8:
            i = _first_violator(table, free[0], tolerance)  # Bland's rule, which cannot cycle
        if _is_free(face, i):
            settlings += 1
            if settlings > 4:
                break
            pivots += _settle(table, face, most_pivots - pivots)
            continue
        if by_kernel and chosen.slot[i] < 0:
            fetch_rows(space, whole, chosen, i, i + 1)
        before = table[BETA, i]
        if not _enter(chosen, face, i, residual(table, i, anchor), space.is_definite):
            return UNBOUNDED
        pivots += 1
        if by_kernel and space.is_definite and face.size[0] >= _LARGE_FACE:
            most, cutoff = min(face.size[0] // 4, most_pivots - pivots), max(tolerance, worst / 16)
            pivots += _enter_others(space, whole, chosen, face, anchor, cutoff, most, changes)
        stalls = stalls + 1 if table[BETA, i] == before else 0
        if abs(table[BETA, i]) > ceiling > 0:
            break
    _sync(chosen, face, slots, changes)
    return pivots


@inner
def _enter_others(
    space: Space, whole: Floats, chosen: WorkingSet, face: Face, anchor: int, cutoff: float, most: int,
    changes: Floats,
) -> int:  # fmt: skip
    """With a large face, updating all of g costs more than a pivot. So first try the points that
    violated at the last update, when `anchor` was free, and bring only their own g up to date."""
    table, free, count = chosen.table, face.free, 0
    beta, synced = table[BETA], table[SYNCED]
    is_stale = True
    for i in range(len(beta)):
        if count == most:
            break
        if violation_at(table, i, anchor) <= cutoff or _is_free(face, i):
            continue
        if is_stale:
            for k in range(len(beta)):
                changes[k] = beta[k] - synced[k]
        if chosen.slot[i] < 0:
            fetch_rows(space, whole, chosen, i, i + 1)
        own, anchors = chosen.rows[chosen.slot[i]], chosen.rows[chosen.slot[free[0]]]
        gap = residual(table, i, free[0]) - (dot(changes, own) - dot(changes, anchors))
        is_stale = abs(gap) > cutoff and beta[i] != bound_towards(table, i, gap)
        if is_stale:
            _enter(chosen, face, i, gap, space.is_definite)  # bounded, as rounding leaves some curvature
            count += 1
    return count


@inner
def _enter(chosen: WorkingSet, face: Face, i: int, signed_gap: float, is_definite: bool) -> bool:
    """Move βᵢ until its point is on its margin or it meets its bound. False if nothing ever stops it."""
    table = chosen.table
    sign, gap = math.copysign(1.0, signed_gap), abs(signed_gap)
    while face.size[0]:
        curvature, rounding = project(face, chosen, i)
        # Too much curvature only makes the step cautious. Where it is truly below 0, only a bound ends it.
        if is_definite or curvature > -_CLEARLY_NEGATIVE * rounding:
            curvature = max(curvature, rounding)
        room = abs(bound_towards(table, i, sign) - table[BETA, i])
        wanted = gap / curvature if curvature > 0 else math.inf
        step, blocker = _longest_step(table, face, -sign, min(wanted, room))
        if step == math.inf:
            clear(table[BETA])
            _move_free(table, face, -sign, -1)
            table[BETA, i] = sign
            return False
        _move_free(table, face, -sign * step, blocker)
        add_scaled(face.vectors[W], sign * step, face.vectors[OUTSIDE])
        if step == room:
            table[BETA, i] = bound_towards(table, i, sign)
            return True
        shift(table, i, sign * step)
        if blocker < 0:
            append(face, i, curvature)
            return True
        gap = max(gap - step * curvature, 0.0)
        remove(face, blocker)
    append(face, i, 0.0)
    return True


@inner
def _settle(table: Floats, face: Face, most_leavers: int) -> int:
    """Newton's step to put the free points on their margins. Returns how many met a bound and left."""
    free, within, leavers = face.free, face.work[WITHIN], 0
    for j in range(1, face.size[0]):
        within[j - 1] = residual(table, free[j], free[0])
    solve_lower(face.R, within[: face.size[0] - 1])
    while face.size[0] > 1 and leavers < most_leavers:
        set_rates(face)
        step, blocker = _longest_step(table, face, 1.0, 1.0)
        _move_free(table, face, step, blocker)
        for j in range(face.size[0] - 1):
            add_scaled(face.vectors[W], step * within[j], face.basis[j])
            within[j] *= 1 - step
        if blocker < 0:
            break
        remove(face, blocker)
        leavers += 1
    return leavers


@inner
def _longest_step(table: Floats, face: Face, sign: float, limit: float) -> tuple[float, int]:
    """How far the free β can go along sign · RATES, and which stops it first (the lowest of equals)."""
    free, rates, blocker = face.free, face.work[RATES], -1
    low, high, beta = table[LOW], table[HIGH], table[BETA]
    for j in range(face.size[0]):
        i, rate = np.uint64(free[j]), sign * rates[j]
        above, below = high[i] - beta[i], low[i] - beta[i]
        step = (above if rate > 0 else below) / rate if rate != 0 else math.nan
        if step < limit or (step == limit and blocker >= 0 and free[j] < free[blocker]):
            limit, blocker = abs(step), j
    return limit, blocker


@inner
def _move_free(table: Floats, face: Face, step: float, blocker: int) -> None:
    free, rates = face.free, face.work[RATES]
    for j in range(face.size[0]):
        shift(table, free[j], step * rates[j])
    if blocker >= 0:  # a step of zero still has its sign
        direction = math.copysign(1.0, step) * rates[blocker]
        table[BETA, free[blocker]] = bound_towards(table, free[blocker], direction)


@inner
def _sync(chosen: WorkingSet, face: Face, slots: Ints, changes: Floats) -> None:
    table = chosen.table
    if not face.by_kernel:
        project_on(face.vectors[W], chosen.subset.source.columns, table[G])
        return
    beta, synced, count = table[BETA], table[SYNCED], 0
    for i in range(len(beta)):
        if beta[i] != synced[i]:
            slots[count], changes[count], synced[i] = chosen.slot[i], beta[i] - synced[i], beta[i]
            count += 1
    add_rows(table[G], changes[:0], changes[:count], chosen.rows, slots)


@inner
def _is_free(face: Face, i: int) -> bool:
    matches = 0
    for j in range(face.size[0]):
        matches += face.free[j] == i
    return matches > 0


@inner
def _first_violator(table: Floats, anchor: int, tolerance: float) -> int:
    i = 0
    while not violation_at(table, i, anchor) > tolerance:
        i += 1
    return i
