"""A checked statement of what to fit."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_playground.solver import checks
from svm_playground.solver.arrays import Floats
from svm_playground.solver.checks import LARGEST, Label, brief, is_number
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.vectors import total_of
from svm_playground.solver.errors import InvalidInput, OneClass
from svm_playground.solver.kernels import LINEAR, NAMES, POLY, Kernel

HIGHEST_DEGREE = 10
_LINEAR_KERNEL = Kernel(LINEAR, 1.0, 1, 0.0)


@dataclass(frozen=True, slots=True, eq=False)
class Problem:
    X: Floats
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
    classes, signs = checks.labels(y, len(points))
    if sample_weight is None:
        weight = np.abs(signs)
    else:
        weight = checks.weights(sample_weight, len(points))
        _require_both_classes(classes, signs, weight)
    return Problem(
        points, signs, weight, _penalty(C), classes, _kernel(kernel, gamma, degree, coef0, points, weight)
    )


def _require_both_classes(classes: tuple[Label, Label], signs: Floats, weight: Floats) -> None:
    balance, count = signs @ (weight > 0), np.count_nonzero(weight)
    if abs(balance) == count:
        raise OneClass(
            "Every point of class {label} has weight 0. Give one of them a weight above 0.",
            loc=("sample_weight",), label=brief(classes[int(balance < 0)]),
        )  # fmt: skip


def _is_setting(value: Any) -> bool:
    return is_number(value) and checks.is_usable(value) and float(value) >= 1 / LARGEST


def _penalty(C: Any) -> float:
    if not (_is_setting(C) or (isinstance(C, str | float) and C in ("inf", math.inf))):
        raise InvalidInput(
            'C is {value}. Use a number above 0 (from 1e-100 to 1e100), or "inf" for the hard margin.',
            loc=("C",), value=brief(C),
        )  # fmt: skip
    return float(C)


def _kernel(name: Any, gamma: Any, degree: Any, coef0: Any, X: Floats, weight: Floats) -> Kernel:
    if not (isinstance(name, str) and name in NAMES):
        raise InvalidInput(
            "There is no kernel {value}. Use one of: {names}.",
            loc=("kernel",), value=brief(name), names=", ".join(NAMES),
        )  # fmt: skip
    if not ((isinstance(gamma, str) and gamma == "scale") or _is_setting(gamma)):
        raise InvalidInput(
            'gamma is {value}. Use a number above 0 (from 1e-100 to 1e100), or "scale".',
            loc=("gamma",), value=brief(gamma),
        )  # fmt: skip
    if not (is_number(degree) and 1 <= degree <= HIGHEST_DEGREE and degree % 1 == 0):
        raise InvalidInput(
            "degree is {value}. Use a whole number from 1 to 10.", loc=("degree",), value=brief(degree)
        )
    if not (is_number(coef0) and checks.is_usable(coef0) and coef0 >= 0):
        raise InvalidInput(
            "coef0 is {value}. Use a number from 0 to 1e100: below 0 the polynomial is not a kernel.",
            loc=("coef0",), value=brief(coef0),
        )  # fmt: skip
    if name == "linear":
        return _LINEAR_KERNEL
    number = _scale_gamma(X, weight) if gamma == "scale" else float(gamma)
    if number == math.inf:
        raise InvalidInput('The points are too close together for gamma "scale". Rescale X.', loc=("gamma",))
    kernel = Kernel(NAMES.index(name), number, int(degree), float(coef0))
    require_no_overflow(kernel, X, "X")
    return kernel


def require_no_overflow(kernel: Kernel, X: Floats, name: str) -> None:
    if kernel.kind == POLY:
        largest = kernel.gamma * X.shape[1] * checks.largest_entry(X.ravel()) ** 2 + kernel.coef0
        if largest > (LARGEST**2) ** (1 / kernel.degree):
            raise InvalidInput(
                "The polynomial kernel overflows on {name}. Rescale it, or lower gamma or the degree.",
                loc=(name,), name=name,
            )  # fmt: skip


@entry
def _scale_gamma(X: Floats, weight: Floats) -> float:
    """1 / (d · the variance of X's entries), with rows counted by weight; 1 if the entries are all equal."""
    n, d = X.shape
    terms, lowest, highest = np.empty(n), math.inf, -math.inf
    for i in range(n):
        for value in X[i, : d if weight[i] else 0]:
            lowest, highest = min(lowest, value), max(highest, value)
    if lowest == highest:
        return 1.0
    total_weight, deviations = _careful_sum(weight), np.empty(d)
    for i in range(n):
        terms[i] = weight[i] / total_weight * total_of(X[i])
    mean = _careful_sum(terms) / d
    for i in range(n):
        for j in range(d):
            deviations[j] = (X[i, j] - mean) ** 2
        terms[i] = weight[i] / total_weight * total_of(deviations)
    return 1 / _careful_sum(terms)


@inner
def _careful_sum(values: Floats) -> float:
    """Compensated, so that the order of the rows does not show in gamma."""
    total, lost = 0.0, 0.0
    for value in values:
        before, total = total, total + value
        part = total - before
        lost += (before - (total - part)) + (value - part)
    return total + lost
