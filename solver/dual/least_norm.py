"""Among the optimal β, the one with the least Σβ²/weight.

Only points on the margin can trade multipliers, and only in ways that keep Σβ and Σβφ(x).
With u = β/√weight that is: minimise ‖u‖² subject to Uu = c and the box, where U has orthonormal rows.
The answer has the form u = clip(Uᵀλ), and Newton's method finds λ in a few steps.
"""

import math

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.compiled import inner, summing
from svm_playground.solver.numerics.products import gram_of_rows, project_on
from svm_playground.solver.numerics.triangular import solve_semidefinite
from svm_playground.solver.numerics.vectors import (
    absolute_dot,
    add_scaled,
    copy,
    dot,
    gather,
    largest_magnitude,
    to_places,
)

# The rows of `tied`, which has a column for each tied point. ROOT is √(weight / greatest weight).
# SECOND is 1 in the second group, whose own total is kept too.
ROOT, VALUE, FLOOR, CEILING, SECOND = range(5)
# Newton's method gets at least 8 steps, and as many more of the 200 as this many multiply-adds allow.
_MOST_WORK = 2e10


@inner
def basis_of_coordinates(columns: Floats, centre: Floats, points: Ints, tied: Floats) -> Floats:
    """U: the constant, the group, and each direction in which the points differ beyond rounding."""
    U, root = np.empty((len(columns) + 2, len(points))), tied[ROOT]
    for k in range(len(points)):
        U[0, k], U[-1, k] = root[k], root[k] * tied[SECOND, k]
    for feature in range(len(columns)):
        row = U[feature + 1]
        gather(row, columns[feature], points)
        first, size = row[0], largest_magnitude(row) + abs(centre[feature]) or 1.0
        for k in range(len(row)):
            row[k] = (row[k] - first) / size * root[k]
    rank, longest, rounding = 0, 0, 32 * EPS * math.sqrt(len(columns) * dot(root, root))
    while rank < min(len(U), len(points)):  # Gram-Schmidt, twice, on the longest row that is left
        for k in range(len(points)):
            U[rank, k], U[longest, k] = U[longest, k], U[rank, k]
        own = U[rank]
        for earlier in range(rank):
            add_scaled(own, -dot(own, U[earlier]), U[earlier])
        length = math.sqrt(dot(own, own))
        if length <= rounding:
            break
        for k in range(len(own)):
            own[k] /= length
        rank, most = rank + 1, -1.0
        for later in range(rank, len(U)):
            add_scaled(U[later], -dot(U[later], own), own)
            squared = dot(U[later], U[later])
            if squared > most:
                longest, most = later, squared
    return U[:rank]


@inner
def shorten(U: Floats, tied: Floats) -> None:
    """Replace the tied points' values by the shortest that U allows."""
    root, beta, count = tied[ROOT], tied[VALUE], tied.shape[1]
    scaled = np.empty((5, count))
    u, low, high, snapped, unit = scaled[0], scaled[1], scaled[2], scaled[3], 0.0
    for k in range(count):
        unit = max(unit, abs(beta[k] / root[k]))
    if len(U) == count or not unit:
        return
    for k in range(count):
        u[k], low[k], high[k] = (
            beta[k] / root[k] / unit,
            tied[FLOOR, k] / root[k] / unit,
            tied[CEILING, k] / root[k] / unit,
        )
    target, rounding = np.empty(len(U)), 0.0
    for j in range(len(U)):
        target[j], rounding = dot(U[j], u), max(rounding, 8 * EPS * absolute_dot(U[j], u))
    if not _newton(U, target, rounding, u, low, high):
        return
    if _snap(U, target, 8 * rounding, u, low, high, snapped, scaled[4]):
        copy(u, snapped)
    for k in range(count):
        value = min(max(u[k] * root[k] * unit, tied[FLOOR, k]), tied[CEILING, k])
        beta[k] = tied[FLOOR, k] if u[k] == low[k] else tied[CEILING, k] if u[k] == high[k] else value


