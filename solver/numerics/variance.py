"""The spread of a matrix's entries, summed so carefully that the order of its rows does not show."""

import math

import numpy as np
from scipy.sparse import csr_array

from svm_playground.solver.arrays import Floats, Matrix
from svm_playground.solver.compiled import entry, inner, summing
from svm_playground.solver.numerics.vectors import total_of


def row_variance(X: Matrix, weight: Floats) -> float | None:
    """The entries' variance times the length of a row, with rows counted by weight. None if all are equal."""
    if isinstance(X, np.ndarray):
        return _of_dense(X, weight) if _varies(X, weight) else None
    shares, d = weight / math.fsum(weight), X.shape[1]
    counted = X[weight.nonzero()[0]]
    if counted.min() == counted.max():
        return None
    mean = math.fsum(shares * X.sum(axis=1)) / d
    squares: Floats = csr_array(((X.data - mean) ** 2, X.indices, X.indptr), X.shape).sum(axis=1)
    return math.fsum(shares * (squares + (d - np.diff(X.indptr).astype(float)) * mean**2))


@entry
def _varies(X: Floats, weight: Floats) -> bool:
    first = math.nan
    for i in range(len(X)):
        if weight[i]:
            first = X[i, 0] if math.isnan(first) else first
            for value in X[i]:
                if value != first:
                    return True
    return False


@entry
def _of_dense(X: Floats, weight: Floats) -> float:
    terms, total_weight = np.empty(len(X)), _careful_sum(weight)
    for i in range(len(X)):
        terms[i] = weight[i] / total_weight * total_of(X[i])
    mean = _careful_sum(terms) / X.shape[1]
    for i in range(len(X)):
        terms[i] = weight[i] / total_weight * _squared_deviation(X[i], mean)
    return _careful_sum(terms)


@summing
def _squared_deviation(values: Floats, mean: float) -> float:
    total = 0.0
    for i in range(len(values)):
        total += (values[i] - mean) ** 2
    return total


@inner
def _careful_sum(values: Floats) -> float:
    total, lost = 0.0, 0.0
    for value in values:
        before, total = total, total + value
        part = total - before
        lost += (before - (total - part)) + (value - part)
    return total + lost
