"""Fits to the same rows as C or ν grows. They share their kernel rows, and each starts from the last."""

import numpy as np

from svm_playground.solver.budget import Budget
from svm_playground.solver.dual.points import Points, Workspace
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.fitting import AnyModel, train
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.machine import Machine


class _AllRows(Workspace):
    """Keeps the kernel rows of bound points too, if all fit, since the next solve will need them."""

    def lay_out(self, dual: Dual, budget: Budget, *, by_coordinates: bool) -> Points:
        points = super().lay_out(dual, budget, by_coordinates=by_coordinates)
        space = points.space
        if space.keeps_all or not space.by_kernel or len(space.owner) < len(space.slot):
            return points
        return points._replace(space=space._replace(keeps_all=True))


class Series:
    def __init__(self) -> None:
        self._workspace = _AllRows()
        self._last: AnyModel | None = None
        # How many of its multipliers are at the bound that C sets, if C sets one.
        self._bound_count: int | None = None

    @property
    def is_free_of_C(self) -> bool:
        """Once no multiplier is at its bound, a higher bound changes nothing."""
        return self._bound_count == 0

    def train(self, problem: Problem, budget: Budget) -> AnyModel:
        model = self._last = train(problem, budget, self._start_for(problem), self._workspace)
        if isinstance(model, Machine) and problem.loss == "hinge" and problem.nu is None:
            self._bound_count = int(np.count_nonzero(abs(model.dual_coef) >= 0.999 * problem.bound))
        return model

    def _start_for(self, problem: Problem) -> AnyModel | None:
        """Multipliers at their bound mostly rise with it. Left where they were, all would start out free."""
        last, bound = self._last, self._bound_count
        if not (bound and isinstance(last, Machine)) or 3 * bound < np.count_nonzero(last.dual_coef):
            return last
        beta = last.dual_coef * (problem.C / last.problem.C)
        return type(last)(problem, last.solution._replace(beta=beta))
