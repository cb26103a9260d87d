"""From a dual to a certified solution, or to the reason why there is none."""

from collections.abc import Callable, Iterator

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.dual.attempt import Attempt, attempt
from svm_playground.solver.dual.batch import quick_try
from svm_playground.solver.dual.points import Workspace
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.routes import routes
from svm_playground.solver.dual.solution import Solution, solution_of
from svm_playground.solver.errors import IllConditioned, InvalidInput


def solve_dual(
    dual: Dual,
    budget: Budget = UNLIMITED,
    start: Floats | None = None,
    workspace: Workspace | None = None,
    on_failure: Callable[[Floats], None] | None = None,
) -> Solution:
    """The total must be one that the boxes can reach.

    `start` is any β near the answer; it changes only the time. Solves that are given one `workspace`
    share their kernel rows. `on_failure` sees the β of each attempt that fails, and may raise.
    """
    if batch := quick_try(dual, start, budget):
        if not batch.unsolved_count:
            return batch.solution(0)
        start = start if (reached := batch.start_for(0)) is None else reached
    workspace = workspace or Workspace()
    for tried in _attempts(dual, budget, start, workspace):
        if tried.verdict.is_exact:
            workspace.table = tried.scaled.table
            return solution_of(dual, tried, budget)
        if on_failure:
            on_failure(tried.beta(dual))
        if not tried.scaled.terms.is_bounded and not dual.kernel.can("definite"):
            _refuse_if_unbounded(dual, tried.beta(dual))
    raise uncertified(dual)


def uncertified(dual: Dual) -> IllConditioned:
    if dual.kernel.is_linear:
        return IllConditioned(
            "Double precision cannot certify an answer. Lower C, or centre and rescale X.", loc=("C",)
        )
    return IllConditioned(
        "Double precision cannot certify an answer with this kernel. Lower C, change gamma or the degree, "
        "or rescale X.",
        loc=("C",),
    )


def _attempts(dual: Dual, budget: Budget, start: Floats | None, workspace: Workspace) -> Iterator[Attempt]:
    for by_coordinates in routes(dual):
        points = workspace.lay_out(dual, budget, by_coordinates=by_coordinates)
        if start is not None:
            yield attempt(dual, points, start, budget, workspace.table)
            start = None
        yield (tried := attempt(dual, points, None, budget))
        if by_coordinates and tried.w is not None and not dual.ridge:  # it arrived, with its route's rounding
            yield attempt(dual, points, tried.beta(dual), budget)


def _refuse_if_unbounded(dual: Dual, beta: Floats) -> None:
    used = beta.nonzero()[0]
    if not (len(used) and np.isfinite(beta).all()):
        return
    gram, direction = dual.kernel.against(dual.X[used], dual.X, used), beta[used] / np.abs(beta).max()
    if direction @ gram @ direction + dual.ridge * (direction**2 / dual.weight[used]).sum() < 0:
        raise InvalidInput(
            "These kernel values are not positive semidefinite, and the dual has no maximum. "
            "Use a finite C with the plain hinge, or a true kernel.",
            loc=("C",),
        )
