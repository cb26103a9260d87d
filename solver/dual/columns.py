"""Turn chosen rows into centred columns, the form in which loops over the points vectorise."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.numerics.products import transpose
from svm_playground.solver.numerics.vectors import clear, copy, largest_magnitude, squared_norms_of

_CENTRE_SAMPLE = 9


@entry
def as_columns(
    X: Floats, rows: Ints, centred: bool, as_rows_too: bool
) -> tuple[Floats, Floats, Floats, Floats, float]:
    """The centre, which is 0 unless one is asked for; the rows less that centre, as rows and as columns;
    their squared norms; and the largest of those."""
    centre, columns = np.empty(X.shape[1]), np.empty((X.shape[1], len(rows)))
    clear(centre)
    if centred:
        sample = np.empty((min(len(rows), _CENTRE_SAMPLE), len(centre)))
        for j in range(len(sample)):
            copy(sample[j], X[rows[j]])
        _sort_columns(sample)
        # A median: no outlier moves it, and taking it from whole numbers leaves them whole.
        copy(centre, sample[len(sample) // 2])
    transpose(X, rows, centre, columns)
    vectors = np.empty((len(rows) if as_rows_too else 0, len(centre)))
    for k in range(len(vectors)):
        given, out = X[rows[k]], vectors[k]
        for feature in range(len(centre)):
            out[feature] = given[feature] - centre[feature]
    squared_norms = squared_norms_of(columns)
    return centre, vectors, columns, squared_norms, largest_magnitude(squared_norms)


@inner
def _sort_columns(sample: Floats) -> None:
    """By insertion, with no branch, so that all the columns are sorted at once."""
    for last in range(1, len(sample)):
        for place in range(last, 0, -1):
            lower, upper = sample[place - 1], sample[place]
            for k in range(len(lower)):
                lower[k], upper[k] = min(lower[k], upper[k]), max(lower[k], upper[k])
