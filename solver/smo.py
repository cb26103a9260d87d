"""Sequential minimal optimisation (Platt 1998), with the pair chosen as in Fan, Chen and Lin (2005).

It gets near the optimum cheaply and then crawls, so here it only gives the exact method a start.
"""

import math

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.dual import BETA, DIAGONAL, FIELDS, HIGH, LOW, SYNCED, G, Y, bound_towards, shift
from svm_playground.solver.problem import Problem
from svm_playground.solver.space import Space, kernel_space, sync_kernel
from svm_playground.solver.vectors import NO_RANK, index_of, largest_magnitude, rank
from svm_playground.solver.working_set import (
    WorkingSet,
    choose,
    copy_back,
    everything,
    fetch_row,
    interior_points,
)

import os
_T = lambda k, v: float(os.environ.get(k, v))
# The gap between the most violating pair at which SMO leaves all points for a few, and then stops.
_COARSE_GAP, _FINE_GAP = _T("COARSE", 0.1), _T("FINE", 1e-2)
_CONVERGED_GAP = 1e-8
_FEW_POINTS = _T("FEW", 400)
_WHOLE_STEPS, _STEPS, _ROUNDS = _T("WS", 1), _T("ST", 4), int(_T("RO", 3))
# Multiply-adds between two looks at the budget.
_SLICE = 2e8
_NO_RECORD = np.empty((0, 4))


def approach(space: Space, table: Floats, budget: Budget) -> None:
    """Move β towards the optimum for as long as SMO is the cheaper way."""
    dimension, n = space.columns.shape
    gap = _FINE_GAP if n <= _FEW_POINTS else _COARSE_GAP
    steps_left, slice_steps = int(_WHOLE_STEPS * n), int(_SLICE / (n * (dimension + 8))) + 1
    while steps_left > 0 and _improve(space, table, 0, gap, min(steps_left, slice_steps), _NO_RECORD)[1] > gap:
        steps_left -= slice_steps
        budget.check()
    for _ in range(_ROUNDS if n > _FEW_POINTS else 0):
        inside = np.count_nonzero((table[LOW] < table[BETA]) & (table[BETA] < table[HIGH]))
        extra = 100 + inside // 2
        budget.require_memory(space.store.nbytes + 8 * (inside + extra) ** 2)
        if not inside or not _improve(space, table, extra, _FINE_GAP, int(_STEPS * (inside + extra)), _NO_RECORD)[0]:
            break
        budget.check()


def trace(problem: Problem, max_steps: int, budget: Budget = UNLIMITED) -> tuple[Ints, Floats, bool]:
    """SMO from α = 0 on the rows as given: each step's pair, its new α, and whether it arrived."""
    table = np.zeros((FIELDS, len(problem.y)))
    table[Y] = problem.y
    table[LOW] = np.where(problem.y < 0, -problem.bound, 0)
    table[HIGH] = np.where(problem.y > 0, problem.bound, 0)
    X = problem.X if problem.kernel.name == "poly" else problem.X - problem.X.mean(axis=0)
    space = kernel_space(problem.kernel, np.array(X.T, order="C"), table, budget)
    record = np.empty((max_steps, 4))
    steps, gap = _improve(space, table, 0, _CONVERGED_GAP, max_steps, record)
    return record[:steps, :2].astype(np.int64), np.abs(record[:steps, 2:]), gap <= _CONVERGED_GAP


@entry
def _improve(
    space: Space, table: Floats, extra: int, gap: float, most_steps: int, record: Floats
) -> tuple[int, float]:
    """Work on the interior points and `extra` others, or on all if that is 0. Returns steps and gap."""
    chosen = choose(space, table, interior_points(table), extra) if extra else everything(space, table)
    result = _take_steps(space, chosen, gap, most_steps, record)
    if extra:
        copy_back(chosen, table)
        sync_kernel(space, table, np.empty(0))
    return result


@allocating
def _take_steps(
    space: Space, chosen: WorkingSet, wanted_gap: float, most_steps: int, record: Floats
) -> tuple[int, float]:
    table, rows, slot = chosen.table, chosen.rows, chosen.slot
    y, g, beta, diagonal = table[Y], table[G], table[BETA], table[DIAGONAL]
    least_curvature = 1e-12 * max(largest_magnitude(diagonal), 1e-280)
    i, lowest = _update_and_pick(table, 0.0, y, 0.0, y, 0.0)
    steps = 0
    while True:
        top = y[i] - g[i]
        gap = top - (y[lowest] - g[lowest])
        if steps == most_steps or not gap > wanted_gap:
            return steps, gap
        if slot[i] < 0:
            fetch_row(space, chosen, i, lowest)
        j = _best_partner(table, i, rows[slot[i]], least_curvature)
        while slot[j] < 0 or slot[i] < 0:  # in a full store, one row can push the other out
            fetch_row(space, chosen, j if slot[j] < 0 else i, lowest)
        curvature = max(diagonal[i] + diagonal[j] - 2 * rows[slot[i], j], least_curvature)
        step = min((top - (y[j] - g[j])) / curvature, table[HIGH, i] - beta[i], beta[j] - table[LOW, j])
        rise, fall = _move(table, i, step), _move(table, j, -step)
        if steps < len(record):
            record[steps, 0], record[steps, 1], record[steps, 2], record[steps, 3] = i, j, beta[i], beta[j]
        steps += 1
        i, lowest = _update_and_pick(table, rise, rows[slot[i]], fall, rows[slot[j]], top)


@inner
def _move(table: Floats, i: int, change: float) -> float:
    before, bound = table[BETA, i], bound_towards(table, i, change)
    shift(table, i, math.copysign(math.inf, change) if change == bound - before else change)
    table[SYNCED, i] = table[BETA, i]
    return float(table[BETA, i] - before)


@inner
def _update_and_pick(
    table: Floats, rise: float, first: Floats, fall: float, second: Floats, level: float
) -> tuple[int, int]:
    """Update g. Find the largest y − g that can rise and the smallest that can fall, both near `level`."""
    y, low, high, beta, g = table[Y], table[LOW], table[HIGH], table[BETA], table[G]
    highest, lowest = NO_RANK, NO_RANK
    for k in range(len(y)):
        updated = g[k] + rise * first[k] + fall * second[k]
        g[k] = updated
        above = y[k] - updated - level
        highest = max(highest, rank(above if beta[k] < high[k] else -math.inf, k))
        lowest = max(lowest, rank(-above if beta[k] > low[k] else -math.inf, k))
    return index_of(highest), index_of(lowest)


@inner
def _best_partner(table: Floats, i: int, row: Floats, least_curvature: float) -> int:
    """The point whose fall, with i's rise, gains the most if no bound is met."""
    y, low, beta, g, diagonal = table[Y], table[LOW], table[BETA], table[G], table[DIAGONAL]
    top, own, best = y[i] - g[i], diagonal[i], NO_RANK
    for k in range(len(y)):
        gap, curvature = top - (y[k] - g[k]), own + diagonal[k] - 2 * row[k]
        gain = gap * abs(gap) / (curvature if curvature > least_curvature else least_curvature)
        best = max(best, rank(gain if beta[k] > low[k] else -math.inf, k))
    return index_of(best)
