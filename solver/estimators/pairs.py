"""A fit of several classes, laid out as libsvm lays it out.

There the first class of a pair is the positive one, and every class has its pairs, even one with no weight.
"""

from collections.abc import Iterator

import numpy as np

from svm_playground.solver.arrays import Floats, Ints, Matrix
from svm_playground.solver.machines.multiclass import MulticlassModel
from svm_playground.solver.machines.together import Together


class EveryPair(Together):
    """A class with no weight loses each of its pairs, by a constant f."""

    def __init__(self, model: MulticlassModel, classes: int) -> None:
        is_kept = np.bincount(np.array(model.classes), minlength=classes)
        first, second = is_kept[np.array(np.less.outer(np.arange(classes), np.arange(classes)).nonzero())]
        self.fitted, self.places = model.functions, (first & second).nonzero()[0]
        self.offsets = (second - first).astype(np.float64)
        self.offsets[self.places], self.tolerances = model.committee.stated_b, self.fitted.tolerances

    def blocks(self, X: Matrix) -> Iterator[Floats]:
        for f in self.fitted.blocks(X):
            yield self.spread(f, self.offsets[:, None])

    def spread(self, fitted: Floats, others: Floats | float) -> Floats:
        """From a row for each machine to one for each pair."""
        if len(fitted) == len(self.offsets):
            return fitted
        every = np.broadcast_to(others, (len(self.offsets), fitted.shape[1])).copy()
        every[self.places] = fitted
        return every


def dual_coefficients(model: MulticlassModel, y: Ints, classes: int) -> Floats:
    """For each row, its multipliers against the other classes in their order."""
    table, kept = model.committee.beta_by_row(), np.array(model.classes)
    if len(kept) < classes:
        others = np.arange(len(kept) - 1)
        others = kept[others + (others >= model.problem.y[:, None])]
        table, fitted = np.zeros((len(y), classes - 1)), table
        np.put_along_axis(table, others - (others >= y[:, None]), fitted, axis=1)
    return 0.0 - table.T
