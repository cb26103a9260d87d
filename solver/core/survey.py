"""How far a table is from its optimum, where no face says what b is."""

import math
from typing import NamedTuple

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import inner, summing
from svm_playground.solver.core.table import BETA, HIGH, LOW, TARGET, G, violation
from svm_playground.solver.numerics.vectors import NO_RANK, index_of, rank

# So many interior points say what b is.
_ENOUGH_FOR_B = 4


class Survey(NamedTuple):
    top: int  # the point that most wants to rise
    bottom: int  # and to fall
    gap: float  # between their residuals
    b: float  # a likely one


@inner
def survey(table: Floats) -> Survey:
    target, low, high, beta, g = table[TARGET], table[LOW], table[HIGH], table[BETA], table[G]
    (b, inside), rising, falling = _mean_residual_inside(table), NO_RANK, NO_RANK
    for i in range(len(g)):
        residual = target[i] - g[i] - b
        rising = max(rising, rank(residual if beta[i] < high[i] else -math.inf, i))
        falling = max(falling, rank(-residual if beta[i] > low[i] else -math.inf, i))
    top, bottom = index_of(rising), index_of(falling)
    can_move = beta[top] < high[top] and beta[bottom] > low[bottom]
    gap = (target[top] - g[top]) - (target[bottom] - g[bottom]) if can_move else 0.0
    return Survey(top, bottom, gap, b if inside >= _ENOUGH_FOR_B else target[top] - g[top] - gap / 2)


@summing
def _mean_residual_inside(table: Floats) -> tuple[float, int]:
    target, low, high, beta, g = table[TARGET], table[LOW], table[HIGH], table[BETA], table[G]
    total, count = 0.0, 0
    for i in range(len(g)):
        is_inside = (low[i] < beta[i]) & (beta[i] < high[i])
        total += target[i] - g[i] if is_inside else 0.0
        count += is_inside
    return total / max(count, 1), count


@inner
def count_waiting(table: Floats, b: float) -> int:
    """How many points would leave their bounds."""
    target, low, high, beta, g = table[TARGET], table[LOW], table[HIGH], table[BETA], table[G]
    count = 0
    for i in range(len(g)):
        is_bound = (beta[i] == low[i]) | (beta[i] == high[i])
        count += is_bound & (violation(target[i] - b, low[i], high[i], beta[i], g[i]) > 0)
    return count
