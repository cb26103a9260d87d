"""SMO's steps (Platt 1998), with each pair chosen as in Fan, Chen and Lin (2005).

While Σβ stays the same, the steps need only the points' distances: (K(x, x) + K(z, z))/2 − K(x, z).
Unlike kernel values those do not cancel, so single precision is enough for a start, and is twice as fast.
"""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints, Singles
from svm_playground.solver.compiled import allocating, bundled, by_reference, inlined, inner
from svm_playground.solver.compiled.lanes import (
    HAS_WIDE_REGISTERS,
    Lanes,
    best_index,
    counting,
    filled,
    larger,
    load,
    ranks,
    store,
)
from svm_playground.solver.core import table as fields
from svm_playground.solver.core.space import Space, store_rows
from svm_playground.solver.core.subset import Subset, rows_among
from svm_playground.solver.numerics.products import TILE_ROWS
from svm_playground.solver.numerics.vectors import aligned, largest_magnitude

_LANES = 16 if HAS_WIDE_REGISTERS else 8
# Steps a little too long converge sooner.
_STRETCH = 1.15
# Of the largest distance. The residuals are cut off where their squares would overflow.
_LEAST_DISTANCE, _LARGEST_RESIDUAL = 1e-12, 1e12

# The rows of `Pairs.exact`.
BETA, LOW, HIGH, _HALF_DIAGONAL, EARLIER_BETA = range(5)
_EXACT_FIELDS = 5
# The first rows of `Pairs.fast`. A residual is target − g − TUBE, less any one number for all the points,
# where TUBE is ε with the sign of β. _RISING and _FALLING are added to the wish to rise and to fall:
# 0, or −ε for a β at 0, or −∞ at that end of its box.
RESIDUAL, EARLIER_RESIDUAL, TUBE, _RISING, _FALLING = range(5)
_FAST_FIELDS = 5


@by_reference
class Pairs(NamedTuple):
    """The points that SMO works on."""

    subset: Subset
    exact: Floats
    fast: Singles  # padded to whole lanes. Rows of distances, in units of `unit`, follow the fields.
    slot: Ints  # each member's row of distances, or 0. The last entry is the next free row.
    values: Floats  # room for kernel rows
    unit: float
    epsilon: float
    index_mask: int


@allocating
def pairs_among(space: Space, table: Floats, subset: Subset, epsilon: float, b: float) -> Pairs:
    members, k = subset.members, len(subset.members)
    width = k + -k % _LANES
    fast, numbers = aligned(_FAST_FIELDS + k, width, np.float32), np.empty((_EXACT_FIELDS + TILE_ROWS, k))
    index_mask = _LANES - 1
    while index_mask < k:
        index_mask = 2 * index_mask + 1
    slot = np.empty(k + 1, np.int64)
    exact = numbers[:_EXACT_FIELDS]
    for j in range(k):
        i = np.uint64(members[j])
        exact[BETA, j] = exact[EARLIER_BETA, j] = table[fields.BETA, i]
        exact[LOW, j], exact[HIGH, j] = table[fields.POSED_LOW, i], table[fields.POSED_HIGH, i]
        exact[_HALF_DIAGONAL, j], slot[j] = table[fields.DIAGONAL, i] / 2, 0
        fast[TUBE, j] = tube = math.copysign(epsilon, exact[BETA, j]) if exact[BETA, j] else 0.0
        residual = table[fields.POSED_TARGET, i] - table[fields.G, i] - b - tube
        fast[RESIDUAL, j] = fast[EARLIER_RESIDUAL, j] = min(
            max(residual, -_LARGEST_RESIDUAL), _LARGEST_RESIDUAL
        )
        update_offsets(exact, fast, j, epsilon)
    for j in range(k, width):
        fast[RESIDUAL, j], fast[EARLIER_RESIDUAL, j] = 0.0, 0.0
        fast[_RISING, j] = fast[_FALLING, j] = -math.inf
    slot[k] = _FAST_FIELDS
    unit = max(largest_magnitude(exact[_HALF_DIAGONAL]), space.largest_value, 1e-280)
    return bundled(Pairs(subset, exact, fast, slot, numbers[_EXACT_FIELDS:], unit, epsilon, index_mask))


@inlined
def update_offsets(exact: Floats, fast: Singles, i: int, epsilon: float) -> None:
    beta = exact[BETA, i]
    toll = 0.0 if beta else -epsilon
    fast[_RISING, i] = toll if beta < exact[HIGH, i] else -math.inf
    fast[_FALLING, i] = toll if beta > exact[LOW, i] else -math.inf
    if epsilon:
        before, fast[TUBE, i] = fast[TUBE, i], math.copysign(epsilon, beta) if beta else 0.0
        fast[RESIDUAL, i] += before - fast[TUBE, i]
        fast[EARLIER_RESIDUAL, i] += before - fast[TUBE, i]


@inner
def fetch_distances(space: Space, table: Floats, pairs: Pairs, first: int, end: int) -> None:
    """For at most a tile of members, none of which has them."""
    subset, slot, halves, per_unit = pairs.subset, pairs.slot, pairs.exact[_HALF_DIAGONAL], 1 / pairs.unit
    if subset.is_whole:
        if space.slot[first] < 0:
            store_rows(space, table, subset.members[first:end])
    else:
        rows_among(space, table, subset, first, pairs.values[: end - first])
    for i in range(first, end):
        values = space.store[space.slot[i]] if subset.is_whole else pairs.values[i - first]
        out, own = pairs.fast[slot[-1]], halves[i]
        slot[i] = slot[-1]
        slot[-1] += 1
        for k in range(0, len(out), _LANES):
            distances = (own + load(halves, k, _LANES, len(halves))) - load(values, k, _LANES, len(halves))
            store(out, k, distances * per_unit, k + _LANES)


