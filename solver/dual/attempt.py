"""One try at a dual, by coordinates or by kernel values: merge, scale, optimise, certify, break ties, read.

Every fit comes this way, whatever its size. The compiled steps take many parts in one call, since for a
small part a call would cost more than the work.
"""

from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from svm_playground.solver import method
from svm_playground.solver.arrays import Floats, dense
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.clock import Watch
from svm_playground.solver.core.table import FIELDS, OPEN, TIED, Parts, table_of
from svm_playground.solver.dual import optimising
from svm_playground.solver.dual.batch import Batch
from svm_playground.solver.dual.certificate import certify
from svm_playground.solver.dual.coordinates import add_up_planes, as_columns
from svm_playground.solver.dual.distinct import distinct, hash_rows, identities
from svm_playground.solver.dual.kernel_values import KernelValues, Workspace
from svm_playground.solver.dual.nu import NEARLY_MET, find_C, find_epsilon
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.reading import (
    DECISION,
    EXCESS,
    FOUND_EPSILON,
    OUTCOME,
    SOLVED,
    TOLERANCE,
    read_parts,
)
from svm_playground.solver.dual.rounds import optimise_in_rounds, update_g
from svm_playground.solver.dual.scaling import Merged, new_tables
from svm_playground.solver.dual.sparse_linear import start_sparse_linear
from svm_playground.solver.dual.ties import shorten_by_coordinates, shorten_by_kernel_values
from svm_playground.solver.errors import IllConditioned
from svm_playground.solver.method import Route
from svm_playground.solver.threads import run_each, sharing_threads

# Numbers kept for each point, besides its coordinates and kernel values.
_BOOKKEEPING = 2 * FIELDS
# With ν, a classifier whose C was guessed badly is optimised again, at most so many times in all.
_TRIES_AT_C = 3
# Where only one β is truly optimal, a trade among near ties may add so much to the violation.
_MOST_HARM = 2e-10
_EMPTY = np.empty(0)


def views_of(dual: Dual) -> tuple[bool, ...]:
    """Whether each attempt goes by coordinates."""
    rows, kernel = len(dual.target) // (1 if dual.bounds is None else len(dual.bounds) - 1), dual.kernel
    features, is_dense = kernel.feature_count(dual.X.shape[1]), isinstance(dual.X, np.ndarray)
    return method.views(
        rows, features, is_linear=kernel.is_linear, is_dense=is_dense, has_ridge=dual.ridge > 0
    )


def attempt(
    dual: Dual, by_coordinates: bool, start: Floats | None, budget: Budget, workspace: Workspace
) -> Batch:
    budget.check()
    rows = dual.X.shape[0]
    work = (
        len(dual.target)
        * (dual.X.shape[1] + 8)
        * (dual.kernel.feature_count(dual.X.shape[1]) if by_coordinates else rows)
    )
    with sharing_threads(work > method.WORK_FOR_BLAS_THREADS, work > method.WORK_FOR_THREADS):
        solver = _Attempt(dual, by_coordinates, _EMPTY if start is None else start, budget, workspace)
        run_each(solver.solve, solver.chunks())
        solver.decide_rows_of_no_weight()
    return solver.batch


class _Chunk(NamedTuple):
    """Some parts that are solved together."""

    merged: Merged
    tables: Floats
    parts: Parts
    columns: Floats  # these three are empty where f is a sum of kernel values
    centres: Floats
    planes: Floats


