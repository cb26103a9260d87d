"""The points as the core sees them: by their coordinates, or by rows of kernel values made on demand."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import MEGABYTE, Budget
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core.dual import BETA, DIAGONAL, SYNCED, G
from svm_playground.solver.core.vectors import add_rows, clear, largest_magnitude
from svm_playground.solver.kernels import WIDE, Kernel, fill_diagonal, fill_rows, squared_norms_of

# Wide points get this many kernel rows from one matrix product.
_BATCH = 64
# Enough for a batch to be stored while another is in use.
_FEWEST_ROWS = 2 * _BATCH
_STORE_BYTES = 400 * MEGABYTE
_NO_STORE = np.empty((0, 0))


class Space(NamedTuple):
    kernel: Kernel
    columns: Floats  # a column for each point
    store: Floats  # kernel rows, the oldest overwritten first; it has none where coordinates are used
    squared_norms: Floats
    slot: Ints  # each point's row in the store, or −1
    owner: Ints  # each stored row's point, or −1; the last entry is the next row to write


def kernel_space(kernel: Kernel, columns: Floats, table: Floats, budget: Budget) -> Space:
    n = columns.shape[1]
    rows = min(n, max(_FEWEST_ROWS, int(min(_STORE_BYTES, budget.memory_bytes / 3) / (8 * n))))
    budget.require_memory(8 * n * rows + columns.nbytes)
    # numpy, unlike numba, asks for huge pages, which are far cheaper to touch for the first time.
    return _space(kernel, columns, np.empty((rows, n)), table)


def coordinate_space(kernel: Kernel, columns: Floats, table: Floats) -> Space:
    return _space(kernel, columns, _NO_STORE, table)


def _space(kernel: Kernel, columns: Floats, store: Floats, table: Floats) -> Space:
    return Space(kernel, columns, store, *_index(kernel, columns, len(store), table))


@entry
def _index(kernel: Kernel, columns: Floats, rows: int, table: Floats) -> tuple[Floats, Ints, Ints]:
    slot, owner = np.empty(columns.shape[1], np.int64), np.empty(rows + 1, np.int64)
    for i in range(len(slot)):
        slot[i] = -1
    for row in range(rows):
        owner[row] = -1
    owner[-1] = 0
    squared_norms = squared_norms_of(columns)
    fill_diagonal(kernel, squared_norms, table[DIAGONAL])
    return squared_norms, slot, owner


@allocating
def store_rows(space: Space, points: Ints) -> None:
    """Compute the kernel rows of these points, none of which has one."""
    slot, owner, columns = space.slot, space.owner, space.columns
    first = owner[-1] if owner[-1] + len(points) <= len(space.store) else 0
    owner[-1] = first + len(points)
    Z = np.empty((len(points), len(columns)))
    for j in range(len(points)):
        if owner[first + j] >= 0:
            slot[owner[first + j]] = -1
        owner[first + j], slot[points[j]] = points[j], first + j
        for feature in range(len(columns)):
            Z[j, feature] = columns[feature, points[j]]
    fill_rows(space.kernel, Z, columns, space.squared_norms, space.store[first : first + len(points)])


@allocating
def sync_kernel(space: Space, table: Floats, magnitudes: Floats) -> None:
    """Bring g up to date with β. If `magnitudes` has room, add the terms' absolute values to it."""
    beta, synced, g = table[BETA], table[SYNCED], table[G]
    points, changes, batch = (
        np.empty(len(g), np.int64),
        np.empty(len(g)),
        _BATCH if len(space.columns) >= WIDE else 4,
    )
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
        store_rows(space, some)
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
    """Compute g = Kβ afresh. Returns the largest Σ|Kβ| of a point, the scale of g's rounding."""
    magnitudes = np.empty(table.shape[1])
    clear(magnitudes)
    clear(table[G])
    clear(table[SYNCED])
    sync_kernel(space, table, magnitudes)
    return largest_magnitude(magnitudes)