@inner
def take_steps(
    space: Space, table: Floats, pairs: Pairs, wanted_gap: float, most_steps: int
) -> tuple[int, bool]:
    """Step until no pair violates by more than `wanted_gap`. Returns the steps, and whether none does."""
    exact, fast, slot, mask, epsilon = pairs.exact, pairs.fast, pairs.slot, pairs.index_mask, pairs.epsilon
    residuals, rising, falling, unit = fast[RESIDUAL], fast[_RISING], fast[_FALLING], pairs.unit
    i, stretch = _most_eager(residuals, 1.0, rising, mask), _STRETCH / (2 * unit)
    for steps in range(most_steps + 1):
        top = residuals[i] + rising[i]
        if not top > -math.inf:
            return steps, True
        if not slot[i]:
            fetch_distances(space, table, pairs, i, i + 1)
        j = _best_partner(residuals, falling, top, fast[slot[i]], mask)
        gap = top - residuals[j] + falling[j]
        if not gap > wanted_gap:
            lowest = _most_eager(residuals, -1.0, falling, mask)
            if not (gap > 0 and top - residuals[lowest] + falling[lowest] > wanted_gap):
                return steps, True
        if steps == most_steps:
            break
        if not slot[j]:
            fetch_distances(space, table, pairs, j, j + 1)
        own, theirs, first, second = exact[BETA, i], exact[BETA, j], fast[slot[i]], fast[slot[j]]
        ceiling, floor = side_of(exact, i, 1.0)[1], side_of(exact, j, -1.0)[0]
        step = min(stretch * gap / max(np.float64(first[j]), _LEAST_DISTANCE), ceiling - own, theirs - floor)
        exact[BETA, i] = ceiling if step == ceiling - own else min(own + step, ceiling)
        exact[BETA, j] = floor if step == theirs - floor else max(theirs - step, floor)
        update_offsets(exact, fast, i, epsilon)
        update_offsets(exact, fast, j, epsilon)
        i = _update_and_pick(residuals, rising, top, step * unit, first, second, mask)
    return most_steps, False


@inner
def side_of(exact: Floats, i: int, direction: float) -> tuple[float, float]:
    """The part of its box that βᵢ is in. At 0, the part that lies in this direction, if any."""
    beta, low, high = exact[BETA, i], exact[LOW, i], exact[HIGH, i]
    pull = beta or direction
    return max(low, 0.0) if pull >= 0 else low, min(high, 0.0) if pull <= 0 else high


@inner
def move_alone(pairs: Pairs, i: int, beta: float) -> None:
    """For a member that has its distances. The residuals are right again once Σβ is."""
    residuals, distances = pairs.fast[RESIDUAL], pairs.fast[pairs.slot[i]]
    change, pairs.exact[BETA, i] = (beta - pairs.exact[BETA, i]) * pairs.unit, beta
    update_offsets(pairs.exact, pairs.fast, i, pairs.epsilon)
    for k in range(0, len(residuals), _LANES):
        store(residuals, k, _whole(residuals, k) + change * _whole(distances, k), k + _LANES)


@inlined
def _whole(values: Singles, start: int) -> Lanes:
    return load(values, start, _LANES, start + _LANES)


@inlined
def _no_best(like: Singles, mask: int) -> tuple[Lanes, Lanes]:
    """Where a search begins: the lowest ranks, and the first indices."""
    indices = counting(like, _LANES)
    return ranks(filled(like, _LANES, -math.inf), indices, mask), indices


@inner
def _most_eager(residuals: Singles, sign: float, offsets: Singles, mask: int) -> int:
    best, indices = _no_best(residuals, mask)
    for k in range(0, len(residuals), _LANES):
        best = larger(best, ranks(sign * _whole(residuals, k) + _whole(offsets, k), indices, mask))
        indices = indices + _LANES
    return best_index(best, mask)


@inner
def _update_and_pick(
    residuals: Singles, rising: Singles, top: float, step: float, first: Singles,
    second: Singles, mask: int,
) -> int:  # fmt: skip
    """Taking off `top` keeps the best residuals near zero, where a rank's few bits tell them apart."""
    best, indices = _no_best(residuals, mask)
    for k in range(0, len(residuals), _LANES):
        updated = (_whole(residuals, k) - top) + step * (_whole(first, k) - _whole(second, k))
        store(residuals, k, updated, k + _LANES)
        best = larger(best, ranks(updated + _whole(rising, k), indices, mask))
        indices = indices + _LANES
    return best_index(best, mask)


@inner
def _best_partner(residuals: Singles, falling: Singles, top: float, distances: Singles, mask: int) -> int:
    """The point whose fall, with the rise of the one at `top`, gains the most if no bound is met."""
    best, indices = _no_best(residuals, mask)
    for k in range(0, len(residuals), _LANES):
        gaps = larger((top - _whole(residuals, k)) + _whole(falling, k), 0.0)
        best = larger(
            best, ranks(abs(gaps * gaps / larger(_whole(distances, k), _LEAST_DISTANCE)), indices, mask)
        )
        indices = indices + _LANES
    return best_index(best, mask)
