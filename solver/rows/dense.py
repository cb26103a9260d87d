"""Kernel rows of dense points."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, call_at, entry
from svm_playground.solver.numerics.vectors import dot, largest_magnitude, project_on, squared_norms_of
from svm_playground.solver.rows.source import (
    NO_FLOATS,
    NO_INTS,
    Formula,
    Source,
    fill_address,
    fill_diagonal,
    products_suffice,
)

# From this many features on, a matrix product is faster than a loop for each row.
WIDE = 8


def dense_source(formula: Formula, columns: Floats) -> Source:
    return Source(fill_address(_fill), formula, columns, *measure(columns), NO_INTS, NO_INTS, NO_FLOATS)


@entry
def measure(columns: Floats) -> tuple[Floats, float]:
    """Each point's squared norm, and the largest."""
    squared_norms = squared_norms_of(columns)
    return squared_norms, largest_magnitude(squared_norms)


@entry
def diagonal_of(formula: Formula, squared_norms: Floats) -> Floats:
    diagonal, origin = np.empty(len(squared_norms)), np.empty((1, 1))
    origin[0, 0] = 0.0
    fill_diagonal(formula, squared_norms, origin, diagonal)
    return diagonal


@entry
def _fill(source: Source, points: Ints, out: Floats) -> None:
    Z = np.empty((len(points), len(source.columns)))
    for feature in range(len(source.columns)):
        for j in range(len(points)):
            Z[j, feature] = source.columns[feature, points[j]]
    _fill_block(source, Z, out)


@entry
def rows_for(source: Source, Z: Floats) -> Floats:
    """K(z, x) for each row z of Z, which need not be one of the points, and each point x."""
    out = np.empty((len(Z), source.columns.shape[1]))
    _fill_block(source, Z, out)
    return out


@allocating
def _fill_block(source: Source, Z: Floats, out: Floats) -> None:
    formula, columns = source.formula, source.columns
    as_matrix = len(columns) >= WIDE and len(Z) > 2 and products_suffice(formula, source.largest_squared_norm)
    if as_matrix:
        np.dot(Z, columns, out)
    for j in range(len(Z)):
        if formula.of_differences and not as_matrix:
            call_at(formula.of_differences, (formula.settings, Z[j], columns, 0, out[j]))
            continue
        if not as_matrix:
            project_on(Z[j], columns, out[j])
        call_at(formula.of_products, (formula.settings, dot(Z[j], Z[j]), source.squared_norms, out[j]))
