"""The problem that the compiled core solves, and the table that holds its state.

    minimise   ½ βᵀ(K + ridge)β − targetᵀβ + ε Σ|β|   subject to   Σβ = total,   low ≤ β ≤ high.

g = (K + ridge)β, and a point's residual is target − g − b. At the optimum no point with a positive
residual has room to rise, and none with a negative one has room to fall.

Where a box holds both signs, β is two variables that share a kernel row: one above 0 with target − ε,
and one below with target + ε. Only one is ever away from 0, so the table shows one *side* at a time,
and the steps see a plain problem with no ε. Between rounds, `choose_sides` turns the points that are at 0.
"""

from typing import NamedTuple

from svm_playground.solver.arrays import EPS, Floats
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.numerics.vectors import NO_RANK, absolute_total, index_of, rank, total_of

# The table has a column for each point. The steps use these rows. SYNCED is the β that G accounts for.
TARGET, LOW, HIGH, BETA, G, SYNCED, DIAGONAL = range(7)
STEP_FIELDS = 7
# These hold the problem as it was posed, whatever the sides.
POSED_TARGET, POSED_LOW, POSED_HIGH, RIDGE = range(7, 11)
FIELDS = 11


class Terms(NamedTuple):
    """What the problem has besides its table."""

    total: float
    epsilon: float
    has_sides: bool
    is_bounded: bool  # every box is finite


@inner
def residual(table: Floats, i: int, anchor: int) -> float:
    """With the b that puts `anchor` on its margin. Taking differences first keeps the digits of a tiny g."""
    return float((table[TARGET, i] - table[TARGET, anchor]) - (table[G, i] - table[G, anchor]))


@inner
def violation(target: float, low: float, high: float, beta: float, g: float) -> float:
    """How far a point is from its KKT condition, or minus how safely it meets it."""
    rising = target - g if beta < high else -1e300
    falling = g - target if beta > low else -1e300
    return max(falling, rising)


@inner
def violation_at(table: Floats, i: int, anchor: int) -> float:
    target, g = table[TARGET, i] - table[TARGET, anchor], table[G, i] - table[G, anchor]
    return violation(target, table[LOW, i], table[HIGH, i], table[BETA, i], g)


@inner
def worst_violator(table: Floats, anchor: int) -> int:
    target, low, high, beta, g = table[TARGET], table[LOW], table[HIGH], table[BETA], table[G]
    own_target, own_g, best = target[anchor], g[anchor], NO_RANK
    for i in range(len(g)):
        best = max(best, rank(violation(target[i] - own_target, low[i], high[i], beta[i], g[i] - own_g), i))
    return index_of(best)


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
def beyond_tube(residual: float, epsilon: float) -> float:
    return residual - min(max(residual, -epsilon), epsilon)


@inner
def choose_sides(table: Floats, epsilon: float, own_target: float, own_g: float) -> None:
    """Show each point's side: that of its β, or at 0 that of its residual when b = own_target − own_g."""
    posed, floor, ceiling = table[POSED_TARGET], table[POSED_LOW], table[POSED_HIGH]
    target, low, high, beta, g = table[TARGET], table[LOW], table[HIGH], table[BETA], table[G]
    for i in range(len(g)):
        pull = (posed[i] - own_target) - (g[i] - own_g)
        is_pulled_up = (pull > 0) | ((pull == 0) & (high[i] > 0))
        is_up = (beta[i] > 0) | ((beta[i] == 0) & (ceiling[i] > 0) & (is_pulled_up | (floor[i] == 0)))
        high[i] = ceiling[i] if is_up else min(ceiling[i], 0.0)
    for i in range(len(g)):  # one loop over so many rows would not vectorise
        target[i] = posed[i] - epsilon if high[i] > 0 else posed[i] + epsilon
        low[i] = max(floor[i], 0.0) if high[i] > 0 else floor[i]


@entry
def turn_sides(table: Floats, epsilon: float, b: float) -> None:
    """`choose_sides`, for Python to call."""
    choose_sides(table, epsilon, b, 0.0)


@inner
def balance(table: Floats, beta: Floats, total: float) -> None:
    """Make Σβ = total. Multipliers inside their boxes move first, then others towards 0, then any."""
    excess, rounding = total_of(beta) - total, 4 * EPS * absolute_total(beta)
    for turn in range(3):
        for i in range(len(beta)):
            if abs(excess) <= rounding:
                return
            low, high = table[POSED_LOW, i], table[POSED_HIGH, i]
            if turn < 2:
                low, high = max(low, 0.0) if beta[i] >= 0 else low, min(high, 0.0) if beta[i] <= 0 else high
            if turn == 2 or low < beta[i] < high or (turn == 1 and beta[i] * excess > 0):
                moved = min(max(beta[i] - excess, low), high)
                beta[i], excess = moved, excess + (moved - beta[i])