@inner
def _newton(U: Floats, target: Floats, rounding: float, u: Floats, low: Floats, high: Floats) -> bool:
    unclipped, rates, missing = np.empty(len(u)), np.empty(len(u)), np.empty(len(U))
    project_on(target, U, unclipped)
    for _ in range(int(min(max(_MOST_WORK / (U.size * len(U)), 8.0), 200.0))):
        for k in range(len(u)):
            u[k] = min(max(unclipped[k], low[k]), high[k])
            rates[k] = u[k] == unclipped[k]
        if _find_missing(U, target, u, missing) <= rounding:
            return True
        direction = _solve_inside(U, rates, missing)
        project_on(direction, U, rates)
        slope, noise = dot(direction, missing), rounding * largest_magnitude(direction) / 2
        add_scaled(unclipped, _best_step(unclipped, rates, low, high, slope, noise), rates)
    return False


@inner
def _find_missing(U: Floats, target: Floats, u: Floats, missing: Floats) -> float:
    for j in range(len(U)):
        missing[j] = target[j] - dot(U[j], u)
    return largest_magnitude(missing)


@inner
def _solve_inside(U: Floats, is_inside: Floats, missing: Floats) -> Floats:
    """The change of λ that would make up for what is missing, if only the points marked 1 moved."""
    inside, R, direction = np.empty(U.shape), np.empty((len(U), len(U))), np.empty(len(U))
    places = np.empty(len(is_inside), np.int64)
    for k in range(len(places)):
        places[k] = is_inside[k]
    count = to_places(places)
    for j in range(len(U)):
        gather(inside[j, :count], U[j], places)
    gram_of_rows(inside, count, R)
    for j in range(len(U)):
        R[j, j] += 1e-10
    copy(direction, missing)
    solve_semidefinite(R, direction)
    return direction


@inner
def _best_step(z: Floats, rates: Floats, low: Floats, high: Floats, slope: float, noise: float) -> float:
    """Where the dual's slope reaches zero. It falls in straight pieces, which end as points meet bounds."""
    ends, count = np.empty(2 * len(z) + 1), 0
    for k in range(len(z)):
        for bound in (low[k], high[k]):
            ends[count] = (bound - z[k]) / rates[k] if rates[k] else 0.0
            count += 0 < ends[count] < 1e100
    left, at_left, right, at_right = 0.0, slope, math.inf, 0.0
    while count:  # the points are in no order, so the first end that is left splits the others at random
        end, kept = ends[0], 0
        here = slope - _fall(z, rates, low, high, end)
        if here > noise:
            left, at_left = end, here
        else:
            right, at_right = end, here
        for k in range(count):
            ends[kept] = ends[k]
            kept += (left < ends[k]) & (ends[k] < right)
        count = kept
    limit = right
    if right == math.inf:
        right = 2 * left + 1
        at_right = slope - _fall(z, rates, low, high, right)
    return left if at_left <= at_right else min(left + (right - left) * at_left / (at_left - at_right), limit)


@summing
def _fall(z: Floats, rates: Floats, low: Floats, high: Floats, step: float) -> float:
    total = 0.0
    for k in range(len(z)):
        before = min(max(z[k], low[k]), high[k])
        total += rates[k] * min(max((z[k] - before) + step * rates[k], low[k] - before), high[k] - before)
    return total


@inner
def _snap(
    U: Floats, target: Floats, allowed: float, u: Floats, low: Floats, high: Floats, snapped: Floats,
    is_inside: Floats,
) -> bool:  # fmt: skip
    """Put those within rounding of a bound on it. Returns whether the others can make up for that."""
    near, missing, changes = 1e-10 * largest_magnitude(u), np.empty(len(U)), np.empty(len(u))
    for k in range(len(u)):
        snapped[k] = low[k] if u[k] - low[k] <= near else high[k] if high[k] - u[k] <= near else u[k]
        is_inside[k] = low[k] < snapped[k] < high[k]
    if _find_missing(U, target, snapped, missing) > allowed / 8:
        project_on(_solve_inside(U, is_inside, missing), U, changes)
        for k in range(len(u)):
            snapped[k] += changes[k] * is_inside[k]
            if not low[k] <= snapped[k] <= high[k]:
                return False
    return _find_missing(U, target, snapped, missing) <= allowed
