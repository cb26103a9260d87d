"""The face that the exact method starts on: the independent points strictly inside their boxes."""

import numpy as np
from scipy.linalg.lapack import dpotrf

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.compiled import allocating, bundled, entry
from svm_playground.solver.core.face import EXTENT, OUTSIDE, Face, W, append, new_face, project_coordinates
from svm_playground.solver.core.space import Space
from svm_playground.solver.core.table import BETA, G
from svm_playground.solver.core.working_set import copy_out, interior_points, row_among
from svm_playground.solver.numerics.triangular import cholesky
from svm_playground.solver.numerics.vectors import dot, largest_magnitude, project_on

# A point joins only if it is this far from the others' plane, as a share of some feature's extent.
_CLEARLY_OUTSIDE = 1e-6
_NO_VECTORS = np.empty((3, 0))


def first_face(space: Space, table: Floats, budget: Budget) -> Face:
    """Interior points that are left out wait until they violate."""
    if not space.by_kernel:
        return _by_coordinates(space.source.columns, space.source.squared_norms, table)
    free, gram = _anchored_gram(space, table, budget.memory_bytes - space.store.nbytes)
    if len(free) > len(gram):
        budget.require_memory(np.inf)
    # Fortran's lower triangle is C's upper one.
    lower, failed_pivot = dpotrf(gram.T, lower=True, clean=False, overwrite_a=True)
    size, capacity = np.array([1 if failed_pivot else len(free)]), len(free)
    return Face(free, size, lower.T, np.empty((capacity, 0)), _NO_VECTORS, np.empty((3, capacity)), True)


@allocating
def small_first_face(space: Space, table: Floats) -> Face:
    """`first_face` for compiled code, which has no LAPACK."""
    if not space.by_kernel:
        return _by_coordinates(space.source.columns, space.source.squared_norms, table)
    free, gram = _anchored_gram(space, table, np.inf)
    size, capacity = np.empty(1, np.int64), len(free)
    size[0] = capacity if cholesky(gram, 0.0) else 1
    return bundled(
        Face(
            free,
            size,
            gram,
            np.empty((capacity, 0)),
            np.empty((3, 0)),
            np.empty((3, capacity)),
            space.by_kernel,
        )
    )


@entry
def _anchored_gram(space: Space, table: Floats, spare_bytes: float) -> tuple[Ints, Floats]:
    """The free list, and its matrix with a last row of padding.

    Each pivot is raised by its own rounding, so that dependent points factorise too. The first
    Newton step then slides along their dependence until one of them meets a bound.
    """
    inside = interior_points(table)
    size = max(1, len(inside))
    free = np.empty(size, np.int64)
    free[0] = 0
    for j in range(len(inside)):
        free[j] = inside[j]
    if 2 * 8 * size**2 > spare_bytes:
        return free, np.empty((0, 0))
    gram, values = np.empty((size, size)), np.empty((2, size))
    chosen, anchors = copy_out(space, table, free, not space.keeps_all), values[0]
    for j in range(len(inside)):
        row_among(space, table, chosen, j, values[1:] if j else values[:1])
        if j == 0:
            continue
        row, own, theirs = gram[j - 1, j - 1 : -1], values[1, j:], anchors[j:]
        offset = anchors[j] - anchors[0]
        for k in range(len(row)):
            row[k] = own[k] - theirs[k] - offset
        row[0] += (size + 8) * EPS * (abs(own[0]) + abs(anchors[0]) + 2 * abs(anchors[j]))
        gram[j - 1, -1] = 0.0
    gram[-1, -1] = 1.0
    return free, gram


@entry
def _by_coordinates(columns: Floats, squared_norms: Floats, table: Floats) -> Face:
    inside, vectors = interior_points(table), np.empty((3, len(columns)))
    for feature in range(len(columns)):
        vectors[W, feature] = dot(table[BETA], columns[feature])
        vectors[EXTENT, feature] = largest_magnitude(columns[feature])
    project_on(vectors[W], columns, table[G])
    face = new_face(min(table.shape[1], len(columns) + 1), vectors, False)
    for j in range(1, len(inside)):  # differences from a far outlier would lose their digits
        if squared_norms[inside[j]] < squared_norms[inside[0]]:
            inside[0], inside[j] = inside[j], inside[0]
    append(face, inside[0] if len(inside) else 0, 0.0)
    misses = 0  # a long run of them means that the face already spans the points
    for i in inside[1:]:
        if face.size[0] == len(face.R) or misses > len(face.R):
            break
        misses += 1
        curvature = project_coordinates(face, columns, i)
        for feature in range(len(columns)):
            if abs(vectors[OUTSIDE, feature]) > _CLEARLY_OUTSIDE * vectors[EXTENT, feature]:
                append(face, i, curvature)
                misses = 0
                break
    return face