class _Attempt:
    def __init__(
        self, dual: Dual, by_coordinates: bool, start: Floats, budget: Budget, workspace: Workspace
    ) -> None:
        self.dual, self.start, self.budget, X, kernel = dual, start, budget, dual.X, dual.kernel
        # Dense linear points are certified by their w, however it was found.
        has_planes = by_coordinates or (kernel.has_w and (isinstance(X, np.ndarray) or not kernel.is_linear))
        dimension = int(kernel.feature_count(X.shape[1])) if has_planes else 0
        budget.require_memory(8 * X.shape[0] * (3 * dimension + _BOOKKEEPING))
        self.merged = distinct(dual)
        self.features = kernel.features(dense(X)) if has_planes else None
        self.values = None if by_coordinates else workspace.values_for(dual, self.merged, budget)
        self.batch = Batch.empty(
            X, self.values.kernel if self.values else kernel, *dual.rows_and_bounds(), dimension
        )
        if self.values and not has_planes:
            self.batch.centres = self.values.centre[None]
        self.is_unique = dual.ridge > 0 or (kernel.can("strictly_definite") and not self._may_have_twins())

    def _may_have_twins(self) -> bool:
        """Two rows in one place can lie on opposite edges of a tube, and then trade multipliers."""
        dual = self.dual
        if (
            not (dual.epsilon or dual.nu)
            or dual.has_boundary
            or dual.X.shape[0] < method.FEWEST_FOR_SMO_TO_FINISH
        ):
            return False
        hashes = np.sort(hash_rows(identities(dual.X), True))
        return bool((hashes[1:] == hashes[:-1]).any())

    def chunks(self) -> list[slice]:
        """Runs of parts whose tables fit in the processor's cache together. A large part is alone."""
        values, sizes = self.values, [end - start for start, end in pairwise(self.merged.bounds.tolist())]
        width = FIELDS + (self.dual.X.shape[1] if values and values.form else self.batch.planes.shape[1])
        most = values.most_points if values else np.inf
        return method.runs_of([n * width if n <= most else np.inf for n in sizes], method.VALUES_AT_ONCE)

    def solve(self, own: slice) -> None:
        dual, batch = self.dual, self.batch
        chunk, watch = self._lay_out(own.start, own.stop), Watch(self.budget)
        self._optimise(chunk, watch)
        if dual.nu:
            self._meet_nu(chunk, watch)
        if self.values and self.features is not None:
            add_up_planes(chunk.tables, chunk.parts, chunk.columns, chunk.planes)
        self._certify(chunk)
        if dual.nu and dual.has_boundary:
            chunk.parts["is_exact"] &= chunk.parts["norm"] ** 2 > NEARLY_MET * chunk.parts["absolute_total"]
        if not dual.ridge and TIED in chunk.parts["status"].tolist():
            self._break_ties(chunk)
        posed = dual.target, dual.low, dual.high, dual.weight
        read_parts(
            chunk.tables, chunk.parts, chunk.merged, posed, dual.has_boundary, chunk.centres, chunk.planes,
            batch.values, batch.summaries[own],
        )  # fmt: skip
        if batch.has_planes:
            batch.centres[own] = chunk.centres

    def _lay_out(self, first: int, end: int) -> _Chunk:
        point, row_bounds, bounds, *others = self.merged
        bounds, planes = bounds[first : end + 1], self.batch.planes[first:end]
        merged = cast("Merged", (point, row_bounds[first : end + 1], bounds, *others))
        columns, centres, diagonal, largest_value = _EMPTY, planes, _EMPTY, 0.0
        if self.features is not None:  # moving the points changes only b, as long as Σβ = 0
            columns, centres, diagonal = as_columns(
                self.features, self.merged.rows, bounds, self.dual.total == 0
            )
        if self.values:
            diagonal, largest_value = self.values.diagonal[bounds[0] : bounds[-1]], self.values.largest_value
        tables, parts = new_tables(self.dual, merged, self.start, diagonal, largest_value, self.is_unique)
        return _Chunk(merged, tables, parts, columns, centres, planes)

    def _optimise(self, chunk: _Chunk, watch: Watch) -> None:
        (_, _, bounds, *_), tables, parts, columns, _, planes = chunk
        if self.values is None:
            optimising.by_coordinates(tables, parts, columns, planes, self.dual.ridge > 0, watch)
        elif len(parts) > 1 or bounds[1] - bounds[0] <= self.values.most_points:
            for run, points in self.values.in_runs(bounds):
                optimising.by_kernel_values(tables, parts[run], points, self.budget.memory_bytes, watch)
        elif parts[0]["status"] == OPEN:
            table, cache = tables.reshape(FIELDS, -1), self.values.cache_for(*bounds)
            is_sparse_linear = (
                self.dual.kernel.is_linear and self.features is None and self.values.gram is None
            )
            if is_sparse_linear and not self.dual.nu and (parts[0]["is_bounded"] or self.dual.ridge):
                start_sparse_linear(table, parts, cache, self.budget)
            if parts[0]["status"] == OPEN:
                optimise_in_rounds(table, parts, cache, watch)

    def _meet_nu(self, chunk: _Chunk, watch: Watch) -> None:
        if not self.dual.has_boundary:
            find_epsilon(chunk.tables, chunk.parts)
            return
        for tries_left in reversed(range(_TRIES_AT_C)):
            if not find_C(chunk.tables, chunk.parts, chunk.planes, tries_left > 0):
                return
            self._optimise(chunk, watch)

    def _certify(self, chunk: _Chunk) -> None:
        _, tables, parts, columns, centres, planes = chunk
        certify(tables, parts, columns, centres, planes, not self.dual.kernel.has_w)

    def _break_ties(self, chunk: _Chunk) -> None:
        """Points that only nearly tie can make the least-norm β inexact. The optimum found then stands."""
        self.budget.check()
        _, tables, parts, columns, centres, planes = chunk
        old_tables, old_parts, old_planes = tables.copy(), parts.copy(), planes.copy()
        if self.features is not None:
            shorten_by_coordinates(tables, parts, columns, centres)
        else:
            for k in np.flatnonzero((parts["status"] == TIED) & parts["is_exact"]).tolist():
                self._shorten_by_kernel_values(chunk, k)
        self._certify(chunk)
        harm = parts["violation"] - old_parts["violation"]
        is_worse = ~parts["is_exact"] | (parts["is_unique"] & (harm > _MOST_HARM))
        # A part that was refused stays so. The certificate alone would pass a ν at its lowest.
        for k in np.flatnonzero(is_worse | ~old_parts["is_exact"]).tolist():
            table_of(tables, parts[k])[:] = table_of(old_tables, parts[k])
            parts[k], planes[k] = old_parts[k], old_planes[k]

    def _shorten_by_kernel_values(self, chunk: _Chunk, k: int) -> None:
        values, (start, end) = cast("KernelValues", self.values), chunk.merged[2][k : k + 2]
        parts, table, places = (
            chunk.parts[k : k + 1],
            table_of(chunk.tables, chunk.parts[k]),
            values.places[start:end],
        )
        if shorten_by_kernel_values(table, parts, lambda some: values.among(places[some]), self.budget):
            parts[0]["magnitude"] = update_g(table, values.cache_for(start, end), self.budget, afresh=True)
            parts[0]["route"] |= Route.LEAST_NORM.value

    def decide_rows_of_no_weight(self) -> None:
        dual, batch, merged = self.dual, self.batch, self.merged
        if len(merged.firsts) == len(merged.point) or not len(weightless := np.flatnonzero(merged.point < 0)):
            return
        for k, (start, end) in enumerate(pairwise(weightless.searchsorted(batch.bounds).tolist())):
            if start == end or batch.summaries[k, OUTCOME] != SOLVED:
                continue
            own, tolerance = weightless[start:end], batch.summaries.item(k, TOLERANCE)
            X = dual.X[batch.rows[own]]
            if len(batch.summaries) > 1 and not dual.kernel.can("points"):
                X = X[:, batch.rows[batch.bounds[k] : batch.bounds[k + 1]]]
            with np.errstate(over="ignore", invalid="ignore"):
                f = batch.function(k).snapped_at(X, tolerance * dual.has_boundary, self.budget)
            if not np.isfinite(f).all():
                raise IllConditioned(
                    "f overflows at a point of weight 0. Remove it, or rescale X.", loc=("X",)
                )
            residuals = dual.target[own] - f
            beyond = np.maximum(
                np.where(dual.high[own] > 0, residuals, -np.inf),
                np.where(dual.low[own] < 0, -residuals, -np.inf),
            )
            beyond -= batch.summaries[k, FOUND_EPSILON]
            batch.values[DECISION, own], batch.values[EXCESS, own] = (
                f,
                np.where(np.abs(beyond) > tolerance, beyond, 0.0),
            )
