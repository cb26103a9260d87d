"""The problem that the compiled core solves, and the table that holds its state.

    minimise   ½ βᵀ(K + ridge)β − targetᵀβ + ε Σ|β|   subject to   Σβ = total,   low ≤ β ≤ high.

g = (K + ridge)β, and a point's residual is target − g − b. At the optimum no point with a positive
residual has room to rise, and none with a negative one has room to fall.

Where a box holds both signs, β is two variables that share a kernel row: one above 0 with target − ε,
and one below with target + ε. Only one is ever away from 0, so the table shows one *side* at a time,
and the pivots see a plain problem with no ε. Between rounds, `choose_sides` turns the points that are at 0.

With ν, Σ|β| is fixed too. The points are then two *groups*, those with β ≥ 0 and those with β ≤ 0, and each
group has its own total and its own b.
"""

from typing import Any

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.compiled import inner
from svm_playground.solver.numerics.products import add_rows
from svm_playground.solver.numerics.vectors import (
    NO_RANK,
    absolute_total,
    copy,
    index_of,
    largest_magnitude,
    rank,
    to_places,
)

# The table has a column for each point. The pivots use these rows. GROUP is 0 or 1.
TARGET, LOW, HIGH, BETA, G, GROUP = range(6)
PIVOT_FIELDS = 6
# By kernel values: K(x, x) with its ridge; the ridge; the β that G accounts for.
DIAGONAL, RIDGE, SYNCED = range(6, 9)
# A β and its g, from which g can be computed afresh. Both are 0 unless other points have a part in g.
BASE_BETA, BASE_G = 9, 10
# The problem as it was posed, whatever the sides.
POSED_TARGET, POSED_LOW, POSED_HIGH, WEIGHT = range(11, 15)
# By kernel values: which row of the matrix is this point's, or −1. See core/gram.py.
SLOT = 15
FIELDS = 16

OPEN, OPTIMAL, TIED, DIVERGED, NEEDS_MEMORY = range(5)

# Compiled code takes many duals in one call. Their tables lie end to end, as do their matrices of kernel
# values or of coordinates, and each has one of these records.
PART = np.dtype(
    [
        *((name, np.int64) for name in ("size", "start")),  # its points, and those of the parts before it
        ("gram_start", np.int64),  # the kernel values of the parts before it
        *((name, np.int64) for name in ("groups", "status", "route", "rows_made")),
        *((name, np.float64) for name in ("total", "absolute_total", "epsilon")),
        *((name, np.float64) for name in ("unit", "level", "C")),  # see dual/scaling.py
        ("largest_value", np.float64),  # a bound on |K|
        ("magnitude", np.float64),  # of f's largest terms, the scale of its rounding
        *((name, np.float64) for name in ("violation", "lowest_b", "highest_b", "norm", "tolerance")),
        ("has_sides", np.bool_),
        ("is_bounded", np.bool_),  # every box is finite
        ("is_definite", np.bool_),  # any curvature below 0 is rounding
        ("is_unique", np.bool_),  # only one β is optimal
        ("is_exact", np.bool_),  # this and the five numbers above are the verdict of dual/certificate.py
    ],
    align=True,
)
Part = Any
Parts = Any

# For each group, a target and a g whose difference is its b. Kept apart, a tiny g keeps its digits.
Levels = tuple[float, float, float, float]


@inner
def table_of(tables: Floats, part: Part) -> Floats:
    return tables[FIELDS * part["start"] : FIELDS * (part["start"] + part["size"])].reshape(
        (FIELDS, part["size"])
    )


@inner
def matrix_of(matrices: Floats, part: Part, dimension: int) -> Floats:
    """A column of coordinates for each point."""
    start, n = dimension * part["start"], part["size"]
    return matrices[start : start + dimension * n].reshape((dimension, n))


@inner
def is_inside_posed_box(table: Floats, i: int) -> bool:
    """As `is_interior`, for SMO, which pays no heed to the sides."""
    beta = table[BETA, i]
    return bool((table[POSED_LOW, i] < beta) & (beta < table[POSED_HIGH, i]) & (beta != 0))


@inner
def slot_of(table: Floats, i: int) -> int:
    return int(table[SLOT, i])


@inner
def total_of_group(part: Part, group: int) -> float:
    if part["groups"] == 1:
        return float(part["total"])
    return float(part["total"] + (1 - 2 * group) * part["absolute_total"]) / 2


@inner
def residual(table: Floats, i: int, levels: Levels) -> float:
    is_first = table[GROUP, i] == 0
    target, g = levels[0] if is_first else levels[2], levels[1] if is_first else levels[3]
    return float((table[TARGET, i] - target) - (table[G, i] - g))


@inner
def violation(table: Floats, i: int, levels: Levels) -> float:
    """How far a point is from its KKT condition, or minus how safely it meets it."""
    own = residual(table, i, levels)
    rising = own if table[BETA, i] < table[HIGH, i] else -1e300
    return max(-own if table[BETA, i] > table[LOW, i] else -1e300, rising)


@inner
def worst_violator(table: Floats, levels: Levels) -> int:
    best = NO_RANK
    for i in range(table.shape[1]):
        best = max(best, rank(violation(table, i, levels), i))
    return index_of(best)


