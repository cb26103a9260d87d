"""The free points, and the triangular factor that keeps them all on their margins.

Point free[0] is the anchor. With zⱼ = φ(free[j + 1]) − φ(anchor), RᵀR is the Gram matrix of the zⱼ:
measuring from the anchor takes care of b and of Σβ. From kernel values R is a Cholesky factor.
From coordinates it comes with an orthonormal basis, which does not square the condition number.
"""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.compiled import allocating, bundled, by_reference, inner
from svm_playground.solver.core.table import DIAGONAL
from svm_playground.solver.core.working_set import WorkingSet
from svm_playground.solver.numerics.products import project_on
from svm_playground.solver.numerics.triangular import solve_lower, solve_upper
from svm_playground.solver.numerics.vectors import absolute_dot, add_scaled, clear, copy, dot, total_of

# Rows of `Face.vectors`: w; each feature's largest size; the parts of a point outside the face and along it.
W, EXTENT, OUTSIDE, _ALONG = range(4)
VECTORS = 4
# Rows of `Face.work`: a point's coordinates in the basis; the free multipliers' rates; spare room.
WITHIN, RATES, SPARE = range(3)


@by_reference
class Face(NamedTuple):
    free: Ints
    size: Ints  # one number: how many of `free` are in use
    R: Floats
    basis: Floats
    vectors: Floats  # these two have no columns where kernel values are used
    work: Floats
    by_kernel: bool


@allocating
def new_face(capacity: int, vectors: Floats, by_kernel: bool) -> Face:
    free, size = np.empty(capacity, np.int64), np.empty(1, np.int64)
    size[0] = 0
    R, basis = np.empty((capacity, capacity)), np.empty((capacity, vectors.shape[1]))
    return bundled(Face(free, size, R, basis, vectors, np.empty((3, capacity)), by_kernel))


@allocating
def with_capacity(face: Face, capacity: int) -> Face:
    if capacity <= len(face.R):
        return face
    larger, size = new_face(capacity, face.vectors, face.by_kernel), face.size[0]
    larger.size[0] = size
    for j in range(size):
        larger.free[j] = face.free[j]
        copy(larger.R[j, j : size - 1], face.R[j, j:])
        copy(larger.basis[j], face.basis[j])
    return larger


@inner
def set_rates(face: Face) -> None:
    """The multipliers that make up the vector WITHIN out of the free points, and that sum to zero."""
    rates = face.work[RATES, 1 : face.size[0]]
    copy(rates, face.work[WITHIN])
    solve_upper(face.R, rates)
    face.work[RATES, 0] = -total_of(rates)


@inner
def project(face: Face, chosen: WorkingSet, i: int) -> tuple[float, float]:
    """Split point i along and across the face. Raising βᵢ by 1 must lower the free β by RATES.

    Returns the curvature of that move, which is the squared distance from the face, and its rounding.
    """
    if face.by_kernel:
        curvature, rounding = _project_kernel(face, chosen, i)
    else:
        curvature, rounding = project_coordinates(face, chosen.subset.source.columns, i), 0.0
    face.work[RATES, 0] += 1.0
    return curvature, rounding


@inner
def _project_kernel(face: Face, chosen: WorkingSet, i: int) -> tuple[float, float]:
    free, anchor = face.free, face.free[0]
    own, anchors = chosen.rows[chosen.slot[i]], chosen.rows[chosen.slot[anchor]]
    within = face.work[WITHIN, : face.size[0] - 1]
    for j in range(len(within)):
        within[j] = (own[free[j + 1]] - own[anchor]) - (anchors[free[j + 1]] - anchors[anchor])
    solve_lower(face.R, within)
    set_rates(face)
    rates, diagonal = face.work[RATES, : face.size[0]], chosen.table[DIAGONAL]
    curvature = (own[i] - own[anchor]) - (anchors[i] - anchors[anchor]) - dot(within, within)
    size = abs(diagonal[i]) + abs(diagonal[anchor]) + 2 * abs(own[anchor])
    return curvature, EPS * size * (1 + dot(rates, rates))


@inner
def project_coordinates(face: Face, columns: Floats, i: int) -> float:
    free, basis, spare = face.free, face.basis, face.work[SPARE]
    outside, extent, within = (
        face.vectors[OUTSIDE],
        face.vectors[EXTENT],
        face.work[WITHIN, : face.size[0] - 1],
    )
    for feature in range(len(outside)):
        outside[feature] = columns[feature, i] - columns[feature, free[0]]
    along = face.vectors[_ALONG]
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
    set_rates(face)
    if spans_all or _is_rounding(face, columns, i):
        clear(outside)
    return dot(outside, outside)


@inner
def _is_rounding(face: Face, columns: Floats, i: int) -> bool:
    free, outside, rates = face.free, face.vectors[OUTSIDE], face.work[RATES]
    for feature in range(len(outside)):
        size = abs(columns[feature, i]) + abs(columns[feature, free[0]])
        for j in range(face.size[0]):
            size += abs(rates[j] * columns[feature, free[j]])
        if abs(outside[feature]) > 4 * EPS * size:
            return False
    return True


@inner
def append(face: Face, i: int, curvature: float) -> None:
    """Free the point that was last projected."""
    size = face.size[0]
    face.free[size], face.size[0] = i, size + 1
    if size == 0:
        return
    last, distance = size - 1, math.sqrt(curvature)
    R, within, unit, outside = face.R, face.work[WITHIN], face.basis[last], face.vectors[OUTSIDE]
    for j in range(last):
        R[j, last] = within[j]
    R[last, last] = distance
    for feature in range(len(unit)):
        unit[feature] = outside[feature] / distance


@inner
def remove(face: Face, position: int) -> None:
    """Take free[position] out, and make R triangular again by Givens rotations. WITHIN turns with it."""
    free, R, within, rank = face.free, face.R, face.work[WITHIN], face.size[0] - 1
    for j in range(position, rank):
        free[j] = free[j + 1]
    face.size[0] = rank
    if position == 0:  # the next point becomes the anchor
        for k in range(1, rank):
            R[0, k] -= R[0, 0]
    column = max(position - 1, 0)
    for j in range(rank):
        _shift_left(R[j, max(column, j - 1) : rank])
    for j in range(column, rank - 1):
        length = math.sqrt(R[j, j] * R[j, j] + R[j + 1, j] * R[j + 1, j])
        cosine, sine = R[j, j] / length, R[j + 1, j] / length
        _rotate(R[j, j : rank - 1], R[j + 1, j : rank - 1], cosine, sine)
        _rotate(face.basis[j], face.basis[j + 1], cosine, sine)
        a, b = within[j], within[j + 1]
        within[j], within[j + 1] = cosine * a + sine * b, cosine * b - sine * a


@inner
def _shift_left(values: Floats) -> None:
    for k in range(len(values) - 1):
        values[k] = values[k + 1]


@inner
def _rotate(a: Floats, b: Floats, cosine: float, sine: float) -> None:
    for k in range(len(a)):
        a[k], b[k] = cosine * a[k] + sine * b[k], cosine * b[k] - sine * a[k]
