"""Newton's method on the primal, for problems with few features and many points.

Give each β a *slope*, so that β = clip(slope · residual), and the primal is smooth: Newton's method
minimises it in a few passes over the points (Keerthi and DeCoste 2005; Chapelle 2007).

With a ridge, that is the problem itself, and the slope is 1/ridge. Without one it is a start: the slope
is the box's size over a width h, which rounds the hinge's corner. As h shrinks all but a few multipliers
are at a bound, and the exact method has only those few left to place.
"""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import SLICE, Budget
from svm_playground.solver.compiled import allocating, entry, inner, summing
from svm_playground.solver.core.table import (
    BETA,
    POSED_HIGH,
    POSED_LOW,
    POSED_TARGET,
    RIDGE,
    Terms,
    balance,
    beyond_tube,
    choose_sides,
)
from svm_playground.solver.numerics.products import gram_of_rows, project_on
from svm_playground.solver.numerics.triangular import cholesky, solve_lower, solve_upper
from svm_playground.solver.numerics.vectors import (
    absolute_total,
    add_scaled,
    clear,
    copy,
    dot,
    gather,
    to_places,
    total_of,
)

_FIRST_WIDTH, _LEAST_WIDTH, _SHRINK = 2.0, 1e-5, 0.25
# The corner is narrow enough when it holds this many points for each feature.
_BAND = 4
# A step this near to its full length ends the work at one width, and at the last.
_ROUGH_MISS, _LAST_MISS = 0.5, 1e-6
_MOST_STEPS = 120
_REFINEMENTS = 2

# The rows of the state: each point's target − f, its slope at a width of 1, and its multiplier.
_RESIDUAL, _SLOPE, _MULTIPLIER = range(3)


class _Newton(NamedTuple):
    step: Floats  # in (w, b)
    rates: Floats  # its effect on each f
    curved: Ints  # the points whose multipliers follow their residuals
    scaled: Floats  # their coordinates and a 1, times the roots of their slopes
    R: Floats


@allocating
def _room_for_steps(columns: Floats) -> _Newton:
    d, n = columns.shape
    return _Newton(
        np.empty(d + 1), np.empty(n), np.empty(n, np.int64), np.empty((d + 1, n)), np.empty((d + 1, d + 1))
    )


@entry
def has_many_points(n: int, dimension: int) -> bool:
    """With fewer, a Newton step costs more than the pivots it saves."""
    return n > 64 + 4 * dimension


def smoothed_start(columns: Floats, table: Floats, terms: Terms, budget: Budget) -> bool:
    """Replace the table's β if this finds a better one, and say whether it did."""
    slopes = table[POSED_HIGH] - table[POSED_LOW]
    _, state = _minimise(columns, table, terms, slopes, _FIRST_WIDTH, budget)
    return _adopt_if_better(columns, table, terms, state[_MULTIPLIER])


@allocating
def smooth_briefly(columns: Floats, table: Floats, terms: Terms) -> bool:
    """`smoothed_start` for compiled code."""
    w, state = np.empty(len(columns)), np.empty((3, columns.shape[1]))
    clear(w)
    for i in range(columns.shape[1]):
        state[_RESIDUAL, i], state[_SLOPE, i] = (
            table[POSED_TARGET, i],
            table[POSED_HIGH, i] - table[POSED_LOW, i],
        )
    _descend(columns, table, terms, w, state, _FIRST_WIDTH, int(np.int64(_MOST_STEPS)))
    return _adopt_if_better(columns, table, terms, state[_MULTIPLIER])


def solve_with_ridge(columns: Floats, table: Floats, terms: Terms, budget: Budget) -> Floats:
    """Set the table's β, and return w."""
    w, state = _minimise(columns, table, terms, 1 / table[RIDGE], 1.0, budget)
    _refine(columns, table, terms, w, state)
    return w


