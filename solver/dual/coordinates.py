"""The points by their coordinates: as centred columns, the form in which loops over them vectorise."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.table import BETA, Parts, matrix_of, table_of
from svm_playground.solver.numerics.vectors import clear, copy, dot

_CENTRE_SAMPLE = 9


@entry
def as_columns(X: Floats, rows: Ints, bounds: Ints, is_centred: bool) -> tuple[Floats, Floats, Floats]:
    """For the parts within these bounds: their matrices end to end, their centres, and each squared norm."""
    d, first, count = X.shape[1], bounds[0], bounds[-1] - bounds[0]
    matrices, centres, norms = np.empty(d * count), np.empty((len(bounds) - 1, d)), np.empty(count)
    clear(norms)
    for k in range(len(centres)):
        own, centre = rows[bounds[k] : bounds[k + 1]], centres[k]
        columns = matrices[d * (bounds[k] - first) : d * (bounds[k + 1] - first)].reshape((d, len(own)))
        _find_centre(X, own, is_centred, centre)
        _transpose(X, own, centre, columns)
        squares = norms[bounds[k] - first : bounds[k + 1] - first]
        for feature in range(d):
            for j in range(len(squares)):
                squares[j] += columns[feature, j] * columns[feature, j]
    return matrices, centres, norms


@inner
def _transpose(X: Floats, rows: Ints, centre: Floats, columns: Floats) -> None:
    """Four points to a pass. Where they run out, the last is repeated."""
    last = len(rows) - 1
    for j in range(0, len(rows), 4):
        p, q = np.uint64(j), np.uint64(min(j + 1, last))
        r, s = np.uint64(min(j + 2, last)), np.uint64(min(j + 3, last))
        for feature in range(len(centre)):
            middle = centre[feature]
            columns[feature, p] = X[np.uint64(rows[p]), feature] - middle
            columns[feature, q] = X[np.uint64(rows[q]), feature] - middle
            columns[feature, r] = X[np.uint64(rows[r]), feature] - middle
            columns[feature, s] = X[np.uint64(rows[s]), feature] - middle


@entry
def as_rows(X: Floats, rows: Ints, is_centred: bool) -> tuple[Floats, Floats, float]:
    """These rows less a centre, that centre, and their largest squared norm."""
    vectors, centre, largest = np.empty((len(rows), X.shape[1])), np.empty(X.shape[1]), 0.0
    _find_centre(X, rows, is_centred, centre)
    for k in range(len(rows)):
        given, out = X[rows[k]], vectors[k]
        for feature in range(len(centre)):
            out[feature] = given[feature] - centre[feature]
        largest = max(largest, dot(out, out))
    return vectors, centre, largest


@inner
def _find_centre(X: Floats, rows: Ints, is_centred: bool, centre: Floats) -> None:
    """A median of a few: no outlier moves it, and taking it from whole numbers leaves them whole."""
    if not is_centred:
        clear(centre)
        return
    sample = np.empty((min(len(rows), _CENTRE_SAMPLE), len(centre)))
    for last in range(len(sample)):  # by insertion, with no branch, so that all the features sort at once
        copy(sample[last], X[rows[last]])
        for place in range(last, 0, -1):
            lower, upper = sample[place - 1], sample[place]
            for k in range(len(lower)):
                lower[k], upper[k] = min(lower[k], upper[k]), max(lower[k], upper[k])
    copy(centre, sample[len(sample) // 2])


@entry
def add_up_planes(tables: Floats, parts: Parts, matrices: Floats, planes: Floats) -> None:
    """Each w = Σβx."""
    for k in range(len(parts)):
        beta, columns = table_of(tables, parts[k])[BETA], matrix_of(matrices, parts[k], planes.shape[1])
        for feature in range(len(columns)):
            planes[k, feature] = dot(beta, columns[feature])
