"""A few points to work on while the others' multipliers stay fixed."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, bundled, by_reference, inner
from svm_playground.solver.core.space import Space, store_rows
from svm_playground.solver.core.table import (
    BETA,
    HIGH,
    LOW,
    RIDGE,
    STEP_FIELDS,
    TARGET,
    G,
    is_interior,
    violation,
)
from svm_playground.solver.numerics.vectors import INDEX_MASK, NO_RANK, gather, index_of, ordered_bits
from svm_playground.solver.rows.source import Source, fill_rows


@by_reference
class WorkingSet(NamedTuple):
    members: Ints
    table: Floats  # the members' columns of the whole table
    source: Source  # with their columns alone
    rows: Floats  # their kernel values among themselves, where those are used
    slot: Ints  # each member's kernel row, or −1
    next_slot: Ints  # one number
    borrowed: bool  # the members are all the points, and the arrays are the whole problem's own


@allocating
def everything(space: Space, table: Floats) -> WorkingSet:
    members = np.empty(table.shape[1], np.int64)
    for i in range(len(members)):
        members[i] = i
    return bundled(WorkingSet(members, table, space.source, space.store, space.slot, space.next_slot, True))


@allocating
def choose(
    space: Space, table: Floats, kept: Ints, extra: int, own_target: float, own_g: float
) -> WorkingSet:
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
    threshold = _threshold(scores, extra)
    for i in range(len(g)):
        if count == len(members):
            break
        members[count] = i  # kept only if the count moves on, which saves a branch that is hard to predict
        count += scores[i] > threshold
    return copy_out(space, table, members[:count], count > 0)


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
def copy_out(space: Space, table: Floats, members: Ints, with_columns: bool) -> WorkingSet:
    """Without their columns, the members' kernel rows come from whole ones."""
    k, source = len(members), space.source
    own, columns, norms = (
        np.empty((STEP_FIELDS, k)),
        np.empty((len(source.columns) if with_columns else 0, k)),
        np.empty(k),
    )
    for field in range(STEP_FIELDS):
        gather(own[field], table[field], members)
    for feature in range(len(columns)):
        gather(columns[feature], source.columns[feature], members)
    gather(norms, source.squared_norms, members)
    index = np.empty(k + 1, np.int64)
    for j in range(k):
        index[j] = -1
    index[k] = 0
    rows = np.empty((k if space.by_kernel else 0, k))
    among = Source(
        source.fill, source.add, source.formula, source.vectors, columns, norms, source.starts,
        source.indices, source.values,
    )  # fmt: skip
    return bundled(WorkingSet(members, own, bundled(among), rows, index[:k], index[k:], False))


@inner
def copy_back(chosen: WorkingSet, table: Floats) -> None:
    for j in range(len(chosen.members)):
        table[BETA, chosen.members[j]] = chosen.table[BETA, j]


@inner
def fetch_row(space: Space, table: Floats, chosen: WorkingSet, i: int) -> None:
    """Give member i its kernel row. The whole row is left until the member's β has really changed."""
    if chosen.borrowed:
        store_rows(space, table, chosen.members[i : i + 1])
        return
    row = chosen.slot[i] = chosen.next_slot[0]
    chosen.next_slot[0] += 1
    row_among(space, table, chosen, i, chosen.rows[row : row + 1])


@inner
def row_among(space: Space, table: Floats, chosen: WorkingSet, i: int, out: Floats) -> None:
    """Write member i's kernel values with the members into a matrix of one row."""
    point = chosen.members[i : i + 1]
    if space.slot[point[0]] < 0 and not len(chosen.source.columns):
        store_rows(space, table, point)
    if space.slot[point[0]] >= 0 and space.keeps_all:
        gather(out[0], space.store[space.slot[point[0]]], chosen.members)
    else:
        fill_rows(chosen.source, point, out)
        out[0, i] += table[RIDGE, point[0]]


@inner
def fetch_all_rows(space: Space, table: Floats, chosen: WorkingSet) -> None:
    """For a new working set of wide points, where one matrix product is cheaper than some single rows."""
    if chosen.borrowed:
        store_rows(space, table, chosen.members)
        return
    fill_rows(chosen.source, chosen.members, chosen.rows)
    for i in range(len(chosen.members)):
        chosen.slot[i] = i
        chosen.rows[i, i] += table[RIDGE, chosen.members[i]]


@allocating
def interior_points(table: Floats) -> Ints:
    found, count = np.empty(table.shape[1], np.int64), 0
    for i in range(len(found)):
        found[count] = i
        count += is_interior(table, i)
    return found[:count]
