"""How the machines of several classes choose one. Values of f come as a row for each machine."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.inputs.choice import Multiclass


class Ballot:
    """The class with most votes wins. Among equals, and against the rest, the greatest sum of f does."""

    def __init__(self, multiclass: Multiclass, classes: int) -> None:
        self.is_pairwise = multiclass == "ovo"
        # Each machine's negative class, or None for the rest, and its positive one.
        self.pairs: list[tuple[int | None, int]] = (
            list(combinations(range(classes), 2)) if self.is_pairwise else [(None, k) for k in range(classes)]
        )
        self._sides = np.zeros((classes, len(self.pairs)))
        for machine, (negative, positive) in enumerate(self.pairs):
            self._sides[positive, machine] = 1
            if negative is not None:
                self._sides[negative, machine] = -1
        self._if_all_negative = (self._sides < 0).sum(axis=1, keepdims=True)
        # [machine][class]: the label of its rows, or 0 if they are left out. Last come rows of no class.
        signs = np.c_[self._sides.T, np.zeros(len(self.pairs))]
        self.signs = np.ascontiguousarray(signs if self.is_pairwise else 2 * signs - 1)

    def votes(self, is_positive: NDArray[np.bool_]) -> Floats:
        """A row for each class. A machine that chooses the rest casts no vote."""
        votes: Floats = self._sides @ is_positive.astype(np.float64) + self._if_all_negative
        return votes

    def lean(self, f: Floats) -> Floats:
        """A row for each class: the sum of f in its favour."""
        return self._sides @ f

    def winners(self, f: Floats) -> Ints:
        lean: Floats = np.where(self._leads(f), self.lean(f), -np.inf) if self.is_pairwise else f
        winners: Ints = lean.argmax(axis=0)
        return winners

    def is_undecided(self, f: Floats) -> NDArray[np.bool_]:
        """Where the votes alone name no one class."""
        is_shared: NDArray[np.bool_] = self._leads(f).sum(axis=0) > 1
        return is_shared

    def outcome(self, f: Floats) -> tuple[Ints, NDArray[np.bool_]]:
        return self.winners(f), self.is_undecided(f)

    def _leads(self, f: Floats) -> NDArray[np.bool_]:
        votes = self.votes(f >= 0)
        leads: NDArray[np.bool_] = votes == votes.max(axis=0)
        return leads


@lru_cache(maxsize=8)
def ballot_for(multiclass: Multiclass, classes: int) -> Ballot:
    return Ballot(multiclass, classes)
