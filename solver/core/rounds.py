"""The outer loop: solve a working set exactly, look at all the points again, and repeat."""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import EPS, Floats
from svm_playground.solver.budget import SLICE, Budget
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core.active_set import UNBOUNDED, pivot
from svm_playground.solver.core.face import EXTENT, Face, W, with_capacity
from svm_playground.solver.core.first_face import first_face
from svm_playground.solver.core.polish import may_be_tied, polish
from svm_playground.solver.core.smoothing import has_many_points, smoothed_start
from svm_playground.solver.core.space import (
    Scratch,
    Space,
    has_room_for_all,
    recompute_kernel,
    scratch_for,
    sync_kernel,
)
from svm_playground.solver.core.table import (
    BETA,
    DIAGONAL,
    TARGET,
    G,
    Terms,
    choose_sides,
    violation_at,
    worst_violator,
)
from svm_playground.solver.core.working_set import choose, copy_back, copy_out, everything, fetch_rows
from svm_playground.solver.numerics.products import TILE_ROWS, project_on
from svm_playground.solver.numerics.vectors import absolute_total, clear, dot, largest_magnitude

PAUSED, OPTIMAL, TIED, DIVERGED, NEEDS_MEMORY = range(5)
# A violation below this many roundings of f's largest terms is noise.
_NOISE = 16 * EPS
_LOOSEST_TOLERANCE = 2e-5
# Terms of f this large leave it fewer than three digits.
_HOPELESS_MAGNITUDE = 1e13
# So many coordinates stay in the processor's nearest cache, and so many kernel values in its last.
_NEAR_COORDINATES, _CACHED_VALUES = 2000, 10**6

# The entries of `progress`, which the loop keeps across a pause.
MAGNITUDE, CALIBRATION, NOISY_ROUNDS, PIVOTS = range(4)


class Outcome(NamedTuple):
    status: int
    w: Floats  # empty where kernel values are used
    magnitude: float  # of f's largest terms, the scale of its rounding


def optimise(space: Space, table: Floats, terms: Terms, budget: Budget) -> Outcome:
    """Carry the table's β to the optimum. Whether it arrived is for the certificate to say."""
    spare_bytes = budget.memory_bytes - space.store.nbytes - space.source.columns.nbytes
    (dimension, n), face, progress = (
        space.source.columns.shape,
        first_face(space, table, spare_bytes),
        np.zeros(4),
    )
    if not face.size[0]:
        budget.require_memory(math.inf)
    patience = patience_for(n, dimension, not space.by_kernel and terms.is_bounded)
    while True:
        status, face = advance(space, table, terms, face, progress, spare_bytes, patience)
        if status == NEEDS_MEMORY:
            budget.require_memory(math.inf)
        if status != PAUSED:
            return Outcome(status, face.vectors[W], float(progress[MAGNITUDE]))
        budget.check()
        if progress[PIVOTS] >= patience:
            patience = math.inf
            if smoothed_start(space.source.columns, table, terms, budget):
                face = first_face(space, table, spare_bytes)


@entry
def patience_for(n: int, dimension: int, may_smooth: bool) -> float:
    """A problem that takes more pivots than this has many violators, and smoothing is the faster start."""
    newton_cost = min(6 + n / 80, 100.0) + 1.5 * max(dimension - 16, 0)
    return newton_cost if may_smooth and has_many_points(n, dimension) else math.inf


@entry
def advance(
    space: Space,
    table: Floats,
    terms: Terms,
    face: Face,
    progress: Floats,
    spare_bytes: float,
    patience: float,
) -> tuple[int, Face]:
    """Run rounds until there is an outcome, a slice of work is done or `patience` pivots are made."""
    (dimension, n), by_kernel = space.source.columns.shape, space.by_kernel
    status, work, is_fresh, scratch = PAUSED, 0.0, not by_kernel, scratch_for(table)
    while status == PAUSED and work < SLICE and progress[PIVOTS] < patience:
        tolerance, status = _assess(space, table, terms, face, progress)
        if status != PAUSED and not is_fresh:  # g has gathered rounding, so look again before deciding
            _refresh(space, table, progress)
            status, is_fresh = PAUSED, True
        elif status == PAUSED:
            size = face.size[0]
            extra = size // 8 + min(128, _NEAR_COORDINATES // (dimension + 1)) + int(math.sqrt(n))
            k = min(n, size + extra)
            takes_all = (n <= k or (by_kernel and _whole_rows_pay(n, size))) and has_room_for_all(space)
            # The factor, the one that it replaces, and the working set's rows.
            if by_kernel and 8.0 * (k * k + len(face.R) ** 2 + (not takes_all) * k * k) > spare_bytes:
                return NEEDS_MEMORY, face
            face = with_capacity(face, k if by_kernel else min(k, dimension + 1))
            pivot_cost = k * (size + 8.0) if by_kernel else (k + 4.0 * size) * dimension
            most = int(min(extra if takes_all and k < n else 2 * k + 50, 50 + SLICE / pivot_cost, patience))
            pivots = _round(space, table, face, scratch, 0 if takes_all else extra, tolerance, most)
            status, is_fresh = DIVERGED if pivots == UNBOUNDED else PAUSED, not by_kernel
            if by_kernel and not takes_all:
                # Where most support vectors have moved, all of g costs little more than its change.
                is_fresh = 2 * _count_support(table) <= 3 * size
                if is_fresh:
                    _refresh(space, table, progress)
                else:
                    sync_kernel(space, table, scratch, table[G, :0])
            work += pivots * pivot_cost + n * (size if by_kernel else dimension)
            progress[PIVOTS] += pivots + 1
    if status == OPTIMAL:
        polish(space, table, face, terms.total)
        status = TIED if may_be_tied(table, face, progress[MAGNITUDE]) else OPTIMAL
    return status, face


