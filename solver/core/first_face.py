"""The face that the exact method starts on: the independent points strictly inside their boxes."""

import numpy as np

from svm_playground.solver.arrays import EPS, Floats
from svm_playground.solver.compiled import allocating, entry
from svm_playground.solver.core.face import (
    EXTENT,
    OUTSIDE,
    VECTORS,
    Face,
    W,
    append,
    new_face,
    project_coordinates,
)
from svm_playground.solver.core.space import Space
from svm_playground.solver.core.subset import Subset, reads_store, rows_among, subset_of
from svm_playground.solver.core.table import BETA, G
from svm_playground.solver.core.working_set import interior_points
from svm_playground.solver.numerics.products import TILE_ROWS, project_on
from svm_playground.solver.numerics.triangular import cholesky
from svm_playground.solver.numerics.vectors import copy, dot, largest_magnitude

# A point joins only if it is this far from the others' plane, as a share of some feature's extent.
_CLEARLY_OUTSIDE = 1e-6
# Room for the face to grow by so many points, and by a quarter, before it has to be copied.
_ROOM = 128


@entry
def first_face(space: Space, table: Floats, spare_bytes: float) -> Face:
    """Interior points that are left out wait until they violate. The face is empty if memory is short."""
    if space.by_kernel:
        return _by_kernel(space, table, spare_bytes)
    return _by_coordinates(space, table)


@allocating
def _by_kernel(space: Space, table: Floats, spare_bytes: float) -> Face:
    inside = interior_points(table)
    size = len(inside)
    capacity = min(size + size // 4 + _ROOM, table.shape[1])
    has_memory = 8.0 * capacity**2 <= spare_bytes
    face = new_face(capacity * has_memory, np.empty((VECTORS, 0)), space.by_kernel)
    if not has_memory:
        return face
    face.free[0], face.size[0] = 0, 1
    for j in range(size):
        face.free[j] = inside[j]
    if size > 1:
        _fill_gram(space, table, subset_of(space, inside, not reads_store(space)), face.R)
        face.size[0] = size if cholesky(face.R, size - 1, 0.0) else 1
    return face


@allocating
def _fill_gram(space: Space, table: Floats, free: Subset, gram: Floats) -> None:
    """Of the other points less the first.

    Each pivot is raised by its own rounding, so that dependent points factorise too. The first
    Newton step then slides along their dependence until one of them meets a bound.
    """
    size = len(free.members)
    values = np.empty((TILE_ROWS + 1, size))
    anchors = values[-1]
    for first in range(0, size, TILE_ROWS):
        end = min(first + TILE_ROWS, size)
        rows_among(space, table, free, first, values[: end - first])
        if not first:
            copy(anchors, values[0])
        for j in range(max(first, 1), end):
            row, own, theirs = gram[j - 1, j - 1 : size - 1], values[j - first, j:], anchors[j:]
            offset = anchors[j] - anchors[0]
            for k in range(len(row)):
                row[k] = own[k] - theirs[k] - offset
            row[0] += (size + 8) * EPS * (abs(own[0]) + abs(anchors[0]) + 2 * abs(anchors[j]))


@allocating
def _by_coordinates(space: Space, table: Floats) -> Face:
    columns, squared_norms = space.source.columns, space.source.squared_norms
    inside, vectors = interior_points(table), np.empty((VECTORS, len(columns)))
    for feature in range(len(columns)):
        vectors[W, feature] = dot(table[BETA], columns[feature])
        vectors[EXTENT, feature] = largest_magnitude(columns[feature])
    project_on(vectors[W], columns, table[G])
    face = new_face(min(table.shape[1], len(columns) + 1), vectors, space.by_kernel)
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
