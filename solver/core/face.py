"""The free points, and the triangular factor that keeps them all on their margins.

The first point of the face is the anchor, or with two groups the first two are. With zⱼ = φ(a later point)
− φ(its group's anchor), RᵀR is the Gram matrix of the zⱼ: measuring from an anchor takes care of b and of Σβ.
From kernel values R is a Cholesky factor. From coordinates it comes with an orthonormal basis, which does
not square the condition number.
"""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.compiled import inner
from svm_playground.solver.core.table import DIAGONAL, GROUP, TARGET, G, Levels, slot_of
from svm_playground.solver.numerics.products import project_on
from svm_playground.solver.numerics.triangular import solve_lower, solve_upper
from svm_playground.solver.numerics.vectors import absolute_dot, add_scaled, clear, copy, dot

# The first rows of `Face.vectors`: w; each feature's largest size; the parts of a point outside the face and
# along it. The basis follows them.
W, EXTENT, OUTSIDE, _ALONG, BASIS = range(5)
# The last rows of `Face.R`: a point's coordinates in the basis; the free multipliers' rates; spare room.
WITHIN, RATES, _SPARE = -3, -2, -1


class Face(NamedTuple):
    free: Ints  # the last entry says how many are in use
    R: Floats
    vectors: Floats  # with no columns where kernel values are used
    anchors: int


@inner
def new_face(capacity: int, dimension: int, anchors: int) -> Face:
    free = np.empty(capacity + 1, np.int64)
    free[-1] = anchors
    return Face(free, np.empty((capacity + 3, capacity)), np.empty((BASIS + capacity, dimension)), anchors)


@inner
def with_capacity(face: Face, capacity: int) -> Face:
    """By kernel values."""
    if capacity < len(face.free):
        return face
    larger, size = new_face(capacity, face.vectors.shape[1], face.anchors), face.free[-1]
    larger.free[-1] = size
    for j in range(size):
        larger.free[j] = face.free[j]
        copy(larger.R[j, j : size - face.anchors], face.R[j, j:])
    return larger


@inner
def anchor_of(table: Floats, free: Ints, i: int) -> int:
    return int(free[int(table[GROUP, i])])


@inner
def levels_of(table: Floats, face: Face) -> Levels:
    """The b that put the anchors on their margins."""
    first, last = face.free[0], face.free[face.anchors - 1]
    return table[TARGET, first], table[G, first], table[TARGET, last], table[G, last]


@inner
def set_rates(table: Floats, face: Face) -> None:
    """The multipliers that make up the vector WITHIN out of the free points, and sum to 0 in each group."""
    free, rates, first, second = face.free, face.R[RATES], 0.0, 0.0
    others = rates[face.anchors : free[-1]]
    copy(others, face.R[WITHIN])
    solve_upper(face.R, others)
    for j in range(face.anchors, free[-1]):
        is_first = face.anchors == 1 or table[GROUP, free[j]] == 0
        first, second = first + (rates[j] if is_first else 0.0), second + (0.0 if is_first else rates[j])
    rates[face.anchors - 1], rates[0] = -second, -first


@inner
def project_kernel(table: Floats, face: Face, gram: Floats, i: int) -> tuple[float, float]:
    """Split point i along and across the face, and set RATES to make up the part along it.

    Returns the squared distance from the face, which is the curvature of moving βᵢ, and its rounding.
    """
    free, anchor = face.free, anchor_of(table, face.free, i)
    own, anchors = gram[slot_of(table, i)], gram[slot_of(table, anchor)]
    within, first, last = face.R[WITHIN, : free[-1] - face.anchors], free[0], free[face.anchors - 1]
    at_first = own[first] - (table[DIAGONAL, anchor] if first == anchor else anchors[first])
    at_last = own[last] - (table[DIAGONAL, anchor] if last == anchor else anchors[last])
    for j in range(len(within)):
        other = np.uint64(free[j + face.anchors])
        within[j] = (own[other] - anchors[other]) - (at_last if table[GROUP, other] else at_first)
    solve_lower(face.R, within)
    set_rates(table, face)
    rates = face.R[RATES, : free[-1]]
    curvature = (
        (table[DIAGONAL, i] - own[anchor]) - (anchors[i] - table[DIAGONAL, anchor]) - dot(within, within)
    )
    size = abs(table[DIAGONAL, i]) + abs(table[DIAGONAL, anchor]) + 2 * abs(own[anchor])
    return curvature, EPS * size * (1 + dot(rates, rates))


