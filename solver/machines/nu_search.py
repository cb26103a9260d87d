"""What the two ν machines share: a quick try in compiled code, and then a search by whole solves."""

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.levels import Rows
from svm_playground.solver.dual.batch import Batch, is_small
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.solution import Solution

MOST_TRIALS = 200


def quick_try(dual: Dual, nu: float, start: Floats | None, budget: Budget) -> Batch | None:
    """None unless the dual is small."""
    rows = len(dual.target)
    return (
        Batch(dual, np.arange(rows), np.array([0, rows]), start, budget, nu)
        if is_small(dual, rows, budget)
        else None
    )


def rows_of(dual: Dual, solution: Solution) -> Rows:
    return dual.target - solution.decision, solution.beta, dual.low * dual.weight, dual.high * dual.weight
