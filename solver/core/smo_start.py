"""SMO gets near the optimum cheaply and then crawls, so it only gives the exact method a start.

First the worst violators are swept up in batches. Then the interior points are refined together,
for as long as that sorts points to their bounds more cheaply than pivots would.
"""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import SLICE, Budget
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core.pair_steps import (
    Flags,
    can_move,
    extreme,
    residuals_of,
    take_steps,
    update_flags,
)
from svm_playground.solver.core.space import Space, sync_kernel
from svm_playground.solver.core.table import G, Terms, choose_sides
from svm_playground.solver.core.working_set import (
    WorkingSet,
    choose,
    copy_back,
    everything,
    fetch_all_rows,
    interior_points,
)
from svm_playground.solver.rows.dense import WIDE

_SWEEPING, _REFINING, _DONE = range(3)
# The gap between the most violating pair at which each stage ends, and the share of it that a round leaves.
_LAST_GAP, _GAP_LEFT = (0.5, 1e-3), (0.45, 0.05)
# So few points are cheaper to work on whole than to choose from.
_FEW_POINTS = 200


def approach(space: Space, table: Floats, terms: Terms, budget: Budget) -> None:
    stage, steps, spare_bytes = _SWEEPING, 0, budget.memory_bytes - space.store.nbytes
    while stage != _DONE:
        stage, steps = _approach(space, table, terms, stage, steps, spare_bytes)
        budget.check()


@entry
def _approach(
    space: Space, table: Floats, terms: Terms, stage: int, steps: int, spare_bytes: float
) -> tuple[int, int]:
    (dimension, n), work = space.source.columns.shape, 0.0
    flags, batch = np.zeros(n, np.int8), _batch_size(space)
    update_flags(table, flags)
    sync_kernel(space, table, table[G, :0])
    while stage != _DONE and work < SLICE:
        top, bottom, gap, b = _worst_pair(table, flags)
        if terms.has_sides:
            choose_sides(table, terms.epsilon, b, 0.0)
            update_flags(table, flags)
            top, bottom, gap, b = _worst_pair(table, flags)
        inside = interior_points(table)
        m = len(inside)
        last_gap = _LAST_GAP[_REFINING] / (1 + (m / 200) ** 2)  # as a pivot costs m²
        if not gap > last_gap or steps > 100 * n or 8.0 * (2 * m + batch) ** 2 > spare_bytes:
            return _DONE, steps
        stage = _REFINING if gap < _LAST_GAP[_SWEEPING] or n <= _FEW_POINTS else stage
        chosen = _working_set(space, table, stage, inside, (top, bottom), b)
        most_steps = batch if stage == _SWEEPING else 30 + 2 * m
        wanted_gap = max(last_gap, _GAP_LEFT[stage] * gap)
        taken = take_steps(space, table, chosen, wanted_gap, most_steps, table[:0])[0]
        if not chosen.borrowed:
            copy_back(chosen, table)
            sync_kernel(space, table, table[G, :0])
        steps += taken + 1
        work += 8.0 * taken * len(chosen.members) + n * min(taken, batch) * (dimension + 8.0)
        # A point that changes sides would cost the exact method about 4 + m/3 steps' time.
        worth = update_flags(table, flags) * (4 if stage == _SWEEPING else 4 + m / 3)
        stage += worth <= taken + (m if stage == _REFINING and not chosen.borrowed else 0)
    return stage, steps


@allocating
def _worst_pair(table: Floats, flags: Flags) -> tuple[int, int, float, float]:
    """The point that most wants to rise and the one that most wants to fall, their gap, and the b between."""
    residuals = residuals_of(table)
    top, bottom = extreme(residuals, flags, 1.0), extreme(residuals, flags, -1.0)
    gap = residuals[top] - residuals[bottom] if can_move(flags, top, bottom) else 0.0
    return top, bottom, gap, residuals[top] - gap / 2


@inner
def _batch_size(space: Space) -> int:
    """In few dimensions the worst violators are neighbours that one step cures, so a batch needs many."""
    dimension, n = space.source.columns.shape
    return 128 if dimension >= WIDE else min(max(100, int(n) // 7), 1200)


@allocating
def _working_set(
    space: Space, table: Floats, stage: int, inside: Ints, pair: tuple[int, int], b: float
) -> WorkingSet:
    (dimension, n), m = space.source.columns.shape, 0 if stage == _SWEEPING else len(inside)
    if n <= max(_FEW_POINTS, 3 * m) and len(space.store) == n:
        chosen, wants_all_rows = everything(space, table), n <= _FEW_POINTS and space.next_slot[0] == 0
    else:
        kept = np.empty(m + 2, np.int64)
        kept[m], kept[m + 1] = pair
        for j in range(m):
            kept[j] = inside[j]
        chosen = choose(space, table, kept, _batch_size(space) if stage == _SWEEPING else 48 + m // 4, b, 0.0)
        wants_all_rows = stage == _SWEEPING
    if wants_all_rows and dimension >= WIDE:
        fetch_all_rows(space, table, chosen)
    return chosen
