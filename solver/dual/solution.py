"""Carry a certified attempt back to the rows and units that the caller sent."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.table import BETA, RIDGE, G
from svm_playground.solver.dual.attempt import Attempt
from svm_playground.solver.dual.functions import Expansion, Function, Plane, SparseExpansion, WeightedSum
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.reading import objectives, read_rows
from svm_playground.solver.errors import IllConditioned


class Certificate(NamedTuple):
    primal: float
    dual: float
    gap: float  # their difference, as a share of the larger
    kkt_violation: float  # in units of f
    convex: bool | None = True  # whether the KKT conditions prove an optimum; None for a precomputed kernel


class Solution(NamedTuple):
    """Each array has an entry for each row. The primal is ½‖w‖² + total·b + what the rows' excesses cost."""

    beta: Floats  # of the optimal ones, that with the least Σβ²/weight
    decision: Floats  # f
    # How far target − f is beyond ε, on a side where the box has room. The slack is its positive part.
    excess: Floats  # exactly 0 within `tolerance` of that
    function: Function
    w: Floats | None  # only for the linear kernel
    b: float
    b_range: tuple[float, float] | None  # where b is not unique; an end may be infinite
    norm: float  # ‖w‖, or 0 where ‖w‖² is below 0
    squared_norm: float  # βᵀKβ
    tolerance: float
    certificate: Certificate


def solution_of(dual: Dual, tried: Attempt, budget: Budget) -> Solution:
    (table, terms, unit, level), verdict, merged = tried.scaled, tried.verdict, tried.points.merged
    scaled_b = verdict.b
    function, w, shift = _function_of(dual, tried, scaled_b * unit + level)
    decision = np.empty(len(dual.target))
    if len(merged.firsts) < len(decision) and len(unweighted := np.flatnonzero(merged.group < 0)):
        with np.errstate(over="ignore", invalid="ignore"):
            decision[unweighted] = function.at(dual.X[unweighted], budget)
        if not np.isfinite(decision[unweighted]).all():
            raise IllConditioned("f overflows at a point of weight 0. Remove it, or rescale X.", loc=("X",))
    numbers = terms.epsilon, scaled_b, verdict.tolerance, unit, level
    posed = dual.target, dual.low, dual.high, dual.weight
    beta, excess = read_rows(table, merged.group, merged.weight, posed, numbers, decision)

    norm = verdict.norm * unit
    squared_norm = norm * abs(norm)
    cost, gain = objectives(table, terms.epsilon, scaled_b, verdict.tolerance)
    primal = squared_norm / 2 + cost * unit * unit + dual.total * (scaled_b * unit + level)
    reached = gain * unit * unit + dual.total * level - squared_norm / 2
    gap = (primal - reached) / (max(abs(primal), abs(reached)) or 1.0)
    certificate = Certificate(primal, reached, gap, verdict.violation * unit, dual.kernel.is_convex)
    b, lowest, highest = (
        end * unit + level - shift + 0.0 for end in (scaled_b, verdict.lowest_b, verdict.highest_b)
    )
    b_range = None if verdict.lowest_b == verdict.highest_b else (lowest, highest)
    return Solution(
        beta, decision, excess, function, w, b, b_range, max(norm, 0.0), squared_norm,
        verdict.tolerance * unit, certificate,
    )  # fmt: skip


def _function_of(dual: Dual, tried: Attempt, b: float) -> tuple[Function, Floats | None, float]:
    """f; w if the kernel is linear; and how much of this b is only due to the points' having been moved."""
    points, (table, _, unit, _) = tried.points, tried.scaled
    kernel, vectors = points.kernel, points.vectors
    if tried.w is not None:
        w = tried.w * unit + 0.0
        return (
            Plane(kernel, points.centre, w, b),
            w.copy() if kernel.is_linear else None,
            float(w.dot(points.centre)),
        )
    if tried.verdict.norm or not points.space.is_definite:
        support = table[BETA].nonzero()[0]
    else:  # w = 0, so f is constant everywhere
        support, b = np.empty(0, np.int64), b + float(table[G, 0] - table[RIDGE, 0] * table[BETA, 0]) * unit
    beta = table[BETA, support] * unit
    if vectors is None:
        factors = np.zeros(len(dual.target))
        factors[points.merged.firsts[support]] = beta
        return WeightedSum(kernel, factors, b), None, 0.0
    if isinstance(vectors, np.ndarray):
        return Expansion(kernel, points.centre, vectors[support], beta, b), None, 0.0
    if kernel.is_linear:
        w = beta @ vectors[support]
        return WeightedSum(kernel, w, b), w.copy(), 0.0
    return SparseExpansion(kernel, vectors[support], beta, b), None, 0.0