@inner
def project_coordinates(table: Floats, face: Face, columns: Floats, i: int) -> float:
    """As `project_kernel`. It also leaves the part across the face in OUTSIDE."""
    anchor, basis, spare = anchor_of(table, face.free, i), face.vectors[BASIS:], face.R[_SPARE]
    outside, extent, along = face.vectors[OUTSIDE], face.vectors[EXTENT], face.vectors[_ALONG]
    within = face.R[WITHIN, : face.free[-1] - face.anchors]
    for feature in range(len(outside)):
        outside[feature] = columns[feature, i] - columns[feature, anchor]
    clear(within)
    spans_all = len(within) == len(outside)
    # Gram-Schmidt, repeated while it cancels. Size is judged by the effect on f, so that
    # the error left in a feature of millions cannot swamp a feature of thousandths.
    size = absolute_dot(outside, extent)
    for _ in range(0 if not len(within) else 2 if spans_all else 5):
        for j in range(len(within)):
            spare[j] = dot(outside, basis[j])
            within[j] += spare[j]
        project_on(spare[: len(within)], basis, along)
        add_scaled(outside, -1.0, along)
        before, size = size, absolute_dot(outside, extent)
        if size >= 0.5 * before:
            break
    set_rates(table, face)
    if spans_all or _is_rounding(face, columns, i, anchor):
        clear(outside)
    return dot(outside, outside)


@inner
def _is_rounding(face: Face, columns: Floats, i: int, anchor: int) -> bool:
    free, outside, rates = face.free, face.vectors[OUTSIDE], face.R[RATES]
    for feature in range(len(outside)):
        size = abs(columns[feature, i]) + abs(columns[feature, anchor])
        for j in range(free[-1]):
            size += abs(rates[j] * columns[feature, free[j]])
        if abs(outside[feature]) > 4 * EPS * size:
            return False
    return True


@inner
def append(face: Face, i: int, curvature: float) -> None:
    """Free the point that was last projected."""
    free, R, vectors, distance = face.free, face.R, face.vectors, math.sqrt(curvature)
    last, free[free[-1]] = free[-1] - face.anchors, i
    free[-1] += 1
    for j in range(last):
        R[j, last] = R[WITHIN, j]
    R[last, last] = distance
    for feature in range(vectors.shape[1]):
        vectors[BASIS + last, feature] = vectors[OUTSIDE, feature] / distance


@inner
def remove(table: Floats, face: Face, position: int) -> bool:
    """Take free[position] out, and make R triangular again by Givens rotations. WITHIN turns with it.

    Returns False, and changes nothing, for an anchor that is alone in its group.
    """
    free, R, anchors, rank = face.free, face.R, face.anchors, face.free[-1] - face.anchors
    column = position - anchors
    for j in range(rank if position < anchors else 0):  # the group's next point becomes its anchor
        if table[GROUP, free[anchors + j]] != position:
            continue
        if column < 0:
            column, free[position] = j, free[anchors + j]
        else:
            for row in range(column + 1):
                R[row, j] -= R[row, column]
    if column < 0:
        return False
    free[-1] -= 1
    for j in range(anchors + column, free[-1]):
        free[j] = free[j + 1]
    for j in range(rank):
        values = R[j, max(column, j - 1) : rank]
        for k in range(len(values) - 1):
            values[k] = values[k + 1]
    for j in range(column, rank - 1):
        length = math.sqrt(R[j, j] * R[j, j] + R[j + 1, j] * R[j + 1, j])
        cosine, sine = R[j, j] / length, R[j + 1, j] / length
        _rotate(R[j, j : rank - 1], R[j + 1, j : rank - 1], cosine, sine)
        _rotate(face.vectors[BASIS + j], face.vectors[BASIS + j + 1], cosine, sine)
        a, b = R[WITHIN, j], R[WITHIN, j + 1]
        R[WITHIN, j], R[WITHIN, j + 1] = cosine * a + sine * b, cosine * b - sine * a
    return True


@inner
def _rotate(a: Floats, b: Floats, cosine: float, sine: float) -> None:
    for k in range(len(a)):
        a[k], b[k] = cosine * a[k] + sine * b[k], cosine * b[k] - sine * a[k]
