"""Two classes. With β = αy the targets are the signs, and each box has one end at 0."""

import math

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual.points import Workspace
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.solution import Solution
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.hard_margin import solve_hard_margin
from svm_playground.solver.machines.model import Model


def classify(
    problem: Problem, budget: Budget, start: Floats | None = None, workspace: Workspace | None = None
) -> Model:
    """`start` is an α."""
    dual, beta = dual_of(problem), None if start is None else start * problem.y
    if math.isinf(problem.C):
        return model_of(problem, solve_hard_margin(problem, dual, budget, beta, workspace))
    return model_of(problem, solve_dual(dual, budget, beta, workspace))


def dual_of(problem: Problem) -> Dual:
    far_end = problem.y * problem.C
    low, high = np.minimum(far_end, 0.0), np.maximum(far_end, 0.0)
    return Dual(problem.X, problem.kernel, problem.y, low, high, problem.weight)


def model_of(problem: Problem, solution: Solution) -> Model:
    slack = np.maximum(solution.excess, 0.0)
    slack[np.abs(solution.decision) <= solution.tolerance] = 1.0
    return Model(
        problem=problem,
        function=solution.function,
        w=solution.w,
        b=solution.b,
        b_range=solution.b_range,
        norm=solution.norm,
        squared_norm=solution.squared_norm,
        alpha=np.abs(solution.beta),
        slack=slack,
        decision=solution.decision,
        excess=solution.excess,
        certificate=solution.certificate,
    )
