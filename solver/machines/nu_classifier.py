"""The ν classifier: the two-class machine at the C for which Σα = ν·C·Σs.

Where several C do, 1/C is the middle of its interval, as in libsvm, or its lower end if it has no other.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from svm_playground.solver.arrays import LARGEST, Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual.kernel_values import Workspace
from svm_playground.solver.dual.nu import NEARLY_MET
from svm_playground.solver.dual.reading import FOUND_C
from svm_playground.solver.dual.scaling import MET
from svm_playground.solver.dual.solution import Solution
from svm_playground.solver.dual.solving import certified, solve_dual, uncertified
from svm_playground.solver.errors import IllConditioned, NuOutOfRange
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.classifier import dual_of
from svm_playground.solver.machines.hard_margin import overlaps
from svm_playground.solver.machines.model import Model

# The search for the least ν multiplies C by this at each step.
_STRIDE = 30.0
# Near a fit whose f is rounded by less than this, any ν can be met.
_SOUND = 5e-9


def classify_by_nu(
    problem: Problem, budget: Budget, start: Floats | None = None, workspace: Workspace | None = None
) -> Model:
    nu, highest = cast("float", problem.nu), _highest_nu(problem)
    if not _known_lowest_nu(problem) * (1 + NEARLY_MET) < nu <= highest * (1 + MET):
        raise out_of_range(problem, *nu_range(problem, budget))
    with suppress(IllConditioned):
        batch = certified(dual_of(problem), budget, start, workspace)
        return Model(problem.at(batch.summaries.item(0, FOUND_C)), batch.solution(0))
    rungs = list(_ladder(problem, budget))
    if rungs and rungs[-1].is_last and nu <= _least_loss(rungs) * (1 + 2 * NEARLY_MET):
        raise out_of_range(problem, min(_least_loss(rungs), highest), highest)
    raise _too_low_to_certify(rungs, highest)


def nu_range(problem: Problem, budget: Budget) -> tuple[float, float]:
    """Any ν above the first, and up to the second, has a classifier."""
    highest = _highest_nu(problem)
    if problem.kernel.can("strictly_definite"):
        return min(_known_lowest_nu(problem), highest), highest
    if not (rungs := list(_ladder(problem, budget))):
        raise uncertified(dual_of(problem))
    return min(_least_loss(rungs), highest), highest


def out_of_range(problem: Problem, low: float, high: float) -> NuOutOfRange:
    ctx, nu = {"range": [low, high]}, f"{problem.nu:g}"
    if low >= high:
        return NuOutOfRange(
            "No nu suits these points: the classes overlap too much for their sizes. "
            "Use C, or another kernel.",
            loc=("nu",), ctx=ctx,
        )  # fmt: skip
    top = f"{math.floor(high * 1e6 + 1e-6) / 1e6:g}"
    if not low:
        return NuOutOfRange(
            "nu is {nu}. Use one up to {high}, which is twice the lighter class's share.",
            loc=("nu",), ctx=ctx, nu=nu, high=top,
        )  # fmt: skip
    return NuOutOfRange(
        "nu is {nu}. Use one above {low}, which the classes' overlap sets, and up to {high}, "
        "which is twice the lighter class's share.",
        loc=("nu",), ctx=ctx, nu=nu, low=f"{math.ceil(low * 1e6 - 1e-6) / 1e6:g}", high=top,
    )  # fmt: skip


def _highest_nu(problem: Problem) -> float:
    positive, negative = (float(problem.weight @ (problem.y == sign)) for sign in (1, -1))
    return 2 * min(positive, negative) / (positive + negative)


def _known_lowest_nu(problem: Problem) -> float:
    """A strictly definite kernel separates all but the rows that share a place."""
    if not problem.kernel.can("strictly_definite"):
        return 0.0
    return 2 * float(overlaps(problem, dual_of(problem))[1].sum() / problem.weight.sum())


class _Rung(NamedTuple):
    C: float
    solution: Solution
    nu: float
    loss: (
        float  # the mean slack. No f has less than the lowest ν, and that of the last rung has just so much.
    )
    is_last: bool = False


def _ladder(problem: Problem, budget: Budget) -> Iterator[_Rung]:
    """Fits at ever higher C, until f has stopped changing for good or cannot be certified."""
    shares, workspace = problem.weight / problem.weight.sum(), Workspace()
    before: _Rung | None = None
    spread = (
        float(np.abs(problem.kernel.diagonal(problem.X)).mean())
        if problem.kernel.can("points")
        else abs(problem.X).max()
    )
    C = min(max(1 / (float(problem.weight.sum()) * spread or 1.0), 1 / LARGEST), LARGEST)
    while C <= LARGEST:
        start = None if before is None else before.solution.beta * _STRIDE
        try:
            solution = solve_dual(dual_of(replace(problem, C=C, nu=None)), budget, start, workspace)
        except IllConditioned:
            return
        nu = float(np.abs(solution.beta).sum() / C / problem.weight.sum())
        rung = _Rung(C, solution, nu, float(np.maximum(solution.excess, 0.0) @ shares))
        is_last = not (solution.norm and rung.loss) or (
            before is not None and _is_on_last_piece(problem, before, rung)
        )
        yield (before := rung._replace(is_last=is_last))
        if is_last:
            return
        C *= _STRIDE


def _is_on_last_piece(problem: Problem, before: _Rung, last: _Rung) -> bool:
    """Whether w is the same, and α/C, carried on to an infinite C, stays in its box."""
    if abs(last.solution.norm / before.solution.norm - 1) > 5 * last.solution.tolerance:
        return False
    alpha = (last.solution.beta - before.solution.beta) / (last.C - before.C) * problem.y
    rounding = 1e-9 * problem.weight.max()
    return bool(alpha.min() >= -rounding and (alpha - problem.weight).max() <= rounding)


def _least_loss(rungs: list[_Rung]) -> float:
    return min(rung.loss for rung in rungs)


def _too_low_to_certify(rungs: list[_Rung], highest: float) -> IllConditioned:
    reached = min((rung.nu for rung in rungs if rung.solution.tolerance <= _SOUND), default=highest)
    return IllConditioned(
        "Double precision cannot certify an answer at so low a nu. Raise it to {nu} or more, "
        "or change the kernel.",
        loc=("nu",), ctx={"range": [reached, highest]}, nu=f"{math.ceil(reached * 1e4) / 1e4:g}",
    )  # fmt: skip
