"""One two-class machine among those of several classes."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Ints
from svm_playground.solver.dual.solution import Solution
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.model import Model


class Member(NamedTuple):
    """It keeps no copy of its rows of X, as each row is in many machines."""

    whole: Problem
    negative: int | None  # a place among the classes, or None for the rest
    positive: int
    rows: Ints  # those that it was fitted to
    C: float
    solution: Solution

    @property
    def model(self) -> Model:
        """On its own rows, with the labels −1 and 1."""
        return Model(part_of(self.whole, self.positive, self.rows).at(self.C), self.solution)

    @property
    def model_without_points(self) -> Model:
        """Far quicker to make. It has the whole's X and y, so only its solution and settings hold."""
        whole = self.whole
        settings = Problem(
            whole.X, whole.y, whole.weight, self.C, (-1, 1), whole.kernel, loss=whole.loss, nu=whole.nu
        )
        return Model(settings, self.solution)


def rows_of(whole: Problem, negative: int | None, positive: int) -> Ints:
    if negative is None:
        return np.arange(len(whole.y))
    return np.flatnonzero((whole.y == negative) | (whole.y == positive))


def part_of(whole: Problem, positive: int, rows: Ints) -> Problem:
    X, weight = whole.X, whole.weight
    if len(rows) < len(weight):
        X, weight = X[rows] if whole.kernel.can("points") else X[np.ix_(rows, rows)], weight[rows]
    y = np.where(whole.y[rows] == positive, 1.0, -1.0)
    return Problem(X, y, weight, whole.C, (-1, 1), whole.kernel, loss=whole.loss, nu=whole.nu)
