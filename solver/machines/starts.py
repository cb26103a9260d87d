"""Start a fit from the answer to a similar problem on the same rows."""

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.machine import Machine
from svm_playground.solver.machines.multiclass import MulticlassModel


def count_at_bound(model: Machine | MulticlassModel) -> int | None:
    """How many multipliers are at the bound that C sets. None if it sets none."""
    problem = model.problem
    if problem.loss != "hinge" or problem.nu is not None:
        return None
    bound = problem.bound if isinstance(model, Machine) else problem.bound[model.committee.seats.rows]
    return int(np.count_nonzero(abs(_beta_of(model)) >= 0.999 * bound))


def start_from(model: Machine | MulticlassModel, problem: Problem) -> Floats:
    """Multipliers at their bound mostly move with it. Left where they were, all would start out free."""
    beta, factor = _beta_of(model), problem.C / model.problem.C
    if factor == 1 or not 0 < factor < np.inf:
        return beta
    return beta * factor if 3 * (count_at_bound(model) or 0) >= np.count_nonzero(beta) else beta


def _beta_of(model: Machine | MulticlassModel) -> Floats:
    return model.dual_coef if isinstance(model, Machine) else model.committee.beta
