"""Find the points that tie on the margin, and give them the β of least weighted norm."""

import math
from collections.abc import Callable

import numpy as np
from scipy import linalg

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.polish import NEARLY_SINGULAR
from svm_playground.solver.core.survey import middle_of
from svm_playground.solver.core.table import (
    BETA,
    GROUP,
    HIGH,
    LOW,
    POSED_HIGH,
    POSED_LOW,
    TARGET,
    TIED,
    WEIGHT,
    G,
    Parts,
    matrix_of,
    table_of,
)
from svm_playground.solver.dual.least_norm import (
    CEILING,
    FLOOR,
    ROOT,
    SECOND,
    VALUE,
    basis_of_coordinates,
    shorten,
)
from svm_playground.solver.method import Route

_LEAST_NORM = int(Route.LEAST_NORM)
# Where only one β is truly optimal, a search among more near ties than this would only refine rounding.
_MOST_NEAR_TIES = 1000
# Eigenvectors cost the cube of the tied points. Among more, a pivoted factor finds their span.
_MOST_FOR_EIGENVECTORS = 1000
# Points that cannot trade are first set aside. These two err on the side of keeping a point.
_NEARLY_DEPENDENT, _LEAST_SHARE = 1e-6, 1e-10


@entry
def shorten_by_coordinates(tables: Floats, parts: Parts, matrices: Floats, centres: Floats) -> None:
    """Each part that is tied and exact."""
    for k in range(len(parts)):
        part, table = parts[k], table_of(tables, parts[k])
        if part["status"] != TIED or not part["is_exact"]:
            continue
        points, tied = _find_ties(table, parts[k : k + 1])
        if len(points) > 1:
            columns = matrix_of(matrices, part, centres.shape[1])
            _shorten(table, points, basis_of_coordinates(columns, centres[k], points, tied), tied)
            part["route"] |= _LEAST_NORM


def shorten_by_kernel_values(
    table: Floats, parts: Parts, gram_of: Callable[[Ints], Floats], budget: Budget
) -> bool:
    """For one part. Returns whether its β may have changed."""
    (points, tied), part = _find_ties(table, parts), parts[0]
    # In a ν regression whose ε is 0, each row's two copies tie, but a trade between them changes nothing.
    most = min(_MOST_NEAR_TIES, part["size"] // part["groups"])
    if len(points) < 2 or (part["is_unique"] and len(points) > most):
        return False
    budget.require_memory(6 * 8 * len(points) ** 2)
    gram = gram_of(points)
    size = np.abs(gram).max()
    gram = gram + size * np.outer(tied[SECOND], tied[SECOND]) if part["groups"] == 2 else gram
    trading = _may_trade(gram, size) if part["is_definite"] else np.arange(len(points))
    if len(trading) < 2:
        return False
    points, tied = points[trading], tied[:, trading].copy()
    budget.check()
    basis = _basis_of_gram(gram[np.ix_(trading, trading)], size, tied[ROOT], part["is_definite"])
    budget.check()
    _shorten_by_basis(table, points, basis, tied)
    return True


@entry
def _shorten_by_basis(table: Floats, points: Ints, basis: Floats, tied: Floats) -> None:
    """Compiled code calls `_shorten` itself. Calling an entry would compile all of it a second time."""
    _shorten(table, points, basis, tied)


@inner
def _shorten(table: Floats, points: Ints, basis: Floats, tied: Floats) -> None:
    shorten(basis, tied)
    for j in range(len(points)):
        table[BETA, points[j]] = tied[VALUE, j]


@entry
def _find_ties(table: Floats, parts: Parts) -> tuple[Ints, Floats]:
    """The points on the margin, and their columns for `shorten`."""
    part, points, count, heaviest = parts[0], np.empty(table.shape[1], np.int64), 0, 0.0
    b = middle_of(part["lowest_b"], part["highest_b"])
    for i in range(table.shape[1]):
        if abs(table[TARGET, i] - table[G, i] - b) <= part["tolerance"]:
            points[count], heaviest = i, max(heaviest, table[WEIGHT, i])
            count += 1
    # Only where there is no tube can a multiplier cross 0 for nothing.
    (low, high), tied = (LOW, HIGH) if part["epsilon"] else (POSED_LOW, POSED_HIGH), np.empty((5, count))
    for k in range(count):
        i = points[k]
        tied[ROOT, k], tied[VALUE, k] = math.sqrt(table[WEIGHT, i] / heaviest), table[BETA, i]
        tied[FLOOR, k], tied[CEILING, k], tied[SECOND, k] = table[low, i], table[high, i], table[GROUP, i]
    return points[:count], tied


def _may_trade(gram: Floats, size: float) -> Ints:
    """The points that have a part in any near dependence. Among hundreds on the margin they are often few."""
    factor, order, rank, _ = linalg.lapack.dpstrf(gram + size, tol=_NEARLY_DEPENDENT * size)
    if rank in (0, len(gram)):
        return np.arange(len(gram) - rank)
    shares = linalg.solve_triangular(factor[:rank, :rank], factor[:rank, rank:], check_finite=False)
    is_needed = np.abs(shares).max(axis=1, initial=0) > _LEAST_SHARE
    return np.sort(np.r_[order[:rank][is_needed], order[rank:]] - 1).astype(np.int64)


def _basis_of_gram(gram: Floats, size: float, root: Floats, is_definite: bool) -> Floats:
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1)[:, None]
    if is_definite and len(gram) > _MOST_FOR_EIGENVECTORS:
        factor, order, rank, _ = linalg.lapack.dpstrf(gram, tol=NEARLY_SINGULAR * size)
        directions = np.triu(factor[:rank]).T[order.argsort()]
    else:
        values, vectors = linalg.eigh(gram, driver="evd", check_finite=False)
        others = np.abs(values).argsort()[1:]  # the least belongs to the constant
        directions = vectors[:, others[np.abs(values[others]) > NEARLY_SINGULAR * size]]
    span = np.c_[np.ones(len(root)), directions]
    return np.ascontiguousarray(linalg.qr(root[:, None] * span, mode="economic", check_finite=False)[0].T)
