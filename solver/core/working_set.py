"""A few points to work on while the others' multipliers stay fixed."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, inner
from svm_playground.solver.core.dual import BETA, FIELDS, HIGH, LOW, G, Y, is_interior, violation
from svm_playground.solver.core.space import Space, store_rows
from svm_playground.solver.core.vectors import INDEX_MASK, NO_RANK, gather, index_of, ordered_bits
from svm_playground.solver.kernels import fill_row, fill_rows, squared_norms_of


class WorkingSet(NamedTuple):
    members: Ints
    table: Floats  # the members' columns of the whole table
    columns: Floats  # their coordinates
    rows: Floats  # their kernel values among themselves, where those are used
    slot: Ints  # each member's kernel row, or −1
    borrowed: bool  # the members are all the points, and the arrays are the whole problem's own


@allocating
def everything(space: Space, table: Floats) -> WorkingSet:
    members = np.empty(table.shape[1], np.int64)
    for i in range(len(members)):
        members[i] = i
    return WorkingSet(members, table, space.columns, space.store, space.slot, True)


@allocating
def choose(space: Space, table: Floats, kept: Ints, extra: int, own_y: float, own_g: float) -> WorkingSet:
    """`kept` in its order, then about `extra` points that violate the most when b = own_y − own_g."""
    y, low, high, beta, g = table[Y], table[LOW], table[HIGH], table[BETA], table[G]
    scores, best = np.empty(len(y), np.int64), NO_RANK
    for i in range(len(y)):
        scores[i] = ordered_bits(violation(y[i] - own_y, low[i], high[i], beta[i], g[i] - own_g))
    members, count = np.empty(min(len(y), len(kept) + extra), np.int64), 0
    for i in kept:
        if scores[i] != NO_RANK:
            members[count], scores[i] = i, NO_RANK
            count += 1
    for i in range(len(y)):
        best = max(best, (scores[i] | INDEX_MASK) - i)
    worst = index_of(best)
    if scores[worst] != NO_RANK and count < len(members):
        members[count], scores[worst] = worst, NO_RANK
        count += 1
    threshold = _threshold(scores, extra)
    for i in range(len(y)):
        if count == len(members):
            break
        members[count] = i  # kept only if the count moves on, which saves a branch that is hard to predict
        count += scores[i] > threshold
    return _copy_out(space, table, members[:count])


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
def _copy_out(space: Space, table: Floats, members: Ints) -> WorkingSet:
    k, dimension = len(members), len(space.columns)
    own, columns, slot = np.empty((FIELDS, k)), np.empty((dimension, k)), np.empty(k + 1, np.int64)
    for field in range(FIELDS):
        gather(own[field], table[field], members)
    for feature in range(dimension):
        gather(columns[feature], space.columns[feature], members)
    for j in range(k):
        slot[j] = -1
    slot[k] = 0  # the rows in use
    return WorkingSet(members, own, columns, np.empty((k if len(space.store) else 0, k)), slot, False)


@inner
def copy_back(chosen: WorkingSet, table: Floats) -> None:
    for j in range(len(chosen.members)):
        table[BETA, chosen.members[j]] = chosen.table[BETA, j]


@allocating
def fetch_row(space: Space, chosen: WorkingSet, i: int) -> None:
    """Give member i its kernel row. The whole row is left until the member's β has really changed."""
    members, slot = chosen.members, chosen.slot
    if chosen.borrowed:
        store_rows(space, members[i : i + 1])
        return
    slot[i] = slot[-1]
    slot[-1] += 1
    stored = space.slot[members[i]]
    if stored >= 0:
        gather(chosen.rows[slot[i]], space.store[stored], members)
    else:
        fill_row(space.kernel, chosen.columns[:, i].copy(), chosen.columns, chosen.rows[slot[i]])


@allocating
def fetch_all_rows(space: Space, chosen: WorkingSet) -> None:
    """For a new working set of wide points, where one matrix product is cheaper than some single rows."""
    if chosen.borrowed:
        store_rows(space, chosen.members)
        return
    fill_rows(
        space.kernel, chosen.columns.T.copy(), chosen.columns, squared_norms_of(chosen.columns), chosen.rows
    )
    for i in range(len(chosen.members)):
        chosen.slot[i] = i


@allocating
def interior_points(table: Floats) -> Ints:
    found, count = np.empty(table.shape[1], np.int64), 0
    for i in range(len(found)):
        found[count] = i
        count += is_interior(table, i)
    return found[:count]
