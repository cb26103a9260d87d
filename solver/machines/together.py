"""Several machines' functions at once. They share most support vectors, and so most kernel values."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_playground.solver.arrays import Floats, Ints, Matrix, dense
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.dual.functions import Function, Plane
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.machine import finite
from svm_playground.solver.machines.member import Member

# Values computed at a time: few enough to stay in the processor's cache.
_BLOCK = 2**17


class Together:
    def blocks(self, X: Matrix) -> Iterator[Floats]:
        """Each machine's f as a row, for some of X's rows at a time."""
        raise NotImplementedError

    def at(
        self, X: Matrix, budget: Budget = UNLIMITED, summary: Callable[[Floats], NDArray[Any]] = np.asarray
    ) -> NDArray[Any]:
        """A row for each machine, or else a `summary` of each block, since there may be thousands."""
        parts = []
        with np.errstate(over="ignore", invalid="ignore"):
            for f in self.blocks(X):
                budget.check()
                parts.append(summary(finite(f)))
        return np.concatenate(parts, axis=-1)


def together(problem: Problem, members: Sequence[Member]) -> Together:
    functions = [member.solution.function for member in members]
    planes = [function for function in functions if isinstance(function, Plane)]
    if len(planes) == len(members):
        return Planes(planes)
    # These keep more digits than a plain sum over the support vectors would.
    if problem.kernel.is_linear or any(function.kernel.constant for function in functions):
        return OneByOne(functions)
    return SharedSupport(problem, members)


def _rows_per_block(values_per_row: int) -> int:
    return max(64, _BLOCK // max(1, values_per_row))


def _split(X: Matrix, values_per_row: int) -> Iterator[Matrix]:
    rows = _rows_per_block(values_per_row)
    return (X[start : start + rows] for start in range(0, X.shape[0], rows))


class OneByOne(Together):
    def __init__(self, functions: Sequence[Function]) -> None:
        self.functions = functions

    def blocks(self, X: Matrix) -> Iterator[Floats]:
        for rows in _split(X, 256 if len(self.functions) > 1 else 1):
            yield np.array([function.at(rows) for function in self.functions])


class Planes(Together):
    def __init__(self, planes: Sequence[Plane]) -> None:
        self.kernel, self.centre = planes[0].kernel, planes[0].centre
        self.W = np.array([plane.w for plane in planes])
        self.offsets = np.array([[plane.offset + plane.w @ (self.centre - plane.centre)] for plane in planes])

    def blocks(self, X: Matrix) -> Iterator[Floats]:
        for rows in _split(X, max(self.W.shape)):
            yield self.W @ (self.kernel.features(dense(rows)) - self.centre).T + self.offsets


class _Group(NamedTuple):
    """Some support vectors, and their multipliers in the machines that can use them."""

    span: slice
    machines: Ints
    coefficients: Floats


class SharedSupport(Together):
    def __init__(self, problem: Problem, members: Sequence[Member]) -> None:
        self.kernel, self.offsets = problem.kernel, np.array([[member.solution.b] for member in members])
        self.support, self.groups = _grouped(problem, members)
        self.points = problem.X[self.support] if self.kernel.can("points") else None
        self.centre: Floats | float = 0.0
        if self.kernel.can("shift_invariant") and isinstance(self.points, np.ndarray):
            sample = np.sort(self.points[:: 1 + len(self.points) // 16], axis=0)
            self.centre = sample[len(sample) // 2]  # near the origin, a matrix product gives the distances
            self.points -= self.centre

    def blocks(self, X: Matrix) -> Iterator[Floats]:
        for values in self._kernel_values(X, max(len(self.support), len(self.offsets))):
            f = self.offsets.repeat(len(values), axis=1)
            for span, machines, coefficients in self.groups:
                f[machines] += coefficients @ values[:, span].T
            yield f

    def _kernel_values(self, X: Matrix, values_per_row: int) -> Iterator[Floats]:
        if self.points is None:
            return (dense(rows[:, self.support]) for rows in _split(X, values_per_row))
        return self.kernel.blocks(X, self.points, _rows_per_block(values_per_row), self.centre)


def coefficients_by_class(problem: Problem, members: Sequence[Member]) -> Floats:
    """[class][row]: the row's multiplier in the machine that pairs its class with that one, or is for it."""
    table = np.zeros((len(problem.classes), len(problem.y)))
    for _, negative, positive, rows, _, solution in members:
        other = positive if negative is None else negative + positive - problem.y[rows].astype(np.int64)
        table[other, rows] = solution.beta
    return table


def _grouped(problem: Problem, members: Sequence[Member]) -> tuple[Ints, list[_Group]]:
    """The support vectors, by class if the machines are for pairs: each class is in few of those."""
    table = coefficients_by_class(problem, members)
    support = np.flatnonzero(table.any(axis=0))
    if members[0].negative is None:
        return support, [_Group(slice(None), np.arange(len(members)), table[:, support])]
    support = support[problem.y[support].argsort(kind="stable")]
    starts, table = problem.y[support].searchsorted(np.arange(len(table) + 1)), table[:, support]
    machines: list[list[int]] = [[] for _ in table]
    for place, member in enumerate(members):
        machines[member.negative or 0].append(place)
        machines[member.positive].append(place)
    spans, classes = [slice(*ends) for ends in pairwise(starts)], np.arange(len(table))
    return support, [
        _Group(span, np.array(machines[k]), table[classes != k, span]) for k, span in enumerate(spans)
    ]
