"""SMO, for as long as it is cheaper than pivots.

Where it converges quickly it finishes the dual. Single precision gives about five digits, so it then works
in passes, each from residuals that were computed afresh in double precision.
"""

import math

import numpy as np
from numpy.typing import NDArray

from svm_playground.solver.arrays import Floats, Ints, Singles
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.clock import is_late
from svm_playground.solver.core.gram import Points, forget_rows, make_rows, points_of
from svm_playground.solver.core.newcomers import step_and_admit
from svm_playground.solver.core.pair_steps import Pairs, load_residuals, new_pairs
from svm_playground.solver.core.survey import margin_tolerance, survey
from svm_playground.solver.core.table import (
    BETA,
    OPEN,
    OPTIMAL,
    G,
    Part,
    Parts,
    is_inside_posed_box,
    table_of,
    update_g,
)
from svm_playground.solver.method import (
    FEWEST_FOR_SMO_TO_FINISH,
    Route,
    factor_cost,
    gap_before_newcomers,
    pivot_cost,
    step_cost,
)

_SMO = int(Route.SMO)
# A pass can leave this share of the gap that it starts with.
_LEFT_BY_A_PASS, _MOST_PASSES = 3e-6, 4
_GAP_WHILE_G_IS_0 = 1e-10
_SHORTEST_RUN = 20
# Steps for each free point, after which it is no use to go on.
_PATIENCE = 60


@entry
def run_smo(
    tables: Floats,
    parts: Parts,
    points: Points,
    room: Singles,
    rough_gap: float,
    most_steps: int,
    clock: Ints,
) -> None:
    """Improve each open part, and mark those that are then optimal. With a `rough_gap` above 0, stop there.

    Parts that may be unbounded and are not definite are left to the pivots.
    There SMO could run off to infinity and leave no direction to show for it.
    """
    for k in range(len(parts)):
        part = parts[k]
        if part["status"] != OPEN:
            continue
        table, own = table_of(tables, part), points_of(points, part, parts[0])
        gram = own.rows.reshape((part["size"], part["size"]))
        make_rows(table, part, own, forget_rows(table, part, own))
        part["magnitude"] = update_g(table, gram, True)
        if not (part["is_definite"] or part["is_bounded"]):
            continue
        pairs, seen = new_pairs(table, part, gram, room), survey(table, part)
        part["route"] |= _SMO
        for _ in range(_MOST_PASSES):
            load_residuals(pairs, seen.levels)
            final_gap = (margin_tolerance(table[G], part["magnitude"]) or _GAP_WHILE_G_IS_0) / 2
            wanted_gap = max(rough_gap or final_gap, _LEFT_BY_A_PASS * seen.gap)
            goes_on = _run_pass(
                pairs, part, own, seen.gap, wanted_gap, 0.0 if rough_gap else final_gap, most_steps, clock
            )
            if rough_gap:
                break
            part["magnitude"] = update_g(table, gram, True)
            seen = survey(table, part)
            if not (goes_on and _may_finish(part, seen.free)):
                break
            if seen.gap <= margin_tolerance(table[G], part["magnitude"]):
                part["status"] = OPTIMAL
                break


@inner
def _may_finish(part: Part, free: int) -> bool:
    """Only a factor would show that several β are optimal."""
    return bool(part["is_unique"] and free >= FEWEST_FOR_SMO_TO_FINISH)


@inner
def _run_pass(
    pairs: Pairs,
    part: Part,
    points: Points,
    first_gap: float,
    wanted_gap: float,
    final_gap: float,
    most_steps: int,
    clock: Ints,
) -> bool:
    """Runs of steps, by each group in turn. Returns whether SMO should go on from the gap wanted.

    It stops early once it neither sorts points to their bounds more cheaply than pivots would, nor gains
    digits fast enough to reach `final_gap` for less than a factor costs.
    """
    table, k = pairs.table, pairs.table.shape[1]
    states, free, steps, last_look = np.zeros(k, np.int8), _count_free(table), 0, 0
    _count_moves(table, states)
    mark = next_mark = (0, first_gap)  # steps and gaps, from about half and all of the way here
    while steps < most_steps:
        gap, before, run = 0.0, steps, max(min(_SHORTEST_RUN, k), free // 3) // part["groups"]
        for group in range(part["groups"]):
            share = gap_before_newcomers(steps, part["rows_made"])
            taken, left = step_and_admit(pairs, part, points, group, wanted_gap, run, share)
            steps, gap = steps + taken, max(gap, left)
        free = _count_free(table)
        if gap <= wanted_gap and (part["groups"] == 1 or steps == before):
            return wanted_gap <= 2 * final_gap or steps * step_cost(k) < factor_cost(free, k)
        is_crawling = steps == before or steps > _PATIENCE * free + 4 * k
        if is_crawling or is_late(clock, (steps - before) * step_cost(k)):
            return False
        if steps >= 2 * next_mark[0]:
            mark, next_mark = next_mark, (steps, gap)
        if steps - last_look >= max(free, steps // 10):
            moved, lately, last_look = _count_moves(table, states), steps - last_look, steps
            is_sorting = moved * pivot_cost(free, k) > lately * step_cost(k)
            rate = math.log(mark[1] / gap) / (steps - mark[0]) if mark[1] > gap > 0 else 0.0
            log_gap_left = math.log(gap / final_gap) if gap > final_gap > 0 else math.inf
            saving = factor_cost(free, k) if _may_finish(part, free) and final_gap else 0.0
            is_finishing = log_gap_left * step_cost(k) < rate * saving or 4 * steps * step_cost(k) < saving
            if not (is_sorting or is_finishing):
                return False
    return False


@inner
def _count_free(table: Floats) -> int:
    free = 0
    for i in range(table.shape[1]):
        free += is_inside_posed_box(table, i)
    return free


@inner
def _count_moves(table: Floats, states: NDArray[np.int8]) -> int:
    """How many β have met or left a bound, or 0, since the last count."""
    moved = 0
    for i in range(len(states)):
        state = 2 if is_inside_posed_box(table, i) else table[BETA, i] != 0
        moved, states[i] = moved + (state != states[i]), state
    return moved
