"""Carry a certified attempt back to the rows and units that the caller sent."""

import numpy as np

from svm_playground.solver.attempt import Attempt
from svm_playground.solver.budget import Budget
from svm_playground.solver.certificate import Certificate, describe_rows
from svm_playground.solver.core.dual import BETA, G
from svm_playground.solver.errors import IllConditioned
from svm_playground.solver.functions import Expansion, Plane
from svm_playground.solver.kernels import LINEAR
from svm_playground.solver.model import Model
from svm_playground.solver.problem import Problem


def model_of(problem: Problem, tried: Attempt, budget: Budget) -> Model:
    points, verdict, table = tried.points, tried.verdict, tried.points.table
    b = (verdict.lowest_b + verdict.highest_b) / 2
    function: Plane | Expansion
    if tried.w is not None:
        function, shift = Plane(tried.kernel, points.centre, tried.w, b), float(tried.w.dot(points.centre))
    else:
        support = table[BETA].nonzero()[0] if verdict.norm else np.empty(0, np.int64)
        offset = b if verdict.norm else b + float(table[G, 0])
        function = Expansion(
            tried.kernel, points.centre, points.columns.T[support], table[BETA, support], offset
        )
        shift = 0.0

    decision = np.empty(len(problem.y))
    if len(points.weight) < len(decision) and (unweighted := points.group < 0).any():
        with np.errstate(over="ignore", invalid="ignore"):
            decision[unweighted] = function.at(problem.X[unweighted], budget)
        if not np.isfinite(decision[unweighted]).all():
            raise IllConditioned("f overflows at a point of weight 0. Remove it, or rescale X.", loc=("X",))
    alpha, slack, roles, alpha_sum, penalty = describe_rows(
        table,
        points.weight,
        points.group,
        problem.y,
        problem.weight,
        problem.C,
        b,
        verdict.tolerance,
        decision,
    )
    primal, dual = verdict.norm**2 / 2 + penalty, alpha_sum - verdict.norm**2 / 2
    is_unique = verdict.lowest_b == verdict.highest_b
    return Model(
        problem=problem,
        function=function,
        w=tried.w + 0.0 if tried.w is not None and problem.kernel.kind == LINEAR else None,
        b=b - shift + 0.0,
        b_range=None if is_unique else (verdict.lowest_b - shift, verdict.highest_b - shift),
        norm=verdict.norm,
        alpha=alpha,
        slack=slack,
        decision=decision,
        role_codes=roles,
        certificate=Certificate(primal, dual, (primal - dual) / primal, verdict.violation),
    )
