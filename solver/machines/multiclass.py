"""Three or more classes: a two-class machine for each pair, or for each class against the rest."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground.solver.arrays import Floats, Ints, Matrix
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.errors import NotSeparable, NuOutOfRange
from svm_playground.solver.inputs.checks import brief
from svm_playground.solver.inputs.choice import Multiclass
from svm_playground.solver.inputs.labels import Label, as_array
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.classifier import classify
from svm_playground.solver.machines.machine import Params, params_of
from svm_playground.solver.machines.member import Member, part_of, rows_of
from svm_playground.solver.machines.nu_classifier import classify_by_nu, nu_range, out_of_range
from svm_playground.solver.machines.together import Together, together
from svm_playground.solver.machines.votes import Ballot, ballot_for

# Numbers that a machine keeps for each of its rows, besides its support vectors.
_KEPT_PER_ROW = 5


class MulticlassModel:
    def __init__(self, problem: Problem, machines: list[Member]) -> None:
        self.problem, self.classes, self.machines = problem, problem.classes, machines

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
    fit_one = classify if problem.nu is None else classify_by_nu
    machines: list[Member] = []
    for negative, positive, rows, own in _parts(problem):
        budget.check()
        beta = start.machines[len(machines)].solution.beta if start else None
        try:
            model = fit_one(own, budget, beta)
        except NotSeparable as refusal:
            raise _not_separable(problem, negative, positive, rows, refusal) from None
        except NuOutOfRange:
            raise out_of_range(problem, *shared_nu_range(problem, budget)) from None
        machines.append(Member(problem, negative, positive, rows, model.problem.C, model.solution))
    return MulticlassModel(problem, machines)


def shared_nu_range(problem: Problem, budget: Budget) -> tuple[float, float]:
    """The range of ν in which every machine has an answer."""
    if problem.multiclass is None:
        return nu_range(problem, budget)
    lows, highs = zip(*(nu_range(part[-1], budget) for part in _parts(problem)), strict=True)
    return max(lows), min(highs)


def _ballot_of(problem: Problem) -> Ballot:
    return ballot_for(cast("Multiclass", problem.multiclass), len(problem.classes))


def _parts(problem: Problem) -> Iterator[tuple[int | None, int, Ints, Problem]]:
    """Each machine's classes, rows and two-class problem."""
    for negative, positive in _ballot_of(problem).pairs:
        rows = rows_of(problem, negative, positive)
        yield negative, positive, rows, part_of(problem, positive, rows)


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