def _minimise(
    columns: Floats, table: Floats, terms: Terms, slopes: Floats, width: float, budget: Budget
) -> tuple[Floats, Floats]:
    d, n = columns.shape
    w, state = np.zeros(d), np.empty((3, n))
    state[_RESIDUAL], state[_SLOPE] = table[POSED_TARGET], slopes
    steps = min(_MOST_STEPS, 1 + int(SLICE / (n * (d + 4) ** 2 / 8)))
    for _ in range(_MOST_STEPS // steps):
        width = _descend(columns, table, terms, w, state, width, steps)
        if not width:
            break
        budget.check()
    return w, state


@entry
def _descend(
    columns: Floats, table: Floats, terms: Terms, w: Floats, state: Floats, width: float,
    steps: int,
) -> float:  # fmt: skip
    """Take Newton steps on w and the residuals. Returns the next width, or 0 once β is found."""
    d, newton = len(columns), _room_for_steps(columns)
    step, rates = newton.step, newton.rates
    _set_multipliers(table, terms.epsilon, state, width)
    for _ in range(steps):
        slope, curved = _newton_step(columns, table, terms, w, state, width, newton)
        along, squared = dot(w, step) + terms.total * step[d], dot(step[:d], step)
        length = _line_search(table, terms.epsilon, state, rates, width, along, squared, slope)
        add_scaled(w, length, step)
        add_scaled(state[_RESIDUAL], -length, rates)
        is_last = table[RIDGE, 0] > 0 or curved <= _BAND * (d + 4) or width < _LEAST_WIDTH
        has_arrived = abs(length - 1) < (_LAST_MISS if is_last else _ROUGH_MISS)
        if has_arrived and not is_last:
            width *= _SHRINK
        _set_multipliers(table, terms.epsilon, state, width)
        if has_arrived and is_last:
            return 0.0
    return width


@entry
def _refine(columns: Floats, table: Floats, terms: Terms, w: Floats, state: Floats) -> None:
    """A steep slope magnifies a residual's rounding. So the last steps correct β itself."""
    beta, newton = state[_MULTIPLIER], _room_for_steps(columns)
    rates = newton.rates
    for _ in range(_REFINEMENTS):
        _newton_step(columns, table, terms, w, state, 1.0, newton)
        add_scaled(w, 1.0, newton.step)
        for i in range(len(beta)):
            if _is_curved(table, terms.epsilon, state, i):
                beta[i] = min(
                    max(beta[i] - state[_SLOPE, i] * rates[i], table[POSED_LOW, i]), table[POSED_HIGH, i]
                )
    copy(table[BETA], beta)


@entry
def _adopt_if_better(columns: Floats, table: Floats, terms: Terms, beta: Floats) -> bool:
    balance(table, beta, terms.total)
    new, old = (
        _dual_objective(columns, table, terms, beta),
        _dual_objective(columns, table, terms, table[BETA]),
    )
    if new > old:
        copy(table[BETA], beta)
        if terms.has_sides:
            choose_sides(table, terms.epsilon, 0.0, 0.0)
    return new > old


@inner
def _set_multipliers(table: Floats, epsilon: float, state: Floats, width: float) -> None:
    low, high, per_width = table[POSED_LOW], table[POSED_HIGH], 1 / width
    residuals, slopes, beta = state[_RESIDUAL], state[_SLOPE], state[_MULTIPLIER]
    for i in range(len(beta)):
        beta[i] = _multiplier(low[i], high[i], slopes[i] * per_width, beyond_tube(residuals[i], epsilon))


@inner
def _multiplier(low: float, high: float, slope: float, residual: float) -> float:
    wanted = slope * residual
    return low if wanted < low else min(wanted, high)


@inner
def _is_curved(table: Floats, epsilon: float, state: Floats, i: int) -> bool:
    """Whether the point's multiplier follows its residual."""
    beta = state[_MULTIPLIER, i]
    return bool((table[POSED_LOW, i] < beta) & (beta < table[POSED_HIGH, i]) & ((beta != 0) | (epsilon == 0)))


@inner
def _newton_step(
    columns: Floats, table: Floats, terms: Terms, w: Floats, state: Floats, width: float, newton: _Newton
) -> tuple[float, int]:
    """Find the step. Returns the objective's slope along it, and the number of curved points."""
    (d, n), beta, (step, rates, curved, scaled, R) = columns.shape, state[_MULTIPLIER], newton
    for i in range(n):
        curved[i] = _is_curved(table, terms.epsilon, state, i)
    count = to_places(curved)
    roots, per_width = scaled[d, :count], 1 / width
    gather(roots, state[_SLOPE], curved)
    for k in range(count):
        roots[k] = math.sqrt(roots[k] * per_width)
    for j in range(d):
        step[j], row = dot(beta, columns[j]) - w[j], scaled[j, :count]
        gather(row, columns[j], curved)
        for k in range(count):
            row[k] *= roots[k]
    step[d] = total_of(beta) - terms.total
    gram_of_rows(scaled, count, R)
    for j in range(d):
        R[j, j] += 1
    if not count:
        R[d, d] = total_of(state[_SLOPE]) / (n * width)
    cholesky(R, len(R), 1e-14)  # a pivot lost to rounding only makes the step cautious
    solve_lower(R, step)
    slope = -dot(step, step)
    solve_upper(R, step)
    project_on(step[:d], columns, rates)
    for i in range(n):
        rates[i] += step[d]
    return slope, count


@inner
def _line_search(
    table: Floats, epsilon: float, state: Floats, rates: Floats, width: float, along: float, squared: float,
    slope: float,
) -> float:  # fmt: skip
    """A step length at which the slope has nearly vanished, by growing it and then by false position."""
    left, at_left, right, at_right, length = 0.0, slope, math.inf, 0.0, 1.0
    for _ in range(30):
        here = along + length * squared - _pull(table, epsilon, state, rates, width, length)
        if not abs(here) > 0.1 * abs(slope):
            return length if length != 1 or abs(here) <= 1e-6 * abs(slope) else 1 - here / (here - slope)
        if here < 0:
            left, at_left = length, here
        else:
            right, at_right = length, here
        share = min(max(at_left / (at_left - at_right), 0.1), 0.9)
        length = 3 * length if right == math.inf else left + share * (right - left)
    return length


@summing
def _pull(table: Floats, epsilon: float, state: Floats, rates: Floats, width: float, length: float) -> float:
    low, high, residuals, slopes = table[POSED_LOW], table[POSED_HIGH], state[_RESIDUAL], state[_SLOPE]
    total, per_width = 0.0, 1 / width
    for i in range(len(rates)):
        residual = beyond_tube(residuals[i] - length * rates[i], epsilon)
        total += rates[i] * _multiplier(low[i], high[i], slopes[i] * per_width, residual)
    return total


@inner
def _dual_objective(columns: Floats, table: Floats, terms: Terms, beta: Floats) -> float:
    objective = dot(table[POSED_TARGET], beta) - terms.epsilon * absolute_total(beta)
    for j in range(len(columns)):
        objective -= dot(beta, columns[j]) ** 2 / 2
    return objective
