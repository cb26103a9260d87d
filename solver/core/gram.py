"""A part's kernel values, of which a row is made when it is first needed. Most rows never are.

The table's SLOT says where each point's row is. Every point with a multiplier has one.
"""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import inner
from svm_playground.solver.core.table import BETA, GROUP, SLOT, Part
from svm_playground.solver.method import FEWEST_POINTS_ROW_BY_ROW, MOST_ROWS_AT_ONCE
from svm_playground.solver.numerics.compiled_forms import NO_FORM, CompiledForm, fill_by_form
from svm_playground.solver.numerics.vectors import gather, to_places

_NO_VALUES, _NO_MATRIX, _NO_PLACES = np.empty(0), np.empty((0, 0)), np.empty(0, np.int64)


class Points(NamedTuple):
    """How the core sees the points of some parts, end to end.

    Rows are picked out of `shared` if there is one, or else computed from `columns` if there are any.
    With neither, `rows` has them all already. A solve by coordinates needs only `columns`.
    """

    rows: Floats = _NO_VALUES  # room for each part's whole matrix
    columns: Floats = _NO_VALUES  # see dual/coordinates.py
    norms: Floats = _NO_VALUES  # the columns' squared norms
    form: CompiledForm = NO_FORM
    shared: Floats = _NO_MATRIX  # a Gram matrix, in which the points are at `places`
    places: Ints = _NO_PLACES


@inner
def points_of(points: Points, part: Part, first: Part) -> Points:
    """Of one part. `first` is the part with which `rows` starts."""
    start, end, row = part["start"], part["start"] + part["size"], part["gram_start"] - first["gram_start"]
    d = len(points.columns) // max(len(points.norms), 1)
    return Points(
        points.rows[row : row + part["size"] * part["size"]], points.columns[d * start : d * end],
        points.norms[start:end], points.form, points.shared, points.places[start:end],
    )  # fmt: skip


@inner
def forget_rows(table: Floats, part: Part, points: Points) -> Ints:
    """Start a solve. Returns the points that need a row at once.

    They are those with a multiplier, and the first of each group, which may be the pivots' anchor.
    """
    k, are_given = table.shape[1], not (len(points.places) or len(points.columns))
    marks, groups_seen = np.empty(k, np.int64), 0
    for i in range(k):
        group = 1 << int(table[GROUP, i])
        marks[i] = table[BETA, i] != 0 or not groups_seen & group or k < FEWEST_POINTS_ROW_BY_ROW
        table[SLOT, i], groups_seen = i if are_given else -1, groups_seen | group
    part["rows_made"] = k if are_given else 0
    return marks[: to_places(marks)]


@inner
def make_rows(table: Floats, part: Part, points: Points, wanted: Ints) -> None:
    """Make the rows that these points lack. It overwrites `wanted`."""
    k, first, count = table.shape[1], part["rows_made"], 0
    for i in wanted:
        if table[SLOT, i] < 0:
            wanted[count], table[SLOT, i] = i, first + count
            count += 1
    part["rows_made"] = first + count
    for start in range(0, count, MOST_ROWS_AT_ONCE):
        some = wanted[start : min(start + MOST_ROWS_AT_ONCE, count)]
        out = points.rows[k * (first + start) : k * (first + start + len(some))].reshape((len(some), k))
        if len(points.places):
            for j in range(len(some)):
                gather(out[j], points.shared[points.places[some[j]]], points.places)
        else:
            columns = points.columns.reshape((len(points.columns) // k, k))
            fill_by_form(points.form, columns, points.norms, some, out)
