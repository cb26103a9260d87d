"""A certified answer."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground.solver.arrays import Floats, Ints, Matrix
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.dual.functions import Function
from svm_playground.solver.dual.solution import Certificate
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.inputs import checks
from svm_playground.solver.inputs.checks import Label
from svm_playground.solver.inputs.problem import Problem

ROLES = np.array(["outside", "on_margin", "inside", "on_boundary", "misclassified"])


@dataclass(slots=True, eq=False, repr=False)
class Model:
    """Each array has an entry for each row as it was given."""

    problem: Problem
    function: Function
    w: Floats | None  # None with a kernel
    b: float
    b_range: tuple[float, float] | None  # where b is not unique; b is then its midpoint
    norm: float  # ‖w‖, in feature space with a kernel
    squared_norm: float  # below 0 only with a kernel that is not definite; `norm` is then 0
    alpha: Floats
    slack: Floats
    decision: Floats
    excess: Floats  # 1 − y·f, and exactly 0 on the margin
    certificate: Certificate

    @property
    def classes(self) -> tuple[Label, Label]:
        """The two labels, sorted. The second is y = +1."""
        return self.problem.classes

    @property
    def width(self) -> float | None:
        """2/‖w‖, or None when w = 0."""
        return 2 / self.norm if self.norm else None

    @property
    def support_vectors(self) -> Ints:
        return self.alpha.nonzero()[0]

    @property
    def role_codes(self) -> Ints:
        """Each row's place in ROLES. The slack is exactly 1 on the boundary."""
        return (self.excess >= 0).astype(np.int64) + (self.slack > 0) + (self.slack >= 1) + (self.slack > 1)

    @property
    def roles(self) -> NDArray[np.str_]:
        return ROLES[self.role_codes]

    @property
    def params(self) -> dict[str, float | int | str]:
        """The settings that had an effect."""
        C = self.problem.C
        return {"C": "inf" if math.isinf(C) else C} | self.problem.kernel.params

    def decision_function(self, X: ArrayLike, budget: Budget = UNLIMITED) -> Floats:
        points = self._checked(X, "X_test")
        with np.errstate(over="ignore", invalid="ignore"):
            f = self.function.at(points, budget)
        if not np.isfinite(f).all():
            raise InvalidInput("f overflows on X_test. Use points nearer to those of X.", loc=("X_test",))
        return f

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.labels_for(self.decision_function(X))

    def labels_for(self, decision: Floats) -> NDArray[Any]:
        """The class on each value's side. As in the book, the boundary itself counts as positive."""
        classes = np.array(self.classes)
        if repr(classes.tolist()) != repr(list(self.classes)):  # numpy would turn 1 beside 2.5 into 1.0
            classes = np.array(self.classes, object)
        return classes[(decision >= 0).astype(np.intp)]

    def pulls(self, x: ArrayLike) -> Floats:
        """αᵢyᵢK(xᵢ, x) for each support vector. With b they sum to f(x)."""
        support, problem = self.support_vectors, self.problem
        values = problem.kernel.against(self._checked([x], "point"), problem.X, support)
        return values.ravel() * self.alpha[support] * problem.y[support]

    def _checked(self, X: Any, name: str) -> Matrix:
        points = checks.matrix(X, name, self.problem.X.shape[1])
        self.problem.kernel.require_no_overflow(points, name)
        return points

    def __repr__(self) -> str:
        return f"Model(w={self.w}, b={self.b}, width={self.width}, support_vectors={self.support_vectors})"
