"""The face that the pivots start on: the independent points strictly inside their boxes.

Interior points that are left out wait until they violate.
"""

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.compiled import inner
from svm_playground.solver.core.face import (
    EXTENT,
    OUTSIDE,
    Face,
    W,
    anchor_of,
    append,
    project_coordinates,
)
from svm_playground.solver.core.table import BETA, DIAGONAL, GROUP, G, is_interior, room_of, slot_of
from svm_playground.solver.numerics.products import project_on
from svm_playground.solver.numerics.triangular import cholesky
from svm_playground.solver.numerics.vectors import dot, largest_magnitude

# A point joins only if it is this far from the others' plane, as a share of some feature's extent.
_CLEARLY_OUTSIDE = 1e-6


@inner
def choose_anchors(table: Floats, face: Face) -> None:
    """Of each group, an interior point if it has one. Differences from a far outlier would lose digits."""
    for group in range(face.anchors):
        best = -1
        for i in range(table.shape[1]):
            if table[GROUP, i] == group and (
                best < 0
                or (
                    is_interior(table, i)
                    and (not is_interior(table, best) or table[DIAGONAL, i] < table[DIAGONAL, best])
                )
            ):
                best = i
        face.free[group] = best


@inner
def start_by_kernel(table: Floats, face: Face, gram: Floats, inside: Ints) -> None:
    """Each pivot of the factor is raised by its own rounding, so that dependent points factorise too.

    The first Newton step then slides along their dependence until one of them meets a bound.
    """
    free, anchors, size = face.free, face.anchors, face.anchors
    for i in inside:
        if i != anchor_of(table, free, i):
            free[size], size = i, size + 1
    _sort_by_room(table, free[anchors:size])
    first, last = free[0], free[anchors - 1]
    for j in range(anchors, size):
        i, anchor = free[j], anchor_of(table, free, free[j])
        own, theirs = gram[slot_of(table, i)], gram[slot_of(table, anchor)]
        row = face.R[j - anchors, j - anchors :]
        at_first = own[first] - (table[DIAGONAL, anchor] if first == anchor else theirs[first])
        at_last = own[last] - (table[DIAGONAL, anchor] if last == anchor else theirs[last])
        others = free[j:size]
        for k in range(len(others)):
            other = np.uint64(others[k])
            row[k] = (own[other] - theirs[other]) - (at_last if table[GROUP, other] else at_first)
        row[0] = (table[DIAGONAL, i] - theirs[i]) - (own[anchor] - table[DIAGONAL, anchor])
        row[0] += (
            (size + 8) * EPS * (abs(table[DIAGONAL, i]) + abs(table[DIAGONAL, anchor]) + 2 * abs(theirs[i]))
        )
    if size > anchors and cholesky(face.R, size - anchors):
        free[-1] = size


@inner
def _sort_by_room(table: Floats, points: Ints) -> None:
    """Those nearest to a bound go last. They are the likeliest to leave, which is cheapest from the end."""
    rooms = np.empty(len(points))
    for j in range(len(points)):
        i, place = points[j], j
        room = room_of(table, i)
        while place and rooms[place - 1] < room:
            points[place], rooms[place], place = points[place - 1], rooms[place - 1], place - 1
        points[place], rooms[place] = i, room


@inner
def start_by_coordinates(table: Floats, face: Face, columns: Floats, inside: Ints) -> None:
    vectors, capacity = face.vectors, len(face.free) - 1
    for feature in range(len(columns)):
        vectors[W, feature] = dot(table[BETA], columns[feature])
        vectors[EXTENT, feature] = largest_magnitude(columns[feature])
    project_on(vectors[W], columns, table[G])
    misses = 0  # a long run of them means that the face already spans the points
    for i in inside:
        if face.free[-1] == capacity or misses > capacity:
            break
        misses += 1
        curvature = project_coordinates(table, face, columns, i)
        for feature in range(len(columns)):
            if abs(vectors[OUTSIDE, feature]) > _CLEARLY_OUTSIDE * vectors[EXTENT, feature]:
                append(face, i, curvature)
                misses = 0
                break
