"""SMO gets near the optimum cheaply and then crawls, so it only gives the exact method a start.

It works in rounds. First the worst violators are swept up in batches. Then the interior points and the
likeliest others are refined together. A problem of few points is refined whole from the start.
"""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import SLICE, Budget
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core import pair_steps
from svm_playground.solver.core.costs import pivot_cost, round_cost, step_cost
from svm_playground.solver.core.pair_steps import Pairs, fetch_distances, pairs_among, take_steps
from svm_playground.solver.core.refining import LEAST_GAP, refine
from svm_playground.solver.core.space import Space, has_room_for_all, scratch_for, store_all_rows, sync_kernel
from svm_playground.solver.core.subset import all_points, subset_of
from svm_playground.solver.core.survey import Survey, count_waiting, survey
from svm_playground.solver.core.table import (
    BETA,
    G,
    Terms,
    choose_sides,
    is_interior,
)
from svm_playground.solver.core.working_set import choose, interior_points
from svm_playground.solver.numerics.products import TILE_ROWS

# SETTLED is REFINING, after a round in which more steps would have been wasted.
SWEEPING, REFINING, SETTLED, DONE, CROWDED = range(5)
NO_LIMIT = 2**40
# Sweeping ends at this gap. A round of each stage leaves this share of the gap among its own points.
_SWEPT_GAP, _LEFT_BY_SWEEPING, _LEFT_BY_REFINING = 0.4, 0.35, 0.08
# Below this gap, the points that still wait may only be changing places with near copies.
_NEAR_TIE = 1e-5
# So few points are always worked on whole, and so many at the start, if they have few features.
_FEW_POINTS, _SOME_POINTS = 200, 2000
_LEAST_BATCH, _LARGEST_BATCH = 48, 2000
# So many coordinates stay in the processor's nearest cache, and in the next, while rows are made one by one.
_NEAR_COORDINATES, _CACHED_COORDINATES = 3000, 48_000
# For at most so many points with at least so many features, all the rows at once cost less than some singly.
_POINTS_AT_ONCE, _WIDE = 128, 8
_VERY_WIDE = 480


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
    """A slice of work. Returns the stage and the steps by now."""
    (dimension, n), work, scratch = space.source.columns.shape, 0.0, scratch_for(table)
    runs = int(np.int64(0))  # numba would compile `refine` anew for a constant
    sync_kernel(space, table, scratch, table[G, :0])
    while work < SLICE:
        seen = _survey_both_sides(table, terms)
        inside, waiting = interior_points(table), count_waiting(table, seen.b)
        m, may_take_all = len(inside), has_room_for_all(space) and space.keeps_all
        starts_whole = not steps and n <= most_interior and _weight(dimension, n) <= _SOME_POINTS
        takes_all = may_take_all and (n <= _FEW_POINTS or starts_whole)
        stage = max(stage, REFINING) if seen.gap < _SWEPT_GAP or takes_all else stage
        if m + min(waiting, m) // 2 > most_interior:
            if 24 * waiting < m or 2 * steps > 3 * m:  # few wait, or sweeping has had its chance
                return CROWDED, steps
            stage = SWEEPING  # the cheapest way to let the rest of a crowd in
        kept = inside[: 0 if stage == SWEEPING else m]
        k = _batch(dimension, n) if stage == SWEEPING else m + _newcomers(dimension, m, waiting)
        takes_all |= may_take_all and stage != SWEEPING and _weight(dimension, n) <= 1.5 * k
        k = n if takes_all else min(k, n)
        overhead = round_cost(dimension, n, m, k)
        if stage == SETTLED and 2 * waiting * pivot_cost(m) <= overhead:
            return DONE, steps
        if not seen.gap > (_NEAR_TIE if steps else LEAST_GAP) or steps > 40 * n or 4.0 * k * k > spare_bytes:
            return DONE, steps

        pairs = (
            _all_pairs(space, table, terms, seen)
            if takes_all
            else _likely_pairs(space, table, terms, seen, kept, k)
        )
        if stage == SWEEPING:
            taken = take_steps(space, table, pairs, _LEFT_BY_SWEEPING * seen.gap, k)[0]
            is_spent = False
        else:
            most_steps = int(4 * SLICE / k if takes_all else 3 * m + 1.5 * overhead / step_cost(k))
            wanted_gap = LEAST_GAP if takes_all else max(_LEFT_BY_REFINING * seen.gap, LEAST_GAP)
            taken, runs, is_spent = refine(space, table, pairs, wanted_gap, most_steps, m, runs)
        moved = _copy_back(pairs, table, terms, seen.b)
        sync_kernel(space, table, scratch, table[G, :0])
        steps, work = steps + taken + 1, work + taken * k + n * min(taken, k) * (dimension / 8 + 8)

        if stage == SWEEPING:  # it ends when steps mostly move the same points again
            stage = REFINING if 2 * moved <= taken else SWEEPING
        elif (takes_all and is_spent) or (stage == SETTLED and not moved):
            return DONE, steps
        elif not takes_all:
            has_paid = moved / 2 * pivot_cost(m) > overhead + taken * step_cost(k)
            stage = REFINING if has_paid and not is_spent else SETTLED
    return stage, steps


