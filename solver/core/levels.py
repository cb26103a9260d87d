"""The search that both ν machines make: for the level at which the multipliers have a given total.

For a classifier the level is 1/C and the total is Σα/C. For a tube they are −ε and Σ|β|. The dual's value
is convex in the level, and in pieces quadratic. Its slope is the total, which therefore rises in straight
pieces: a secant through two trials on the right piece ends the search exactly. A tube's total can also jump.

The caller solves the dual at each level, and `advise` names the next.
"""

import math

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import entry, inner

# A search is a matrix. Its first row has its settings, and the level to try next.
SETTINGS, BELOW, ABOVE, LAST = range(4)
NEXT, GOAL, NU, IS_TUBE, SIZE, TOP, IS_GAINING, MIDDLES = range(8)
# The others are trials: the nearest on each side of the goal, and the last. One not yet made is NaN.
LEVEL, TOTAL, VALUE = range(3)
# The advice: solve at the next level; the last trial is the answer; it lies between BELOW and ABOVE.
GO_ON, FOUND, NARROWED = range(3)

# A total meets the goal within this share of it, or as nearly as rounding lets it, up to the second.
MET, NEARLY_MET = 1e-12, 5e-10
# How nearly a jump is placed, as a share of y's range.
_RESOLUTION = 1e-11
# A multiplier this near to an end of its box, as a share of the largest, may be there but for rounding.
_AT_AN_END = 1e-10
# One step changes C by at most this factor, or by the second across a flat piece.
_STRIDE, LONG_STRIDE = 30.0, 1e4
# Between two C that differ by more than this share, the total is straighter in log C.
_FAR = 0.25

Rows = tuple[Floats, Floats, Floats, Floats]  # each one's target − f, β, and the two ends of its box


@entry
def new_search(target: Floats, low: Floats, high: Floats, nu: float, spread: float) -> Floats:
    """The boxes are a tube's, or a classifier's at C = 1. `spread` is about the mean of ‖φ(x) − centre‖²."""
    search, rising, falling, lowest, highest = np.empty((4, 8)), 0.0, 0.0, math.inf, -math.inf
    search[:] = np.nan
    is_tube = False
    for i in range(len(target)):
        rising, falling, is_tube = rising + high[i], falling - low[i], is_tube | (low[i] < 0 < high[i])
        if low[i] < high[i]:
            lowest, highest = min(lowest, target[i]), max(highest, target[i])
    own, top = search[SETTINGS], rising if is_tube else 2 * min(rising, falling)
    own[GOAL], own[NU], own[IS_TUBE], own[TOP] = nu * (rising + falling * (not is_tube)), nu, is_tube, top
    own[SIZE], own[IS_GAINING], own[MIDDLES] = highest - lowest if is_tube else 1.0, 1.0, 0.0
    # A first guess: f explains most of y, or the classes' middles are half of the spread apart.
    own[NEXT] = _tube_for(target, high, nu) / 3 if is_tube else 0.1 * own[GOAL] * (spread or 1.0)
    return search


@inner
def _tube_for(residuals: Floats, high: Floats, nu: float) -> float:
    """The level that would leave out a share ν of such residuals, were they spread as is usual."""
    weight, mean, deviation = 0.0, 0.0, 0.0
    for i in range(len(high)):
        weight, mean = weight + high[i], mean + high[i] * residuals[i]
    for i in range(len(high)):
        deviation += high[i] * abs(residuals[i] - mean / weight)
    return 1.15 * math.log(nu) * deviation / weight


@entry
def advise(search: Floats, rows: Rows, value: float, tolerance: float) -> int:
    """Take in the optimum at the level that was next, with its dual's value and the rounding of its f."""
    own, last = search[SETTINGS], search[LAST]
    level, goal, total = own[NEXT], own[GOAL], 0.0
    for beta in rows[1]:
        total += abs(beta)
    if not own[IS_TUBE]:
        total, value = total * level, value * level * level
    rise, run = total - last[TOTAL], level - last[LEVEL]
    secant = level + (goal - total) * run / rise if rise else math.nan
    if not own[IS_TUBE] and rise and abs(run) > _FAR * min(level, last[LEVEL]):
        secant = level * math.exp(min((goal - total) * math.log(level / last[LEVEL]) / rise, 10.0))
    last[LEVEL], last[TOTAL], last[VALUE] = level, total, value
    if abs(total - goal) <= goal * min(max(MET, tolerance / (50 * (own[SIZE] or 1.0))), NEARLY_MET):
        return _to_the_middle(own, rows, tolerance)
    if level == 0 and total < goal:
        return FOUND
    own[MIDDLES] = math.inf if own[MIDDLES] else 0.0  # a move to the middle that misses is not made again
    # Comparisons with a missing trial are false.
    is_slow = abs(total - goal) > min(goal - search[BELOW, TOTAL], search[ABOVE, TOTAL] - goal) / 2
    own[IS_GAINING] = not (is_slow and own[IS_GAINING])
    for field in range(3):
        search[BELOW if total < goal else ABOVE, field] = last[field]
    if math.isfinite(search[BELOW, LEVEL] + search[ABOVE, LEVEL]):
        return _narrow(search, secant)
    own[NEXT] = (
        _next_tube(own, last, rows, secant, run) if own[IS_TUBE] else _next_C(own, last, rows, secant, run)
    )
    return GO_ON


