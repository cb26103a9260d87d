"""Several machines' functions at once. They share most support vectors, and so most kernel values."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints, Matrix, dense
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual.functions import Plane
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.model import Model

# Values computed at a time: few enough to stay in the processor's cache.
_BLOCK = 2**17


class Member(NamedTuple):
    """One machine of several."""

    negative: int | None  # a place among the classes, or None for the rest
    positive: int
    rows: Ints  # those that it was fitted to
    model: Model


class _Group(NamedTuple):
    """The support vectors of one class, and their multipliers in the machines that use any of them."""

    span: slice
    machines: Ints
    coefficients: Floats


def decisions(problem: Problem, members: Sequence[Member], X: Matrix, budget: Budget) -> Iterator[Floats]:
    """Each machine's f as a row, for a block of X's rows at a time."""
    functions = [member.model.function for member in members]
    planes = [function for function in functions if isinstance(function, Plane)]
    if len(planes) == len(members):
        blocks = _of_planes(planes, X)
    elif problem.kernel.is_linear or any(function.kernel.constant for function in functions):
        # These keep more digits than the plain sum over the support vectors would.
        blocks = (np.array([f.at(rows, budget) for f in functions]) for rows in _split(X, len(members)))
    else:
        blocks = _of_support_vectors(problem, members, X)
    for block in blocks:
        budget.check()
        yield block


def _rows_per_block(values_per_row: int) -> int:
    return max(64, _BLOCK // max(1, values_per_row))


def _split(X: Matrix, values_per_row: int) -> Iterator[Matrix]:
    rows = _rows_per_block(values_per_row)
    return (X[start : start + rows] for start in range(0, X.shape[0], rows))


def _of_planes(planes: Sequence[Plane], X: Matrix) -> Iterator[Floats]:
    kernel, centre, W = planes[0].kernel, planes[0].centre, np.array([plane.w for plane in planes])
    offsets = np.array([[plane.offset + plane.w @ (centre - plane.centre)] for plane in planes])
    for rows in _split(X, max(W.shape)):
        yield W @ (kernel.features(dense(rows)) - centre).T + offsets


def _of_support_vectors(problem: Problem, members: Sequence[Member], X: Matrix) -> Iterator[Floats]:
    support, groups = _grouped(problem, members)
    offsets = np.array([[member.model.b] for member in members])
    for values in _kernel_blocks(problem, support, X, max(len(support), len(members))):
        f = offsets.repeat(len(values), axis=1)
        for span, machines, coefficients in groups:
            f[machines] += coefficients @ values[:, span].T
        yield f


def _kernel_blocks(problem: Problem, support: Ints, X: Matrix, values_per_row: int) -> Iterator[Floats]:
    kernel = problem.kernel
    if not kernel.can("points"):
        return (kernel.against(rows, problem.X, support) for rows in _split(X, values_per_row))
    points, may_move = problem.X[support], kernel.can("shift_invariant") and isinstance(problem.X, np.ndarray)
    if not may_move:
        return kernel.blocks(X, points, _rows_per_block(values_per_row))
    centre = np.partition(points, len(points) // 2, axis=0)[len(points) // 2]
    return kernel.blocks(X, points - centre, _rows_per_block(values_per_row), centre)


def coefficients_by_class(problem: Problem, members: Sequence[Member]) -> Floats:
    """[class][row]: the row's multiplier in the machine that pairs its class with that one, or is for it."""
    table = np.zeros((len(problem.classes), len(problem.y)))
    for negative, positive, rows, model in members:
        other = positive if negative is None else np.where(model.problem.y > 0, negative, positive)
        table[other, rows] = model.dual_coef
    return table


def _grouped(problem: Problem, members: Sequence[Member]) -> tuple[Ints, list[_Group]]:
    """The support vectors in order of class. In pairs, each class is in few of the machines."""
    table = coefficients_by_class(problem, members)
    support = np.flatnonzero(table.any(axis=0))
    if members[0].negative is None:
        return support, [_Group(slice(None), np.arange(len(members)), table[:, support])]
    support = support[problem.y[support].argsort(kind="stable")]
    starts = problem.y[support].searchsorted(np.arange(len(table) + 1))
    negatives, positives = np.triu_indices(len(table), 1)
    groups = []
    for k in range(len(table)):
        span, machines = slice(starts[k], starts[k + 1]), np.flatnonzero((negatives == k) | (positives == k))
        groups.append(_Group(span, machines, np.delete(table[:, support[span]], k, axis=0)))
    return support, groups
