"""One try at a dual, by coordinates or by kernel values: start, optimise, break ties, judge."""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.coordinate_descent import descend_coordinates
from svm_playground.solver.core.rounds import DIVERGED, TIED, optimise
from svm_playground.solver.core.smo_start import NO_LIMIT, approach
from svm_playground.solver.core.smoothing import solve_with_ridge
from svm_playground.solver.core.space import recompute_kernel
from svm_playground.solver.core.table import BETA, HIGH, LOW, POSED_HIGH, POSED_LOW, TARGET, G
from svm_playground.solver.dual.certificate import Verdict, judge_expansion, judge_plane
from svm_playground.solver.dual.crowd import crowd_limit, settle_crowd
from svm_playground.solver.dual.points import Points
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.scaling import Scaled, scale
from svm_playground.solver.dual.ties import least_norm

_FAILED = Verdict(is_exact=False, violation=math.inf, lowest_b=0.0, highest_b=0.0, norm=0.0, tolerance=0.0)


class Attempt(NamedTuple):
    points: Points
    scaled: Scaled
    w: Floats | None  # in the space of the points' columns; None where f is a sum of kernel values
    verdict: Verdict

    def beta(self, dual: Dual) -> Floats:
        """For each row. After a failure it may be only the direction in which the dual is unbounded."""
        merged = self.points.merged
        shares = self.scaled.table[BETA] * self.scaled.unit / merged.weight
        return np.where(merged.group >= 0, shares[merged.group], 0) * dual.weight


def attempt(dual: Dual, points: Points, start: Floats | None, budget: Budget) -> Attempt:
    scaled, space = scale(dual, points, start), points.space
    table, terms = scaled.table, scaled.terms
    if dual.ridge and not space.by_kernel:
        return _judged(points, scaled, solve_with_ridge(space.source.columns, table, terms, budget), 0.0)
    # Where the dual may be unbounded, SMO could run off to infinity and leave no direction to show for it.
    if space.by_kernel and (space.is_definite or terms.is_bounded):
        if points.is_sparse_linear and (terms.is_bounded or dual.ridge):
            descend_coordinates(space.source, table, terms, budget)
        if not approach(space, table, terms, budget, crowd_limit(points, dual.ridge > 0)):
            if (magnitude := settle_crowd(points, table, terms, budget)) is not None:
                return _judged(points, scaled, None, magnitude)
            approach(space, table, terms, budget, NO_LIMIT)
    elif space.by_kernel:
        recompute_kernel(space, table)
    status, w, magnitude = optimise(space, table, terms, budget)
    if status == DIVERGED:
        return Attempt(points, scaled, None, _FAILED)
    if space.by_kernel and points.kernel.is_linear and len(space.source.columns):
        w = space.source.columns @ table[BETA]
    tried = _judged(points, scaled, w if len(w) else None, magnitude)
    is_tied = status == TIED and tried.verdict.is_exact and not dual.ridge
    return _with_least_norm(tried, budget) if is_tied else tried


def _judged(points: Points, scaled: Scaled, w: Floats | None, magnitude: float) -> Attempt:
    table, terms, space = scaled.table, scaled.terms, points.space
    if w is None:
        verdict = judge_expansion(table, terms, magnitude, space.is_definite, space.largest_value)
    else:
        verdict = judge_plane(
            table, terms, space.source.columns, points.centre, w, not points.kernel.is_linear
        )
    return Attempt(points, scaled, w, Verdict(*verdict))


def _with_least_norm(tried: Attempt, budget: Budget) -> Attempt:
    """Points that only nearly tie can make the least-norm β inexact. The optimum found then stands."""
    points, verdict, table = tried.points, tried.verdict, tried.scaled.table.copy()
    b = (verdict.lowest_b + verdict.highest_b) / 2  # infinite only where no multiplier can move
    tied = np.flatnonzero(np.abs(table[TARGET] - table[G] - b) <= verdict.tolerance)
    if len(tied) < 2:
        return tried
    # Only where there is no tube can a multiplier cross 0 for nothing.
    low, high = (LOW, HIGH) if tried.scaled.terms.epsilon else (POSED_LOW, POSED_HIGH)
    table[BETA, tied] = least_norm(
        points, tied, table[BETA, tied], table[low, tied], table[high, tied], budget
    )
    magnitude = recompute_kernel(points.space, table) if tried.w is None else 0.0
    shortest = _judged(points, tried.scaled._replace(table=table), tried.w, magnitude)
    return shortest if shortest.verdict.is_exact else tried
