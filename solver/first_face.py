"""The face that the exact method starts on: the independent points strictly inside their boxes."""

import numpy as np
from scipy.linalg.lapack import dpstrf

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.compiled import entry
from svm_playground.solver.dual import BETA, HIGH, LOW, G
from svm_playground.solver.face import EXTENT, Face, W, append, new_face, project
from svm_playground.solver.space import Space, project_on
from svm_playground.solver.vectors import dot, largest_magnitude
from svm_playground.solver.working_set import copy_out, fetch_row, interior_points

# A point joins only if its curvature is this many times its rounding. The others wait their turn.
_CLEARLY_INDEPENDENT = 1e3
# From this many points on, LAPACK's blocked factorisation beats adding them one by one.
_MANY = 120


def first_face(space: Space, table: Floats, budget: Budget) -> Face:
    if len(space.store) and table.shape[1] >= _MANY:
        inside = np.flatnonzero((table[LOW] < table[BETA]) & (table[BETA] < table[HIGH]))
        if len(inside) >= _MANY:
            budget.require_memory(space.store.nbytes + 2 * 8 * len(inside) ** 2)
            return _factorise(space, table, inside)
    return Face(*_add_one_by_one(space, table))


def _factorise(space: Space, table: Floats, inside: Ints) -> Face:
    gram = _anchored_gram(space, table, inside)
    least = _CLEARLY_INDEPENDENT * EPS * len(inside) * gram.diagonal().max()
    # Fortran's lower triangle is C's upper one.
    lower, order, rank, _ = dpstrf(gram.T, tol=least, lower=True, overwrite_a=True)
    capacity = len(inside) - 1
    size = min(rank + 1, capacity)
    free = np.empty(capacity + 1, np.int64)
    free[0], free[1:size], free[-1] = inside[0], inside[order[: size - 1]], size
    return Face(free, lower.T, np.empty((capacity, 0)), np.empty((3, 0)), np.empty((3, capacity)))


@entry
def _anchored_gram(space: Space, table: Floats, inside: Ints) -> Floats:
    chosen = copy_out(space, table, inside)
    gram = np.empty((len(inside) - 1, len(inside) - 1))
    fetch_row(space, chosen, 0, 0)
    anchors, own = chosen.rows[0, 1:], chosen.rows[1, 1:]
    for j in range(len(gram)):
        chosen.slot[-1] = 1  # one row of room is enough
        fetch_row(space, chosen, j + 1, 0)
        row, offset = gram[j], chosen.rows[1, 0] - chosen.rows[0, 0]
        for k in range(len(row)):
            row[k] = own[k] - anchors[k] - offset
    return gram


@entry
def _add_one_by_one(space: Space, table: Floats) -> tuple[Ints, Floats, Floats, Floats, Floats]:
    by_kernel, inside = len(space.store) > 0, interior_points(table)
    vectors = np.empty((3, 0 if by_kernel else len(space.columns)))
    for feature in range(vectors.shape[1]):
        vectors[W, feature] = dot(table[BETA], space.columns[feature])
        vectors[EXTENT, feature] = largest_magnitude(space.columns[feature])
    if not by_kernel:
        project_on(vectors[W], space.columns, table[G])
    face = new_face(max(1, len(inside) if by_kernel else min(len(inside), len(space.columns) + 1)), vectors)
    chosen, free = copy_out(space, table, inside), face.free
    free[0], free[-1] = 0, 1
    for i in range(len(inside)):
        if by_kernel:
            fetch_row(space, chosen, i, 0)
        if i > 0 and free[-1] < len(face.R):
            curvature, rounding = project(face, chosen, i)
            if curvature > _CLEARLY_INDEPENDENT * rounding:
                append(face, i, curvature)
    for j in range(free[-1] if len(inside) else 0):
        free[j] = inside[free[j]]
    return face.free, face.R, face.basis, face.vectors, face.work