@inner
def is_interior(table: Floats, i: int) -> bool:
    return bool((table[LOW, i] < table[BETA, i]) & (table[BETA, i] < table[HIGH, i]))


@inner
def room_of(table: Floats, i: int) -> float:
    """How far βᵢ is from its nearer bound."""
    return float(min(table[BETA, i] - table[LOW, i], table[HIGH, i] - table[BETA, i]))


@inner
def interior_points(table: Floats) -> Ints:
    found = np.empty(table.shape[1], np.int64)
    for i in range(len(found)):
        found[i] = is_interior(table, i)
    return found[: to_places(found)]


@inner
def shift(table: Floats, i: int, change: float) -> None:
    """Change βᵢ, never letting rounding carry it out of its box."""
    table[BETA, i] = min(max(table[BETA, i] + change, table[LOW, i]), table[HIGH, i])


@inner
def beyond_tube(residual: float, epsilon: float) -> float:
    return residual - min(max(residual, -epsilon), epsilon)


@inner
def bounds_on_b(table: Floats, epsilon: float, i: int, g: float) -> tuple[float, float]:
    """A point bounds b from below if its β can rise, and from above if it can fall."""
    target, beta = table[POSED_TARGET, i], table[BETA, i]
    rising = (target - epsilon if beta >= 0 else target + epsilon) - g
    falling = (target + epsilon if beta <= 0 else target - epsilon) - g
    lowest = rising if beta < table[POSED_HIGH, i] else -np.inf
    return lowest, falling if beta > table[POSED_LOW, i] else np.inf


@inner
def choose_sides(table: Floats, part: Part, own_target: float, own_g: float) -> None:
    """Show each point's side: that of its β, or at 0 that of its residual when b = own_target − own_g."""
    epsilon = part["epsilon"]
    for i in range(table.shape[1] if part["has_sides"] else 0):
        posed, beta, floor, ceiling = (
            table[POSED_TARGET, i],
            table[BETA, i],
            table[POSED_LOW, i],
            table[POSED_HIGH, i],
        )
        pull = (posed - own_target) - (table[G, i] - own_g)
        is_pulled_up = (pull > 0) | ((pull == 0) & (table[HIGH, i] > 0))
        is_up = (beta > 0) | ((beta == 0) & (ceiling > 0) & (is_pulled_up | (floor == 0)))
        table[TARGET, i] = posed - epsilon if is_up else posed + epsilon
        table[LOW, i] = max(floor, 0.0) if is_up else floor
        table[HIGH, i] = ceiling if is_up else min(ceiling, 0.0)


@inner
def sum_of_group(table: Floats, beta: Floats, group: int) -> float:
    """Compensated, since a long run of equal terms would gather rounding."""
    total, lost = 0.0, 0.0
    for i in range(len(beta)):
        term = beta[i] if table[GROUP, i] == group else 0.0
        before, total = total, total + term
        lost += (before - (total - (total - before))) + (term - (total - before))
    return total + lost


@inner
def balance(table: Floats, part: Part, beta: Floats) -> None:
    """Give each group its total. Free multipliers move first, then others towards 0, then any."""
    rounding = 4 * EPS * absolute_total(beta)
    for group in range(part["groups"]):
        excess = sum_of_group(table, beta, group) - total_of_group(part, group)
        for turn in range(3):
            for i in range(len(beta)):
                if abs(excess) <= rounding:
                    break
                low, high = table[POSED_LOW, i], table[POSED_HIGH, i]
                if turn < 2:
                    low, high = (
                        max(low, 0.0) if beta[i] >= 0 else low,
                        min(high, 0.0) if beta[i] <= 0 else high,
                    )
                has_turn = turn == 2 or low < beta[i] < high or (turn == 1 and beta[i] * excess > 0)
                if has_turn and table[GROUP, i] == group:
                    moved = min(max(beta[i] - excess, low), high)
                    beta[i], excess = moved, excess + (moved - beta[i])


@inner
def update_g(table: Floats, gram: Floats, is_afresh: bool) -> float:
    """Bring g up to date with β. Afresh, it returns the largest Σ|Kβ|, the scale of g's rounding."""
    n, beta, synced, g = table.shape[1], table[BETA], table[SYNCED], table[G]
    numbers, slots, count = np.empty((3, n)), np.empty(n, np.int64), 0
    changes, weights, sizes = numbers[0], numbers[1], numbers[2, : n * is_afresh]
    if is_afresh:
        copy(synced, table[BASE_BETA])
        for i in range(n):
            g[i], sizes[i] = table[BASE_G, i], abs(table[BASE_G, i]) + table[RIDGE, i] * abs(beta[i])
    for i in range(n):
        if beta[i] != synced[i]:
            change = beta[i] - synced[i]
            slots[count], changes[count], weights[count] = (
                table[SLOT, i],
                change,
                max(abs(change), abs(beta[i])),
            )
            g[i], synced[i], count = g[i] + table[RIDGE, i] * change, beta[i], count + 1
    add_rows(g, changes[:count], gram, slots, sizes, weights)
    return largest_magnitude(sizes)
