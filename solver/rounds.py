"""The outer loop: solve a working set exactly, look at all the points again, and repeat."""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.active_set import pivot
from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.dual import BETA, DIAGONAL, G, Y, violation_at, worst_violator
from svm_playground.solver.face import EXTENT, Face, W, with_capacity
from svm_playground.solver.first_face import first_face
from svm_playground.solver.polish import may_be_tied, polish
from svm_playground.solver.space import Space, project_on, recompute_kernel, sync_kernel
from svm_playground.solver.vectors import absolute_dot, clear, dot, largest_magnitude
from svm_playground.solver.working_set import choose, copy_back, everything

import os
_T = lambda k, v: float(os.environ.get(k, v))
_EX0, _EX1, _EX2 = _T("EX0", 64), _T("EX1", 2), _T("EX2", 1)
PAUSED, OPTIMAL, TIED, DIVERGED, NEEDS_MEMORY = range(5)
# A violation below this many roundings of f's largest terms is noise.
_NOISE = 16 * EPS
_LOOSEST_TOLERANCE = 2e-5
# Terms of f this large leave it fewer than three digits.
_HOPELESS_MAGNITUDE = 1e13
# Multiply-adds between two looks at the budget.
_SLICE = 1e8

# What the loop remembers across a pause.
_MAGNITUDE, _CALIBRATION, _NOISY_ROUNDS, _PIVOTS = range(4)


class Outcome(NamedTuple):
    status: int
    w: Floats  # empty where kernel values are used
    magnitude: float  # of f's largest terms, the scale of its rounding


def optimise(space: Space, table: Floats, budget: Budget) -> Outcome:
    """Carry the table's β to the optimum. Whether it arrived is for the certificate to say."""
    face, memo = first_face(space, table, budget), np.zeros(4)
    spare_bytes = float(budget.memory_bytes - space.store.nbytes - space.columns.nbytes)
    while True:
        status, parts = _advance(space, table, face, memo, spare_bytes)
        if status == NEEDS_MEMORY:
            budget.require_memory(math.inf)
        if status != PAUSED:
            return Outcome(status, face.vectors[W], float(memo[_MAGNITUDE]))
        face = Face(*parts, face.vectors, np.empty((3, len(parts[1]))))
        budget.check()


@entry
def _advance(
    space: Space, table: Floats, face: Face, memo: Floats, spare_bytes: float
) -> tuple[int, tuple[Ints, Floats, Floats]]:
    (dimension, n), by_kernel = space.columns.shape, len(space.store) > 0
    status, work, is_fresh = PAUSED, 0.0, False
    while status == PAUSED and work < _SLICE:
        magnitude = _magnitude(space, table, face, memo)
        tolerance = min(_NOISE * magnitude * 2 ** max(memo[_NOISY_ROUNDS] - 3, 0.0), _LOOSEST_TOLERANCE)
        worst = violation_at(table, worst_violator(table, face.free[0]), face.free[0])
        is_done = memo[_PIVOTS] > 0 and (worst <= tolerance or memo[_NOISY_ROUNDS] > 30)
        is_lost = not magnitude < _HOPELESS_MAGNITUDE or memo[_PIVOTS] > 1e5 + 1e3 * n
        if by_kernel and (is_done or is_lost) and not is_fresh:
            memo[_CALIBRATION] = recompute_kernel(space, table) / max(_bound_on_terms(space, table), 1e-300)
            is_fresh = True
        elif is_done or is_lost:
            memo[_MAGNITUDE] = magnitude
            status = OPTIMAL if is_done else DIVERGED
        else:
            size = face.free[-1]
            extra = int(_EX0 + _EX2 * size + (0 if by_kernel else _EX1 * math.sqrt(n)))
            k = min(n, size + extra)
            if by_kernel and 8.0 * (2 * k * k + len(face.R) ** 2) > spare_bytes:
                return NEEDS_MEMORY, (face.free, face.R, face.basis)
            face = with_capacity(face, k if by_kernel else min(k, dimension + 1))
            pivot_cost = k * (size + 8.0) if by_kernel else (k + 4.0 * size) * dimension
            most_pivots = int(min(2 * k + 50, 10 + _SLICE / pivot_cost))
            if not _round(space, table, face, extra, tolerance, most_pivots):
                status = DIVERGED
            work += most_pivots * pivot_cost + n * (size if by_kernel else dimension)
            memo[_PIVOTS] += most_pivots
            memo[_NOISY_ROUNDS] += worst < 64 * max(tolerance, _NOISE * magnitude)
            is_fresh = False
    if status == OPTIMAL:
        polish(space, table, face)
        status = TIED if may_be_tied(table, face, memo[_MAGNITUDE]) else OPTIMAL
    return status, (face.free, face.R, face.basis)


@allocating
def _round(space: Space, table: Floats, face: Face, extra: int, tolerance: float, most_pivots: int) -> bool:
    n, free = table.shape[1], face.free
    if n <= free[-1] + extra and not 0 < len(space.store) < n:
        chosen = everything(space, table)
    else:
        chosen = choose(space, table, free[: free[-1]], extra)
        for j in range(free[-1]):
            free[j] = j
    is_bounded = pivot(space, chosen, face, tolerance, most_pivots)
    if chosen.borrowed:
        return is_bounded
    for j in range(free[-1]):
        free[j] = chosen.members[free[j]]
    if not is_bounded:
        clear(table[BETA])
    copy_back(chosen, table)
    if len(space.store):
        sync_kernel(space, table, table[G, :0])
    else:
        project_on(face.vectors[W], space.columns, table[G])
    return is_bounded


@inner
def _magnitude(space: Space, table: Floats, face: Face, memo: Floats) -> float:
    if len(space.store):
        return _bound_on_terms(space, table) * (memo[_CALIBRATION] or 1.0)
    w, columns = face.vectors[W], space.columns
    of_w, extent = 0.0, face.vectors[EXTENT]
    for j in range(face.free[-1]):
        terms = 0.0
        for feature in range(len(w)):
            terms += abs(w[feature] * columns[feature, face.free[j]])
        of_w = max(of_w, terms)
    # A w near zero still carries the rounding of the larger ones that it came from.
    return max(of_w, min(absolute_dot(table[BETA], table[Y]) * dot(extent, extent), 1.0))


@inner
def _bound_on_terms(space: Space, table: Floats) -> float:
    """A cheap bound on Σ|Kβ|. Each fresh computation of g says how far to scale it down."""
    kernel = space.kernel
    largest = 4 * kernel.gamma * largest_magnitude(space.squared_norms) if kernel.less else 0.0
    return max(largest, largest_magnitude(table[DIAGONAL])) * absolute_dot(table[BETA], table[Y])
