"""The optimum in fractions. The floating-point answer only says where to start looking."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.errors import NotSeparable
from svm_playground.solver.explain.rational.arithmetic import (
    Fractions,
    decimals,
    eliminate,
    require_printable,
    zeros,
)
from svm_playground.solver.explain.rational.problem import ExactProblem, read_exactly
from svm_playground.solver.explain.rational.program import Program, Unbounded
from svm_playground.solver.fitting import solve
from svm_playground.solver.model import Model
from svm_playground.solver.problem import Problem


@dataclass(frozen=True)
class ExactSolution:
    """Everything that follows from α."""

    problem: ExactProblem
    alpha: Fractions

    @cached_property
    def beta(self) -> Fractions:
        return np.asarray(self.alpha * self.problem.y)

    @cached_property
    def w(self) -> Fractions | None:
        return self.beta @ self.problem.X if self.problem.linear else None

    @cached_property
    def projection(self) -> Fractions:
        """f(xᵢ) − b."""
        return np.asarray(self.problem.gram @ self.beta)

    @cached_property
    def b_range(self) -> tuple[Fraction, Fraction]:
        """A point whose α can still rise or fall holds b back from one side."""
        y, can_rise, can_fall = self.problem.y, self.alpha < self.problem.bound, self.alpha > 0
        on_edge = y - self.projection
        return (
            on_edge[np.where(y > 0, can_rise, can_fall)].max(),
            on_edge[np.where(y > 0, can_fall, can_rise)].min(),
        )

    @cached_property
    def b(self) -> Fraction:
        return sum(self.b_range, Fraction(0)) / 2

    @cached_property
    def margins(self) -> Fractions:
        """yᵢf(xᵢ)."""
        return np.asarray(self.problem.y * (self.projection + self.b))

    @cached_property
    def slack(self) -> Fractions:
        return np.array([max(1 - margin, Fraction(0)) for margin in self.margins], object)

    @cached_property
    def free(self) -> list[int]:
        return [i for i, alpha in enumerate(self.alpha) if 0 < alpha < self.problem.bound[i]]

    @cached_property
    def squared_norm(self) -> Fraction:
        return Fraction(self.beta @ self.projection)

    @cached_property
    def primal(self) -> Fraction:
        return self.squared_norm / 2 + (self.problem.C or 0) * Fraction(self.problem.weight @ self.slack)

    @cached_property
    def dual(self) -> Fraction:
        return Fraction(self.alpha.sum()) - self.squared_norm / 2

    def is_optimal(self) -> bool:
        """The KKT conditions, which are sufficient for a convex program."""
        alpha, bound = self.alpha, self.problem.bound
        return bool(
            self.beta.sum() == 0
            and ((alpha >= 0) & (alpha <= bound)).all()
            and (self.margins[alpha < bound] >= 1).all()
            and (self.margins[alpha > 0] <= 1).all()
        )

    def is_tied(self, budget: Budget = UNLIMITED) -> bool:
        """Whether the free multipliers could shift without moving w."""
        return len(_fixing_w(self.problem, self.free, budget)) < len(self.free)


def solve_exactly(problem: Problem, budget: Budget = UNLIMITED, scaled_gamma: bool = False) -> ExactSolution:
    exact = read_exactly(problem, scaled_gamma)
    return optimise(exact, _start_from(solve(problem, budget), exact), budget)


def optimise(problem: ExactProblem, start: Fractions, budget: Budget = UNLIMITED) -> ExactSolution:
    """From any feasible α. Where several are optimal, it gives the one of least Σαᵢ²/weightᵢ."""
    y = problem.y
    dual = Program(problem.gram * np.outer(y, y), y * y, y[None], problem.bound)
    try:
        optimum = ExactSolution(problem, dual.minimise(start, budget))
    except Unbounded as unbounded:
        raise _hulls_meet(problem, unbounded.ray) from None
    solution = _least_norm(optimum, budget)
    if not solution.is_optimal():
        raise AssertionError("The active-set method stopped short of the optimum.")
    w = () if solution.w is None else solution.w
    require_printable([*solution.alpha, *solution.margins, *solution.slack, *solution.b_range, *w])
    require_printable([solution.b, solution.primal, solution.squared_norm])
    return solution


def _start_from(model: Model, problem: ExactProblem) -> Fractions:
    """The model's α, made exactly feasible."""
    at_bound = model.alpha >= model.problem.bound
    alpha = np.where(at_bound, problem.bound, np.minimum(decimals(model.alpha), problem.bound))
    for i in np.argsort(at_bound, kind="stable"):
        excess = problem.y[i] * (alpha @ problem.y)
        alpha[i] -= min(max(excess, 0), alpha[i])
    return alpha


def _least_norm(optimum: ExactSolution, budget: Budget) -> ExactSolution:
    """All optima share w, and differ only among the points on the margin."""
    problem = optimum.problem
    tied = np.flatnonzero((optimum.margins == 1) & (problem.weight > 0)).tolist()
    rules = _fixing_w(problem, tied, budget)
    if len(rules) == len(tied):
        return optimum
    norm = zeros(len(tied), len(tied))
    np.fill_diagonal(norm, 1 / problem.weight[tied])
    alpha = optimum.alpha.copy()
    alpha[tied] = Program(norm, zeros(len(tied)), rules, problem.bound[tied]).minimise(alpha[tied], budget)
    return ExactSolution(problem, alpha)


def _fixing_w(problem: ExactProblem, points: list[int], budget: Budget) -> Fractions:
    """Independent rows A such that w and Σαy stay put exactly when A·α[points] does."""
    y = problem.y[points]
    return eliminate(np.vstack([y, problem.gram[np.ix_(points, points)] * y]), budget).rows


def _hulls_meet(problem: ExactProblem, ray: Fractions) -> NotSeparable:
    """Reached where the decimals touch although the doubles nearest to them do not."""
    weights = 2 * ray / ray.sum()
    proof = {"weights": weights.astype(float).tolist()}
    if problem.linear:
        proof["point"] = (weights @ problem.X / 2).astype(float).tolist()
    return NotSeparable(
        "Read as exact decimals, the two classes' hulls meet, so there is no hard margin. Use a finite C.",
        loc=("C",),
        ctx=proof,
    )
