"""SMO's steps (Platt 1998), with each pair chosen as in Fan, Chen and Lin (2005).

While Σβ stays the same, the steps need only the points' distances: (K(x, x) + K(z, z))/2 − K(x, z).
Unlike kernel values those do not cancel, so single precision serves, and is twice as fast. β itself stays
in double precision.
"""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints, Singles
from svm_playground.solver.compiled import inner
from svm_playground.solver.core.table import (
    BETA,
    DIAGONAL,
    GROUP,
    POSED_HIGH,
    POSED_LOW,
    POSED_TARGET,
    SLOT,
    G,
    Levels,
    Part,
    slot_of,
)

# Rows are padded to a multiple of this, so that the vectorised loops leave no remainder.
_PADDING = 32
# Steps a little too long converge sooner.
_STRETCH = 1.15
# As a share of the largest distance. The residuals are cut off where their squares would overflow.
_LEAST_DISTANCE, _LARGEST_RESIDUAL = np.float32(1e-12), 1e12
_LOWEST_RANK, _MAGNITUDE = np.int32(-(2**31)), np.int32(2**31 - 1)
_NO_GAP, _LEAST_DISTANCE_BITS = np.int32(0), _LEAST_DISTANCE.view(np.int32)
ONE = np.float32(1)

# The first rows of `Pairs.fast`. A residual is target − g − TUBE, less any one number for all its group,
# where TUBE is ε with the sign of β. RISING and FALLING, with a row for each group, are added to the wish
# to rise and to fall: 0, or −ε for a β at 0, or −∞ at that end of its box, in the other group, and for a
# point with no row of kernel values. The two rows from SPARE are for core/newcomers.py.
RESIDUAL, TUBE, SPARE, RISING, FALLING, _FIELDS = 0, 1, 2, 4, 6, 8


class Pairs(NamedTuple):
    table: Floats
    gram: Floats  # see core/gram.py
    fast: Singles  # rows of distances, in units of `unit`, follow the fields as they are needed
    slot: Ints  # each point's row of distances, or 0. The last entry is the next free row.
    unit: float
    epsilon: float


def room_for_pairs(k: int) -> Singles:
    """For up to k points. numpy asks for large pages, which compiled code would not."""
    return np.empty((_FIELDS + k) * (k + _PADDING), np.float32)


@inner
def new_pairs(table: Floats, part: Part, gram: Floats, room: Singles) -> Pairs:
    k = table.shape[1]
    height, width, slot = _FIELDS + k, k + -k % _PADDING, np.empty(k + 1, np.int64)
    for i in range(k + 1):
        slot[i] = 0 if i < k else _FIELDS
    fast = room[: height * width].reshape((height, width))
    return Pairs(table, gram, fast, slot, max(part["largest_value"], 1e-280), part["epsilon"])


@inner
def load_residuals(pairs: Pairs, levels: Levels) -> None:
    """From the table's g. Less its group's b, a free point's residual is small, and so keeps its digits."""
    table, fast, epsilon = pairs.table, pairs.fast, pairs.epsilon
    for field in range(_FIELDS):
        for i in range(fast.shape[1]):
            fast[field, i] = 0.0 if field < SPARE else -math.inf
    for i in range(table.shape[1]):
        update_offsets(table, fast, i, epsilon)
        tube = math.copysign(epsilon, table[BETA, i]) if table[BETA, i] else 0.0
        own = table[POSED_TARGET, i] - table[G, i] - (levels[2] if table[GROUP, i] else levels[0]) - tube
        fast[RESIDUAL, i] = min(max(own, -_LARGEST_RESIDUAL), _LARGEST_RESIDUAL)


@inner
def update_offsets(table: Floats, fast: Singles, i: int, epsilon: float) -> None:
    beta, group = table[BETA, i], int(table[GROUP, i])
    toll = 0.0 if beta else -epsilon if table[SLOT, i] >= 0 else -math.inf
    fast[RISING + group, i] = toll if beta < table[POSED_HIGH, i] else -math.inf
    fast[FALLING + group, i] = toll if beta > table[POSED_LOW, i] else -math.inf
    if epsilon:
        before, fast[TUBE, i] = fast[TUBE, i], math.copysign(epsilon, beta) if beta else 0.0
        fast[RESIDUAL, i] += before - fast[TUBE, i]


@inner
def _fetch_distances(pairs: Pairs, i: int) -> None:
    table, slot, per_unit = pairs.table, pairs.slot, 1 / pairs.unit
    values, diagonal, out = pairs.gram[slot_of(table, i)], table[DIAGONAL], pairs.fast[slot[-1]]
    slot[i], own = slot[-1], diagonal[i]
    slot[-1] += 1
    for j in range(len(values)):
        out[j] = (0.5 * (own + diagonal[j]) - values[j]) * per_unit
    for j in range(len(values), len(out)):
        out[j] = 0.0
    out[i] = 0.0


