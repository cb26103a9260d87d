"""SMO with momentum, for as long as it sorts points to their bounds more cheaply than pivots would."""

import numpy as np
from numpy.typing import NDArray

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import allocating, inner
from svm_playground.solver.core.costs import pivot_cost, round_cost, step_cost
from svm_playground.solver.core.momentum import carry_on
from svm_playground.solver.core.pair_steps import BETA, HIGH, LOW, Pairs, take_steps
from svm_playground.solver.core.space import Space
from svm_playground.solver.numerics.vectors import total_of

# Single precision can show no smaller gap.
LEAST_GAP = 1e-7
_SHORTEST_RUN = 20
# The momentum is a half after this many runs, and grows up to the second.
_RUNS_TO_HALF, _MOST_MOMENTUM = 8, 0.95
# Steps for each interior point, after which it is no use to go on.
_PATIENCE = 60


@allocating
def refine(
    space: Space, table: Floats, pairs: Pairs, wanted_gap: float, most_steps: int, m: int, runs: int
) -> tuple[int, int, bool]:
    """m points are inside their boxes, and there have been so many runs of steps.

    Returns the steps, the runs by now, and whether more steps on these points would be wasted.
    """
    total, k, steps, last_look = total_of(pairs.exact[BETA]), pairs.exact.shape[1], 0, 0
    places = np.zeros(k, np.int8)
    _count_moves(pairs.exact, places)
    while steps < most_steps:
        run = max(min(_SHORTEST_RUN, k), m // 5)
        taken, has_arrived = take_steps(space, table, pairs, wanted_gap, run)
        steps, runs = steps + taken, runs + 1
        if has_arrived:
            return steps, runs, wanted_gap <= LEAST_GAP
        if steps - last_look >= max(m, steps // 10):
            (moved, m), lately, last_look = _count_moves(pairs.exact, places), steps - last_look, steps
            if moved * pivot_cost(m) <= lately * step_cost(k) or steps > _PATIENCE * m + 4 * k:
                return steps, runs, True
            if pairs.subset.is_whole and 6 * moved < lately and _fewer_would_pay(space, k, m, steps):
                break
        m = carry_on(pairs, min(runs / (runs + _RUNS_TO_HALF), _MOST_MOMENTUM), total)
    return steps, runs, False


@inner
def _fewer_would_pay(space: Space, n: int, m: int, steps: int) -> bool:
    """Whether as many steps again would be cheaper in a round of their own, on the likely points alone."""
    k = 48 + 3 * m // 2
    return steps * (step_cost(n) - step_cost(k)) > 0.7 * round_cost(len(space.source.columns), n, m, k)


@inner
def _count_moves(exact: Floats, places: NDArray[np.int8]) -> tuple[int, int]:
    """How many β have met or left a bound, or 0, since the last count, and how many are now inside."""
    beta, low, high, moved, inside = exact[BETA], exact[LOW], exact[HIGH], 0, 0
    for i in range(len(beta)):
        is_inside = (low[i] < beta[i]) & (beta[i] < high[i]) & (beta[i] != 0)
        place = 2 if is_inside else beta[i] != 0
        moved, inside, places[i] = moved + (place != places[i]), inside + is_inside, place
    return moved, inside
