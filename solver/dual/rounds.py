"""Optimise a large part by kernel values, a working set at a time, so that most values are never made.

A working set has the free points and some violators. Rough rounds, by SMO alone, find the support
vectors. Exact rounds follow once few points wait to leave their bounds.
"""

import math

import numpy as np

from svm_playground.solver import method
from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.compiled import entry
from svm_playground.solver.core.clock import Watch
from svm_playground.solver.core.gram import Points
from svm_playground.solver.core.pair_steps import room_for_pairs
from svm_playground.solver.core.pivoting import NOISE
from svm_playground.solver.core.smo import run_smo
from svm_playground.solver.core.survey import margin_tolerance, survey
from svm_playground.solver.core.table import (
    BASE_BETA,
    BASE_G,
    BETA,
    DIVERGED,
    OPEN,
    OPTIMAL,
    RIDGE,
    SYNCED,
    TIED,
    G,
    Levels,
    Parts,
    interior_points,
    is_inside_posed_box,
    is_interior,
    residual,
    violation,
)
from svm_playground.solver.core.working_set import choose, columns_of
from svm_playground.solver.dual.kernel_cache import KernelCache
from svm_playground.solver.dual.optimising import by_kernel_values
from svm_playground.solver.method import Route
from svm_playground.solver.numerics.vectors import copy, largest_entry

# After so many exact rounds that chase noise, the certificate decides.
_NOISY_ROUNDS = 12
# The points' g is summed in another order than a working set's, so it gets this many times the noise.
_SLACK = 4
_WORKING_SETS = int(Route.WORKING_SETS)
_NO_SIZES = np.empty(0)


def optimise_in_rounds(table: Floats, parts: Parts, cache: KernelCache, watch: Watch) -> None:
    """`parts` has one. Its g ends up fresh."""
    part, n, budget = parts[0], table.shape[1], watch.budget
    part["route"] |= _WORKING_SETS
    most_points = method.largest_working_set(budget.memory_bytes)
    part["magnitude"], is_fresh = update_g(table, cache, budget, afresh=True), True
    status, allowed, fewest_waiting, idle_rounds, noisy_rounds = OPEN, 0.0, n, 0, 0
    least_gap, has_no_room = math.inf, False
    for _ in range(1000 + n):
        gap, levels, kept, free, waiting, support = look_over(table, parts)
        if status != OPEN:
            allowed = max(allowed, _SLACK * NOISE * part["magnitude"] * is_fresh)
            if gap > allowed and noisy_rounds < _NOISY_ROUNDS:
                noisy_rounds += gap <= 64 * NOISE * part["magnitude"] * _SLACK and is_fresh
            elif is_fresh:
                is_tied = not part["is_unique"] and count_on_margin(table, parts, levels) > free
                part["status"] = TIED if is_tied else status
                return
            else:
                part["magnitude"], is_fresh = update_g(table, cache, budget, afresh=True), True
                continue
        fewest_waiting, idle_rounds = (
            min(waiting, fewest_waiting),
            0 if waiting < fewest_waiting else idle_rounds + 1,
        )
        extra, least_gap = (
            method.newcomers_to_a_round(free, waiting, support),
            min(gap or least_gap, least_gap),
        )
        if n <= most_points and method.takes_all(n, free + extra, free, support, waiting):
            by_kernel_values(table.ravel(), parts, cache.all_points(), _spare_bytes(n, None, budget), watch)
            return

        # Where even the free points are too many, SMO has to finish on some of them at a time.
        has_no_room = free + extra > most_points and part["is_unique"]
        if has_no_room:
            kept, extra = kept[free:], most_points
        members, own, own_parts = working_set(table, parts.copy(), kept, extra, waiting, levels)
        spare_bytes, gram = _spare_bytes(len(members), cache, budget), Points(cache.block(members).ravel())
        if not has_no_room and (
            method.is_time_to_finish(free, waiting) or idle_rounds >= method.IDLE_ROUNDS or not gap
        ):
            by_kernel_values(own.ravel(), own_parts, gram, spare_bytes, watch)
            # What the working set's own solve settled for holds for all the points.
            status, allowed = (
                own_parts[0]["status"],
                max(2 * look_over(own, own_parts)[0], _SLACK * NOISE * own_parts[0]["magnitude"]),
            )
        else:
            run_smo(
                own.ravel(),
                own_parts,
                gram,
                room_for_pairs(len(members)),
                method.LEFT_BY_A_ROUND * least_gap,
                method.rough_steps(n, len(members)),
                watch.clock,
            )
            watch.check()
            status, allowed = (OPTIMAL, margin_tolerance(table[G], 0.0)) if has_no_room else (OPEN, 0.0)
        part["route"], table[BETA, members], is_fresh, gram = (
            own_parts[0]["route"],
            own[BETA],
            False,
            Points(),
        )
        if status == DIVERGED:
            break
        update_g(table, cache, budget, afresh=False)
    if has_no_room:  # with room for all the free points, pivots could have finished
        budget.require_memory(math.inf)
    part["status"] = DIVERGED


