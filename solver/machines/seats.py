"""Which rows each of several machines is fitted to. A row has a seat in each machine that it is in."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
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
    machines, signs, numbers = _tables(ballot)
    classes = y.astype(np.intp)
    own = machines.take(classes, axis=0).ravel()
    places = own.argsort(kind="stable")
    bounds = own.take(places).searchsorted(numbers)
    places = places[: bounds[-1]]
    return Seats(places // machines.shape[1], bounds, places), signs.take(classes, axis=0).take(places)


@lru_cache(maxsize=8)
def _tables(ballot: Ballot) -> tuple[Ints, Floats, Ints]:
    """The ballot's, with a last line for the rows of no class. They are among the rest, but in no pair."""
    count = len(ballot.pairs)
    last = np.full_like(ballot.machines[0], count) if ballot.is_pairwise else ballot.machines[0]
    small = np.min_scalar_type(count)  # numpy sorts small integers in linear time
    return (
        np.vstack([ballot.machines, last]).astype(small),
        np.vstack([ballot.signs, np.full(len(last), -1.0)]),
        np.arange(count + 1, dtype=small),
    )
