"""Kernel rows of dense points."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import call_at, entry, plug_in
from svm_playground.solver.numerics.products import multiply
from svm_playground.solver.numerics.vectors import dot, largest_magnitude, squared_norms_of
from svm_playground.solver.rows.source import (
    NO_FLOATS,
    NO_INTS,
    Formula,
    Source,
    fill_address,
    products_suffice,
)

# From this many features on, inner products are faster than differences.
_FEATURES_FOR_PRODUCTS = 5


def dense_source(formula: Formula, vectors: Floats, columns: Floats, squared_norms: Floats) -> Source:
    return Source(dense_fill(), 0, formula, vectors, columns, squared_norms, NO_INTS, NO_INTS, NO_FLOATS)


def dense_fill() -> int:
    return fill_address(_fill)


def source_between(formula: Formula, A: Floats, B: Floats) -> Source:
    """Of the values between each row of A and the rows of B."""
    columns = np.array(B.T, np.float64, order="C")
    return dense_source(formula, np.require(A, np.float64, ["C", "W"]), columns, measure(columns)[0])


@entry
def measure(columns: Floats) -> tuple[Floats, float]:
    """Each point's squared norm, and the largest."""
    squared_norms = squared_norms_of(columns)
    return squared_norms, largest_magnitude(squared_norms)


@plug_in
def _fill(source: Source, points: Ints, out: Floats) -> None:
    formula, vectors, columns = source.formula, source.vectors, source.columns
    has_products = formula.of_products and (
        len(columns) >= _FEATURES_FOR_PRODUCTS or not formula.of_differences
    )
    if has_products:
        multiply(vectors, points, columns, out)
    for j in range(len(points)):
        z = vectors[points[j]]
        own = dot(z, z)
        if has_products and products_suffice(formula, own):
            call_at(formula.of_products, (formula.settings, own, source.squared_norms, out[j]))
        else:
            call_at(formula.of_differences, (formula.settings, z, columns, out[j]))
