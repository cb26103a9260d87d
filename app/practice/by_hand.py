"""Small problems whose optimum a student can reach on paper."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from svm_playground.app.practice.draws import Draws
from svm_playground.solver.errors import NotSeparable
from svm_playground.solver.explain.rational.arithmetic import zeros
from svm_playground.solver.explain.rational.problem import ExactProblem, exact_problem
from svm_playground.solver.explain.rational.solution import ExactSolution
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import pose

LARGEST_DENOMINATOR = 50
PENALTIES = (Fraction(1, 4), Fraction(1, 2), Fraction(1), Fraction(2))


def are_simple(values: Iterable[Fraction]) -> bool:
    return all(Fraction(value).denominator <= LARGEST_DENOMINATOR for value in values)


def _nearest_simple(values: Iterable[float | Fraction]) -> list[Fraction]:
    return [Fraction(value).limit_denominator(LARGEST_DENOMINATOR) for value in values]


def solution_from(problem: ExactProblem, beta: Iterable[Fraction]) -> ExactSolution:
    """The solution with these signed multipliers: each point's αy, or its α − α*."""
    factors = np.array([*beta], object)[problem.point] * problem.sign
    return ExactSolution(problem, np.maximum(factors, zeros(len(factors))))


def simple_optimum(problem: ExactProblem, guess: Iterable[float | Fraction]) -> ExactSolution | None:
    """The optimum, if its fractions are simple and nothing ties. `guess` is β in floating point.

    The verdict is reached in fractions, so a seed's exercise does not depend on the solver's rounding.
    """
    beta = _nearest_simple(guess)
    if sum(beta) != 0 or not (solution := solution_from(problem, beta)).is_optimal():
        return None
    tight = np.flatnonzero(solution.surplus == 0).tolist()
    if not solution.squared_norm or not solution.free or tight != solution.free or solution.is_tied():
        return None
    w = () if solution.w is None else solution.w
    return solution if are_simple([*w, solution.b, *solution.decision]) else None


def hard_margin(X: list[list[int]], y: list[int], coef0: int | None = None) -> ExactSolution | None:
    """The hard-margin optimum, if it is simple. The kernel is linear, or (x·z + coef0)² given a coef0."""
    try:
        model = solve(pose(X, y, "inf") if coef0 is None else pose(X, y, "inf", "poly", 1, 2, coef0))
    except NotSeparable:
        return None
    polynomial = None if coef0 is None else (1, 2, coef0)
    return simple_optimum(exact_problem(X, y, "inf", polynomial=polynomial), model.alpha * y)


def soft_margin(draws: Draws, count: int) -> ExactSolution | None:
    """A random soft-margin optimum, if it suits an exercise.

    One or two points must have slack, and each class must have a point on its own side of the line.
    """
    X, y, C = draws.points(count, -1, 4), draws.labels(count), draws.choice(PENALTIES)
    beta = _nearest_simple(solve(pose(X, y, float(C))).dual_coef)
    # Without ties, the points with slack are those with α = C. Counting them first saves most proofs.
    if not 1 <= sum(abs(value) == C for value in beta) <= 2:
        return None
    if (solution := simple_optimum(exact_problem(X, y, C), beta)) is None:
        return None
    return solution if {*solution.problem.y[solution.decision * y > 0]} == {-1, 1} else None
