"""The points as the core sees them: by their coordinates, or by rows of kernel values made on demand."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import MEGABYTE, Budget
from svm_playground.solver.compiled import allocating, bundled, by_reference, call_at, entry, inner
from svm_playground.solver.core.table import BETA, RIDGE, SYNCED, G, is_interior
from svm_playground.solver.numerics.products import TILE_ROWS, add_rows
from svm_playground.solver.numerics.vectors import clear, copy, gather, largest_magnitude, to_places
from svm_playground.solver.rows.source import NO_INTS, NO_MATRIX, Source, fill_rows

# From this many features on, a kernel value costs more to compute again than to store and read back.
_DEAR_FEATURES = 40
_STORE_BYTES, _STORE_BYTES_OF_CHEAP_ROWS = 400 * MEGABYTE, 128 * MEGABYTE
# A store this small is kept whole, as the allocator reuses it and the processor's cache holds much of it.
_SMALL_STORE_BYTES = 32 * MEGABYTE
_LARGEST_BATCH, _MIRRORED_ROWS = 10 * TILE_ROWS, 5 * TILE_ROWS
# The store's last rows belong to no point. Rows that are not worth keeping pass through them.
_SPARE_ROWS = 2 * TILE_ROWS


@by_reference
class Space(NamedTuple):
    source: Source
    by_kernel: bool
    is_definite: bool  # any curvature below 0 is rounding
    keeps_all: bool  # any row that is computed is worth storing, and not only an interior point's
    largest_value: float  # a bound on |K| off the diagonal, where the diagonal is not one
    store: Floats  # kernel rows with their ridge
    slot: Ints  # each point's row in the store, or −1
    owner: Ints  # each row's point, or −1
    next_slot: Ints  # one number


@by_reference
class Scratch(NamedTuple):
    """A number and an index for each point, lent to the inner loops, which make no arrays."""

    numbers: Floats
    indices: Ints


@allocating
def scratch_for(table: Floats) -> Scratch:
    return bundled(Scratch(np.empty(table.shape[1]), np.empty(table.shape[1], np.int64)))


def coordinate_space(source: Source) -> Space:
    return Space(source, False, True, False, 0.0, NO_MATRIX, NO_INTS, NO_INTS, NO_INTS)


def kernel_space(source: Source, is_definite: bool, largest_value: float, budget: Budget) -> Space:
    dimension, n = source.columns.shape
    is_cheap = 0 < dimension < _DEAR_FEATURES
    room = min(_STORE_BYTES_OF_CHEAP_ROWS if is_cheap else _STORE_BYTES, budget.memory_bytes / 3)
    rows = min(n, max(_LARGEST_BATCH, int(room / (8 * n))))
    budget.require_memory(8 * n * (rows + _SPARE_ROWS + 2 * dimension))
    # numpy, unlike numba, asks for huge pages, which are far cheaper to touch for the first time.
    store, keeps_all = np.empty((rows + _SPARE_ROWS, n)), not is_cheap or 8 * n * n <= _SMALL_STORE_BYTES
    return Space(source, True, is_definite, keeps_all, largest_value, store, *_empty_index(n, rows))


@allocating
def small_space(source: Source, by_kernel: bool) -> Space:
    """For a definite kernel, with room for every row."""
    n = source.columns.shape[1] if by_kernel else 0
    slot, owner, next_slot = _empty_index(n, n)
    return bundled(Space(source, by_kernel, True, True, 0.0, np.empty((n, n)), slot, owner, next_slot))


def gram_space(source: Source, gram: Floats, largest_value: float) -> Space:
    """A store that holds every row from the start, and so never asks for one."""
    everyone = np.arange(len(gram))
    return Space(source, True, False, True, largest_value, gram, everyone, everyone, np.array([len(gram)]))


@entry
def _empty_index(n: int, rows: int) -> tuple[Ints, Ints, Ints]:
    index = np.empty(n + rows + 1, np.int64)
    for i in range(n + rows):
        index[i] = -1
    index[-1] = 0
    return index[:n], index[n:-1], index[-1:]


@entry
def has_room_for_all(space: Space) -> bool:
    return len(space.owner) == len(space.slot)


@inner
def store_rows(space: Space, table: Floats, points: Ints) -> None:
    """Compute the kernel rows of these points, none of which has one. The oldest make way."""
    slot, owner = space.slot, space.owner
    first = space.next_slot[0] if space.next_slot[0] + len(points) <= len(owner) else 0
    space.next_slot[0] = first + len(points)
    fill_rows(space.source, points, space.store[first : first + len(points)])
    for j in range(len(points)):
        if owner[first + j] >= 0:
            slot[owner[first + j]] = -1
        owner[first + j], slot[points[j]] = points[j], first + j
        space.store[first + j, points[j]] += table[RIDGE, points[j]]


@allocating
def store_all_rows(space: Space, table: Floats, everyone: Ints) -> None:
    """For dense points and an empty store. Half of the values are the others' mirror images."""
    n, store = len(everyone), space.store
    for first in range(0, n, _MIRRORED_ROWS):
        end = min(first + _MIRRORED_ROWS, n)
        values = np.empty((end - first, end))
        fill_rows(space.source, everyone[first:end], values)
        for i in range(first, end):
            copy(store[i, :end], values[i - first])
            for j in range(first):
                store[j, i] = values[i - first, j]
            space.slot[i] = space.owner[i] = i
            store[i, i] += table[RIDGE, i]
    space.next_slot[0] = n


