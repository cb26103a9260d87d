"""A fit of several classes, laid out as libsvm lays it out.

There the first class of a pair is the positive one, and every class has its pairs, even one with no weight.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from svm_playground.solver.arrays import Floats, Ints, Matrix
from svm_playground.solver.dual.solution import Certificate
from svm_playground.solver.machines.multiclass import MulticlassModel
from svm_playground.solver.machines.together import Together, coefficients_by_class


class EveryPair(Together):
    """A class with no weight loses each of its pairs, by a constant f."""

    def __init__(self, model: MulticlassModel, classes: int) -> None:
        pairs = list(combinations(range(classes), 2))
        self.fitted, kept = model.functions, set(model.classes)
        self.places = [place for place, pair in enumerate(pairs) if kept.issuperset(pair)]
        self.offsets = np.array([(second in kept) - (first in kept) for first, second in pairs], np.float64)
        self.offsets[self.places] = [machine.solution.b for machine in model.machines]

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
    table = np.zeros((classes, len(y)))
    table[list(map(int, model.classes))] = coefficients_by_class(model.problem, model.machines)
    return 0.0 - np.where(np.arange(classes - 1)[:, None] < y, table[:-1], table[1:])


def joint_certificate(model: MulticlassModel) -> Certificate:
    """The machines are one problem that falls apart, so the objectives add. The rest is the worst."""
    primals, duals, gaps, violations, convex = zip(
        *(each.solution.certificate for each in model.machines), strict=True
    )
    return Certificate(sum(primals), sum(duals), max(gaps, key=abs), max(violations), convex[0])
