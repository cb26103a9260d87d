"""From a problem in floating point to its optimum in fractions."""

from dataclasses import replace

from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.explain.rational.problem import ExactProblem, exact_problem
from svm_playground.solver.explain.rational.solution import ExactSolution, solve_exactly
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.regression import regress


def read_exactly(problem: Problem, scaled_gamma: bool = False) -> ExactProblem:
    """Of two classes or a regression, with no ν.

    `scaled_gamma` says that γ was given as "scale", so that its double is only an approximation.
    """
    kernel = problem.kernel
    if not kernel.can("rational"):
        raise InvalidInput(
            "Only the linear and polynomial kernels have a solution in fractions. Choose one of them.",
            loc=("kernel",),
        )
    gamma = "scale" if scaled_gamma else kernel.gamma
    return exact_problem(
        problem.X,
        problem.y,
        problem.C,
        loss="tube" if problem.task == "regress" else problem.loss,
        epsilon=problem.epsilon if problem.task == "regress" else 0,
        sample_weight=problem.weight,
        polynomial=None if kernel.is_linear else (gamma, kernel.degree, kernel.coef0),
    )


def in_fractions(
    problem: Problem, budget: Budget = UNLIMITED, scaled_gamma: bool = False, numbers: tuple[int, ...] = ()
) -> ExactSolution:
    exact = replace(read_exactly(problem, scaled_gamma), numbers=numbers)
    model = regress(problem, budget) if problem.task == "regress" else solve(problem, budget)
    return solve_exactly(exact, budget, near=model.dual_coef)
