"""Certify a mixture of two solutions as it is, with no search for a shorter β."""

import numpy as np

from svm_playground.solver.budget import Budget
from svm_playground.solver.core.space import recompute_kernel
from svm_playground.solver.core.table import BETA
from svm_playground.solver.dual.attempt import judge
from svm_playground.solver.dual.functions import Plane
from svm_playground.solver.dual.points import Workspace
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.scaling import scale
from svm_playground.solver.dual.solution import Solution, solution_of
from svm_playground.solver.dual.solving import uncertified


def mixture(
    dual: Dual, one: Solution, other: Solution, share: float, workspace: Workspace, budget: Budget
) -> Solution:
    """`share` is the other's. Both were found in this workspace, for duals that differ at most in ε."""
    planes = [each.function.w for each in (one, other) if isinstance(each.function, Plane)]
    is_laid_out = workspace.points is not None and workspace.points.space.by_kernel
    points = workspace.lay_out(dual, budget, by_coordinates=len(planes) == 2 and not is_laid_out)
    scaled = scale(dual, points, one.beta + share * (other.beta - one.beta))
    if points.space.by_kernel:
        w, magnitude = None, recompute_kernel(points.space, scaled.table)
    else:
        w, magnitude = (planes[0] + share * (planes[1] - planes[0])) / scaled.unit, 0.0
    if points.space.by_kernel and dual.kernel.is_linear and isinstance(dual.X, np.ndarray):
        w = points.space.source.columns @ scaled.table[BETA]
    tried = judge(points, scaled, w, magnitude)
    if not tried.verdict.is_exact:
        raise uncertified(dual)
    return solution_of(dual, tried, budget)
