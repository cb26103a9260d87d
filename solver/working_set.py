"""A few points to work on while the others' multipliers stay fixed."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, inner
from svm_playground.solver.dual import BETA, FIELDS, HIGH, LOW, G, Y, is_interior, violation, worst_violator
from svm_playground.solver.space import Space, batch_size, store_rows
from svm_playground.solver.vectors import NO_RANK, gather, index_of, ordered_bits, rank


class WorkingSet(NamedTuple):
    members: Ints
    table: Floats  # the members' columns of the whole table
    rows: Floats  # their coordinates, a row for each feature; or their kernel values among themselves
    slot: Ints  # each member's kernel row, or −1
    borrowed: bool  # the members are all the points, and the arrays are the whole problem's own


@allocating
def everything(space: Space, table: Floats) -> WorkingSet:
    members = np.empty(table.shape[1], np.int64)
    for i in range(len(members)):
        members[i] = i
    return WorkingSet(members, table, space.store if len(space.store) else space.columns, space.slot, True)


@allocating
def choose(space: Space, table: Floats, kept: Ints, extra: int) -> WorkingSet:
    """`kept` in its order, then about `extra` points that are the furthest from meeting their conditions."""
    n = table.shape[1]
    scores = _scores(table, kept[0])
    members = np.empty(min(n, len(kept) + extra), np.int64)
    count = len(kept)
    for j in range(count):
        members[j], scores[kept[j]] = kept[j], NO_RANK
    worst = worst_violator(table, kept[0])
    if scores[worst] != NO_RANK and count < len(members):
        members[count], scores[worst] = worst, NO_RANK
        count += 1
    threshold = _threshold(scores, extra)
    for i in range(n):
        if scores[i] > threshold and count < len(members):
            members[count] = i
            count += 1
    return copy_out(space, table, members[:count])


@allocating
def _scores(table: Floats, anchor: int) -> Ints:
    y, low, high, beta, g = table[Y], table[LOW], table[HIGH], table[BETA], table[G]
    scores, own_y, own_g = np.empty(len(y), np.int64), y[anchor], g[anchor]
    for i in range(len(y)):
        scores[i] = ordered_bits(violation(y[i] - own_y, low[i], high[i], beta[i], g[i] - own_g))
    return scores


@inner
def _threshold(scores: Ints, wanted: int) -> int:
    """A value that about `wanted` scores exceed. The points are shuffled, so the first are a fair sample."""
    sample = scores[: max(256, 48 * len(scores) // wanted)]
    share = 0.9 * wanted * len(sample) / len(scores)
    threshold, step = 0, 2**62
    for _ in range(20):
        above = 0
        for i in range(len(sample)):
            above += sample[i] > threshold
        threshold += step if above > share else -step
        step //= 2
    return threshold - 2 * step + 1


@allocating
def copy_out(space: Space, table: Floats, members: Ints) -> WorkingSet:
    k = len(members)
    own = np.empty((FIELDS, k))
    for field in range(FIELDS):
        gather(own[field], table[field], members)
    slot = np.empty(k + 1, np.int64)
    for j in range(k):
        slot[j] = -1
    slot[k] = 0  # the rows in use
    rows = np.empty((k if len(space.store) else len(space.columns), k))
    for feature in range(0 if len(space.store) else len(rows)):
        gather(rows[feature], space.columns[feature], members)
    return WorkingSet(members, own, rows, slot, False)


@inner
def copy_back(chosen: WorkingSet, table: Floats) -> None:
    for j in range(len(chosen.members)):
        table[BETA, chosen.members[j]] = chosen.table[BETA, j]


@allocating
def fetch_row(space: Space, chosen: WorkingSet, i: int, anchor: int) -> None:
    """Give member i its kernel row. If rows come in batches, those likeliest to be next come with it."""
    members = chosen.members
    if space.slot[members[i]] < 0:
        store_rows(space, _likely_next(space, chosen, i, anchor))
    if not chosen.borrowed:
        chosen.slot[i] = chosen.slot[-1]
        chosen.slot[-1] += 1
        gather(chosen.rows[chosen.slot[i]], space.store[space.slot[members[i]]], members)


@allocating
def _likely_next(space: Space, chosen: WorkingSet, i: int, anchor: int) -> Ints:
    members, batch = chosen.members, np.empty(batch_size(space), np.int64)
    batch[0] = members[i]
    if len(batch) == 1:
        return batch
    ranks = _scores(chosen.table, anchor)
    opposite = _scores(chosen.table, i)
    for j in range(len(ranks)):
        missing = j != i and space.slot[members[j]] < 0
        ranks[j] = rank(np.int64(max(ranks[j], opposite[j], 0)).view(np.float64), j) if missing else NO_RANK
    for count in range(1, len(batch)):
        best = NO_RANK
        for j in range(len(ranks)):
            best = max(best, ranks[j])
        if best == NO_RANK:
            return batch[:count]
        batch[count], ranks[index_of(best)] = members[index_of(best)], NO_RANK
    return batch


@allocating
def interior_points(table: Floats) -> Ints:
    found, count = np.empty(table.shape[1], np.int64), 0
    for i in range(len(found)):
        if is_interior(table, i):
            found[count] = i
            count += 1
    return found[:count]
