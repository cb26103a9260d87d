"""What an attempt found for each part of a dual, in columns, and the `Solution` of any one."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from svm_playground.solver.arrays import EPS, Floats, Ints, Matrix
from svm_playground.solver.dual.functions import Expansion, Function, Plane, SparseExpansion, WeightedSum
from svm_playground.solver.dual.reading import (
    COEFFICIENT,
    DECISION,
    EXCESS,
    OFFSET,
    OUTCOME,
    ROUTE,
    SOLVED,
    SUMMARY,
    SUPPORT_BETA,
    SUPPORT_COUNT,
    SUPPORT_ROW,
    TOLERANCE,
    VALUES,
)
from svm_playground.solver.dual.solution import Certificate, Solution, relative_gap
from svm_playground.solver.kernels import Kernel


@dataclass(eq=False)
class Batch:
    X: Matrix
    kernel: Kernel  # the dual's, perhaps less a constant
    rows: Ints
    bounds: Ints
    values: Floats  # these two are laid out in reading.py
    summaries: Floats
    # For each part, what was taken off its points, and its w. Without planes, one centre may serve all.
    centres: Floats
    planes: Floats

    @classmethod
    def empty(cls, X: Matrix, kernel: Kernel, rows: Ints, bounds: Ints, dimension: int = 0) -> Self:
        count = len(bounds) - 1
        values, summaries = np.zeros((VALUES, len(rows))), np.zeros((count, SUMMARY))
        return cls(
            X,
            kernel,
            rows,
            bounds,
            values,
            summaries,
            np.zeros((count, dimension)),
            np.zeros((count, dimension)),
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Only a pickle of format 1 holds a batch. Its summaries end in a centre and a w."""
        summaries, centres, planes = np.split(
            state["summaries"], [ROUTE, ROUTE + state["X"].shape[1]], axis=1
        )
        self.X, self.kernel, self.bounds, self.values = (
            state[name] for name in ("X", "kernel", "bounds", "values")
        )
        self.summaries = np.c_[summaries, np.zeros(len(summaries))]
        self.centres, self.planes = centres, planes if state["by_coordinates"] else planes[:, :0]

    @property
    def has_planes(self) -> bool:
        return bool(self.planes.shape[1])

    def unsolved(self) -> list[int]:
        return list(np.flatnonzero(self.summaries[:, OUTCOME] != SOLVED).tolist())

    @cached_property
    def excess_in_b(self) -> Floats:
        """What each part's b must lose to go with the whole kernel, where it was solved without a constant.

        Σβ is 0 only to its rounding, which shows in f once β is huge.
        """
        excess, beta = np.zeros(len(self.summaries)), self.values[COEFFICIENT]
        if self.kernel.constant:
            rounding = EPS * np.add.reduceat(np.abs(beta), self.bounds[:-1])
            for k in np.flatnonzero(rounding > self.summaries[:, TOLERANCE]).tolist():
                excess[k] = self.kernel.constant * math.fsum(beta[self.bounds[k] : self.bounds[k + 1]])
        return excess

    def function(self, k: int) -> Function:
        kernel, offset, start = self.kernel, self.summaries.item(k, OFFSET), self.bounds.item(k)
        if self.has_planes:
            return Plane(kernel, self.centres[k], self.planes[k], offset)
        end = start + int(self.summaries.item(k, SUPPORT_COUNT))
        support, beta = (
            self.values[SUPPORT_ROW, start:end].astype(np.intp),
            self.values[SUPPORT_BETA, start:end],
        )
        if not kernel.can("points"):  # one of several parts takes only its own rows' kernel values
            factors = np.bincount(support, beta, self.X.shape[0]).astype(np.float64)
            own = self.rows[start : self.bounds[k + 1]] if len(self.summaries) > 1 else slice(None)
            return WeightedSum(kernel, factors[own], offset)
        if isinstance(self.X, np.ndarray):
            centre = self.centres[min(k, len(self.centres) - 1)]
            return Expansion(kernel, centre, self.X.take(support, axis=0) - centre, beta, offset)
        if kernel.is_linear:
            return WeightedSum(kernel, beta @ self.X[support], offset)
        return SparseExpansion(kernel, self.X[support], beta, offset)

    def solution(self, k: int) -> Solution:
        """Of a part that is solved."""
        summary = self.summaries[k].tolist()
        _, b, lowest_b, highest_b, norm, tolerance, primal, dual, violation, *_, route = summary
        values, function = self.values[:, self.bounds.item(k) : self.bounds.item(k + 1)], self.function(k)
        w = function.w.copy() if self.kernel.has_w and isinstance(function, Plane | WeightedSum) else None
        gap = relative_gap(primal, dual, tolerance, values[COEFFICIENT])
        excess = self.excess_in_b.item(k)
        b, b_range = b - excess, None if lowest_b == highest_b else (lowest_b - excess, highest_b - excess)
        return Solution(
            values[COEFFICIENT], values[DECISION], values[EXCESS], function, w, b, b_range, max(norm, 0.0),
            norm * abs(norm), tolerance, Certificate(primal, dual, gap, violation, self.kernel.is_convex),
            int(route),
        )  # fmt: skip
