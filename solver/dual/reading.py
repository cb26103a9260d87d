"""Read the rows' values and both objectives from a solved table."""

import math

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry
from svm_playground.solver.core.table import BETA, POSED_HIGH, POSED_LOW, POSED_TARGET, RIDGE, G, beyond_tube


@entry
def read_rows(
    table: Floats, group: Ints, merged: Floats, posed: tuple[Floats, Floats, Floats, Floats],
    numbers: tuple[float, float, float, float, float], decision: Floats,
) -> tuple[Floats, Floats]:  # fmt: skip
    """Each row's β and excess. Fills in `decision`, which holds f already for the rows of weight 0."""
    (target, low, high, weight), (epsilon, b, tolerance, unit, level) = posed, numbers
    beta, excess = np.empty(len(group)), np.empty(len(group))
    for i in range(len(group)):
        k = group[i]
        if k < 0:
            beta[i], residual = 0.0, (target[i] - decision[i]) / unit
        else:
            own, floor, ceiling = table[BETA, k], low[i] * weight[i], high[i] * weight[i]
            f = table[G, k] - table[RIDGE, k] * own + b
            decision[i], residual = f * unit + level, table[POSED_TARGET, k] - f
            share = min(max(own * unit * (weight[i] / merged[k]), floor), ceiling)
            beta[i] = (
                ceiling if own == table[POSED_HIGH, k] else floor if own == table[POSED_LOW, k] else share
            )
        beyond = max(residual if high[i] > 0 else -math.inf, -residual if low[i] < 0 else -math.inf) - epsilon
        excess[i] = beyond * unit if abs(beyond) > tolerance else 0.0
    return beta, excess


@entry
def objectives(table: Floats, epsilon: float, b: float, tolerance: float) -> tuple[float, float]:
    """What the residuals cost the primal, and what β gains the dual, both without ½‖w‖².

    A residual costs the most that any β in its box could gain from it. The sums run over the distinct
    points, so that the rows' order does not show.
    """
    cost, gain = 0.0, 0.0
    for k in range(table.shape[1]):
        beta, ridge, target = table[BETA, k], table[RIDGE, k], table[POSED_TARGET, k]
        gain += beta * (target - ridge * beta / 2) - epsilon * abs(beta)
        residual = target - (table[G, k] - ridge * beta + b)
        is_forced = table[POSED_LOW, k] > 0 or table[POSED_HIGH, k] < 0
        if abs(abs(residual) - epsilon) <= tolerance and not is_forced:  # only the ridge has a cost
            cost += ridge * beta * beta / 2
            continue
        beyond = beyond_tube(residual, epsilon)
        best = min(max(beyond / ridge if beyond else 0.0, table[POSED_LOW, k]), table[POSED_HIGH, k])
        cost += best * (residual - ridge * best / 2) - epsilon * abs(best)
    return cost, gain
