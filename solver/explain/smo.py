"""SMO on its own, step by step, for those who want to watch it."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.compiled import entry
from svm_playground.solver.core import pair_steps
from svm_playground.solver.core.space import Space, kernel_space
from svm_playground.solver.core.subset import all_points
from svm_playground.solver.core.table import DIAGONAL, FIELDS, POSED_HIGH, POSED_LOW, POSED_TARGET
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.rows.dense import source_between
from svm_playground.solver.rows.source import diagonal_of

_CONVERGED_GAP = 1e-8
_SKIPPED_AT_ONCE = 5000


class Trace(NamedTuple):
    skipped: int
    start: Floats  # α after the skipped steps
    pairs: Ints
    after: Floats  # each pair's new α
    converged: bool


def trace(problem: Problem, max_steps: int, skip: int = 0, budget: Budget = UNLIMITED) -> Trace:
    """SMO from α = 0 on the rows as given. If it arrives while it skips, its last steps are kept."""
    kernel, X = problem.kernel, problem.X
    if kernel.is_linear or kernel.can("shift_invariant"):
        X = X - X.mean(axis=0)
    source = source_between(kernel.compiled(), X, X)
    space = kernel_space(
        source, kernel.can("definite"), kernel.largest_value(source.squared_norms.max()), budget
    )
    table = np.zeros((FIELDS, len(problem.y)))
    table[POSED_TARGET], table[DIAGONAL] = problem.y, diagonal_of(source.formula, source.squared_norms)
    table[POSED_LOW] = np.where(problem.y < 0, -problem.bound, 0)
    table[POSED_HIGH] = np.where(problem.y > 0, problem.bound, 0)
    budget.require_memory(2 * 8 * len(X) ** 2)
    pairs = _all_pairs(space, table)

    def go_on(taken: int) -> Trace:
        budget.check()
        start = np.abs(pairs.exact[pair_steps.BETA])
        record = np.empty((min(skip - taken, _SKIPPED_AT_ONCE) or max_steps, 4))
        steps, converged = _record_steps(space, table, pairs, record)
        return Trace(taken, start, record[:steps, :2].astype(np.int64), np.abs(record[:steps, 2:]), converged)

    last = go_on(0)
    while last.skipped < skip and not last.converged:
        more = go_on(last.skipped + len(last.pairs))
        if not len(more.pairs):
            return _ending(last._replace(converged=more.converged), max_steps)
        last = more
    return _ending(last, max_steps)


@entry
def _all_pairs(space: Space, table: Floats) -> pair_steps.Pairs:
    return pair_steps.pairs_among(space, table, all_points(space), 0.0, 0.0, np.float64)


@entry
def _record_steps(space: Space, table: Floats, pairs: pair_steps.Pairs, record: Floats) -> tuple[int, bool]:
    return pair_steps.take_steps(space, table, pairs, _CONVERGED_GAP, len(record), 1.0, record)


def _ending(whole: Trace, count: int) -> Trace:
    dropped, start = max(0, len(whole.pairs) - count), whole.start.copy()
    for pair, alpha in zip(whole.pairs[:dropped], whole.after[:dropped], strict=True):
        start[pair] = alpha
    return Trace(
        whole.skipped + dropped, start, whole.pairs[dropped:], whole.after[dropped:], whole.converged
    )
