"""Hand small duals to `small.py`, and make solutions of what it finds."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import MEGABYTE, Budget
from svm_playground.solver.core.brief import brief_address
from svm_playground.solver.dual.distinct import hash_rows
from svm_playground.solver.dual.functions import Expansion, Function, Plane
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.reading import COEFFICIENT, OFFSET
from svm_playground.solver.dual.routes import FEW_FEATURES, feature_count
from svm_playground.solver.dual.small import (
    CENTRE,
    FOUND_C,
    FOUND_EPSILON,
    OUTCOME,
    SOLVED,
    SUPPORT_BETA,
    SUPPORT_COUNT,
    SUPPORT_ROW,
    UNFINISHED,
    Recipe,
    solve_parts,
)
from svm_playground.solver.dual.solution import Solution, as_solution
from svm_playground.solver.rows.dense import dense_fill
from svm_playground.solver.rows.source import NO_FLOATS

# A dual is small if it has at most so many coordinates, and by kernel values at most so many points.
_MOST_COORDINATES, _MOST_KERNEL_POINTS = 30_000, 1400
# No small dual needs more.
_MEMORY_BYTES = 48 * MEGABYTE
# The budget gets a look after about so many rows.
_ROWS_AT_ONCE = 1500


def is_small(dual: Dual, rows: int, budget: Budget) -> bool:
    """Whether so many of its rows make a small dual."""
    kernel, X = dual.kernel, dual.X
    if not (isinstance(X, np.ndarray) and kernel.can("definite") and budget.memory_bytes >= _MEMORY_BYTES):
        return False
    features = feature_count(kernel, X.shape[1])
    if features <= FEW_FEATURES:
        return not dual.ridge and rows * features <= _MOST_COORDINATES
    return not kernel.is_linear and rows <= _MOST_KERNEL_POINTS and rows * X.shape[1] <= _MOST_COORDINATES


class Batch:
    """Small duals on the rows of one X.

    In `dual` and `start`, each array but X has an entry for each of `rows`. Those from bounds[k] to
    bounds[k + 1] are part k's. With `nu`, each part's C or ε is searched for.
    """

    def __init__(
        self, dual: Dual, rows: Ints, bounds: Ints, start: Floats | None, budget: Budget, nu: float = 0.0
    ) -> None:
        X, kernel, count = np.asarray(dual.X), dual.kernel, len(bounds) - 1
        numbers = brief_address(), float(dual.total), float(dual.epsilon), float(dual.ridge), nu
        is_still = dual.total == 0
        self.by_coordinates = feature_count(kernel, X.shape[1]) <= FEW_FEATURES
        if self.by_coordinates:
            budget.require_memory(8 * len(X) * kernel.feature_count(X.shape[1]))
            X, recipe = (
                kernel.features(X),
                Recipe(*numbers, is_still, kernel.is_linear, 0, 0.0, 0.0, 0.0, 0, 0),
            )
        else:
            settings, *addresses = kernel.compiled()
            recipe = Recipe(
                *numbers, kernel.can("shift_invariant"), False, dense_fill(), *settings[:3], *addresses
            )
        self.X, self.kernel, self.bounds, self.unsolved_count = X, kernel, bounds, 0
        self.values, self.summaries = np.empty((5, len(rows))), np.empty((count, CENTRE + 2 * X.shape[1]))
        posed, start = (dual.target, dual.low, dual.high, dual.weight), NO_FLOATS if start is None else start
        hashes, step = hash_rows(X, True), max(1, _ROWS_AT_ONCE * count // len(rows))
        for k in range(0, count, step):
            budget.check()
            self.unsolved_count += solve_parts(
                X, hashes, rows, bounds[k:], posed, start, recipe, self.values, self.summaries[k : k + step]
            )

    def unsolved(self) -> list[int]:
        return np.flatnonzero(self.summaries[:, OUTCOME] != SOLVED).tolist() if self.unsolved_count else []

    def start_for(self, k: int) -> Floats | None:
        """What there is to go on from, for a part that is not solved."""
        is_unfinished = self.summaries[k, OUTCOME] == UNFINISHED
        return self.values[COEFFICIENT, self.bounds[k] : self.bounds[k + 1]] if is_unfinished else None

    def found(self, k: int) -> tuple[float, float]:
        """The C and the ε at which a search for ν ended."""
        return self.summaries.item(k, FOUND_C), self.summaries.item(k, FOUND_EPSILON)

    def solution(self, k: int) -> Solution:
        """Of a part that is solved."""
        kernel, numbers, part = (
            self.kernel,
            self.summaries[k],
            slice(self.bounds.item(k), self.bounds.item(k + 1)),
        )
        summary, values, width = numbers[:CENTRE].tolist(), self.values[:, part], (len(numbers) - CENTRE) // 2
        centre, w = numbers[CENTRE : CENTRE + width], numbers[CENTRE + width :]
        function: Function
        if self.by_coordinates:
            function = Plane(kernel, centre, w, summary[OFFSET])
        else:
            count = int(summary[SUPPORT_COUNT])
            points = self.X.take(values[SUPPORT_ROW, :count].astype(np.intp), axis=0)
            points -= centre
            function = Expansion(kernel, centre, points, values[SUPPORT_BETA, :count], summary[OFFSET])
        return as_solution(values, summary, function, w.copy() if kernel.is_linear else None)


def batch_of_one(dual: Dual, start: Floats | None, budget: Budget, nu: float = 0.0) -> Batch:
    rows = len(dual.target)
    return Batch(dual, np.arange(rows), np.array([0, rows]), start, budget, nu)


def quick_try(dual: Dual, start: Floats | None, budget: Budget, nu: float = 0.0) -> Batch | None:
    """None unless the dual is small."""
    return batch_of_one(dual, start, budget, nu) if is_small(dual, len(dual.target), budget) else None
