"""A few points to work on while the others' multipliers stay fixed."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, bundled, by_reference, inner
from svm_playground.solver.core.space import Space, store_rows
from svm_playground.solver.core.subset import Subset, all_points, reads_store, rows_among, subset_of
from svm_playground.solver.core.table import (
    BETA,
    HIGH,
    LOW,
    STEP_FIELDS,
    TARGET,
    G,
    is_interior,
    violation,
)
from svm_playground.solver.numerics.vectors import (
    INDEX_MASK,
    NO_RANK,
    gather,
    index_of,
    ordered_bits,
    to_places,
)

# So many numbers fill a line of the cache. Rows of whole lines are faster to read.
_WHOLE_LINE = 8
# A sample has at least so many points, and so many of those that are sought.
_SAMPLE, _FOUND_IN_SAMPLE = 200, 40


@by_reference
class WorkingSet(NamedTuple):
    subset: Subset
    table: Floats  # the members' columns of the whole table
    rows: Floats  # their kernel values among themselves, where those are used
    slot: Ints  # each member's kernel row, or −1
    next_slot: Ints  # one number


@allocating
def everything(space: Space, table: Floats) -> WorkingSet:
    """Its arrays are the whole problem's own."""
    return bundled(WorkingSet(all_points(space), table, space.store, space.slot, space.next_slot))


@allocating
def choose(table: Floats, kept: Ints, extra: int, own_target: float, own_g: float) -> Ints:
    """`kept` in its order, then about `extra` points that violate the most when b = own_target − own_g."""
    target, low, high, beta, g = table[TARGET], table[LOW], table[HIGH], table[BETA], table[G]
    scores, best = np.empty(len(g), np.int64), NO_RANK
    for i in range(len(g)):
        scores[i] = ordered_bits(violation(target[i] - own_target, low[i], high[i], beta[i], g[i] - own_g))
    members, count = np.empty(min(len(g), len(kept) + extra), np.int64), 0
    for i in kept:
        if scores[i] != NO_RANK:
            members[count], scores[i] = i, NO_RANK
            count += 1
    for i in range(len(g)):
        best = max(best, (scores[i] | INDEX_MASK) - i)
    worst = index_of(best)
    if scores[worst] != NO_RANK and count < len(members):
        members[count], scores[worst] = worst, NO_RANK
        count += 1
    others = _highest(scores, len(members) - count)
    taken = len(others) - ((count + len(others)) % _WHOLE_LINE if len(others) > 2 * _WHOLE_LINE else 0)
    for j in range(taken):
        members[count + j] = others[j]
    return members[: count + taken]


@allocating
def _highest(scores: Ints, most: int) -> Ints:
    """The places of nearly so many. The points are shuffled, so evenly spaced ones are a fair sample."""
    places, spacing = (
        np.empty(len(scores), np.int64),
        max(1, min(len(scores) // _SAMPLE, most // _FOUND_IN_SAMPLE)),
    )
    sample = places[: len(scores) // spacing]
    for j in range(len(sample)):
        sample[j] = scores[j * spacing]
    threshold = _threshold(sample, 0.9 * most * len(sample) / len(scores))
    for i in range(len(scores)):
        places[i] = scores[i] > threshold
    count = to_places(places)
    if count <= most:
        return places[:count]
    # To cut these off at any place would drop some of the worst.
    found, kept = np.empty(count, np.int64), 0
    for j in range(count):
        found[j] = scores[places[j]]
    threshold = _threshold(found, float(most - _WHOLE_LINE))
    for j in range(count):
        places[kept] = places[j]
        kept += found[j] > threshold
    return places[: min(kept, most)]


@inner
def _threshold(scores: Ints, wanted: float) -> int:
    """A value that so many scores exceed, and a few more, or many more if they tie."""
    threshold, step = 0, 2**62
    for _ in range(20):
        above = 0
        for i in range(len(scores)):
            above += scores[i] > threshold
        threshold += step if above > wanted else -step
        step //= 2
    return threshold - 2 * step + 1


@allocating
def copy_out(space: Space, table: Floats, members: Ints) -> WorkingSet:
    k = len(members)
    own, index = np.empty((STEP_FIELDS, k)), np.empty(k + 1, np.int64)
    for field in range(STEP_FIELDS):
        gather(own[field], table[field], members)
    for j in range(k):
        index[j] = -1
    index[k] = 0
    rows = np.empty((k if space.by_kernel else 0, k))
    return bundled(
        WorkingSet(subset_of(space, members, not reads_store(space)), own, rows, index[:k], index[k:])
    )


@inner
def copy_back(chosen: WorkingSet, table: Floats) -> None:
    members, beta = chosen.subset.members, chosen.table[BETA]
    for j in range(len(members)):
        table[BETA, members[j]] = beta[j]


@inner
def fetch_rows(space: Space, table: Floats, chosen: WorkingSet, first: int, end: int) -> None:
    """Give these members their kernel rows. Whole rows are left until their β has really changed."""
    if chosen.subset.is_whole:
        store_rows(space, table, chosen.subset.members[first:end])
        return
    row = chosen.next_slot[0]
    chosen.next_slot[0] += end - first
    for i in range(first, end):
        chosen.slot[i] = row + i - first
    rows_among(space, table, chosen.subset, first, chosen.rows[row : row + end - first])


@allocating
def interior_points(table: Floats) -> Ints:
    found = np.empty(table.shape[1], np.int64)
    for i in range(len(found)):
        found[i] = is_interior(table, i)
    return found[: to_places(found)]
