"""Three or more classes: a two-class machine for each pair, or for each class against the rest."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground.solver.arrays import Floats, Ints, Matrix
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.dual.batch import Batch, is_small
from svm_playground.solver.dual.points import Workspace
from svm_playground.solver.dual.solution import Solution
from svm_playground.solver.errors import NotSeparable, NuOutOfRange
from svm_playground.solver.inputs.checks import brief
from svm_playground.solver.inputs.choice import Multiclass
from svm_playground.solver.inputs.labels import Label, as_array
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.classifier import classify, dual_on
from svm_playground.solver.machines.machine import Params, params_of
from svm_playground.solver.machines.member import Member, part_of, rows_of
from svm_playground.solver.machines.nu_classifier import classify_by_nu, nu_range, out_of_range
from svm_playground.solver.machines.together import Together, together
from svm_playground.solver.machines.votes import Ballot, ballot_for, signs_for

# Numbers that a machine keeps for each of its rows, besides its support vectors.
_KEPT_PER_ROW = 10
# Machines are dealt their rows from a table of so many signs at a time.
_SIGNS_AT_ONCE = 2**20


class MulticlassModel:
    def __init__(self, problem: Problem, members: Callable[[], list[Member]]) -> None:
        self.problem, self.classes, self._members = problem, problem.classes, members

    @cached_property
    def machines(self) -> list[Member]:
        """All are solved and certified already. Wrapping up a small one takes as long as solving it."""
        return self._members()

    @property
    def ballot(self) -> Ballot:
        return _ballot_of(self.problem)

    @cached_property
    def functions(self) -> Together:
        return together(self.problem, self.machines)

    @cached_property
    def support_vectors(self) -> Ints:
        """The rows that any machine rests on."""
        is_used = np.zeros(len(self.problem.y), np.bool_)
        for machine in self.machines:
            is_used[machine.rows] |= machine.solution.beta != 0
        return is_used.nonzero()[0]

    @property
    def params(self) -> Params:
        """With ν, each machine has a C of its own."""
        params = params_of(self.problem) | {"multiclass": str(self.problem.multiclass)}
        return {name: value for name, value in params.items() if name != "C" or self.problem.nu is None}

    @cached_property
    def predictions(self) -> NDArray[Any]:
        """For the rows that were fitted."""
        return self.labels_at(self.problem.X)

    def decision_function(self, X: ArrayLike, budget: Budget = UNLIMITED) -> Floats:
        """A column for each machine."""
        points = self.problem.new_rows(X)
        budget.require_memory(2 * 8 * points.shape[0] * len(self.machines))
        return self.functions.at(points, budget).T

    def predict(self, X: ArrayLike, budget: Budget = UNLIMITED) -> NDArray[Any]:
        return self.labels_at(self.problem.new_rows(X), budget)

    def labels_for(self, decision: Floats) -> NDArray[Any]:
        """What these rows of `decision_function` predict."""
        return as_array(self.classes)[self.ballot.winners(decision.T)]

    def labels_at(self, points: Matrix, budget: Budget = UNLIMITED) -> NDArray[Any]:
        return as_array(self.classes).take(self.functions.at(points, budget, self.ballot.winners))

    def sides_of(self, machine: Member) -> tuple[Label | None, Label]:
        """Its negative class, or None for the rest, and its positive one."""
        return _sides(self.problem, machine.negative, machine.positive)

    def __repr__(self) -> str:
        return f"MulticlassModel(classes={self.classes}, machines={len(self.machines)})"


def classify_many(problem: Problem, budget: Budget, start: MulticlassModel | None = None) -> MulticlassModel:
    """`start` is the answer to a similar problem on the same rows."""
    budget.require_memory(8 * _KEPT_PER_ROW * len(problem.y) * len(problem.classes))
    solved, workspace = [], Workspace()  # machines that have all the rows share their kernel values
    step = max(1, _SIGNS_AT_ONCE // len(problem.y))
    for first in range(0, len(_ballot_of(problem).pairs), step):
        earlier = start.machines[first : first + step] if start else None
        solved.append(_Machines(problem, slice(first, first + step), earlier, budget, workspace))
    return MulticlassModel(problem, partial(_members_of, solved))


class _Machines:
    """Some of the machines. Small ones are solved in one call, and any that it leaves by themselves."""

    def __init__(
        self,
        problem: Problem,
        places: slice,
        earlier: list[Member] | None,
        budget: Budget,
        workspace: Workspace,
    ) -> None:
        ballot = _ballot_of(problem)
        self.problem, self.pairs = problem, ballot.pairs[places]
        signs = signs_for(ballot, places.start, places.start + len(self.pairs)).take(
            problem.y.astype(np.intp), axis=1
        )
        machine, self.rows = signs.nonzero()
        self.rows = self.rows.copy()
        self.bounds = machine.searchsorted(np.arange(len(signs) + 1))
        dual = dual_on(problem, signs[machine, self.rows], problem.weight.take(self.rows))
        self.batch, left = None, list(range(len(signs)))
        if is_small(dual, len(problem.y), budget) or is_small(dual, np.diff(self.bounds).max(), budget):
            is_warm = earlier and problem.nu is None
            start = np.concatenate([each.solution.beta for each in earlier or ()]) if is_warm else None
            self.batch = Batch(dual, self.rows, self.bounds, start, budget, problem.nu or 0.0)
            left = self.batch.unsolved()
        self.alone = {
            k: self._solve_alone(k, earlier[k] if earlier else None, budget, workspace) for k in left
        }

    def _solve_alone(
        self, k: int, earlier: Member | None, budget: Budget, workspace: Workspace
    ) -> tuple[float, Solution]:
        budget.check()
        problem, (negative, positive), rows = self.problem, self.pairs[k], self._rows_of(k)
        fit_one, start = (
            classify if problem.nu is None else classify_by_nu,
            earlier.solution.beta if earlier else None,
        )
        try:
            model = fit_one(part_of(problem, positive, rows), budget, start, workspace)
        except NotSeparable as refusal:
            raise _not_separable(problem, negative, positive, rows, refusal) from None
        except NuOutOfRange:
            raise out_of_range(problem, *shared_nu_range(problem, budget)) from None
        return model.problem.C, model.solution

    def _rows_of(self, k: int) -> Ints:
        return self.rows[self.bounds[k] : self.bounds[k + 1]]

    def members(self) -> Iterator[Member]:
        for k, (negative, positive) in enumerate(self.pairs):
            if self.batch is None or k in self.alone:
                C, solution = self.alone[k]
            else:
                C, solution = (
                    self.problem.C if self.problem.nu is None else self.batch.found(k)[0],
                    self.batch.solution(k),
                )
            yield Member(self.problem, negative, positive, self._rows_of(k), C, solution)


def _members_of(solved: list[_Machines]) -> list[Member]:
    return [member for some in solved for member in some.members()]


def shared_nu_range(problem: Problem, budget: Budget) -> tuple[float, float]:
    """The range of ν in which every machine has an answer."""
    if problem.multiclass is None:
        return nu_range(problem, budget)
    parts = (part_of(problem, pair[1], rows_of(problem, *pair)) for pair in _ballot_of(problem).pairs)
    lows, highs = zip(*(nu_range(part, budget) for part in parts), strict=True)
    return max(lows), min(highs)


def _ballot_of(problem: Problem) -> Ballot:
    return ballot_for(cast("Multiclass", problem.multiclass), len(problem.classes))


def _sides(problem: Problem, negative: int | None, positive: int) -> tuple[Label | None, Label]:
    return None if negative is None else problem.classes[negative], problem.classes[positive]


def _not_separable(
    problem: Problem, negative: int | None, positive: int, rows: Ints, refusal: NotSeparable
) -> NotSeparable:
    weights, (other, label) = np.zeros(len(problem.y)), _sides(problem, negative, positive)
    weights[rows] = refusal.ctx["weights"]
    ctx = refusal.ctx | {"weights": weights.tolist(), "negative": other, "positive": label}
    if negative is None:
        return NotSeparable(
            "No hard margin parts class {label} from the rest: their convex hulls meet. "
            "Use a finite C, or another kernel.",
            loc=("C",), ctx=ctx, label=brief(label),
        )  # fmt: skip
    return NotSeparable(
        "No hard margin parts the classes {other} and {label}: their convex hulls meet. "
        "Use a finite C, or another kernel.",
        loc=("C",), ctx=ctx, other=brief(other), label=brief(label),
    )  # fmt: skip
