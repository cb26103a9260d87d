"""Solve the machines of several classes, and read them a column at a time.

There may be tens of thousands, and making the objects of a small one takes longer than solving it.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual.attempt import attempt, views_of
from svm_playground.solver.dual.batch import Batch
from svm_playground.solver.dual.functions import Function, Plane
from svm_playground.solver.dual.kernel_values import Workspace
from svm_playground.solver.dual.reading import (
    COEFFICIENT,
    DUAL,
    FOUND_C,
    OFFSET,
    PRIMAL,
    ROUTE,
    TOLERANCE,
    VIOLATION,
    B,
)
from svm_playground.solver.dual.solution import Certificate, Solution
from svm_playground.solver.errors import NotSeparable, NuOutOfRange
from svm_playground.solver.inputs.checks import brief
from svm_playground.solver.inputs.choice import Multiclass
from svm_playground.solver.inputs.labels import Label
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.classifier import classify, dual_on
from svm_playground.solver.machines.member import Member, part_of, rows_of
from svm_playground.solver.machines.nu_classifier import classify_by_nu, nu_range, out_of_range
from svm_playground.solver.machines.seats import Seats, seat
from svm_playground.solver.machines.votes import Ballot, ballot_for
from svm_playground.solver.method import Route

# Numbers that a machine needs for each of its rows, besides its support vectors.
_NUMBERS_PER_SEAT = 16


def solve_committee(
    problem: Problem, budget: Budget, start: Floats | None, workspace: Workspace | None
) -> "Committee":
    """All the machines get one attempt together. Any that it leaves then gets every attempt by itself."""
    budget.require_memory(8 * _NUMBERS_PER_SEAT * len(problem.y) * len(problem.classes))
    seats, signs = seat(_ballot_of(problem), problem.y)
    dual = dual_on(problem, signs, problem.weight.take(seats.rows))._replace(
        rows=seats.rows, bounds=seats.bounds
    )
    batch = attempt(dual, views_of(dual)[0], start, budget, workspace or Workspace())
    return Committee(
        problem, seats, batch, {k: _solve_alone(problem, k, seats, budget) for k in batch.unsolved()}
    )


def _solve_alone(problem: Problem, k: int, seats: Seats, budget: Budget) -> Member:
    (negative, positive), rows = _ballot_of(problem).pairs[k], seats.rows[seats.of(k)]
    try:
        model = (classify if problem.nu is None else classify_by_nu)(part_of(problem, positive, rows), budget)
    except NotSeparable as refusal:
        raise _not_separable(problem, negative, positive, rows, refusal) from None
    except NuOutOfRange:
        raise out_of_range(problem, *shared_nu_range(problem, budget)) from None
    return Member(problem, negative, positive, rows, model.problem.C, model.solution)


class Committee:
    def __init__(self, problem: Problem, seats: Seats, batch: Batch, alone: dict[int, Member]) -> None:
        self.problem, self.ballot, self.seats, self.batch, self.alone = (
            problem,
            _ballot_of(problem),
            seats,
            batch,
            alone,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Only a pickle of format 1 holds a committee. If each machine was solved alone, it has no batch."""
        problem, seats = state["problem"], state["seats"]
        batch = state["_batch"] or Batch.empty(problem.X, problem.kernel, seats.rows, seats.bounds)
        batch.rows = seats.rows
        Committee.__init__(self, problem, seats, batch, state["_alone"])

    def member(self, k: int) -> Member:
        if k in self.alone:
            return self.alone[k]
        C = self.problem.C if self.problem.nu is None else self.batch.summaries.item(k, FOUND_C)
        return Member(
            self.problem, *self.ballot.pairs[k], self.seats.rows[self.seats.of(k)], C, self.batch.solution(k)
        )

    @cached_property
    def beta(self) -> Floats:
        """For each seat."""
        beta: Floats = self.batch.values[COEFFICIENT].copy()
        for k, member in self.alone.items():
            beta[self.seats.of(k)] = member.solution.beta
        return beta

    def beta_by_row(self) -> Floats:
        """A line for each row, with its multipliers in its machines."""
        table = np.zeros((len(self.problem.y), self.ballot.machines.shape[1]))
        table.put(self.seats.places, self.beta)
        return table

    @property
    def b(self) -> Floats:
        """For the batch's kernel, which may lack a constant."""
        return self._column(B, lambda solution: solution.b)

    @property
    def stated_b(self) -> Floats:
        """For the whole kernel."""
        excess = self.batch.excess_in_b.copy()
        excess[list(self.alone)] = 0.0
        return self.b - excess

    @property
    def tolerances(self) -> Floats:
        return self._column(TOLERANCE, lambda solution: solution.tolerance)

    @property
    def route(self) -> Route:
        routes = self._column(ROUTE, lambda solution: solution.route).astype(np.int64)
        return Route(int(np.bitwise_or.reduce(routes)))

    @property
    def w(self) -> Floats | None:
        """A row for each machine, with the linear kernel."""
        if not self.problem.kernel.has_w:
            return None
        planes = self.planes()
        return (
            planes[1]
            if planes
            else np.array([self.member(k).solution.w for k in range(len(self.ballot.pairs))])
        )

    @property
    def certificate(self) -> Certificate:
        """The machines are one problem that falls apart, so the objectives add. The rest is the worst."""
        primal = self._column(PRIMAL, lambda solution: solution.certificate.primal)
        dual = self._column(DUAL, lambda solution: solution.certificate.dual)
        violation = self._column(VIOLATION, lambda solution: solution.certificate.kkt_violation)
        sizes = np.maximum(abs(primal), abs(dual))  # a classifier's optimum is above 0
        gaps = (primal - dual) / np.where(sizes, sizes, 1.0)
        numbers = np.array([primal.sum(), dual.sum(), gaps[abs(gaps).argmax()], violation.max()])
        return Certificate._make([*numbers.tolist(), self.problem.kernel.is_convex])

    def planes(self) -> tuple[Floats, Floats, Floats] | None:
        """Each function's centre, w and offset, if all are planes."""
        functions = self.own_functions()
        if not (self.batch.has_planes and all(isinstance(each, Plane) for each in functions.values())):
            return None
        centres, W = self.batch.centres.copy(), self.batch.planes.copy()
        for k, plane in cast("dict[int, Plane]", functions).items():
            centres[k], W[k] = plane.centre, plane.w
        return centres, W, self._column(OFFSET, lambda each: cast("Plane", each.function).offset)

    def own_functions(self) -> dict[int, Function]:
        """Of the machines that were solved alone. A sum with the others' kernel values might lose digits."""
        return {k: member.solution.function for k, member in self.alone.items()}

    def _column(self, in_batch: int, read: Callable[[Solution], Any]) -> Floats:
        column: Floats = self.batch.summaries[:, in_batch].copy()
        for k, member in self.alone.items():
            column[k] = read(member.solution)
        return column


def shared_nu_range(problem: Problem, budget: Budget) -> tuple[float, float]:
    """The range of ν in which every machine has an answer."""
    if problem.multiclass is None:
        return nu_range(problem, budget)
    parts = (part_of(problem, pair[1], rows_of(problem, *pair)) for pair in _ballot_of(problem).pairs)
    lows, highs = zip(*(nu_range(part, budget) for part in parts), strict=True)
    return max(lows), min(highs)


def _ballot_of(problem: Problem) -> Ballot:
    return ballot_for(cast("Multiclass", problem.multiclass), len(problem.classes))


def sides(problem: Problem, negative: int | None, positive: int) -> tuple[Label | None, Label]:
    return None if negative is None else problem.classes[negative], problem.classes[positive]


def _not_separable(
    problem: Problem, negative: int | None, positive: int, rows: Ints, refusal: NotSeparable
) -> NotSeparable:
    weights, (other, label) = np.zeros(len(problem.y)), sides(problem, negative, positive)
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
