"""SMO gets near the optimum cheaply and then crawls, so it only gives the exact method a start.

First the worst violators are swept up in batches. Then the interior points are refined together,
for as long as that sorts points to their bounds more cheaply than pivots would.
"""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import SLICE, Budget
from svm_playground.solver.compiled import allocating, entry, inner, summing
from svm_playground.solver.core.pair_steps import (
    Flags,
    can_move,
    extreme,
    fill_residuals,
    take_steps,
    update_flags,
)
from svm_playground.solver.core.space import Scratch, Space, has_room_for_all, scratch_for, sync_kernel
from svm_playground.solver.core.table import BETA, HIGH, LOW, TARGET, G, Terms, choose_sides, violation
from svm_playground.solver.core.working_set import (
    WorkingSet,
    choose,
    copy_back,
    everything,
    fetch_all_rows,
    interior_points,
)

SWEEPING, REFINING, DONE, CROWDED = range(4)
# The gap between the most violating pair at which each stage ends, and the share of it that a round leaves.
_LAST_GAP, _GAP_LEFT = (0.5, 1e-3), (0.45, 0.05)
# So few points are cheaper to work on whole than to choose from.
_FEW_POINTS = 200
_LEAST_BATCH, _LARGEST_BATCH = 100, 2000
# So many coordinates stay in the processor's cache while a batch's kernel rows are made one by one.
_CACHED_COORDINATES = 48_000
# From this many features on, one matrix product costs little more than a few of its rows.
_WIDE = 8
NO_LIMIT = 2**40


def approach(space: Space, table: Floats, terms: Terms, budget: Budget, most_interior: int) -> bool:
    """Returns False if it stopped early, on finding more than so many points inside their boxes."""
    stage, steps, spare_bytes = SWEEPING, 0, budget.memory_bytes - space.store.nbytes
    while stage < DONE:
        stage, steps = go_nearer(space, table, terms, stage, steps, spare_bytes, most_interior)
        budget.check()
    return stage == DONE


@entry
def go_nearer(
    space: Space, table: Floats, terms: Terms, stage: int, steps: int, spare_bytes: float, most_interior: int
) -> tuple[int, int]:
    (dimension, n), work = space.source.columns.shape, 0.0
    flags, scratch = np.empty(n, np.int8), scratch_for(table)
    batch = max(_LEAST_BATCH, min(n // 5, _LARGEST_BATCH, _CACHED_COORDINATES // (dimension or n)))
    update_flags(table, flags)
    sync_kernel(space, table, scratch, table[G, :0])
    while stage != DONE and work < SLICE:
        top, bottom, gap, b = _survey(table, flags, scratch)
        if terms.has_sides:
            choose_sides(table, terms.epsilon, b, 0.0)
            update_flags(table, flags)
            top, bottom, gap, b = _survey(table, flags, scratch)
        inside = interior_points(table)
        m, waiting = len(inside), _waiting(table)
        stage = REFINING if gap < _LAST_GAP[SWEEPING] or n <= _FEW_POINTS else stage
        if m + min(waiting, m) // 2 > most_interior:
            if 6 * waiting < m or 2 * steps > 3 * m:
                return CROWDED, steps
            stage = SWEEPING  # the cheapest way to let the rest of a crowd in
        # A pivot costs m², and each point that waits needs one.
        last_gap = _LAST_GAP[REFINING] / (1 + (m / 200) ** 2) / (1 + (waiting / 16) ** 2)
        if not gap > last_gap or steps > 100 * n or 8.0 * (1.25 * m + batch) ** 2 > spare_bytes:
            return DONE, steps
        extra = batch if stage == SWEEPING else 48 + m // 4
        chosen = _working_set(space, table, inside[: 0 if stage == SWEEPING else m], (top, bottom), extra, b)
        most_steps = batch if stage == SWEEPING else 30 + 2 * m
        wanted_gap = max(last_gap, _GAP_LEFT[stage] * gap)
        taken = take_steps(space, table, chosen, scratch, wanted_gap, most_steps, table[:0])[0]
        if not chosen.borrowed:
            copy_back(chosen, table)
            sync_kernel(space, table, scratch, table[G, :0])
        steps += taken + 1
        work += 8.0 * taken * len(chosen.members) + n * min(taken, batch) * (dimension / 8 + 8)
        changed = update_flags(table, flags)
        if stage == SWEEPING:  # it ends when steps mostly move the same points again
            stage += 2 * changed <= taken
        else:  # a point that changes sides would cost the exact method about 4 + m/6 steps' time
            cost = taken + (0 if chosen.borrowed else m)
            stage += changed * (4 + m / 6) <= cost and (changed + _waiting(table)) * (2 + m / 12) <= cost
    return stage, steps


@inner
def _survey(table: Floats, flags: Flags, scratch: Scratch) -> tuple[int, int, float, float]:
    """The point that most wants to rise and the one that most wants to fall, their gap, and the likely b."""
    residuals = scratch.numbers
    fill_residuals(table, residuals)
    top, bottom = extreme(residuals, flags, 1.0), extreme(residuals, flags, -1.0)
    gap = residuals[top] - residuals[bottom] if can_move(flags, top, bottom) else 0.0
    return top, bottom, gap, _likely_b(table, residuals[top] - gap / 2)


@summing
def _likely_b(table: Floats, otherwise: float) -> float:
    """The one that suits the interior points, if there are a few."""
    target, low, high, beta, g = table[TARGET], table[LOW], table[HIGH], table[BETA], table[G]
    total, count = 0.0, 0
    for i in range(len(g)):
        is_inside = (low[i] < beta[i]) & (beta[i] < high[i])
        total += target[i] - g[i] if is_inside else 0.0
        count += is_inside
    return total / count if count > 3 else otherwise


@inner
def _waiting(table: Floats) -> int:
    """How many points would leave their bounds."""
    target, low, high, beta, g = table[TARGET], table[LOW], table[HIGH], table[BETA], table[G]
    b, count = _likely_b(table, np.nan), 0
    for i in range(len(g)):
        is_bound = (beta[i] == low[i]) | (beta[i] == high[i])
        count += is_bound & (violation(target[i] - b, low[i], high[i], beta[i], g[i]) > 0)
    return count


@allocating
def _working_set(
    space: Space, table: Floats, inside: Ints, pair: tuple[int, int], extra: int, b: float
) -> WorkingSet:
    (dimension, n), m = space.source.columns.shape, len(inside)
    if n <= max(_FEW_POINTS, 3 * m) and has_room_for_all(space) and space.keeps_all:
        chosen = everything(space, table)
        wants_all_rows = n <= _FEW_POINTS and dimension >= _WIDE and space.next_slot[0] == 0
    else:
        kept = np.empty(m + 2, np.int64)
        kept[m], kept[m + 1] = pair
        for j in range(m):
            kept[j] = inside[j]
        chosen = choose(space, table, kept, extra, b, 0.0)
        wants_all_rows = not m and dimension * _LEAST_BATCH > _CACHED_COORDINATES
    if wants_all_rows:
        fetch_all_rows(space, table, chosen)
    return chosen
