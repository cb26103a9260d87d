"""How a model does on the points that it was fitted to, and on points that it never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.errors import InvalidInput, OneClass
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import Problem, pose
from svm_playground.solver.machines.model import Model

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Tally:
    """Each point counts once, whatever its weight."""

    confusion: Ints  # [actual class][predicted class], the negative class first
    wrong: Ints  # the rows that were misclassified

    @property
    def accuracy(self) -> float | None:
        total = self.confusion.sum()
        return float(self.confusion.trace() / total) if total else None


def hold_out(
    problem: Problem, rows: Sequence[int], budget: Budget = UNLIMITED, scaled_gamma: bool = False
) -> tuple[Tally, Tally]:
    """Fit without these rows. Gives the training and the test tally.

    With `scaled_gamma`, γ is worked out anew from the training points, so that nothing leaks.
    """
    held = np.zeros(len(problem.y), np.bool_)
    for place, row in enumerate(rows):
        if not 0 <= row < len(held):
            raise InvalidInput(
                "held_out names a row that X does not have. Its rows count from 0 to {last}.",
                loc=("held_out", place),
                last=len(held) - 1,
            )
        held[row] = True
    training = without(problem, held)
    if scaled_gamma:
        kernel = problem.kernel
        settings = (kernel.name, "scale", kernel.degree, kernel.coef0)
        training = pose(problem.X, problem.y, problem.C, *settings, training.weight)
    model = solve(training, budget)
    return _tally(model, training.weight > 0), _tally(model, held)


def without(problem: Problem, held: Mask) -> Problem:
    """A point of weight 0 is left out of the fit, and the model still gives its f."""
    weight = problem.weight * ~held
    if np.ptp(np.r_[problem.y[weight > 0], problem.y[weight.argmax()]]) == 0:
        raise OneClass(
            "A whole class is held out. Leave a point of each class to train on.", loc=("held_out",)
        )
    return replace(problem, weight=weight)


def is_right(y: Floats, decision: Floats) -> Mask:
    """The boundary itself counts as positive, as it does in `Model.predict`."""
    right: Mask = (decision >= 0) == (y > 0)
    return right


def _tally(model: Model, counted: Mask) -> Tally:
    positive, right = model.problem.y > 0, is_right(model.problem.y, model.decision)
    cells = 2 * positive + (positive == right)
    return Tally(np.bincount(cells[counted], minlength=4).reshape(2, 2), np.flatnonzero(counted & ~right))
