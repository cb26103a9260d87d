"""Cross-validated accuracy over a grid of C and γ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.errors import IllConditioned
from svm_playground.solver.explain.holdout import is_right, without
from svm_playground.solver.explain.path import at_bound
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.model import Model


@dataclass(frozen=True)
class AccuracyMap:
    """Means over the folds, as [γ][C]. NaN where double precision cannot certify a fold's fit."""

    training: Floats
    validation: Floats

    def best(self) -> tuple[int, int] | None:
        """The cell of highest validation accuracy. Of equals, the one of least C, and then of least γ."""
        if np.isnan(self.validation).all():
            return None
        column, row = divmod(int(np.nanargmax(self.validation.T.round(12))), len(self.validation))
        return row, column


def cross_validate(
    problem: Problem, Cs: Sequence[float], gammas: Sequence[float], fold_of: Ints, budget: Budget = UNLIMITED
) -> AccuracyMap:
    """`Cs` and `gammas` ascend. A kernel with no γ gets a single row."""
    kernels = [replace(problem.kernel, gamma=float(gamma)) for gamma in gammas]
    kernels = kernels if problem.kernel.parameters else [problem.kernel]
    kernels[-1].require_no_overflow(problem.X, "X")
    folds = fold_of.max() + 1
    scores = np.empty((folds, len(kernels), len(Cs), 2))
    for fold in range(folds):
        held = fold_of == fold
        training = without(problem, held)
        parts = np.column_stack([training.weight > 0, held])
        for row, kernel in enumerate(kernels):
            models = list(_along_C(replace(training, kernel=kernel), Cs, budget))
            decisions = np.array([model.decision if model else problem.y for model in models])
            scores[fold, row] = is_right(problem.y, decisions) @ (parts / parts.sum(axis=0))
            scores[fold, row, [model is None for model in models]] = np.nan
    return AccuracyMap(*np.moveaxis(scores.mean(axis=0).round(14), -1, 0))


def _along_C(problem: Problem, Cs: Sequence[float], budget: Budget) -> Iterator[Model | None]:
    model = None
    for C in Cs:
        budget.check()
        # Once no multiplier is at its bound, a higher bound changes nothing.
        if model is None or at_bound(model)[problem.weight > 0].any():
            try:
                model = solve(replace(problem, C=float(C)), budget)
            except IllConditioned:
                model = None
        yield model
