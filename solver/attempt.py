"""One try at a problem, by coordinates or by kernel values: start, optimise, break ties, judge."""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.certificate import Verdict, judge_expansion, judge_plane
from svm_playground.solver.checks import largest_entry
from svm_playground.solver.core.dual import BETA, HIGH, LOW, G, Y
from svm_playground.solver.core.rounds import DIVERGED, TIED, optimise
from svm_playground.solver.core.smo_start import approach
from svm_playground.solver.core.space import Space, coordinate_space, kernel_space, recompute_kernel
from svm_playground.solver.distinct import Distinct, distinct
from svm_playground.solver.functions import features_of
from svm_playground.solver.kernels import LINEAR, POLY, RBF, Kernel
from svm_playground.solver.monomials import monomial_count
from svm_playground.solver.problem import Problem
from svm_playground.solver.ties import least_norm

_FAILED = Verdict(is_exact=False, violation=math.inf, lowest_b=0.0, highest_b=0.0, norm=0.0, tolerance=0.0)


class Attempt(NamedTuple):
    points: Distinct
    kernel: Kernel
    w: Floats | None  # in the space of the points' columns; None where f is a sum of kernel values
    verdict: Verdict

    def alpha(self, problem: Problem) -> Floats:
        shares = np.abs(self.points.table[BETA]) / self.points.weight
        return np.where(self.points.group >= 0, shares[self.points.group], 0) * problem.weight


def attempt(problem: Problem, budget: Budget, start: Floats | None, *, by_coordinates: bool) -> Attempt:
    kernel, (n, width) = problem.kernel, problem.X.shape
    if by_coordinates and kernel.kind == POLY:
        width = monomial_count(kernel, width)
    budget.require_memory(8 * n * (3 * width + 20))
    features = features_of(kernel, problem.X) if by_coordinates else problem.X
    points = distinct(problem, features, centred=by_coordinates or kernel.kind != POLY)
    if kernel.kind == RBF and math.isinf(problem.C) and points.clash[0] >= 0:
        points.table[BETA, points.group[list(points.clash)]] = 1
        return Attempt(points, kernel, None, _FAILED)
    if kernel.kind == RBF and kernel.gamma * width * largest_entry(points.columns.ravel()) ** 2 < 0.25:
        kernel = kernel._replace(less=1.0)
    if start is not None:
        _set_start(points, problem, start)

    if by_coordinates:
        space = coordinate_space(kernel, points.columns, points.table)
    else:
        space = kernel_space(kernel, points.columns, points.table, budget)
        if start is not None:
            recompute_kernel(space, points.table)
        approach(space, points.table, budget)
    status, w, magnitude = optimise(space, points.table, budget)
    if status == DIVERGED:
        return Attempt(points, kernel, None, _FAILED)
    tried = _judged(points, space, w, magnitude)
    return _with_least_norm(tried, space, budget) if status == TIED and tried.verdict.is_exact else tried


def _set_start(points: Distinct, problem: Problem, alpha: Floats) -> None:
    table, counted = points.table, points.group >= 0
    beta = np.bincount(points.group[counted], (alpha * problem.y)[counted])
    bound = table[LOW] + table[HIGH]
    table[BETA] = np.where(np.abs(beta) >= np.abs(bound) * (1 - 1e-14), bound, beta)


def _judged(points: Distinct, space: Space, w: Floats, magnitude: float) -> Attempt:
    kernel = space.kernel
    if not len(w) and kernel.kind != LINEAR:
        return Attempt(points, kernel, None, Verdict(*judge_expansion(points.table, magnitude)))
    if not len(w):
        w = points.columns @ points.table[BETA]
    verdict = judge_plane(points.table, points.columns, points.centre, w, kernel.kind == POLY)
    return Attempt(points, kernel, w, Verdict(*verdict))


def _with_least_norm(tried: Attempt, space: Space, budget: Budget) -> Attempt:
    """Points that only nearly tie can make the least-norm α inexact. The optimum found then stands."""
    table, verdict = tried.points.table.copy(), tried.verdict
    b = (verdict.lowest_b + verdict.highest_b) / 2
    tied = np.flatnonzero(np.abs(table[Y] - table[G] - b) <= verdict.tolerance)
    if len(tied) < 2:
        return tried
    table[BETA, tied] = least_norm(tried.points, tied, space.kernel if tried.w is None else None, budget)
    points = tried.points._replace(table=table)
    if tried.w is None:
        shortest = _judged(points, space, np.empty(0), recompute_kernel(space, table))
    else:
        shortest = _judged(points, space, tried.w, 0.0)
    return shortest if shortest.verdict.is_exact else tried
