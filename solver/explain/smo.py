"""SMO on its own, step by step, for those who want to watch it."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.core.pair_steps import record_steps
from svm_playground.solver.core.space import kernel_space
from svm_playground.solver.core.table import DIAGONAL, FIELDS, HIGH, LOW, TARGET
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.rows.dense import dense_source, diagonal_of

_CONVERGED_GAP = 1e-8


def trace(problem: Problem, max_steps: int, budget: Budget = UNLIMITED) -> tuple[Ints, Floats, bool]:
    """SMO from α = 0 on the rows as given: each step's pair, its new α, and whether it arrived."""
    kernel, X = problem.kernel, problem.X
    if kernel.is_linear or kernel.can("shift_invariant"):
        X = X - X.mean(axis=0)
    source = dense_source(kernel.compiled(), np.array(X.T, order="C"))
    space = kernel_space(
        source, kernel.can("definite"), kernel.largest_value(source.largest_squared_norm), budget
    )
    table = np.zeros((FIELDS, len(problem.y)))
    table[TARGET], table[DIAGONAL] = problem.y, diagonal_of(source.formula, source.squared_norms)
    table[LOW] = np.where(problem.y < 0, -problem.bound, 0)
    table[HIGH] = np.where(problem.y > 0, problem.bound, 0)
    record = np.empty((max_steps, 4))
    steps, has_arrived = record_steps(space, table, _CONVERGED_GAP, record)
    return record[:steps, :2].astype(np.int64), np.abs(record[:steps, 2:]), has_arrived
