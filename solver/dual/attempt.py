"""One try at a dual, by coordinates or by kernel values: start, optimise, break ties, judge."""

import math
from typing import NamedTuple

import numpy as np
from scipy import linalg

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.coordinate_descent import descend_coordinates
from svm_playground.solver.core.polish import NEARLY_SINGULAR
from svm_playground.solver.core.rounds import DIVERGED, TIED, optimise
from svm_playground.solver.core.smo_start import NO_LIMIT, approach
from svm_playground.solver.core.smoothing import solve_with_ridge
from svm_playground.solver.core.space import recompute_kernel
from svm_playground.solver.core.table import BETA
from svm_playground.solver.dual.census import interior, violations_of
from svm_playground.solver.dual.certificate import Verdict, judge_expansion, judge_plane
from svm_playground.solver.dual.crowd import CROWD, crowd_limit, settle_crowd
from svm_playground.solver.dual.least_norm import ROOT, VALUE, shorten
from svm_playground.solver.dual.patches import suits_patches, sweep_patches
from svm_playground.solver.dual.points import Points
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.scaling import Scaled, scale, take_over_g
from svm_playground.solver.dual.ties import break_ties_of_plane, find_ties

# Under a strictly definite kernel distinct points never tie exactly, so a larger search would only refine
# rounding.
_MOST_NEAR_TIES = 1000
# Among more, those that cannot trade are first set aside. These two err on the side of keeping a point.
_FEW_TIES, _NEARLY_DEPENDENT, _LEAST_SHARE = 100, 1e-6, 1e-10
# From about this many free points on, patches cost less than SMO and pivots.
_FACE_FOR_PATCHES = 1300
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


def attempt(
    dual: Dual, points: Points, start: Floats | None, budget: Budget, earlier: Floats | None = None
) -> Attempt:
    """`earlier` is a solved table of the same points."""
    scaled, space = scale(dual, points, start), points.space
    table, terms = scaled.table, scaled.terms
    if earlier is not None and space.by_kernel:
        take_over_g(table, earlier)
    if dual.ridge and not space.by_kernel:
        return judge(points, scaled, solve_with_ridge(space.source.columns, table, terms, budget), 0.0)
    # Where the dual may be unbounded, SMO could run off to infinity and leave no direction to show for it.
    if space.by_kernel and (space.is_definite or terms.is_bounded):
        if (magnitude := _start_or_settle(dual, points, scaled, budget)) is not None:
            return judge(points, scaled, None, magnitude)
    elif space.by_kernel:
        recompute_kernel(space, table)
    status, w, magnitude = optimise(space, table, terms, budget)
    if status == DIVERGED:
        return Attempt(points, scaled, None, _FAILED)
    if space.by_kernel and points.kernel.is_linear and len(space.source.columns):
        w = space.source.columns @ table[BETA]
    tried = judge(points, scaled, w if len(w) else None, magnitude)
    is_tied = status == TIED and tried.verdict.is_exact and not dual.ridge
    return _with_least_norm(tried, budget) if is_tied else tried


def _start_or_settle(dual: Dual, points: Points, scaled: Scaled, budget: Budget) -> float | None:
    """By kernel values. If that leaves nothing for the pivots to do, it returns the scale of g's rounding."""
    space, table, terms = points.space, scaled.table, scaled.terms
    if points.is_sparse_linear and (terms.is_bounded or dual.ridge):
        descend_coordinates(space.source, table, terms, budget)
    crowd, has_patches = crowd_limit(points, dual.ridge > 0), suits_patches(dual, points)
    limit = min(crowd, _FACE_FOR_PATCHES) if has_patches else crowd
    while not approach(space, table, terms, budget, limit):
        inside = interior(table)
        free, waiting = int(inside.sum()), int((violations_of(table, terms)[~inside] > 0).sum())
        expected = free + min(waiting, free) // 2
        if expected > crowd and 2 * waiting < free:
            if (magnitude := settle_crowd(points, table, terms, budget)) is not None:
                return magnitude
            crowd = NO_LIMIT
        # Where so many still wait, f is nearly level, or a crowd has yet to gather.
        if has_patches and sweep_patches(points, table, terms, budget) and interior(table).sum() < 2 * CROWD:
            break
        has_patches, limit = False, max(crowd, expected + free // 4)
    return None


def judge(points: Points, scaled: Scaled, w: Floats | None, magnitude: float) -> Attempt:
    """By w if there is one. Otherwise by the table's g, whose rounding has the scale `magnitude`."""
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
    points, (table, terms, _, _), weight = tried.points, tried.scaled, tried.points.merged.weight
    budget.check()
    if tried.w is not None:
        plane = points.space.source.columns, points.centre, tried.w, not points.kernel.is_linear
        return tried._replace(
            verdict=Verdict(*break_ties_of_plane(table, terms, weight, tried.verdict[:], *plane))
        )
    some, tied = find_ties(table, terms, weight, tried.verdict[:])
    if len(some) < 2 or (points.kernel.can("strictly_definite") and len(some) > _MOST_NEAR_TIES):
        return tried
    budget.require_memory(6 * 8 * len(some) ** 2)
    gram = points.gram(some)
    if len(some) > _FEW_TIES and points.space.is_definite:
        trading = _may_trade(gram)
        some, tied, gram = some[trading], tied[:, trading].copy(), gram[np.ix_(trading, trading)]
    if len(some) < 2:
        return tried
    shorten(_basis_of_gram(gram, tied[ROOT]), tied)
    table = table.copy()
    table[BETA, some] = tied[VALUE]
    shortest = judge(points, tried.scaled._replace(table=table), None, recompute_kernel(points.space, table))
    return shortest if shortest.verdict.is_exact else tried


def _may_trade(gram: Floats) -> Ints:
    """The points that have a part in any near dependence. Among hundreds on the margin they are often few."""
    size = np.abs(gram).max()
    factor, order, rank, _ = linalg.lapack.dpstrf(gram + size, tol=_NEARLY_DEPENDENT * size)
    shares = linalg.solve_triangular(factor[:rank, :rank], factor[:rank, rank:], check_finite=False)
    is_needed = np.abs(shares).max(axis=1, initial=0) > _LEAST_SHARE
    return np.sort(np.r_[order[:rank][is_needed], order[rank:]] - 1).astype(np.int64)


def _basis_of_gram(gram: Floats, root: Floats) -> Floats:
    size = np.abs(gram).max()
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1)[:, None]
    values, vectors = linalg.eigh(gram, driver="evd", check_finite=False)
    others = np.abs(values).argsort()[1:]  # the least belongs to the constant
    span = np.c_[np.ones(len(root)), vectors[:, others[np.abs(values[others]) > NEARLY_SINGULAR * size]]]
    return np.ascontiguousarray(linalg.qr(root[:, None] * span, mode="economic", check_finite=False)[0].T)
