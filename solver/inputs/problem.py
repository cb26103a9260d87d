"""A checked statement of what to fit."""

import math
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from svm_playground.solver.arrays import Floats
from svm_playground.solver.errors import InvalidInput, OneClass
from svm_playground.solver.inputs import checks
from svm_playground.solver.inputs.checks import Label, brief
from svm_playground.solver.inputs.settings import checked_kernel, checked_penalty
from svm_playground.solver.kernels import Kernel


@dataclass(frozen=True, slots=True, eq=False)
class Problem:
    X: Floats  # or, from Python, a sparse matrix
    y: Floats  # +1 for the second class, −1 for the first
    weight: Floats
    C: float
    classes: tuple[Label, Label]
    kernel: Kernel

    @property
    def bound(self) -> Floats:
        """Each α's upper bound."""
        return np.where(self.weight > 0, self.C, 0.0) * self.weight


def pose(
    X: ArrayLike,
    y: ArrayLike,
    C: float | str = 1.0,
    kernel: str = "linear",
    gamma: float | str = "scale",
    degree: int = 3,
    coef0: float = 0.0,
    sample_weight: ArrayLike | None = None,
) -> Problem:
    points = checks.matrix(X, "X")
    classes, signs = checks.labels(y, points.shape[0])
    if sample_weight is None:
        weight = np.abs(signs)
    else:
        weight = checks.weights(sample_weight, len(signs))
        _require_both_classes(classes, signs, weight)
    penalty, chosen = checked_penalty(C), checked_kernel(kernel, gamma, degree, coef0, points, weight)
    if math.isinf(penalty) and chosen.is_convex is False:
        raise InvalidInput(
            "The {name} kernel has no hard margin, as it is not a true kernel. Use a finite C.",
            loc=("C",), name=chosen.name,
        )  # fmt: skip
    return Problem(cast("Floats", chosen.for_training(points)), signs, weight, penalty, classes, chosen)


def _require_both_classes(classes: tuple[Label, Label], signs: Floats, weight: Floats) -> None:
    balance, count = signs @ (weight > 0), np.count_nonzero(weight)
    if abs(balance) == count:
        raise OneClass(
            "Every point of class {label} has weight 0. Give one of them a weight above 0.",
            loc=("sample_weight",), label=brief(classes[int(balance < 0)]),
        )  # fmt: skip