@inner
def _whole_rows_pay(n: int, size: int) -> bool:
    """Whether to copy a face's kernel rows out would cost more than to read them whole at each pivot."""
    return n <= 2 * size or (n <= 16 * size and n * size <= _CACHED_VALUES)


@allocating
def _refresh(space: Space, table: Floats, progress: Floats) -> None:
    progress[CALIBRATION] = recompute_kernel(space, table) / max(_bound_on_terms(space, table), 1e-300)


@inner
def _count_support(table: Floats) -> int:
    count = 0
    for beta in table[BETA]:
        count += beta != 0
    return count


@inner
def _assess(space: Space, table: Floats, terms: Terms, face: Face, progress: Floats) -> tuple[float, int]:
    """The tolerance for the next round, and whether there should be one."""
    if terms.has_sides:
        choose_sides(table, terms.epsilon, table[TARGET, face.free[0]], table[G, face.free[0]])
    magnitude = progress[MAGNITUDE] = _magnitude(space, table, face, progress)
    # Rounds that chase noise widen the tolerance, so they end. The certificate's own does not move.
    tolerance = min(_NOISE * magnitude * 2 ** max(progress[NOISY_ROUNDS] - 3, 0.0), _LOOSEST_TOLERANCE)
    worst = violation_at(table, worst_violator(table, face.free[0]), face.free[0])
    if progress[PIVOTS] > 0 and (worst <= tolerance or progress[NOISY_ROUNDS] > 30):
        return tolerance, OPTIMAL
    progress[NOISY_ROUNDS] += worst < 64 * max(tolerance, _NOISE * magnitude)
    # By coordinates w can come back from any size, as long as β has bounds.
    hopeless = _HOPELESS_MAGNITUDE if space.by_kernel or not terms.is_bounded else math.inf
    is_lost = not magnitude < hopeless or progress[PIVOTS] > 1e5 + 1e3 * table.shape[1]
    return tolerance, DIVERGED if is_lost else PAUSED


@allocating
def _round(
    space: Space, table: Floats, face: Face, scratch: Scratch, extra: int, tolerance: float, most_pivots: int
) -> int:
    """Work on the free points and `extra` others, or on all if that is 0.

    By kernel values, work on some leaves g to be brought up to date.
    """
    free = face.free
    if not extra:
        chosen = everything(space, table)
    else:
        members = choose(table, free[: face.size[0]], extra, table[TARGET, free[0]], table[G, free[0]])
        chosen = copy_out(space, table, members)
        for j in range(face.size[0]):
            free[j] = j
        if space.by_kernel:
            for first in range(0, face.size[0], TILE_ROWS):
                fetch_rows(space, table, chosen, first, min(first + TILE_ROWS, face.size[0]))
    pivots = pivot(space, table, chosen, face, scratch, tolerance, most_pivots)
    if chosen.subset.is_whole:
        return pivots
    for j in range(face.size[0]):
        free[j] = chosen.subset.members[free[j]]
    if pivots == UNBOUNDED:
        clear(table[BETA])
    copy_back(chosen, table)
    if not space.by_kernel:
        project_on(face.vectors[W], space.source.columns, table[G])
    return pivots


@inner
def _magnitude(space: Space, table: Floats, face: Face, progress: Floats) -> float:
    if space.by_kernel:
        return _bound_on_terms(space, table) * (progress[CALIBRATION] or 1.0)
    w, columns = face.vectors[W], space.source.columns
    of_w, extent = 0.0, face.vectors[EXTENT]
    for j in range(face.size[0]):
        size = 0.0
        for feature in range(len(w)):
            size += abs(w[feature] * columns[feature, face.free[j]])
        of_w = max(of_w, size)
    # A w near zero still carries the rounding of the larger ones that it came from.
    return max(of_w, min(absolute_total(table[BETA]) * dot(extent, extent), 1.0))


@inner
def _bound_on_terms(space: Space, table: Floats) -> float:
    """A cheap bound on Σ|Kβ|. Each fresh computation of g says how far to scale it down."""
    return max(space.largest_value, largest_magnitude(table[DIAGONAL])) * absolute_total(table[BETA])
