"""A start for the linear kernel on sparse points, where one multiplier's step costs only its own values.

This is dual coordinate descent (Hsieh, Chang, Lin, Keerthi and Sundararajan 2008). A single step cannot keep
Σβ at its total, so b pulls it back, as the multiplier of an augmented Lagrangian.
"""

import numpy as np
from scipy.sparse import csr_array

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.compiled import entry
from svm_playground.solver.core.table import (
    BETA,
    DIAGONAL,
    POSED_HIGH,
    POSED_LOW,
    POSED_TARGET,
    RIDGE,
    Terms,
    balance,
    beyond_tube,
    choose_sides,
)
from svm_playground.solver.numerics.vectors import total_of
from svm_playground.solver.rows.source import Source
from svm_playground.solver.rows.sparse import add_sparse, sparse_dot

_LAST_VIOLATION, _MOST_PASSES = 1e-2, 300
# The price of a wrong total, as a share of the points' mean squared norm.
_STIFFNESS = 0.1


def descend_coordinates(source: Source, table: Floats, terms: Terms, budget: Budget) -> None:
    """Improve the table's β. Its g is left to be brought up to date."""
    n, shuffling = table.shape[1], np.random.default_rng(0)
    features = len(source.starts) - 1 - n
    w = table[BETA] @ csr_array((source.values, source.indices, source.starts[: n + 1]), (n, features))
    stiffness, b, violations = _STIFFNESS * float(table[DIAGONAL].mean()) or 1.0, 0.0, np.empty(n)
    points = everyone = np.arange(n)
    for count in range(_MOST_PASSES):
        budget.check()
        b = _sweep(source, table, terms, shuffling.permutation(points), w, b, stiffness, violations)
        worst = violations[points].max()
        if worst <= _LAST_VIOLATION and len(points) == n:
            break
        # Points that are safely at their bounds sit most passes out.
        points = (
            everyone if worst <= _LAST_VIOLATION or count % 16 == 15 else points[violations[points] > -worst]
        )
    _restore_total(table, terms)


@entry
def _sweep(
    source: Source, table: Floats, terms: Terms, points: Ints, w: Floats, b: float, stiffness: float,
    violations: Floats,
) -> float:  # fmt: skip
    """One step for each point. Returns the next b."""
    beta, excess = table[BETA], total_of(table[BETA]) - terms.total
    for i in points:
        features = source.indices[source.starts[i] : source.starts[i + 1]]
        values = source.values[source.starts[i] : source.starts[i + 1]]
        f = sparse_dot(values, features, w) + b + stiffness * excess
        residual, curvature = (
            table[POSED_TARGET, i] - f - table[RIDGE, i] * beta[i],
            table[DIAGONAL, i] + stiffness,
        )
        pull = beta[i] * curvature + residual
        wanted = beyond_tube(pull, terms.epsilon) / curvature
        moved = min(max(wanted, table[POSED_LOW, i]), table[POSED_HIGH, i])
        change, beta[i] = moved - beta[i], moved
        safety = abs(wanted - moved) * curvature + max(terms.epsilon - abs(pull), 0.0)
        violations[i] = abs(change) * curvature if change else -safety
        if change:
            excess += change
            add_sparse(w, change, values, features)
    return b + stiffness * excess


@entry
def _restore_total(table: Floats, terms: Terms) -> None:
    balance(table, table[BETA], terms.total)
    if terms.has_sides:
        choose_sides(table, terms.epsilon, 0.0, 0.0)
