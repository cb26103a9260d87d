"""Carry tables to their optimum by rounds of pivots. Whether they arrived is for the certificate to say."""

import math

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.active_set import UNBOUNDED, pivot
from svm_playground.solver.core.clock import is_late
from svm_playground.solver.core.face import EXTENT, Face, W, levels_of, new_face, with_capacity
from svm_playground.solver.core.first_face import choose_anchors, start_by_coordinates, start_by_kernel
from svm_playground.solver.core.gram import Points, make_rows, points_of
from svm_playground.solver.core.polish import polish
from svm_playground.solver.core.table import (
    BASE_G,
    BETA,
    DIVERGED,
    NEEDS_MEMORY,
    OPEN,
    OPTIMAL,
    PIVOT_FIELDS,
    SLOT,
    TIED,
    G,
    Levels,
    Part,
    Parts,
    choose_sides,
    interior_points,
    matrix_of,
    table_of,
    update_g,
    violation,
    worst_violator,
)
from svm_playground.solver.core.working_set import choose, columns_of
from svm_playground.solver.method import (
    MOST_ROWS_AT_ONCE,
    Route,
    pivot_cost,
    pivots_before_newton,
    spare_coordinates,
)
from svm_playground.solver.numerics.products import project_on
from svm_playground.solver.numerics.vectors import (
    absolute_total,
    clear,
    copy,
    dot,
    largest_magnitude,
    to_places,
)

_PIVOTS, _COORDINATES = int(Route.PIVOTS), int(Route.COORDINATES)
# A violation below this many roundings of f's largest terms is noise.
NOISE = 16 * EPS
_LOOSEST_TOLERANCE = 2e-5
# Terms of f this large leave it fewer than three digits.
_HOPELESS_MAGNITUDE = 1e13
# Rounding can make a dual with no optimum cycle. One that has an optimum needs far fewer.
_MOST_PIVOTS_A_POINT = 1500
# A factor has room to grow by so many points, and by a quarter, before it has to be copied.
_ROOM = 64


@entry
def run_pivots(
    tables: Floats, parts: Parts, points: Points, planes: Floats, may_give_way: bool, spare_bytes: float,
    clock: Ints,
) -> int:  # fmt: skip
    """Finish each open part. By coordinates its row of `planes` gets w, and otherwise that has no columns.

    If they `may_give_way`, the pivots leave a part open for Newton's method. Returns how many are left open.
    """
    dimension, left_open = planes.shape[1], 0
    for k in range(len(parts)):
        part = parts[k]
        if part["status"] != OPEN or is_late(clock, 0.0):
            continue
        table, own_points, n = table_of(tables, part), points_of(points, part, parts[0]), part["size"]
        matrix = matrix_of(points.columns, part, dimension) if dimension else own_points.rows.reshape((n, n))
        face = _first_face(table, part, matrix, dimension, spare_bytes)
        patience = pivots_before_newton(n, dimension) if may_give_way and part["is_bounded"] else math.inf
        pivots, noisy_rounds, calibration, is_fresh = 0, 0, 1.0, dimension > 0
        while part["status"] == OPEN and pivots < patience:
            bound = _magnitude(table, part, face, matrix)
            part["magnitude"] = bound * calibration
            tolerance, status, noisy_rounds = _assess(table, part, face, pivots, noisy_rounds)
            if status != OPEN and not is_fresh:  # g has gathered rounding, so look again before deciding
                calibration, is_fresh = update_g(table, matrix, True) / max(bound, 1e-300), True
                continue
            part["status"], size = status, face.free[-1]
            if status == OPEN and not dimension:
                face = _with_room(face, part, spare_bytes)
                make_rows(table, part, own_points, _violators(table, levels_of(table, face), tolerance))
            if part["status"] != OPEN:
                break
            members, own, own_matrix = _candidates(table, face, matrix)
            most = int(min(2 * own.shape[1] + 50, patience)) if dimension else _pivots_in_a_round(size)
            made = pivot(own, face, own_matrix, part["is_definite"], tolerance, most)
            _copy_back(table, face, matrix, own, members, made == UNBOUNDED)
            pivots, is_fresh = pivots + made + 1, dimension > 0
            work = made * pivot_cost(size, own.shape[1]) + n * (dimension + 1)
            if made == UNBOUNDED or is_late(clock, work):
                part["status"] = DIVERGED
        if part["status"] == OPTIMAL:
            part["status"] = TIED if polish(table, part, face, matrix) else OPTIMAL
        part["route"] |= _PIVOTS | (_COORDINATES if dimension else 0)
        copy(planes[k], face.vectors[W])
        left_open += part["status"] == OPEN
    return left_open


