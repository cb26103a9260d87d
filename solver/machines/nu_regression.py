"""ν regression: the tube whose ε gives Σ|β| = ν·C·Σs, or ε = 0 if even that gives less.

Where several ε do, it is the middle one. Where Σ|β| jumps past the goal, the answers on the two sides of the
jump have the same f, and so has the mixture of them that meets the goal.
"""

from dataclasses import replace
from typing import cast

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.levels import (
    FOUND,
    GOAL,
    LAST,
    NARROWED,
    NEXT,
    SETTINGS,
    TOTAL,
    advise,
    between,
    new_search,
)
from svm_playground.solver.dual.batch import quick_try
from svm_playground.solver.dual.mixing import mixture
from svm_playground.solver.dual.points import Workspace
from svm_playground.solver.dual.solution import Solution
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.errors import IllConditioned
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.kernels.precomputed import without_negative_rounding
from svm_playground.solver.machines.nu_search import MOST_TRIALS, rows_of
from svm_playground.solver.machines.regression import RegressionModel, dual_of


def regress_by_nu(
    problem: Problem, budget: Budget, start: Floats | None = None, workspace: Workspace | None = None
) -> RegressionModel:
    try:
        epsilon, solution = _search(problem, budget, start, workspace or Workspace())
    except IllConditioned:
        # The least negative curvature, as single precision leaves, parts the two sides of a jump.
        if problem.kernel.can("points"):
            raise
        budget.require_memory(6 * problem.X.nbytes)
        if (gram := without_negative_rounding(problem.X)) is None:
            raise
        problem = replace(problem, X=gram)
        epsilon, solution = _search(problem, budget, None, Workspace())
    return RegressionModel(problem.at(problem.C, epsilon), solution)


def _search(
    problem: Problem, budget: Budget, start: Floats | None, workspace: Workspace
) -> tuple[float, Solution]:
    dual, nu = dual_of(problem), cast("float", problem.nu)
    tried = quick_try(dual, start, budget, nu)
    if tried and not tried.unsolved_count:
        return tried.found(0)[1], tried.solution(0)
    search = new_search(dual.target, -problem.bound, problem.bound, nu, 0.0)
    own, sides = search[SETTINGS], {}
    if tried and (reached := tried.start_for(0)) is not None:
        start, own[NEXT] = reached, -tried.found(0)[1]
    for _ in range(MOST_TRIALS):
        dual = dual._replace(epsilon=0.0 - float(own[NEXT]))
        solution = solve_dual(dual, budget, start, workspace)
        advice = advise(search, rows_of(dual, solution), solution.certificate.dual, solution.tolerance)
        if advice == FOUND:
            return dual.epsilon, solution
        start, sides[search[LAST, TOTAL] > own[GOAL]] = solution.beta, solution
        if advice == NARROWED:
            level, share = between(search)
            dual = dual._replace(epsilon=0.0 - level)
            return dual.epsilon, mixture(dual, sides[False], sides[True], share, workspace, budget)
    raise IllConditioned(
        "Double precision cannot find the epsilon of this nu. Give epsilon instead.", loc=("nu",)
    )
