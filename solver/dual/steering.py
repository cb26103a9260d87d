"""Optimise a small table in compiled code, and with ν search for its C or its ε on the way."""

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import allocating, call_at, inner
from svm_playground.solver.core.levels import (
    FOUND,
    GOAL,
    IS_TUBE,
    LAST,
    MET,
    NARROWED,
    NEXT,
    SETTINGS,
    TOP,
    TOTAL,
    advise,
    between,
    new_search,
)
from svm_playground.solver.core.polish import margin_tolerance
from svm_playground.solver.core.rounds import DIVERGED, OPTIMAL, TIED
from svm_playground.solver.core.space import Space, recompute_kernel
from svm_playground.solver.core.table import (
    BETA,
    DIAGONAL,
    HIGH,
    LOW,
    POSED_HIGH,
    POSED_LOW,
    POSED_TARGET,
    SYNCED,
    G,
    Terms,
)
from svm_playground.solver.numerics.vectors import absolute_total, copy, dot, total_of

_MOST_TRIALS = 60
# A C that has grown by this factor may be chasing a ν that has none.
_MOST_GROWTH = 1e6


@allocating
def optimise_small(
    address: int, space: Space, table: Floats, terms: Terms, nu: float
) -> tuple[int, Floats, float, float, float]:
    """The outcome of core/brief.py, and then C and ε. With ν, a classifier's table comes with C = 1."""
    n, C, epsilon = table.shape[1], 1.0, terms.epsilon
    if not nu:
        return (*_optimise(address, space, table, terms), C, epsilon)
    search = new_search(
        table[POSED_TARGET], table[POSED_LOW], table[POSED_HIGH], nu, total_of(table[DIAGONAL]) / n
    )
    own, residuals, sides = search[SETTINGS], np.empty(n), np.empty((2, n + len(space.source.columns)))
    lowest = own[NEXT] / _MOST_GROWTH if not own[IS_TUBE] else -np.inf
    for _ in range(_MOST_TRIALS):
        if own[NEXT] < lowest or own[GOAL] > own[TOP] * (1 + MET):
            break
        if own[IS_TUBE]:
            epsilon = 0.0 - own[NEXT]
        else:
            _scale_boxes(table, 1 / own[NEXT] / C)
            C = 1 / own[NEXT]
        status, w, magnitude = _optimise(
            address, space, table, Terms(terms.total, epsilon, terms.has_sides, terms.is_bounded)
        )
        if status not in (OPTIMAL, TIED):
            return status, w, magnitude, C, epsilon
        beta = table[BETA]
        for i in range(n):
            residuals[i] = table[POSED_TARGET, i] - table[G, i]
        value = (dot(beta, residuals) + dot(beta, table[POSED_TARGET])) / 2 - epsilon * absolute_total(beta)
        rows = residuals, beta, table[POSED_LOW], table[POSED_HIGH]
        advice = advise(search, rows, value, margin_tolerance(table[G], magnitude))
        if advice == FOUND:
            return status, w, magnitude, C, epsilon
        side = sides[int(search[LAST, TOTAL] > own[GOAL])]
        copy(side[:n], beta)
        copy(side[n : n + len(w)], w)
        if advice == NARROWED and own[IS_TUBE]:
            level, share = between(search)
            _mix(sides, share, beta, w)
            return OPTIMAL, w, recompute_kernel(space, table) if space.by_kernel else 0.0, C, 0.0 - level
        if advice == NARROWED:
            break
    return DIVERGED, sides[0, n:], 0.0, C, epsilon


@allocating
def _optimise(address: int, space: Space, table: Floats, terms: Terms) -> tuple[int, Floats, float]:
    outcome = np.empty(2 if space.by_kernel else 2 + len(space.source.columns))
    call_at(address, (space, table, terms, outcome))
    return int(outcome[0]), outcome[2:], outcome[1]


@inner
def _scale_boxes(table: Floats, factor: float) -> None:
    """And β with them, so that a multiplier at its bound stays there."""
    for field in (LOW, HIGH, POSED_LOW, POSED_HIGH, BETA, SYNCED, G):
        row = table[field]
        for i in range(len(row)):
            row[i] *= factor


@inner
def _mix(sides: Floats, share: float, beta: Floats, w: Floats) -> None:
    for i in range(len(beta) + len(w)):
        sides[0, i] += share * (sides[1, i] - sides[0, i])
    copy(beta, sides[0, : len(beta)])
    copy(w, sides[0, len(beta) : len(beta) + len(w)])