@inner
def _survey_both_sides(table: Floats, terms: Terms) -> Survey:
    seen = survey(table)
    if not terms.has_sides:
        return seen
    choose_sides(table, terms.epsilon, seen.b, 0.0)
    return survey(table)


@inner
def _weight(dimension: int, n: int) -> float:
    """So many points with next to no features would make a kernel row as dear."""
    return n * (1 + dimension / 10)


@inner
def _batch(dimension: int, n: int) -> int:
    return max(_LEAST_BATCH, min(n // 5, _LARGEST_BATCH, _CACHED_COORDINATES // (dimension or n)))


@inner
def _newcomers(dimension: int, m: int, waiting: int) -> int:
    """How many points to refine besides the m interior ones."""
    return min(64, _NEAR_COORDINATES // (dimension + 1)) + m // 7 + 2 * min(waiting, max(m, 250)) // 3


@allocating
def _all_pairs(space: Space, table: Floats, terms: Terms, seen: Survey) -> Pairs:
    (dimension, n), everyone = space.source.columns.shape, all_points(space)
    if n <= _POINTS_AT_ONCE and dimension >= _WIDE and not space.next_slot[0]:
        store_all_rows(space, table, everyone.members)
    return pairs_among(space, table, everyone, terms.epsilon, seen.b)


@allocating
def _likely_pairs(space: Space, table: Floats, terms: Terms, seen: Survey, inside: Ints, k: int) -> Pairs:
    """Among `inside`, the most violating pair, and other violators up to about k points in all."""
    dimension, kept = len(space.source.columns), np.empty(len(inside) + 2, np.int64)
    for j in range(len(inside)):
        kept[j] = inside[j]
    kept[-2], kept[-1] = seen.top, seen.bottom
    members = choose(table, kept, k - len(inside), seen.b, 0.0)
    # Rows cost less a tile at a time. The interior points' will be needed. Very wide ones are slow singly.
    early = len(members) if dimension >= _VERY_WIDE else len(inside) if dimension else 0
    subset = subset_of(space, members, dimension > 0)
    pairs = pairs_among(space, table, subset, terms.epsilon, seen.b)
    for first in range(0, early, TILE_ROWS):
        fetch_distances(space, table, pairs, first, min(first + TILE_ROWS, early))
    return pairs


@inner
def _copy_back(pairs: Pairs, table: Floats, terms: Terms, b: float) -> int:
    """Returns how many points have met or left a bound."""
    members, beta, moved = pairs.subset.members, pairs.exact[pair_steps.BETA], 0
    for j in range(len(members)):
        i = members[j]
        if table[BETA, i] != beta[j]:
            was_inside, table[BETA, i] = is_interior(table, i), beta[j]
            moved += not (was_inside and is_interior(table, i))
    if terms.has_sides:
        choose_sides(table, terms.epsilon, b, 0.0)
    return moved
