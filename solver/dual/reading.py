"""Read solved tables in the caller's units: the rows' values, both objectives, and the support vectors."""

import math

from svm_playground.solver.arrays import EPS, Floats
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.survey import middle_of
from svm_playground.solver.core.table import (
    BETA,
    DIVERGED,
    POSED_HIGH,
    POSED_LOW,
    POSED_TARGET,
    RIDGE,
    G,
    Part,
    Parts,
    beyond_tube,
    table_of,
)
from svm_playground.solver.dual.scaling import Merged, Posed
from svm_playground.solver.numerics.vectors import dot

# The rows of the values. The first three have an entry for each row of the dual. In the last two, each part
# lists the rows of X that its f rests on, and their merged β.
COEFFICIENT, DECISION, EXCESS, SUPPORT_ROW, SUPPORT_BETA = range(5)
VALUES = 5
# The entries of a part's summary. OFFSET is b for the points as they were moved, with a constant f's value.
OFFSET, B, LOWEST_B, HIGHEST_B, NORM, TOLERANCE, PRIMAL, DUAL, VIOLATION = range(9)
OUTCOME, SUPPORT_COUNT, FOUND_C, FOUND_EPSILON, ROUTE = range(9, 14)
SUMMARY = 14
# A part that is not solved has only its coefficients. If it is lost, they may be only a direction.
SOLVED, UNCERTIFIED, LOST = range(3)


@entry
def read_parts(
    tables: Floats, parts: Parts, merged: Merged, posed: Posed, has_boundary: bool, centres: Floats,
    planes: Floats, values: Floats, summaries: Floats,
) -> None:  # fmt: skip
    """Rows of weight 0 are left without their f and their excess."""
    (point, row_bounds, bounds, _, rows, weights), (_, low, high, weight) = merged, posed
    for k in range(len(parts)):
        part, summary, first, count = parts[k], summaries[k], row_bounds[k], 0
        table, unit, tolerance, b = table_of(tables, part), part["unit"], part["tolerance"], 0.0
        summary[OUTCOME] = SOLVED if part["is_exact"] else LOST if part["status"] >= DIVERGED else UNCERTIFIED
        summary[FOUND_C], summary[FOUND_EPSILON], summary[ROUTE] = (
            part["C"],
            part["epsilon"] * unit,
            part["route"],
        )
        if part["is_exact"]:
            b = _summarise(table, part, dot(planes[k], centres[k]), len(planes[k]) > 0, summary)
        for feature in range(planes.shape[1]):
            planes[k, feature] = planes[k, feature] * unit + 0.0
        for j in range(table.shape[1] if part["norm"] or not part["is_definite"] else 0):
            values[SUPPORT_ROW, first + count], values[SUPPORT_BETA, first + count] = (
                rows[bounds[k] + j],
                table[BETA, j] * unit,
            )
            count += table[BETA, j] != 0
        summary[SUPPORT_COUNT] = count

        for i in range(first, row_bounds[k + 1]):
            j, values[COEFFICIENT, i] = point[i], 0.0
            if j < 0:
                continue
            own, floor, ceiling = (
                table[BETA, j],
                low[i] * weight[i] * part["C"],
                high[i] * weight[i] * part["C"],
            )
            share = min(max(own * unit * (weight[i] / weights[bounds[k] + j]), floor), ceiling)
            values[COEFFICIENT, i] = (
                ceiling if own == table[POSED_HIGH, j] else floor if own == table[POSED_LOW, j] else share
            )
            if part["is_exact"]:
                f = table[G, j] - table[RIDGE, j] * own + b
                decision, residual = f * unit + part["level"], table[POSED_TARGET, j] - f
                values[DECISION, i] = 0.0 if has_boundary and abs(decision) <= tolerance * unit else decision
                beyond = max(residual if high[i] > 0 else -math.inf, -residual if low[i] < 0 else -math.inf)
                beyond -= part["epsilon"]
                values[EXCESS, i] = beyond * unit if abs(beyond) > tolerance else 0.0


@inner
def _summarise(table: Floats, part: Part, shift: float, is_plane: bool, summary: Floats) -> float:
    """Returns b in the table's units. `shift` is what centring the points added to it."""
    unit, level, total, norm = part["unit"], part["level"], part["total"], part["norm"]
    lowest, highest = part["lowest_b"], part["highest_b"]
    b = middle_of(lowest, highest)
    # Far from every point f is b, so rounding must not give a sign to a b of 0.
    b = 0.0 if not is_plane and abs(b) <= 4 * EPS * part["magnitude"] else b
    cost, gain = _objectives(table, part["epsilon"], b, part["tolerance"])
    half = norm * abs(norm) / 2
    summary[OFFSET], summary[B] = b * unit + level, (b - shift) * unit + level + 0.0
    summary[LOWEST_B], summary[HIGHEST_B] = (lowest - shift) * unit + level, (highest - shift) * unit + level
    summary[NORM], summary[TOLERANCE], summary[VIOLATION] = (
        norm * unit,
        part["tolerance"] * unit,
        part["violation"] * unit,
    )
    summary[PRIMAL] = (half + cost + total * b) * unit * unit + total * unit * level
    summary[DUAL] = (gain - half) * unit * unit + total * unit * level
    if not (is_plane or norm) and part["is_definite"]:  # w = 0, so f is constant everywhere
        summary[OFFSET] += (table[G, 0] - table[RIDGE, 0] * table[BETA, 0]) * unit
    return b


@inner
def _objectives(table: Floats, epsilon: float, b: float, tolerance: float) -> tuple[float, float]:
    """What the residuals cost the primal, and what β gains the dual, both without ½‖w‖².

    A residual costs the most that any β in its box could gain from it. The sums run over the distinct
    points, so that the rows' order does not show.
    """
    cost, gain = 0.0, 0.0
    for k in range(table.shape[1]):
        beta, ridge, target = table[BETA, k], table[RIDGE, k], table[POSED_TARGET, k]
        low, high = table[POSED_LOW, k], table[POSED_HIGH, k]
        gain += beta * (target - ridge * beta / 2) - epsilon * abs(beta)
        residual = target - (table[G, k] - ridge * beta + b)
        beyond = beyond_tube(residual, epsilon)
        best = min(
            max(beyond / ridge if ridge else math.copysign(math.inf, beyond) if beyond else 0.0, low), high
        )
        if abs(abs(residual) - epsilon) <= tolerance and low <= 0 <= high:  # only the ridge has a cost
            cost += ridge * beta * beta / 2
        else:
            cost += best * (residual - ridge * best / 2) - epsilon * abs(best)
    return cost, gain
