"""A start for a narrow kernel in few dimensions, where each point feels only its neighbours.

There f is nearly level over thousands of points: SMO crawls, and each pivot costs the square of a large face.
So the points around each violator are solved exactly as a small dual of their own, patch after overlapping
patch, as in Schwarz's alternating method.
"""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.space import recompute_kernel
from svm_playground.solver.core.table import BETA, POSED_HIGH, POSED_LOW, POSED_TARGET, G, Terms
from svm_playground.solver.dual.batch import batch_of_one
from svm_playground.solver.dual.census import interior, violations_of
from svm_playground.solver.dual.points import Points
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.reading import COEFFICIENT
from svm_playground.solver.numerics.products import TILE_ROWS
from svm_playground.solver.rows.source import rows_of

_MOST_FEATURES = 3
# The points in a patch. Its inner half counts as done.
_PATCH = 900
# Free points from elsewhere join each patch, so that its sum can change and all patches agree on b.
_STRANGERS = 30
_MOST_SWEEPS = 20
# Smaller violations than this share of the worst wait for a later sweep.
_WORTH_A_PATCH = 0.02


def suits_patches(dual: Dual, points: Points) -> bool:
    dimension, n = points.space.source.columns.shape
    is_local = points.kernel.can("shift_invariant") and not points.kernel.constant
    return is_local and 0 < dimension <= _MOST_FEATURES and n > 3 * _PATCH and not dual.ridge


def sweep_patches(points: Points, table: Floats, terms: Terms, budget: Budget) -> bool:
    """Improve the table's β. Returns whether so few points are left to place that pivots should finish."""
    columns, random, history = points.space.source.columns, np.random.default_rng(0), [np.inf] * 3
    for _ in range(_MOST_SWEEPS):
        violations, is_inside = violations_of(table, terms), interior(table)
        waiting, free = int((violations[~is_inside] > 0).sum()), is_inside.nonzero()[0]
        if (is_near := 50 * waiting <= len(free)) or waiting > 0.9 * history[-3] or not len(free):
            break
        history.append(waiting)
        is_open = violations > _WORTH_A_PATCH * violations.max()
        for centre in np.argsort(-violations)[: np.count_nonzero(is_open)]:
            if is_open[centre]:
                distances = np.square(columns - columns[:, centre, None]).sum(axis=0)
                nearest = distances.argpartition((_PATCH // 2, _PATCH))[:_PATCH]
                is_open[nearest[: _PATCH // 2]] = False
                _solve_patch(
                    points, table, terms, np.union1d(nearest, random.choice(free, _STRANGERS)), budget
                )
    recompute_kernel(points.space, table)
    violations_of(table, terms)  # turns the sides to suit β
    return bool(is_near)


def _solve_patch(points: Points, table: Floats, terms: Terms, patch: Ints, budget: Budget) -> None:
    source, beta, size = points.space.source, table[BETA, patch], len(patch)
    X, used = source.vectors[patch], beta.nonzero()[0]
    target = table[POSED_TARGET, patch] - table[G, patch] + beta[used] @ points.kernel.matrix(X[used], X)
    low, high = table[POSED_LOW, patch], table[POSED_HIGH, patch]
    dual = Dual(X, points.kernel, target, low, high, np.ones(size), beta.sum(), terms.epsilon)
    batch = batch_of_one(dual, beta, budget)
    better = batch.start_for(0) if batch.unsolved_count else batch.values[COEFFICIENT]
    if better is None:
        return
    table[BETA, patch], moved = better, (better != beta).nonzero()[0]
    for start in range(0, len(moved), TILE_ROWS):
        some = moved[start : start + TILE_ROWS]
        table[G] += (better - beta)[some] @ rows_of(source, patch[some], table.shape[1])
