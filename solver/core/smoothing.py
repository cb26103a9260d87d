"""A start for problems with few features and many violators, which would each cost a pivot.

Round the hinge's corner over a width h, and Newton's method minimises the primal in a few passes
over the points (Chapelle 2007). Its multipliers are β = clip(bound · (y − f)/h). As h shrinks
all but a few are at a bound, and the exact method has only those few left to place.
"""

import math

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import SLICE, Budget
from svm_playground.solver.compiled import allocating, entry, inner, summing
from svm_playground.solver.core.dual import BETA, HIGH, LOW, Y, balance
from svm_playground.solver.core.face import solve_lower, solve_upper
from svm_playground.solver.core.vectors import add_scaled, copy, dot, project_on, total_of

_FIRST_WIDTH, _LEAST_WIDTH, _SHRINK = 2.0, 1e-5, 0.25
# The corner is narrow enough when it holds this many points for each feature.
_BAND = 4
_MOST_STEPS = 120


def has_many_points(n: int, dimension: float) -> bool:
    """With fewer, a Newton step costs more than the pivots it saves."""
    return n > 64 + 4 * dimension


def smoothed_start(columns: Floats, table: Floats, budget: Budget) -> bool:
    """Replace the table's β if this finds a better one, and say whether it did."""
    d, n = columns.shape
    w, residuals, beta, width = np.zeros(d), table[Y].copy(), np.empty(n), _FIRST_WIDTH
    steps = min(_MOST_STEPS, 1 + int(SLICE / (n * (d + 4) ** 2 / 8)))
    for _ in range(_MOST_STEPS // steps):
        width = _descend(columns, table, w, residuals, beta, width, steps)
        if not width:
            break
        budget.check()
    return _adopt_if_better(columns, table, beta)


@entry
def _descend(
    columns: Floats, table: Floats, w: Floats, residuals: Floats, beta: Floats, width: float, steps: int
) -> float:
    """Take Newton steps on w and the residuals y − f. Returns the next width, or 0 once β is found."""
    d, n = columns.shape
    rates = np.empty(n)
    _set_multipliers(table, residuals, width, beta)
    for _ in range(steps):
        step, slope, curved = _newton_step(columns, table, w, beta, residuals, width)
        project_on(step[:d], columns, rates)
        for i in range(n):
            rates[i] += step[d]
        length = _line_search(table, residuals, rates, width, dot(w, step), dot(step[:d], step), slope)
        add_scaled(w, length, step)
        add_scaled(residuals, -length, rates)
        is_narrow = curved <= _BAND * (d + 4) or width <= _LEAST_WIDTH
        if not is_narrow and abs(length - 1) < 0.3:
            width *= _SHRINK
        _set_multipliers(table, residuals, width, beta)
        if is_narrow and abs(length - 1) < 1e-6:
            return 0.0
    return width


@entry
def _adopt_if_better(columns: Floats, table: Floats, beta: Floats) -> bool:
    balance(table, beta)
    is_better = _dual_objective(columns, table[Y], beta) > _dual_objective(columns, table[Y], table[BETA])
    if is_better:
        copy(table[BETA], beta)
    return is_better


@inner
def _set_multipliers(table: Floats, residuals: Floats, width: float, beta: Floats) -> None:
    low, high = table[LOW], table[HIGH]
    for i in range(len(beta)):
        beta[i] = _multiplier(low[i], high[i], residuals[i] / width)


@inner
def _multiplier(low: float, high: float, share: float) -> float:
    wanted = (high - low) * share
    return low if wanted < low else min(wanted, high)


@allocating
def _newton_step(
    columns: Floats, table: Floats, w: Floats, beta: Floats, residuals: Floats, width: float
) -> tuple[Floats, float, int]:
    """The step in (w, b), the objective's slope along it, and the number of points on the rounded corner."""
    d, n = columns.shape
    y, curved, count = table[Y], np.empty(n + 1, np.int64), 0
    for i in range(n):
        curved[count] = i
        count += (y[i] * residuals[i] > 0) & (y[i] * residuals[i] < width)
    scaled, step, R = np.empty((d + 1, count)), np.empty(d + 1), np.empty((d + 1, d + 1))
    for k in range(count):
        scaled[d, k] = math.sqrt((table[HIGH, curved[k]] - table[LOW, curved[k]]) / width)
    for j in range(d):
        step[j] = dot(beta, columns[j]) - w[j]
        for k in range(count):
            scaled[j, k] = scaled[d, k] * columns[j, np.uint64(curved[k])]
    step[d] = total_of(beta)
    np.dot(scaled, scaled.T, R)
    for j in range(d):
        R[j, j] += 1
    R[d, d] += 0.0 if count else table[HIGH, 0] - table[LOW, 0]
    _cholesky(R)
    solve_lower(R, step)
    slope = -dot(step, step)
    solve_upper(R, step)
    return step, slope, count


@inner
def _cholesky(R: Floats) -> None:
    """In place. A pivot lost to rounding gets a small positive value: the step is then cautious."""
    for j in range(len(R)):
        row, least = R[j, j:], 1e-14 * R[j, j]
        for k in range(j):
            add_scaled(row, -R[k, j], R[k, j:])
        row[0] = max(row[0], least)
        scale = 1 / math.sqrt(row[0])
        for k in range(len(row)):
            row[k] *= scale


@inner
def _line_search(
    table: Floats, residuals: Floats, rates: Floats, width: float, along: float, squared: float, slope: float
) -> float:
    """A step length at which the slope has nearly vanished, by growing it and then by false position."""
    left, at_left, right, at_right, length = 0.0, slope, math.inf, 0.0, 1.0
    for _ in range(30):
        here = along + length * squared - _pull(table, residuals, rates, width, length)
        if not abs(here) > 0.1 * abs(slope):
            return length if length != 1 or abs(here) < 1e-6 * abs(slope) else 1 - here / (here - slope)
        if here < 0:
            left, at_left = length, here
        else:
            right, at_right = length, here
        share = min(max(at_left / (at_left - at_right), 0.1), 0.9)
        length = 3 * length if right == math.inf else left + share * (right - left)
    return length


@summing
def _pull(table: Floats, residuals: Floats, rates: Floats, width: float, length: float) -> float:
    low, high, total, per_width = table[LOW], table[HIGH], 0.0, 1 / width
    for i in range(len(rates)):
        total += rates[i] * _multiplier(low[i], high[i], (residuals[i] - length * rates[i]) * per_width)
    return total


@inner
def _dual_objective(columns: Floats, y: Floats, beta: Floats) -> float:
    objective = dot(y, beta)
    for j in range(len(columns)):
        objective -= dot(beta, columns[j]) ** 2 / 2
    return objective
