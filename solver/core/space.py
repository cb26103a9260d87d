"""The points as the core sees them: by their coordinates, or by rows of kernel values made on demand."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import MEGABYTE, Budget
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core.table import BETA, RIDGE, SYNCED, G
from svm_playground.solver.numerics.vectors import add_rows, clear, largest_magnitude
from svm_playground.solver.rows.dense import WIDE
from svm_playground.solver.rows.source import NO_INTS, NO_MATRIX, Source, fill_rows

# Wide points get this many kernel rows from one matrix product.
_BATCH = 64
# Enough for a batch to be stored while another is in use.
_FEWEST_ROWS = 2 * _BATCH
_STORE_BYTES = 400 * MEGABYTE


class Space(NamedTuple):
    source: Source
    by_kernel: bool
    is_definite: bool  # any curvature below 0 is rounding
    largest_value: float  # a bound on |K| off the diagonal, where the diagonal is not one
    store: Floats  # kernel rows with their ridge, the oldest overwritten first
    slot: Ints  # each point's row in the store, or −1
    owner: Ints  # each stored row's point, or −1
    next_slot: Ints  # one number


def coordinate_space(source: Source) -> Space:
    return Space(source, False, True, 0.0, NO_MATRIX, NO_INTS, NO_INTS, NO_INTS)


def kernel_space(source: Source, is_definite: bool, largest_value: float, budget: Budget) -> Space:
    n = source.columns.shape[1]
    rows = min(n, max(_FEWEST_ROWS, int(min(_STORE_BYTES, budget.memory_bytes / 3) / (8 * n))))
    budget.require_memory(8 * n * rows + source.columns.nbytes)
    # numpy, unlike numba, asks for huge pages, which are far cheaper to touch for the first time.
    return Space(source, True, is_definite, largest_value, np.empty((rows, n)), *_empty_index(n, rows))


def gram_space(source: Source, gram: Floats, largest_value: float) -> Space:
    """A store that holds every row from the start, and so never asks for one."""
    everyone = np.arange(len(gram))
    return Space(source, True, False, largest_value, gram, everyone, everyone, np.array([len(gram)]))


@entry
def _empty_index(n: int, rows: int) -> tuple[Ints, Ints, Ints]:
    index = np.empty(n + rows + 1, np.int64)
    for i in range(n + rows):
        index[i] = -1
    index[-1] = 0
    return index[:n], index[n:-1], index[-1:]


@inner
def store_rows(space: Space, table: Floats, points: Ints) -> None:
    """Compute the kernel rows of these points, none of which has one."""
    slot, owner = space.slot, space.owner
    first = space.next_slot[0] if space.next_slot[0] + len(points) <= len(space.store) else 0
    space.next_slot[0] = first + len(points)
    fill_rows(space.source, points, space.store[first : first + len(points)])
    for j in range(len(points)):
        if owner[first + j] >= 0:
            slot[owner[first + j]] = -1
        owner[first + j], slot[points[j]] = points[j], first + j
        space.store[first + j, points[j]] += table[RIDGE, points[j]]


@allocating
def sync_kernel(space: Space, table: Floats, magnitudes: Floats) -> None:
    """Bring g up to date with β. If `magnitudes` has room, add the terms' absolute values to it."""
    beta, synced, g = table[BETA], table[SYNCED], table[G]
    points, changes = np.empty(len(g), np.int64), np.empty(len(g))
    batch = _BATCH if len(space.source.columns) >= WIDE else 4
    stored = 0
    for i in range(len(g)):
        if beta[i] != synced[i] and space.slot[i] >= 0:
            points[stored], changes[stored], synced[i] = space.slot[i], beta[i] - synced[i], beta[i]
            stored += 1
    _add_terms(g, magnitudes, changes[:stored], space.store, points)
    missing = 0
    for i in range(len(g)):
        if beta[i] != synced[i]:
            points[missing], changes[missing], synced[i] = i, beta[i] - synced[i], beta[i]
            missing += 1
    for start in range(0, missing, batch):
        some = points[start : min(start + batch, missing)]
        store_rows(space, table, some)
        for j in range(len(some)):
            some[j] = space.slot[some[j]]
        _add_terms(g, magnitudes, changes[start : start + len(some)], space.store, some)


@inner
def _add_terms(g: Floats, magnitudes: Floats, changes: Floats, store: Floats, rows: Ints) -> None:
    if not len(magnitudes):
        add_rows(g, changes, store, rows)
        return
    for j in range(0, len(changes), 2):
        other = min(j + 1, len(changes) - 1)
        a, b, p, q = store[rows[j]], store[rows[other]], changes[j], changes[other] if other > j else 0.0
        for i in range(len(g)):
            first, second = p * a[i], q * b[i]
            g[i] += first + second
            magnitudes[i] += abs(first) + abs(second)


@entry
def recompute_kernel(space: Space, table: Floats) -> float:
    """Compute g afresh. Returns the largest Σ|Kβ| of a point, the scale of g's rounding."""
    magnitudes = np.empty(table.shape[1])
    clear(magnitudes)
    clear(table[G])
    clear(table[SYNCED])
    sync_kernel(space, table, magnitudes)
    return largest_magnitude(magnitudes)
