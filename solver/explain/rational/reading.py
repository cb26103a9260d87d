"""From a problem in floating point to its optimum in fractions."""

from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.explain.rational.problem import ExactProblem, exact_problem
from svm_playground.solver.explain.rational.solution import ExactSolution, solve_exactly
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import Problem


def read_exactly(problem: Problem, scaled_gamma: bool = False) -> ExactProblem:
    """`scaled_gamma` says that γ was given as "scale", so that its double is only an approximation."""
    kernel = problem.kernel
    if not kernel.can("rational"):
        raise InvalidInput(
            "Only the linear and polynomial kernels have a solution in fractions. Choose one of them.",
            loc=("kernel",),
        )
    polynomial = None
    if not kernel.is_linear:
        polynomial = ("scale" if scaled_gamma else kernel.gamma, kernel.degree, kernel.coef0)
    return exact_problem(problem.X, problem.y, problem.C, sample_weight=problem.weight, polynomial=polynomial)


def in_fractions(problem: Problem, budget: Budget = UNLIMITED, scaled_gamma: bool = False) -> ExactSolution:
    exact = read_exactly(problem, scaled_gamma)
    return solve_exactly(exact, budget, near=solve(problem, budget).alpha * problem.y)
