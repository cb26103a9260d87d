"""A certified answer."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground.solver import checks
from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.certificate import ROLES, Certificate
from svm_playground.solver.checks import Label
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.functions import Expansion, Plane
from svm_playground.solver.kernels import LINEAR, POLY
from svm_playground.solver.problem import Problem, require_no_overflow


@dataclass(slots=True, eq=False, repr=False)
class Model:
    """Each array has an entry for each row as it was given."""

    problem: Problem
    function: Plane | Expansion
    w: Floats | None  # None with a kernel
    b: float
    b_range: tuple[float, float] | None  # where b is not unique; b is then its midpoint
    norm: float  # ‖w‖, in feature space with a kernel
    alpha: Floats
    slack: Floats
    decision: Floats
    role_codes: Ints
    certificate: Certificate

    @property
    def classes(self) -> tuple[Label, Label]:
        """The two labels, sorted. The second is y = +1."""
        return self.problem.classes

    @property
    def squared_norm(self) -> float:
        return self.norm**2

    @property
    def width(self) -> float | None:
        """2/‖w‖, or None when w = 0."""
        return 2 / self.norm if self.norm else None

    @property
    def support_vectors(self) -> Ints:
        return self.alpha.nonzero()[0]

    @property
    def roles(self) -> NDArray[np.str_]:
        return ROLES[self.role_codes]

    @property
    def params(self) -> dict[str, float | int | str]:
        """The settings that had an effect."""
        C, kernel = self.problem.C, self.problem.kernel
        params: dict[str, float | int | str] = {"C": "inf" if math.isinf(C) else C, "kernel": kernel.name}
        if kernel.kind != LINEAR:
            params["gamma"] = kernel.gamma
        if kernel.kind == POLY:
            params |= {"degree": kernel.degree, "coef0": kernel.coef0}
        return params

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
        values = problem.kernel.matrix(self._checked([x], "point"), problem.X[support])
        return values.ravel() * self.alpha[support] * problem.y[support]

    def _checked(self, X: Any, name: str) -> Floats:
        points = checks.matrix(X, name, self.problem.X.shape[1])
        require_no_overflow(self.problem.kernel, points, name)
        return points

    def __repr__(self) -> str:
        return f"Model(w={self.w}, b={self.b}, width={self.width}, support_vectors={self.support_vectors})"