@inner
def take_steps(pairs: Pairs, group: int, wanted_gap: float, most_steps: int) -> tuple[int, float]:
    """Until no pair of the group disagrees by more than `wanted_gap`. Returns the steps, and the gap left."""
    table, fast, slot, epsilon, unit = pairs.table, pairs.fast, pairs.slot, pairs.epsilon, pairs.unit
    residuals, rising, falling = fast[RESIDUAL], fast[RISING + group], fast[FALLING + group]
    mask, steps, stretch = mask_for(len(residuals)), 0, _STRETCH / (2 * unit)
    i = most_eager(residuals, ONE, rising, mask)
    while True:
        top = residuals[i] + rising[i]
        if not top > -math.inf:
            return steps, 0.0
        if not slot[i]:
            _fetch_distances(pairs, i)
        j = _best_partner(residuals, falling, top, fast, slot[i], mask)
        gap = np.float64(top - residuals[j] + falling[j])
        if not gap > wanted_gap or steps == most_steps:
            lowest = most_eager(residuals, -ONE, falling, mask)
            widest = np.float64(top - residuals[lowest] + falling[lowest]) if gap > 0 else 0.0
            if not widest > wanted_gap or steps == most_steps:
                return steps, widest
        if not slot[j]:
            _fetch_distances(pairs, j)
        own, theirs = table[BETA, i], table[BETA, j]
        ceiling, floor = side_of(table, i, 1.0)[1], side_of(table, j, -1.0)[0]
        step = min(
            stretch * gap / np.float64(max(fast[slot[i], j], _LEAST_DISTANCE)), ceiling - own, theirs - floor
        )
        table[BETA, i] = ceiling if step == ceiling - own else min(own + step, ceiling)
        table[BETA, j] = floor if step == theirs - floor else max(theirs - step, floor)
        update_offsets(table, fast, i, epsilon)
        update_offsets(table, fast, j, epsilon)
        i = _update_and_pick(
            residuals, rising, top, np.float32(step * unit), fast[slot[i]], fast[slot[j]], mask
        )
        steps += 1


@inner
def side_of(table: Floats, i: int, direction: float) -> tuple[float, float]:
    """The part of its box that βᵢ is in. At 0, the part that lies in this direction, if any."""
    low, high, pull = table[POSED_LOW, i], table[POSED_HIGH, i], table[BETA, i] or direction
    return max(low, 0.0) if pull >= 0 else low, min(high, 0.0) if pull <= 0 else high


@inner
def mask_for(k: int) -> int:
    """Enough bits for an index among k points."""
    mask = _PADDING - 1
    while mask < k - 1:
        mask = 2 * mask + 1
    return mask


@inner
def _rank(score: np.float32, index: int, mask: int) -> np.int32:
    """As `vectors.rank`, in 32 bits. Those of `mask` hold the index."""
    bits = _bits(score)
    ordered = np.int32(bits ^ np.int32(np.int32(bits >> 31) & _MAGNITUDE))
    return np.int32(np.int32(ordered | np.int32(mask)) ^ np.int32(index))


@inner
def most_eager(residuals: Singles, sign: np.float32, offsets: Singles, mask: int) -> int:
    best = _LOWEST_RANK
    for i in range(len(residuals)):
        best = max(best, _rank(sign * residuals[i] + offsets[i], i, mask))
    return int(mask - (best & mask))


@inner
def _update_and_pick(
    residuals: Singles, rising: Singles, top: np.float32, step: np.float32, first: Singles, second: Singles,
    mask: int,
) -> int:  # fmt: skip
    """Taking off `top` keeps the best residuals near zero, where a rank's few bits tell them apart."""
    best = _LOWEST_RANK
    for i in range(len(residuals)):
        residuals[i] = updated = (residuals[i] - top) + step * (first[i] - second[i])
        best = max(best, _rank(updated + rising[i], i, mask))
    return int(mask - (best & mask))


@inner
def _best_partner(
    residuals: Singles, falling: Singles, top: np.float32, fast: Singles, row: int, mask: int
) -> int:
    """The point whose fall, with the rise of the one at `top`, gains the most if no bound is met."""
    best, distances = _LOWEST_RANK, fast[row]
    for i in range(len(residuals)):
        gap, distance = _bits((top - residuals[i]) + falling[i]), _bits(distances[i])
        # A float's bits are nearly its logarithm, so this ranks gap²/distance without a slow division.
        gain = np.int32(max(gap, _NO_GAP) - np.int32(max(distance, _LEAST_DISTANCE_BITS) >> 1))
        best = max(best, np.int32(np.int32(gain | np.int32(mask)) ^ np.int32(i)))
    return int(mask - (best & mask))


@inner
def _bits(value: np.float32) -> np.int32:
    return np.float32(value).view(np.int32)
