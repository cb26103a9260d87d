"""Judge an answer from its α and w alone, by the KKT conditions, which are necessary and sufficient."""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core.dual import BETA, DIAGONAL, HIGH, LOW, G, Y
from svm_playground.solver.core.polish import margin_tolerance
from svm_playground.solver.core.vectors import (
    absolute_dot,
    add_scaled,
    clear,
    dot,
    largest_magnitude,
    project_on,
    total_of,
)

ROLES = np.array(["outside", "on_margin", "inside", "on_boundary", "misclassified"])
_OUTSIDE, _ON_MARGIN, _INSIDE, _ON_BOUNDARY, _MISCLASSIFIED = range(len(ROLES))

# Exact is a violation of at most EXACT plus what rounding explains, and never above WORST.
EXACT, WORST = 1e-8, 1e-4
_EXPLAINED = 64 * EPS


class Certificate(NamedTuple):
    primal: float
    dual: float
    gap: float
    kkt_violation: float


class Verdict(NamedTuple):
    is_exact: bool
    violation: float
    lowest_b: float  # the ends of b's interval, for the centred points; equal where b is unique
    highest_b: float
    norm: float  # ‖w‖, exactly 0 if it is only rounding
    tolerance: float  # how near a level counts as on it


@entry
def judge_plane(
    table: Floats, columns: Floats, centre: Floats, w: Floats, stated_by_alpha: bool
) -> tuple[bool, float, float, float, float, float]:
    """For f = w·x + b. Sets w to zero if it is only rounding, and recomputes the table's g."""
    beta, g = table[BETA], table[G]
    project_on(w, columns, g)
    errors, is_stationary, is_flat = _compare_with_sum(table, columns, centre, w)
    if is_flat:
        clear(w)
        clear(g)
    norm, offset_terms, magnitudes = 0.0, absolute_dot(w, centre), np.zeros(len(g))
    for feature in range(len(w)):
        norm, coordinates = math.hypot(norm, w[feature]), columns[feature]
        for i in range(len(g)):  # a point far outside the margin has no say, however large its f
            magnitudes[i] += abs(w[feature] * coordinates[i]) if beta[i] != 0 else 0.0
    magnitude = largest_magnitude(magnitudes)
    tolerance = margin_tolerance(g, magnitude + offset_terms / 16)
    drift, rounded = 0.0, max(magnitude, 1.0) + offset_terms
    if stated_by_alpha:
        drift, rounded = _drift_of_alpha(table, columns, centre, errors, magnitudes)
    return _verdict(table, is_stationary or is_flat, drift, rounded, norm, tolerance)


@allocating
def _compare_with_sum(table: Floats, columns: Floats, centre: Floats, w: Floats) -> tuple[Floats, bool, bool]:
    """w − Σβx; whether rounding explains that; and whether rounding explains w itself."""
    beta, g, errors, near = table[BETA], table[G], np.empty(len(w)), np.empty(table.shape[1])
    for i in range(len(g)):
        near[i] = g[i] if beta[i] != 0 else 0.0
    reach, alpha_rounding = largest_magnitude(near) + 3, 4 * EPS * absolute_dot(beta, table[Y])
    is_faint, negligible = largest_magnitude(g) <= 0.1 * EXACT, 0.01 * EXACT * largest_magnitude(w)
    is_flat, is_stationary = is_faint or _suits_a_constant(table), True
    for feature in range(len(w)):
        coordinates = columns[feature]
        errors[feature] = w[feature] - dot(beta, coordinates)
        # Any point as near as the support vectors may have lost a multiplier below the others' rounding.
        for i in range(len(g)):
            near[i] = coordinates[i] if abs(g[i]) <= reach else 0.0
        is_stationary &= abs(errors[feature]) <= 16 * alpha_rounding * largest_magnitude(near) + negligible
        rounding = alpha_rounding * largest_magnitude(coordinates)
        # Far from the origin the points themselves are rounded, which leaves a faint w of its own.
        is_flat &= abs(w[feature]) <= rounding + is_faint * alpha_rounding * abs(centre[feature])
        is_flat &= abs(errors[feature]) <= 16 * rounding
    return errors, is_stationary, is_flat


@inner
def _suits_a_constant(table: Floats) -> bool:
    """Whether the KKT conditions can hold with w = 0: one class must be wholly at its bound."""
    positives_can_rise, negatives_can_fall = False, False
    for i in range(table.shape[1]):
        positives_can_rise |= table[Y, i] > 0 and table[BETA, i] < table[HIGH, i]
        negatives_can_fall |= table[Y, i] < 0 and table[BETA, i] > table[LOW, i]
    return not (positives_can_rise and negatives_can_fall)


