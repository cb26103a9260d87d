"""The problem that the compiled core solves, and the table that holds its state.

With β = αy:   minimise ½ βᵀKβ − yᵀβ   subject to   Σβ = 0,   low ≤ β ≤ high.

g = Kβ is f without b. A point's residual is y − f. At the optimum no point with a positive
residual has room to rise, and none with a negative one has room to fall.
"""

import math

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.vectors import NO_RANK, index_of, rank, total_of

# The table has a column for each point, and these rows. SYNCED is the β that G accounts for.
Y, LOW, HIGH, BETA, G, SYNCED, DIAGONAL = range(7)
FIELDS = 7


@inner
def residual(table: Floats, i: int, anchor: int) -> float:
    """With the b that puts `anchor` on its margin. Taking differences first keeps the digits of a tiny g."""
    return float((table[Y, i] - table[Y, anchor]) - (table[G, i] - table[G, anchor]))


@inner
def violation(y: float, low: float, high: float, beta: float, g: float) -> float:
    """How far a point is from its KKT condition, or minus how safely it meets it."""
    rising = y - g if beta < high else -1e300
    falling = g - y if beta > low else -1e300
    return max(falling, rising)


@inner
def violation_at(table: Floats, i: int, anchor: int) -> float:
    y, g = table[Y, i] - table[Y, anchor], table[G, i] - table[G, anchor]
    return violation(y, table[LOW, i], table[HIGH, i], table[BETA, i], g)


@inner
def worst_violator(table: Floats, anchor: int) -> int:
    y, low, high, beta, g = table[Y], table[LOW], table[HIGH], table[BETA], table[G]
    own_y, own_g, best = y[anchor], g[anchor], NO_RANK
    for i in range(len(y)):
        best = max(best, rank(violation(y[i] - own_y, low[i], high[i], beta[i], g[i] - own_g), i))
    return index_of(best)


@entry
def is_hard(table: Floats) -> bool:
    return bool(table[HIGH, 0] - table[LOW, 0] == math.inf)


@inner
def is_interior(table: Floats, i: int) -> bool:
    return bool((table[LOW, i] < table[BETA, i]) & (table[BETA, i] < table[HIGH, i]))


@inner
def bound_towards(table: Floats, i: int, direction: float) -> float:
    return float(table[HIGH, i] if direction > 0 else table[LOW, i])


@inner
def shift(table: Floats, i: int, change: float) -> None:
    """Change βᵢ, never letting rounding carry it out of its box."""
    table[BETA, i] = min(max(table[BETA, i] + change, table[LOW, i]), table[HIGH, i])


@inner
def balance(table: Floats, beta: Floats) -> None:
    """Make Σβ = 0 by shrinking multipliers of the heavier class, those inside their boxes first."""
    excess = total_of(beta)
    for any_will_do in range(2):
        for i in range(len(beta)):
            if beta[i] * excess > 0 and (any_will_do or table[LOW, i] < beta[i] < table[HIGH, i]):
                change = beta[i] if abs(beta[i]) < abs(excess) else excess
                beta[i], excess = beta[i] - change, excess - change
