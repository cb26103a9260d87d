"""Finish a dual that has a crowd of free multipliers, by block pivots and iterative refinement.

Each pass solves for the likely points, perhaps in single precision, and then computes g afresh for all.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import cast

import numpy as np
from scipy.sparse import csr_array

from svm_playground.solver.arrays import EPS, Floats, Ints, Mask, Matrix
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.block import Block, RowsTo
from svm_playground.solver.core.block_pivots import BlockPivots, Stalled
from svm_playground.solver.core.smo_start import NO_LIMIT
from svm_playground.solver.core.space import has_room_for_all, recompute_kernel, stored_values
from svm_playground.solver.core.table import BETA, DIAGONAL, RIDGE, G, Terms
from svm_playground.solver.dual.census import interior, violations_of
from svm_playground.solver.dual.points import Points
from svm_playground.solver.numerics.products import TILE_ROWS
from svm_playground.solver.rows.dense import source_between
from svm_playground.solver.rows.source import rows_of
from svm_playground.solver.rows.sparse import sparse_source, without_unused_features

# With more interior points than this, their factor costs more than conjugate gradients.
CROWD = 1800
_MOST_PASSES, _FEWEST_STEPS = 10, 100
# A pass leaves this share of the worst violation, and the last ends at this violation plus rounding.
_SHARE_LEFT, _LAST_VIOLATION = 3e-6, 1e-10
_ROUGH_SHARE_LEFT = 0.02
# Besides the points that are needed, a pass takes at most this share more.
_MOST_SPARE = 0.05


def crowd_limit(points: Points, has_ridge: bool) -> int:
    """The most interior points that are left to pivots. Only those find every tie, where there can be one."""
    is_apt = has_ridge or points.kernel.can("strictly_definite") or points.is_sparse_linear
    return CROWD if is_apt and points.space.is_definite and not points.kernel.constant else NO_LIMIT


def settle_crowd(points: Points, table: Floats, terms: Terms, budget: Budget) -> float | None:
    """The scale of g's rounding, if β is now optimal. Otherwise β is no worse a start than it was."""
    members, pivots, magnitude = np.zeros(table.shape[1], np.bool_), None, None
    with suppress(Stalled):
        for count in range(_MOST_PASSES):
            violations = violations_of(table, terms)
            worst, last = violations.max(), _last_violation(table, magnitude or 0.0)
            is_due_afresh = points.is_sparse_linear and count == 1 and not table[RIDGE].any()
            if magnitude is not None and worst <= last and not is_due_afresh:
                return magnitude
            likely = _likely(violations, table)
            is_stale = violations.max(where=~members, initial=0) > last or members.sum() > 1.15 * likely.sum()
            if pivots is None or is_stale:
                members, pivots = likely, None  # frees the old block
                pivots = _pivots_for(points, table, members, budget)
            # The first pass only sorts the points, if the next is likely to need others.
            is_rough = count == 0 and members.mean() < 0.8 and not points.is_sparse_linear
            tolerance = max((_ROUGH_SHARE_LEFT if is_rough else _SHARE_LEFT) * worst, last / 4)
            # Linear points can be dependent. Steps from 0 then lead to the β of least weighted norm.
            on_margin = (violations > -10 * worst - last)[members] if is_due_afresh else None
            total = terms.total - table[BETA, ~members].sum()
            table[BETA, members] = pivots.settle(table[:, members], total, tolerance, afresh=on_margin)
            magnitude = recompute_kernel(points.space, table)
    return None


def _last_violation(table: Floats, magnitude: float) -> float:
    return float(_LAST_VIOLATION * min(1.0, np.abs(table[G]).max()) + 16 * EPS * magnitude)


def _likely(violations: Floats, table: Floats) -> Mask:
    """The interior points and the violators, and a few of those that are nearest to violating."""
    is_needed = (violations >= 0) | interior(table)
    needed = int(np.count_nonzero(is_needed))
    count = min(len(violations), needed + int(needed * min(violations.max() + 0.03, _MOST_SPARE)))
    likely = np.zeros(len(violations), np.bool_)
    likely[np.where(is_needed, -np.inf, -violations).argpartition(count - 1)[:count]] = True
    return likely


def _pivots_for(points: Points, table: Floats, members: Mask, budget: Budget) -> BlockPivots:
    """They get about as many steps as a factor would cost."""
    own, chosen = table[:, members], members.nonzero()[0]
    k, features = len(chosen), len(points.space.source.columns)
    if points.is_sparse_linear:
        vectors = without_unused_features(cast("csr_array", points.vectors)[chosen])
        products = _SparseProducts(vectors, own, points.merged.weight[members])
        return BlockPivots(products, max(_FEWEST_STEPS, k**3 // (300 * vectors.nnz + 1)), budget)
    if 2.0 * k * k > budget.memory_bytes - points.space.store.nbytes:
        raise Stalled
    block = Block(_kernel_rows(points, table, chosen), TILE_ROWS * (2 + features // 16), own, budget)
    return BlockPivots(block, max(_FEWEST_STEPS, k // 10), budget)


def _kernel_rows(points: Points, table: Floats, chosen: Ints) -> RowsTo:
    """Among the chosen points. Those that are dear to compute are mostly in the store by now."""
    space = points.space
    if space.keeps_all and has_room_for_all(space):
        return lambda start, end: stored_values(space, table, chosen[start:end], chosen[:end])
    vectors, formula = cast("Matrix", points.vectors)[chosen], space.source.formula
    if isinstance(vectors, np.ndarray):
        source = source_between(formula, vectors, vectors)
        return lambda start, end: rows_of(source, np.arange(start, end), end)
    source = sparse_source(formula, vectors)
    return lambda start, end: rows_of(source, np.arange(start, end), len(chosen))


class _SparseProducts:
    def __init__(self, X: csr_array, table: Floats, weight: Floats) -> None:
        self.X, self.transposed, self.ridge = X, X.T, table[RIDGE]
        self.inverse = (
            1 / table[DIAGONAL] if self.ridge.any() else weight / (weight @ table[DIAGONAL] / len(weight))
        )

    def times(self, vector: Floats) -> Floats:
        return np.asarray(self.X @ (self.transposed @ vector) + self.ridge * vector)

    def inverse_on(self, free: Mask) -> Callable[[Floats], Floats]:
        factors = self.inverse * free
        return lambda vector: factors * vector