def _spare_bytes(k: int, cache: KernelCache | None, budget: Budget) -> float:
    """What a working set of k points leaves for a factor. The cache gives way if it has to."""
    if cache and 2 * method.BYTES_PER_PAIR * k * k + cache.bytes_used > budget.memory_bytes:
        cache.forget()
    budget.require_memory(method.BYTES_PER_PAIR * k * k)
    return budget.memory_bytes - 8 * k * k - (cache.bytes_used if cache else 0)


def update_g(table: Floats, cache: KernelCache, budget: Budget, *, afresh: bool) -> float:
    """As `core.table.update_g`, from the cache."""
    sizes = np.abs(table[RIDGE] * table[BETA]) if afresh else _NO_SIZES
    points, changes, is_free = _take_changes(table, afresh)
    if len(points):
        cache.add(table[G], points, changes, is_free, sizes, budget)
    return largest_entry(sizes)


@entry
def _take_changes(table: Floats, afresh: bool) -> tuple[Ints, Floats, np.ndarray]:
    """Since g was last up to date. The ridge's part in them is added to g at once."""
    n, count = table.shape[1], 0
    points, changes, is_free = np.empty(n, np.int64), np.empty(n), np.empty(n, np.bool_)
    for i in range(n):
        beta = table[BETA, i]
        change, table[SYNCED, i] = beta if afresh else beta - table[SYNCED, i], beta
        table[G, i] = (0.0 if afresh else table[G, i]) + table[RIDGE, i] * change
        if change:
            points[count], changes[count] = i, change
            is_free[count], count = is_inside_posed_box(table, i), count + 1
    return points[:count], changes[:count], is_free[:count]


@entry
def look_over(table: Floats, parts: Parts) -> tuple[float, Levels, Ints, int, int, int]:
    """The gap, each b, and the free points followed by the extremes.

    Then how many are free, wait to leave a bound, and have a multiplier.
    """
    seen, inside, waiting, support = survey(table, parts[0]), interior_points(table), 0, 0
    for i in range(table.shape[1]):
        waiting += (violation(table, i, seen.levels) > 0) & (not is_interior(table, i))
        support += table[BETA, i] != 0
    kept = np.empty(len(inside) + 4, np.int64)
    for j in range(len(kept)):
        kept[j] = inside[j] if j < len(inside) else seen.extremes[j - len(inside)]
    return seen.gap, seen.levels, kept, len(inside), waiting, support


@entry
def count_on_margin(table: Floats, parts: Parts, levels: Levels) -> int:
    tolerance, count = margin_tolerance(table[G], parts[0]["magnitude"]), 0
    for i in range(table.shape[1]):
        count += abs(residual(table, i, levels)) <= tolerance
    return count


@entry
def working_set(
    table: Floats, parts: Parts, kept: Ints, extra: int, waiting: int, levels: Levels
) -> tuple[Ints, Floats, Parts]:
    """Its members, its table, and `parts` made its own.

    The worst violators lie close together, and a few would mend f there, so it takes a fair sample of all
    that wait. A multiplier can rise only if another falls. So unless many are free, half of the room
    goes to each wish.
    """
    if 2 * len(kept) > extra:
        members = choose(table, kept, extra, levels, 0.0, waiting)
    else:
        members = choose(table, kept, extra // 2, levels, 1.0, waiting // 2)
        members = choose(table, members, extra // 2, levels, -1.0, waiting // 2)
    own = columns_of(table, members)
    copy(own[BASE_BETA], own[BETA])
    copy(own[BASE_G], own[G])
    parts[0]["size"] = len(members)
    return members, own, parts
