"""The outer loop: solve a working set exactly, look at all the points again, and repeat."""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.budget import SLICE, Budget
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core.active_set import UNBOUNDED, pivot
from svm_playground.solver.core.dual import BETA, DIAGONAL, G, Y, is_hard, violation_at, worst_violator
from svm_playground.solver.core.face import EXTENT, Face, W, with_capacity
from svm_playground.solver.core.first_face import first_face
from svm_playground.solver.core.polish import may_be_tied, polish
from svm_playground.solver.core.smoothing import has_many_points, smoothed_start
from svm_playground.solver.core.space import Space, recompute_kernel, sync_kernel
from svm_playground.solver.core.vectors import absolute_dot, clear, dot, largest_magnitude, project_on
from svm_playground.solver.core.working_set import choose, copy_back, everything

PAUSED, OPTIMAL, TIED, DIVERGED, NEEDS_MEMORY = range(5)
# A violation below this many roundings of f's largest terms is noise.
_NOISE = 16 * EPS
_LOOSEST_TOLERANCE = 2e-5
# Terms of f this large leave it fewer than three digits.
_HOPELESS_MAGNITUDE = 1e13

# What the loop remembers across a pause.
_MAGNITUDE, _CALIBRATION, _NOISY_ROUNDS, _PIVOTS = range(4)


class Outcome(NamedTuple):
    status: int
    w: Floats  # empty where kernel values are used
    magnitude: float  # of f's largest terms, the scale of its rounding


def optimise(space: Space, table: Floats, budget: Budget) -> Outcome:
    """Carry the table's β to the optimum. Whether it arrived is for the certificate to say."""
    (dimension, n), face, memo = space.columns.shape, first_face(space, table, budget), np.zeros(4)
    spare_bytes = budget.memory_bytes - space.store.nbytes - space.columns.nbytes
    # A problem that takes more than a few pivots has many violators, and smoothing is the faster start.
    may_smooth = not len(space.store) and has_many_points(n, dimension) and not is_hard(table)
    patience = min(6 + n / 40, 100.0) if may_smooth else math.inf
    while True:
        status, parts = _advance(space, table, face, memo, spare_bytes, patience)
        if status == NEEDS_MEMORY:
            budget.require_memory(math.inf)
        if status != PAUSED:
            return Outcome(status, face.vectors[W], float(memo[_MAGNITUDE]))
        budget.check()
        face = Face(*parts, face.vectors, np.empty((3, len(parts[1]))))
        if memo[_PIVOTS] >= patience:
            patience = math.inf
            if smoothed_start(space.columns, table, budget):
                face = first_face(space, table, budget)


@entry
def _advance(
    space: Space, table: Floats, face: Face, memo: Floats, spare_bytes: float, patience: float
) -> tuple[int, tuple[Ints, Floats, Floats]]:
    """Run rounds until there is an outcome, a slice of work is done or `patience` pivots are made."""
    (dimension, n), by_kernel = space.columns.shape, len(space.store) > 0
    status, work, is_fresh = PAUSED, 0.0, not by_kernel
    while status == PAUSED and work < SLICE and memo[_PIVOTS] < patience:
        tolerance, status = _assess(space, table, face, memo)
        if status != PAUSED and not is_fresh:  # g has gathered rounding, so look again before deciding
            memo[_CALIBRATION] = recompute_kernel(space, table) / max(_bound_on_terms(space, table), 1e-300)
            status, is_fresh = PAUSED, True
        elif status == PAUSED:
            size = face.free[-1]
            extra = size // 4 + (128 if by_kernel else 64 + 2 * int(math.sqrt(n)))
            k = min(n, size + extra)
            # Copying a large face's kernel rows out would cost more than reading them whole.
            takes_all = n <= max(k, 12 * size * by_kernel) and not 0 < len(space.store) < n
            # The factor, the one that it replaces, and the working set's rows.
            if by_kernel and 8.0 * (k * k + len(face.R) ** 2 + (not takes_all) * k * k) > spare_bytes:
                return NEEDS_MEMORY, (face.free, face.R, face.basis)
            face = with_capacity(face, k if by_kernel else min(k, dimension + 1))
            pivot_cost = k * (size + 8.0) if by_kernel else (k + 4.0 * size) * dimension
            most = int(min(extra if takes_all and k < n else 2 * k + 50, 50 + SLICE / pivot_cost, patience))
            pivots = _round(space, table, face, 0 if takes_all else extra, tolerance, most)
            status, is_fresh = DIVERGED if pivots == UNBOUNDED else PAUSED, not by_kernel
            work += pivots * pivot_cost + n * (size if by_kernel else dimension)
            memo[_PIVOTS] += pivots + 1
    if status == OPTIMAL:
        polish(space, table, face)
        status = TIED if may_be_tied(table, face, memo[_MAGNITUDE]) else OPTIMAL
    return status, (face.free, face.R, face.basis)


@inner
def _assess(space: Space, table: Floats, face: Face, memo: Floats) -> tuple[float, int]:
    """The tolerance for the next round, and whether there should be one."""
    magnitude = memo[_MAGNITUDE] = _magnitude(space, table, face, memo)
    # Rounds that chase noise widen the tolerance, so they end. The certificate's own does not move.
    tolerance = min(_NOISE * magnitude * 2 ** max(memo[_NOISY_ROUNDS] - 3, 0.0), _LOOSEST_TOLERANCE)
    worst = violation_at(table, worst_violator(table, face.free[0]), face.free[0])
    if memo[_PIVOTS] > 0 and (worst <= tolerance or memo[_NOISY_ROUNDS] > 30):
        return tolerance, OPTIMAL
    memo[_NOISY_ROUNDS] += worst < 64 * max(tolerance, _NOISE * magnitude)
    # By coordinates w can come back from any size, as long as β has bounds.
    hopeless = _HOPELESS_MAGNITUDE if len(space.store) or is_hard(table) else math.inf
    is_lost = not magnitude < hopeless or memo[_PIVOTS] > 1e5 + 1e3 * table.shape[1]
    return tolerance, DIVERGED if is_lost else PAUSED


@allocating
def _round(space: Space, table: Floats, face: Face, extra: int, tolerance: float, most_pivots: int) -> int:
    """Work on the free points and `extra` others, or on all if that is 0."""
    free = face.free
    if not extra:
        chosen = everything(space, table)
    else:
        chosen = choose(space, table, free[: free[-1]], extra, table[Y, free[0]], table[G, free[0]])
        for j in range(free[-1]):
            free[j] = j
    pivots = pivot(space, chosen, face, tolerance, most_pivots)
    if chosen.borrowed:
        return pivots
    for j in range(free[-1]):
        free[j] = chosen.members[free[j]]
    if pivots == UNBOUNDED:
        clear(table[BETA])
    copy_back(chosen, table)
    if len(space.store):
        sync_kernel(space, table, table[G, :0])
    else:
        project_on(face.vectors[W], space.columns, table[G])
    return pivots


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
