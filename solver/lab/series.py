"""Fits to the same rows as C or ν grows. They share their kernel rows, and each starts from the last."""

from svm_playground.solver.budget import Budget
from svm_playground.solver.core.space import has_room_for_all
from svm_playground.solver.dual.points import Points, Workspace
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.fitting import AnyModel, train
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.starts import count_at_bound


class _AllRows(Workspace):
    """Keeps the kernel rows of bound points too, if all fit, since the next solve will need them."""

    def lay_out(self, dual: Dual, budget: Budget, *, by_coordinates: bool) -> Points:
        points = super().lay_out(dual, budget, by_coordinates=by_coordinates)
        space = points.space
        if space.keeps_all or not space.by_kernel or not has_room_for_all(space):
            return points
        return points._replace(space=space._replace(keeps_all=True))


class Series:
    def __init__(self) -> None:
        self._workspace = _AllRows()
        self._last: AnyModel | None = None

    @property
    def is_free_of_C(self) -> bool:
        """Once no multiplier is at its bound, a higher bound changes nothing."""
        return self._last is not None and count_at_bound(self._last) == 0

    def train(self, problem: Problem, budget: Budget) -> AnyModel:
        self._last = train(problem, budget, self._last, self._workspace)
        return self._last
