"""Which rows each of several machines is fitted to. A row has a seat in each machine that it is in."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry
from svm_playground.solver.machines.votes import Ballot


class Seats(NamedTuple):
    """By machine, and then by row. Those from bounds[k] to bounds[k + 1] are machine k's."""

    rows: Ints
    bounds: Ints
    places: Ints  # in a table that has a line for each row, with its machines in order

    def of(self, machine: int) -> slice:
        return slice(self.bounds[machine], self.bounds[machine + 1])


def seat(ballot: Ballot, y: Floats) -> tuple[Seats, Floats]:
    """The seats, and the label in each. y holds places among the classes, or −1 for a row of none."""
    rows, bounds, places, signs = _deal(
        y, ballot.machines, ballot.signs, len(ballot.pairs), ballot.is_pairwise
    )
    return Seats(rows, bounds, places), signs


@entry
def _deal(
    y: Floats, machines: Ints, signs: Floats, count: int, is_pairwise: bool
) -> tuple[Ints, Ints, Ints, Floats]:
    """Rows of no class are among the rest, but in no pair."""
    each, ends = machines.shape[1], np.zeros(count + 2, np.int64)
    for own in y:
        for j in range(each if own >= 0 or not is_pairwise else 0):
            ends[machines[max(int(own), 0), j] + 2] += 1
    for k in range(count):
        ends[k + 2] += ends[k + 1]
    rows, places, labels = np.empty(ends[-1], np.int64), np.empty(ends[-1], np.int64), np.empty(ends[-1])
    for i in range(len(y)):
        own = int(y[i])
        for j in range(each if own >= 0 or not is_pairwise else 0):
            machine = machines[max(own, 0), j]
            seat = ends[machine + 1]
            rows[seat], places[seat], labels[seat] = i, i * each + j, signs[own, j] if own >= 0 else -1.0
            ends[machine + 1] += 1
    return rows, ends[:-1], places, labels