@allocating
def _drift_of_alpha(
    table: Floats, columns: Floats, centre: Floats, errors: Floats, magnitudes: Floats
) -> tuple[float, float]:
    """How far ΣαyK + b is from w·φ + b, and the size of its terms. Users of a kernel get only the first."""
    beta, drifts, uncentred = table[BETA], np.empty(len(magnitudes)), np.empty(len(magnitudes))
    excess = total_of(beta)
    clear(drifts)
    clear(magnitudes)
    for feature in range(len(centre)):
        for i in range(len(beta)):
            uncentred[i] = columns[feature, i] + centre[feature]
        add_scaled(drifts, errors[feature] - excess * centre[feature], uncentred)
        terms = absolute_dot(beta, uncentred)
        for i in range(len(beta)):
            magnitudes[i] += terms * abs(uncentred[i])
    return largest_magnitude(drifts), largest_magnitude(magnitudes)


@entry
def judge_expansion(table: Floats, magnitude: float) -> tuple[bool, float, float, float, float, float]:
    """For f = ΣαyK + b, where the table's g was just computed afresh from α."""
    g, lowest, highest = table[G], math.inf, -math.inf
    for value in g:
        lowest, highest = min(lowest, value), max(highest, value)
    is_flat = highest - lowest <= min(16 * EPS * magnitude, 0.1 * WORST)
    # βᵀg can cancel to nothing, but ‖w‖ is at least the rise of g over the points' diameter.
    least = (highest - lowest) / (2 * math.sqrt(largest_magnitude(table[DIAGONAL]) or 1.0))
    squared_norm = dot(table[BETA], g) - total_of(table[BETA]) * lowest
    norm = 0.0 if is_flat else max(math.sqrt(max(squared_norm, 0.0)), least)
    return _verdict(table, True, 0.0, magnitude, norm, margin_tolerance(g, magnitude))


@inner
def _verdict(
    table: Floats, is_sound: bool, drift: float, magnitude: float, norm: float, tolerance: float
) -> tuple[bool, float, float, float, float, float]:
    """Each point bounds b from below if its β can rise, and from above if it can fall."""
    y, beta, g = table[Y], table[BETA], table[G]
    lowest, highest = -math.inf, math.inf
    for i in range(len(y)):
        is_sound &= table[LOW, i] <= beta[i] <= table[HIGH, i] and math.isfinite(g[i])
        lowest = max(lowest, y[i] - g[i] if beta[i] < table[HIGH, i] else -math.inf)
        highest = min(highest, y[i] - g[i] if beta[i] > table[LOW, i] else math.inf)
    is_sound &= abs(total_of(beta)) <= 1e-11 * absolute_dot(beta, y)
    violation = max(0.0, (lowest - highest) / 2)
    if highest - lowest <= tolerance:
        lowest = highest = (lowest + highest) / 2
    tolerance = max(tolerance, 2 * violation, 4 * EPS)
    violation += drift
    is_exact = violation <= EXACT + _EXPLAINED * magnitude and 2 * violation + EPS * magnitude <= WORST
    return is_sound and is_exact and math.isfinite(norm * norm), violation, lowest, highest, norm, tolerance


@entry
def describe_rows(
    table: Floats, merged: Floats, group: Ints, y: Floats, weight: Floats, C: float, b: float,
    tolerance: float, decision: Floats,
) -> tuple[Floats, Floats, Ints, float, float]:  # fmt: skip
    """α, ξ and the role of each row as sent, with Σα and Σ C·weight·ξ.

    Fills in `decision`, which holds f already for the rows of weight 0.
    """
    alpha, slack, roles = np.empty(len(y)), np.empty(len(y)), np.empty(len(y), np.int64)
    penalty = 0.0
    for i in range(len(y)):
        k, alpha[i] = group[i], 0.0
        if k >= 0:
            decision[i], share = table[G, k] + b, abs(table[BETA, k])
            is_bound = share == table[HIGH, k] - table[LOW, k]
            alpha[i] = C * weight[i] if is_bound else min(share * (weight[i] / merged[k]), C * weight[i])
        margin = y[i] * decision[i]
        if margin >= 1 - tolerance:
            roles[i], slack[i] = _OUTSIDE if margin > 1 + tolerance else _ON_MARGIN, 0.0
        elif abs(margin) <= tolerance:
            roles[i], slack[i] = _ON_BOUNDARY, 1.0
        else:
            roles[i], slack[i] = _INSIDE if margin > 0 else _MISCLASSIFIED, 1 - margin
    for k in range(len(merged)):  # in the distinct points' order, so that the rows' order does not show
        margin = table[Y, k] * (table[G, k] + b)
        penalty += C * merged[k] * (1 - margin) if margin < 1 - tolerance else 0.0
    return alpha, slack, roles, absolute_dot(table[BETA], table[Y]), penalty