@inner
def _narrow(search: Floats, secant: float) -> int:
    own, below, above = search[SETTINGS], search[BELOW], search[ABOVE]
    width, resolution = (
        above[LEVEL] - below[LEVEL],
        _RESOLUTION * own[SIZE] if own[IS_TUBE] else MET * below[LEVEL],
    )
    if width <= resolution:
        return NARROWED
    level = secant
    if not (own[IS_GAINING] and below[LEVEL] < secant < above[LEVEL]):
        # The value's tangents meet in the middle of one straight piece, and at a jump.
        step = (above[TOTAL] * width - (above[VALUE] - below[VALUE])) / (above[TOTAL] - below[TOTAL])
        level = below[LEVEL] + (step if -0.01 * width <= step <= 1.01 * width else width / 2)
    own[NEXT] = min(max(level, below[LEVEL] + resolution / 2), above[LEVEL] - resolution / 2)
    return GO_ON


@inner
def _next_C(own: Floats, last: Floats, rows: Rows, secant: float, run: float) -> float:
    level, share = last[LEVEL], own[GOAL] / last[TOTAL]
    if last[TOTAL] >= own[TOP] * (1 - MET):  # go past the end of this flat piece
        return float(level * max((1 - _room(rows)[1]) / 4, 1 / LONG_STRIDE))
    is_hard = True
    for i in range(len(rows[1])):
        is_hard &= rows[1][i] == 0 or rows[2][i] < rows[1][i] < rows[3][i]
    if is_hard and 0 < share < 1:  # no bound is met, so a higher C leaves α as it is
        return float(level * share)
    factor = (
        secant / level if secant > 0 else share * share if math.isnan(run) else _STRIDE if share > 1 else 0.0
    )
    return float(level * min(max(factor, 1 / _STRIDE), _STRIDE))


@inner
def _next_tube(own: Floats, last: Floats, rows: Rows, secant: float, run: float) -> float:
    """Towards the goal. Steps that do not reach it grow."""
    level, direction = last[LEVEL], math.copysign(1.0, own[GOAL] - last[TOTAL])
    if math.isnan(run):
        step = direction * (_tube_for(rows[0], rows[3], own[NU]) - level)
        step = max(step, -level * abs(1 - last[TOTAL] / own[GOAL]) / 4, 1e-5 * own[SIZE])
    else:
        step = direction * (secant - level)
        step = max(step, _RESOLUTION * own[SIZE]) if 0 < step < 8 * abs(run) else 8 * abs(run)
    return float(min(level + direction * step, 0.0))


@inner
def _to_the_middle(own: Floats, rows: Rows, tolerance: float) -> int:
    """Of the levels that have these multipliers. It takes several moves if f has few digits to show it."""
    level, (low, high) = own[NEXT], _room(rows)
    if own[IS_TUBE]:
        middle = -(max(low, 0.0) + high) / 2
    else:
        middle = level * max(1 - ((low + high) / 2 if math.isfinite(low) else high), 1 / LONG_STRIDE)
    if not abs(middle - level) > tolerance * (1.0 if own[IS_TUBE] else level) or own[MIDDLES] > 50:
        return FOUND
    own[NEXT], own[MIDDLES] = middle, own[MIDDLES] + 1
    return GO_ON


@inner
def _room(rows: Rows) -> tuple[float, float]:
    """The least and the greatest mean of the two edges' residuals at which no multiplier need change.

    For a tube that mean is ε. For a classifier it is the share by which the margin would move in.
    """
    residuals, beta, low, high = rows
    least, greatest, rounding = 0.0, 0.0, 0.0
    for each in beta:
        rounding = max(rounding, _AT_AN_END * abs(each))
    for side in (1.0, -1.0):
        inside, outside = -math.inf, math.inf
        for i in range(len(beta)):
            if side * beta[i] < (bound := high[i] if side > 0 else -low[i]) - rounding and bound > 0:
                inside = max(inside, side * residuals[i])
            if side * beta[i] > rounding:
                outside = min(outside, side * residuals[i])
        least, greatest = least + inside / 2, greatest + outside / 2
    return least, greatest


@entry
def between(search: Floats) -> tuple[float, float]:
    """The level of the mixture of a narrowed search's two trials that meets the goal, and ABOVE's share."""
    below, above = search[BELOW], search[ABOVE]
    share = (search[SETTINGS, GOAL] - below[TOTAL]) / (above[TOTAL] - below[TOTAL])
    # With no tube a multiplier may have either sign, so a mixture could fall short, as it then may.
    return below[LEVEL] + share * (above[LEVEL] - below[LEVEL]) if above[LEVEL] else 0.0, share
