"""Last touches to an optimum: clear the rounding that pivots left, and notice ties."""

import math

from svm_playground.solver.arrays import EPS, Floats
from svm_playground.solver.compiled import inner
from svm_playground.solver.core.face import BASIS, OUTSIDE, RATES, WITHIN, Face, W, levels_of, set_rates
from svm_playground.solver.core.survey import margin_tolerance
from svm_playground.solver.core.table import (
    BETA,
    DIAGONAL,
    HIGH,
    LOW,
    G,
    Part,
    is_interior,
    residual,
    room_of,
    shift,
    sum_of_group,
    total_of_group,
)
from svm_playground.solver.numerics.vectors import absolute_total, dot, largest_magnitude

# Below this share of the kernel's diagonal, a pivot leaves α barely determined.
NEARLY_SINGULAR = 1e-10
# A tenth of the violation that the certificate allows.
_UNSEEN_IN_F = 1e-9


@inner
def polish(table: Floats, part: Part, face: Face, matrix: Floats) -> bool:
    """Returns whether other β may be optimal too."""
    if face.vectors.shape[1]:
        _match_w(table, part, face, matrix)
    _snap_to_bounds(table, face)
    return _may_be_tied(table, part, face)


@inner
def _match_w(table: Floats, part: Part, face: Face, columns: Floats) -> None:
    """Mend the free β so that Σβx = w and the totals hold. It is w that is accurate, as the sum cancels."""
    free, beta, missing, rates, last = (
        face.free,
        table[BETA],
        face.vectors[OUTSIDE],
        face.R[RATES],
        face.anchors - 1,
    )
    excess = sum_of_group(table, beta, 0) - total_of_group(part, 0)
    other = sum_of_group(table, beta, last) - total_of_group(part, last) if last else 0.0
    for feature in range(len(columns)):
        made = (
            dot(beta, columns[feature])
            - excess * columns[feature, free[0]]
            - other * columns[feature, free[last]]
        )
        missing[feature] = face.vectors[W, feature] - made
    for j in range(free[-1] - face.anchors):
        face.R[WITHIN, j] = dot(missing, face.vectors[BASIS + j])
    set_rates(table, face)
    rates[0] -= excess
    rates[last] -= other
    for j in range(free[-1]):
        if not table[LOW, free[j]] <= beta[free[j]] + rates[j] <= table[HIGH, free[j]]:
            return
    for j in range(free[-1]):
        shift(table, free[j], rates[j])


@inner
def _snap_to_bounds(table: Floats, face: Face) -> None:
    """A multiplier within rounding of a bound is at that bound, unless the difference shows in f."""
    beta, lengths, rounding, unseen = (
        table[BETA],
        table[DIAGONAL],
        4 * EPS * absolute_total(table[BETA]),
        -1.0,
    )
    for i in range(len(beta)):
        bound = table[LOW, i] if beta[i] - table[LOW, i] < table[HIGH, i] - beta[i] else table[HIGH, i]
        if 0 < abs(beta[i] - bound) <= rounding:
            if unseen < 0:  # the length of a change in w that is its rounding, or too short to show
                unseen = (
                    _UNSEEN_IN_F / math.sqrt(largest_magnitude(lengths)) if face.vectors.shape[1] else 0.0
                )
                for k in range(len(beta)):
                    unseen += 4 * EPS * abs(beta[k]) * math.sqrt(abs(lengths[k]))
            if abs(beta[i] - bound) * math.sqrt(abs(lengths[i])) <= unseen:
                beta[i] = bound


@inner
def _may_be_tied(table: Floats, part: Part, face: Face) -> bool:
    """α is unique if the points on the margin are independent. A nearly bound α may be a bound one."""
    free, beta, levels = face.free, table[BETA], levels_of(table, face)
    tolerance, on_margin, largest = margin_tolerance(table[G], part["magnitude"]), 0, 0.0
    for i in range(len(beta)):
        on_margin += abs(residual(table, i, levels)) <= tolerance
    for j in range(free[-1]):
        largest = max(largest, abs(beta[free[j]]))
    for j in range(free[-1]):
        i, column = free[j], j - face.anchors
        if is_interior(table, i) and room_of(table, i) < 1e-11 * largest:
            return True
        by_kernel = not face.vectors.shape[1]
        if by_kernel and column >= 0 and face.R[column, column] ** 2 < NEARLY_SINGULAR * table[DIAGONAL, i]:
            return True
    return bool(on_margin > free[-1])
