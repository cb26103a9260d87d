"""The points by their kernel values, which are made by blocks and shared among a dual's parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from svm_playground.solver import method
from svm_playground.solver.arrays import Floats, Ints, Matrix, dense
from svm_playground.solver.budget import Budget
from svm_playground.solver.compiled import entry
from svm_playground.solver.core.gram import Points
from svm_playground.solver.dual.coordinates import as_columns, as_rows
from svm_playground.solver.dual.distinct import Distinct
from svm_playground.solver.dual.kernel_cache import (
    KernelCache,
    LinearProducts,
    MatrixRows,
    Repeated,
    usable_form,
)
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.numerics.compiled_forms import CompiledForm
from svm_playground.solver.numerics.pairwise import squared_norms
from svm_playground.solver.numerics.vectors import largest_entry


class KernelValues:
    """Each row of X that is in use has a *place*, in the order in which the parts first use it."""

    def __init__(self, dual: Dual, merged: Distinct, budget: Budget, *, is_reused: bool) -> None:
        X, kernel = dual.X, dual.kernel
        self.X, self.rows, self.is_reused, self.budget = X, merged.rows, is_reused, budget
        self.places, used = _places_of(merged.rows, X.shape[0])
        self.centre, self.gram = np.empty(0), None
        self.vectors: Matrix
        self._cache: KernelCache | None = None
        self.form: CompiledForm | None = None
        budget.require_memory(8 * 3 * X.size)
        if not kernel.can("points"):
            self.kernel, self.gram, self.places = kernel, dense(X), merged.rows
            self.diagonal, self.largest_value = (
                self.gram.diagonal()[self.places],
                largest_entry(self.gram.ravel()),
            )
            return
        if isinstance(X, np.ndarray):
            may_move = kernel.can("shift_invariant") or (kernel.is_linear and dual.total == 0)
            self.vectors, self.centre, largest_norm = as_rows(X, used, may_move)
        else:
            self.vectors = X[used]
            largest_norm = largest_entry(squared_norms(self.vectors))
        self.kernel = kernel if dual.total else kernel.without_constant(largest_norm)
        self.largest_value = self.kernel.largest_value(largest_norm)
        self.diagonal = self.kernel.diagonal(self.vectors)[self.places]
        sizes = (merged.bounds[1:] - merged.bounds[:-1]).tolist()
        self.form = None if is_reused else usable_form(self.kernel, X)
        if not self.form and method.shares_one_matrix(len(used), X.shape[1], sizes, budget.memory_bytes / 3):
            budget.require_memory(8 * len(used) ** 2)
            self.gram = self.kernel.gram(self.vectors)

    @property
    def most_points(self) -> int:
        """A part with more goes by working sets."""
        return method.most_points(self.gram is not None or bool(self.form), self.budget.memory_bytes)

    def among(self, places: Ints) -> Floats:
        if self.gram is None:
            return self.kernel.gram(self.vectors[places])
        return MatrixRows(self.gram, places).block(np.arange(len(places)))

    def in_runs(self, bounds: Ints) -> Iterator[tuple[slice, Points]]:
        """The parts within these bounds, as many at a time as have room in the processor's cache."""
        ends, places = bounds.tolist(), self.places[bounds[0] : bounds[-1]]
        values = [(end - start) ** 2 for start, end in pairwise(ends)]
        runs = method.runs_of(values, method.VALUES_AT_ONCE)
        self.budget.require_memory(method.BYTES_PER_PAIR * max(values))
        if self.gram is None and not self.form:
            for run in runs:
                spans = pairwise(ends[run.start : run.stop + 1])
                yield run, Points(np.concatenate([self.among(self.places[a:b]).ravel() for a, b in spans]))
            return
        rows = np.empty(max(sum(values[run]) for run in runs))
        if self.gram is not None:
            points = Points(rows, shared=self.gram, places=places)
        elif self.form:
            columns, _, norms = as_columns(dense(self.vectors), self.places, bounds, False)
            points = Points(rows, columns, norms, self.form)
        yield from ((run, points) for run in runs)

    def cache_for(self, start: int, end: int) -> KernelCache:
        """For the part with these points. That of a dual's only part is kept for later solves."""
        if self._cache:
            return self._cache
        places, is_only = self.places[start:end], end - start == len(self.places)
        if self.gram is not None:
            cache: KernelCache = MatrixRows(self.gram, places)
        else:
            vectors = self.vectors if is_only else self.vectors[places]
            kind = LinearProducts if self.kernel.is_linear else KernelCache
            cache = kind(self.kernel, vectors, self.budget.memory_bytes / 3, keeps_all=self.is_reused)
            cache = Repeated(cache, places) if len(places) > vectors.shape[0] else cache
        self._cache = cache if is_only else None
        return cache


@dataclass(slots=True)
class Workspace:
    """Keeps kernel values from one solve to the next, while X is the same array, unchanged."""

    is_reused: bool = False  # so that even cheap values are worth keeping
    values: KernelValues | None = None
    _made_for: object = None

    def values_for(self, dual: Dual, merged: Distinct, budget: Budget) -> KernelValues:
        old, made_for = self.values, (dual.kernel, dual.total == 0)
        if old and old.X is dual.X and self._made_for == made_for and np.array_equal(old.rows, merged.rows):
            return old
        self.values = old = None  # frees the old values first
        self.values, self._made_for = KernelValues(dual, merged, budget, is_reused=self.is_reused), made_for
        return self.values


@entry
def _places_of(rows: Ints, count: int) -> tuple[Ints, Ints]:
    """The place of each of these rows, and the row at each place."""
    place_of, places, used, taken = (
        np.empty(count, np.int64),
        np.empty(len(rows), np.int64),
        np.empty(count, np.int64),
        0,
    )
    for row in rows:
        place_of[row] = -1
    for k in range(len(rows)):
        if place_of[rows[k]] < 0:
            place_of[rows[k]], used[taken], taken = taken, rows[k], taken + 1
        places[k] = place_of[rows[k]]
    return places, used[:taken]
