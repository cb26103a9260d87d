"""Some of the points, and their kernel values among themselves."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, bundled, by_reference, inner
from svm_playground.solver.core.space import Space, store_rows
from svm_playground.solver.core.table import RIDGE
from svm_playground.solver.numerics.vectors import aligned, gather
from svm_playground.solver.rows.source import Source, fill_rows

# Stored values are the cheaper from so many features on, or for up to so many points.
_DEAR_FEATURES, _CACHED_POINTS = 24, 600


@by_reference
class Subset(NamedTuple):
    members: Ints
    source: Source  # with the members' columns alone
    is_whole: bool  # the members are all the points, in order


@allocating
def all_points(space: Space) -> Subset:
    members = np.empty(space.source.columns.shape[1], np.int64)
    for i in range(len(members)):
        members[i] = i
    return bundled(Subset(members, space.source, True))


@allocating
def subset_of(space: Space, members: Ints, with_columns: bool) -> Subset:
    """Without their columns, the members' kernel rows come from whole ones."""
    source = space.source
    columns, norms = (
        aligned(len(source.columns) * with_columns, len(members), np.float64),
        np.empty(len(members)),
    )
    for feature in range(len(columns)):
        gather(columns[feature], source.columns[feature], members)
    gather(norms, source.squared_norms, members)
    own = Source(
        source.fill, source.add, source.formula, source.vectors, columns, norms, source.starts,
        source.indices, source.values,
    )  # fmt: skip
    return bundled(Subset(members, bundled(own), False))


@inner
def reads_store(space: Space) -> bool:
    """Whether to pick the members' values out of stored rows costs less than to compute them."""
    dimension, n = space.source.columns.shape
    return space.by_kernel and space.keeps_all and (dimension >= _DEAR_FEATURES or n <= _CACHED_POINTS)


@inner
def rows_among(space: Space, table: Floats, subset: Subset, first: int, out: Floats) -> None:
    """Fill `out` with the kernel rows of the members from `first` on, with their ridge."""
    members, slot, dimension = subset.members, space.slot, len(subset.source.columns)
    points, stored = members[first : first + len(out)], 0
    for point in points:
        stored += slot[point] >= 0
    if dimension and (stored < len(out) or not reads_store(space)):
        fill_rows(subset.source, points, out)
        for j in range(len(out)):
            out[j, first + j] += table[RIDGE, points[j]]
        return
    for j in range(len(out)):
        if slot[points[j]] < 0:
            store_rows(space, table, points[j : j + 1])
        gather(out[j], space.store[slot[points[j]]], members)
