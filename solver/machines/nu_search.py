"""The search that both ν machines make: for the level at which the multipliers have a given total.

The level is 1/C for a classifier and −ε for regression. The dual's value is convex in it, and in pieces
quadratic. Its slope is the total, which therefore rises in straight pieces: a secant through two
trials on the right piece ends the search exactly.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.dual.solution import Solution

# A total this near to the goal, as a share of it, has met it.
MET = 1e-12
# A multiplier this near to an end of its box, as a share of the largest, may be there but for rounding.
AT_AN_END = 1e-10
MOST_TRIALS = 200


class Trial(NamedTuple):
    level: float
    total: float
    value: float
    solution: Solution

    def meets(self, goal: float) -> bool:
        return abs(self.total - goal) <= MET * goal


def secant(one: Trial, other: Trial, goal: float) -> float:
    """NaN where it is flat."""
    rise = other.total - one.total
    return other.level + (goal - other.total) * (other.level - one.level) / rise if rise else np.nan


def narrow(
    solve_at: Callable[[float], Trial], goal: float, before: Trial, last: Trial, resolution: float
) -> tuple[Trial, Trial]:
    """From trials on either side of the goal to two within `resolution`, or one that meets it, twice."""
    below, above = (before, last) if before.level < last.level else (last, before)
    is_gaining = True
    for _ in range(MOST_TRIALS):
        if above.level - below.level <= resolution:
            break
        level = secant(before, last, goal)
        if not (is_gaining and below.level < level < above.level):
            level = _where_tangents_meet(below, above)
        level = min(max(level, below.level + resolution / 2), above.level - resolution / 2)
        before, last = last, solve_at(level)
        if last.meets(goal):
            return last, last
        is_gaining = (
            abs(last.total - goal) <= min(goal - below.total, above.total - goal) / 2 or not is_gaining
        )
        below, above = (last, above) if last.total < goal else (below, last)
    return below, above


def _where_tangents_meet(below: Trial, above: Trial) -> float:
    """The middle on one straight piece, and the place of the jump where the total has one."""
    width = above.level - below.level
    step = (above.total * width - (above.value - below.value)) / (above.total - below.total)
    return below.level + (step if -0.01 * width <= step <= 1.01 * width else width / 2)


def room_of_edges(*edges: tuple[Floats, Floats, Floats]) -> tuple[float, float]:
    """How far the two edges of a band can move, on average, before a multiplier must change.

    Each edge has its rows' excesses, multipliers and bounds. An edge that has a free multiplier cannot move.
    """
    low = high = 0.0
    for excess, multipliers, bound in edges:
        rounding = AT_AN_END * multipliers.max()
        low += excess.max(where=multipliers < bound - rounding, initial=-np.inf) / 2
        high += excess.min(where=multipliers > rounding, initial=np.inf) / 2
    return float(low), float(high)
