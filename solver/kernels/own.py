"""The caller's own kernel: a formula, or a function of two matrices. Only points can refute it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from scipy.sparse import issparse

from svm_playground.solver.arrays import LARGEST, Floats, Matrix
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.formulas.formula import Formula
from svm_playground.solver.formulas.parsing import parse
from svm_playground.solver.formulas.values import values_of
from svm_playground.solver.kernels.kernel import Ability, Kernel
from svm_playground.solver.numerics.vectors import largest_entry

# From two sets of rows to the matrix of their kernel values.
KernelFunction = Callable[[Any, Any], Any]

# Each step of a formula passes over this many values, which stay in the processor's cache.
_BLOCK = 2**13


def mark_unusable(values: Floats, limit: float) -> None:
    """Makes NaN of all that is past the limit. Unlike infinity, NaN goes through sums without a warning."""
    if not largest_entry(values.ravel()) <= limit:
        values[~(np.abs(values) <= limit)] = np.nan


@dataclass(frozen=True, kw_only=True)
class OwnKernel(Kernel):
    """`inputs/examination.py` finds these two on the training points."""

    convex: bool | None = None
    largest: float = 0.0

    def can(self, ability: Ability) -> bool:
        return bool(self.convex) if ability == "definite" else super().can(ability)

    @property
    def is_convex(self) -> bool | None:
        return self.convex

    def largest_value(self, largest_squared_norm: float) -> float:  # noqa: ARG002
        return self.largest


@dataclass(frozen=True, kw_only=True)
class FormulaKernel(OwnKernel):
    text: str
    dimension: int

    name = "formula"

    @property
    def parsed(self) -> Formula:
        return parse(self.text, "xz", self.dimension, ("formula",))

    @property
    def params(self) -> dict[str, Any]:
        return super().params | {"formula": self.text}

    def fill(self, A: Matrix, B: Matrix, out: Floats) -> None:
        formula, rows = self.parsed, max(8, _BLOCK // max(1, B.shape[0]))
        for start in range(0, A.shape[0], rows):
            out[start : start + rows] = values_of(formula, A[start : start + rows], B)
        mark_unusable(out, LARGEST**2)


@dataclass(frozen=True, kw_only=True)
class FunctionKernel(OwnKernel):
    function: KernelFunction

    name = "function"

    def fill(self, A: Matrix, B: Matrix, out: Floats) -> None:
        if not out.size:
            return
        values = self.function(A, B)
        if (shape := np.shape(values)) != out.shape:
            raise InvalidInput(
                "The kernel function must give a row for each row of its first matrix, and a column for each "
                "row of its second: the shape {wanted}, and not {found}.",
                loc=("kernel",), wanted=out.shape, found=shape,
            )  # fmt: skip
        out[:] = cast("Any", values).toarray() if issparse(values) else values
        mark_unusable(out, LARGEST**2)
