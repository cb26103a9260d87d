"""Read a solved table in the caller's units: the rows' values, both objectives, and the support vectors."""

import math

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.table import BETA, POSED_HIGH, POSED_LOW, POSED_TARGET, RIDGE, G, beyond_tube

# The rows of the values that each row of the dual gets.
COEFFICIENT, DECISION, EXCESS = range(3)
# The entries of a summary. OFFSET is b for the points as they were moved, with a constant f's value in it.
OFFSET, B, LOWEST_B, HIGHEST_B, NORM, TOLERANCE, PRIMAL, DUAL, VIOLATION = range(9)
SUMMARY = 9

Posed = tuple[Floats, Floats, Floats, Floats]  # the dual's target, low, high and weight
Judged = tuple[bool, float, float, float, float, float]  # a Verdict's fields


@inner
def middle_of(lowest: float, highest: float) -> float:
    """Of b's interval, or the one end that it has."""
    low = lowest if math.isfinite(lowest) else highest if math.isfinite(highest) else 0.0
    return (low + (highest if math.isfinite(highest) else low)) / 2


@entry
def summarise(
    table: Floats, numbers: tuple[float, float, float, float], judged: Judged, w: Floats, centre: Floats,
    is_definite: bool, summary: Floats,
) -> tuple[Ints, Floats]:  # fmt: skip
    """Fill in the summary. If there is no w, return the distinct points that f rests on, and their β."""
    (total, epsilon, unit, level), (_, violation, lowest, highest, norm, tolerance) = numbers, judged
    b, shift = middle_of(lowest, highest), 0.0
    for feature in range(len(w)):
        shift += w[feature] * centre[feature]
    cost, gain = _objectives(table, epsilon, b, tolerance)
    half = norm * abs(norm) / 2
    summary[OFFSET], summary[B] = b * unit + level, (b - shift) * unit + level + 0.0
    summary[LOWEST_B], summary[HIGHEST_B] = (lowest - shift) * unit + level, (highest - shift) * unit + level
    summary[NORM], summary[TOLERANCE], summary[VIOLATION] = norm * unit, tolerance * unit, violation * unit
    summary[PRIMAL] = (half + cost + total * b) * unit * unit + total * unit * level
    summary[DUAL] = (gain - half) * unit * unit + total * unit * level
    support, beta, count = np.empty(table.shape[1], np.int64), np.empty(table.shape[1]), 0
    if not len(w) and (norm or not is_definite):
        for k in range(table.shape[1]):
            support[count], beta[count] = k, table[BETA, k] * unit
            count += table[BETA, k] != 0
    elif not len(w):  # w = 0, so f is constant everywhere
        summary[OFFSET] += (table[G, 0] - table[RIDGE, 0] * table[BETA, 0]) * unit
    return support[:count], beta[:count]


@entry
def read_rows(
    table: Floats, numbers: tuple[float, float, float, float], judged: Judged, group: Ints, merged: Floats,
    posed: Posed, values: Floats,
) -> None:  # fmt: skip
    """Fill in the values. They hold f already for the rows of weight 0."""
    (target, low, high, weight), (_, epsilon, unit, level) = posed, numbers
    beta, decision, excess = values[COEFFICIENT], values[DECISION], values[EXCESS]
    b, tolerance, per_unit = middle_of(judged[2], judged[3]), judged[5], 1 / unit
    for i in range(len(group)):
        k = group[i]
        if k < 0:
            beta[i], residual = 0.0, (target[i] - decision[i]) * per_unit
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


@inner
def _objectives(table: Floats, epsilon: float, b: float, tolerance: float) -> tuple[float, float]:
    """What the residuals cost the primal, and what β gains the dual, both without ½‖w‖².

    A residual costs the most that any β in its box could gain from it. The sums run over the distinct
    points, so that the rows' order does not show.
    """
    cost, gain = 0.0, 0.0
    for k in range(table.shape[1]):
        beta, ridge, target = table[BETA, k], table[RIDGE, k], table[POSED_TARGET, k]
        low, high = table[POSED_LOW, k], table[POSED_HIGH, k]
        gain += beta * (target - ridge * beta / 2) - epsilon * abs(beta)
        residual = target - (table[G, k] - ridge * beta + b)
        beyond = beyond_tube(residual, epsilon)
        best = min(
            max(beyond / ridge if ridge else math.copysign(math.inf, beyond) if beyond else 0.0, low), high
        )
        if abs(abs(residual) - epsilon) <= tolerance and low <= 0 <= high:  # only the ridge has a cost
            cost += ridge * beta * beta / 2
        else:
            cost += best * (residual - ridge * best / 2) - epsilon * abs(best)
    return cost, gain
