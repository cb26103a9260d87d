"""SMO on its own, step by step, for those who want to watch it."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.compiled import entry
from svm_playground.solver.core.dual import FIELDS, HIGH, LOW, Y
from svm_playground.solver.core.pair_steps import take_steps
from svm_playground.solver.core.space import Space, kernel_space
from svm_playground.solver.core.working_set import everything
from svm_playground.solver.kernels import POLY
from svm_playground.solver.problem import Problem

_CONVERGED_GAP = 1e-8


def trace(problem: Problem, max_steps: int, budget: Budget = UNLIMITED) -> tuple[Ints, Floats, bool]:
    """SMO from α = 0 on the rows as given: each step's pair, its new α, and whether it arrived."""
    table = np.zeros((FIELDS, len(problem.y)))
    table[Y] = problem.y
    table[LOW] = np.where(problem.y < 0, -problem.bound, 0)
    table[HIGH] = np.where(problem.y > 0, problem.bound, 0)
    X = problem.X if problem.kernel.kind == POLY else problem.X - problem.X.mean(axis=0)
    space = kernel_space(problem.kernel, np.array(X.T, order="C"), table, budget)
    record = np.empty((max_steps, 4))
    steps, has_arrived = _record_steps(space, table, record)
    return record[:steps, :2].astype(np.int64), np.abs(record[:steps, 2:]), has_arrived


@entry
def _record_steps(space: Space, table: Floats, record: Floats) -> tuple[int, bool]:
    return take_steps(space, everything(space, table), _CONVERGED_GAP, len(record), record)