@entry
def stored_values(space: Space, table: Floats, points: Ints, others: Ints) -> Floats:
    """K between them, from a store that has room for all. Rows that it lacks are added."""
    missing, count, values = np.empty(len(points), np.int64), 0, np.empty((len(points), len(others)))
    for point in points:
        missing[count] = point
        count += space.slot[point] < 0
    store_rows(space, table, missing[:count])
    for j in range(len(points)):
        gather(values[j], space.store[space.slot[points[j]]], others)
    return values


@inner
def sync_kernel(space: Space, table: Floats, scratch: Scratch, magnitudes: Floats) -> None:
    """Bring g up to date with β. If `magnitudes` has room, add the terms' absolute values to it."""
    beta, synced, changes, points = table[BETA], table[SYNCED], scratch.numbers, scratch.indices
    for i in range(len(beta)):
        points[i] = beta[i] != synced[i]
    count = to_places(points)
    stored = kept = 0
    for j in range(count):  # into three runs: the stored, those worth storing, and the others
        i = points[j]
        if space.slot[i] >= 0 or space.keeps_all or is_interior(table, i):
            points[j], points[kept] = points[kept], i
            if space.slot[i] >= 0:
                points[kept], points[stored] = points[stored], i
                stored += 1
            kept += 1
    for j in range(count):
        i = points[j]
        changes[j], synced[i] = beta[i] - synced[i], beta[i]
    if space.source.add and count > stored:
        call_at(
            space.source.add,
            (space.source, points[stored:count], changes[stored:count], table[G], magnitudes),
        )
        for j in range(stored, count):
            table[G, points[j]] += table[RIDGE, points[j]] * changes[j]
        count = stored
    kept = min(kept, stored + len(space.owner) - space.next_slot[0])
    # Rows are added while they are still in the processor's cache, unless the points themselves are not.
    batch = _LARGEST_BATCH if len(space.source.columns) >= _DEAR_FEATURES else _SPARE_ROWS
    start = 0
    while start < count:
        end = stored if start < stored else min(start + batch, kept) if start < kept else start + _SPARE_ROWS
        some = points[start : min(end, count)]
        if start >= kept:
            _fill_spare_rows(space, table, some)
        elif start >= stored:
            store_rows(space, table, some)
        for j in range(len(some)):
            some[j] = space.slot[some[j]] if start < kept else len(space.owner) + j
        add_rows(table[G], magnitudes, changes[start : start + len(some)], space.store, some)
        start = end


@inner
def _fill_spare_rows(space: Space, table: Floats, points: Ints) -> None:
    spare = space.store[len(space.owner) : len(space.owner) + len(points)]
    fill_rows(space.source, points, spare)
    for j in range(len(points)):
        spare[j, points[j]] += table[RIDGE, points[j]]


@entry
def recompute_kernel(space: Space, table: Floats) -> float:
    """Compute g afresh. Returns the largest Σ|Kβ| of a point, the scale of g's rounding."""
    magnitudes = np.empty(table.shape[1])
    clear(magnitudes)
    clear(table[G])
    clear(table[SYNCED])
    sync_kernel(space, table, scratch_for(table), magnitudes)
    return largest_magnitude(magnitudes)
