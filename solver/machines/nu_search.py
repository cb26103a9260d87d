"""What the two ν machines share when they search by whole solves."""

from svm_playground.solver.core.levels import Rows
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.solution import Solution

MOST_TRIALS = 200


def rows_of(dual: Dual, solution: Solution) -> Rows:
    """A trial, as `advise` takes it."""
    return dual.target - solution.decision, solution.beta, dual.low * dual.weight, dual.high * dual.weight