@inner
def _first_face(table: Floats, part: Part, matrix: Floats, dimension: int, spare_bytes: float) -> Face:
    inside = interior_points(table)
    capacity = min(table.shape[1], dimension + part["groups"] if dimension else len(inside) * 5 // 4 + _ROOM)
    if 8.0 * capacity**2 > spare_bytes:
        part["status"], capacity, inside = NEEDS_MEMORY, part["groups"], inside[:0]
    face = new_face(capacity, dimension, part["groups"])
    choose_anchors(table, face)
    if dimension:
        start_by_coordinates(table, face, matrix, inside)
    else:
        start_by_kernel(table, face, matrix, inside)
    return face


@inner
def _violators(table: Floats, levels: Levels, tolerance: float) -> Ints:
    """The worst one, and a batch of others that have no row."""
    wanted = np.empty(table.shape[1] + 1, np.int64)
    wanted[0], others = worst_violator(table, levels), wanted[1:]
    for i in range(len(others)):
        others[i] = (violation(table, i, levels) > tolerance) & (table[SLOT, i] < 0)
    return wanted[: min(1 + to_places(others), MOST_ROWS_AT_ONCE)]


@inner
def _pivots_in_a_round(size: int) -> int:
    """By kernel values, where each may make the face one larger."""
    return size // 8 + _ROOM // 2


@inner
def _with_room(face: Face, part: Part, spare_bytes: float) -> Face:
    size = face.free[-1]
    if min(part["size"], size + _pivots_in_a_round(size)) < len(face.free):
        return face
    capacity = min(part["size"], size * 3 // 2 + _ROOM)
    if 8.0 * (capacity**2 + face.R.size) > spare_bytes:
        part["status"] = NEEDS_MEMORY
        return face
    return with_capacity(face, capacity)


@inner
def _candidates(table: Floats, face: Face, matrix: Floats) -> tuple[Ints, Floats, Floats]:
    """The points that a round may move, their table and their matrix. No members means all the points.

    The face then counts its points among the members.
    """
    n, dimension, size = table.shape[1], face.vectors.shape[1], face.free[-1]
    extra = spare_coordinates(n, dimension, size)
    if not dimension or size + extra >= n:
        return face.free[:0], table, matrix
    members = choose(table, face.free[:size], extra, levels_of(table, face), 0.0, 0)
    for j in range(size):
        face.free[j] = j
    return members, columns_of(table[:PIVOT_FIELDS], members), columns_of(matrix, members)


@inner
def _assess(table: Floats, part: Part, face: Face, pivots: int, noisy_rounds: int) -> tuple[float, int, int]:
    """The tolerance for the next round, the status, and how many rounds have chased noise by now."""
    levels, noise = levels_of(table, face), NOISE * part["magnitude"]
    choose_sides(table, part, levels[0], levels[1])
    levels = levels_of(table, face)
    # Rounds that chase noise widen the tolerance, so they end. The certificate's own does not move.
    tolerance = min(noise * (1 << max(noisy_rounds - 3, 0)), _LOOSEST_TOLERANCE)
    worst = violation(table, worst_violator(table, levels), levels)
    if pivots and (worst <= tolerance or noisy_rounds > 30):
        return tolerance, OPTIMAL, noisy_rounds
    # By coordinates w can come back from any size, as long as β has bounds.
    hopeless = math.inf if face.vectors.shape[1] and part["is_bounded"] else _HOPELESS_MAGNITUDE
    is_lost = not part["magnitude"] < hopeless or pivots > _MOST_PIVOTS_A_POINT * table.shape[1]
    return tolerance, DIVERGED if is_lost else OPEN, noisy_rounds + (worst < 64 * max(tolerance, noise))


@inner
def _copy_back(
    table: Floats, face: Face, columns: Floats, own: Floats, members: Ints, is_direction: bool
) -> None:
    if not len(members):
        return
    for j in range(face.free[-1]):
        face.free[j] = members[face.free[j]]
    if is_direction:
        clear(table[BETA])
    for j in range(len(members)):
        table[BETA, members[j]] = own[BETA, j]
    project_on(face.vectors[W], columns, table[G])


@inner
def _magnitude(table: Floats, part: Part, face: Face, matrix: Floats) -> float:
    """Of f's largest terms. By kernel values it is only a bound, which each fresh g then calibrates."""
    w, extent, of_w = face.vectors[W], face.vectors[EXTENT], 0.0
    if not len(w):
        return float(part["largest_value"] * absolute_total(table[BETA]) + largest_magnitude(table[BASE_G]))
    for j in range(face.free[-1]):
        size = 0.0
        for feature in range(len(w)):
            size += abs(w[feature] * matrix[feature, face.free[j]])
        of_w = max(of_w, size)
    # A w near zero still carries the rounding of the larger ones that it came from.
    return max(of_w, min(absolute_total(table[BETA]) * dot(extent, extent), 1.0))
