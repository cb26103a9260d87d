"""What rounds of working sets need of a large part's kernel: blocks of it, and sums of its rows."""

import numpy as np

from svm_playground.solver import method
from svm_playground.solver.arrays import Floats, Ints, Mask, Matrix, dense
from svm_playground.solver.budget import MEGABYTE, Budget
from svm_playground.solver.compiled import entry
from svm_playground.solver.core.gram import Points
from svm_playground.solver.kernels import Kernel
from svm_playground.solver.numerics.compiled_forms import CompiledForm
from svm_playground.solver.numerics.pairwise import squared_norms, without_unused_features
from svm_playground.solver.numerics.products import add_rows
from svm_playground.solver.numerics.vectors import gather
from svm_playground.solver.threads import run_each

# A cache this small keeps every row, as the allocator reuses it and the processor's cache holds much of it.
_SMALL_CACHE_BYTES = 32 * MEGABYTE
# Rows are made in batches of about so many values, which stay in the processor's cache.
_BATCH_VALUES = 2**16
# Each batch reads all the points, so it has at least so many rows, and more if the points are wide.
_FEWEST_ROWS, _MOST_ROWS = 16, 192


def usable_form(kernel: Kernel, vectors: Matrix) -> CompiledForm | None:
    return (
        kernel.compiled_form
        if isinstance(vectors, np.ndarray) and vectors.shape[1] < method.MANY_FEATURES
        else None
    )


class KernelCache:
    """Keeps rows until it is full. Of cheap ones it keeps only the free points', which are needed again."""

    def __init__(self, kernel: Kernel, vectors: Matrix, room_bytes: float, *, keeps_all: bool) -> None:
        self.kernel, self.vectors, (n, features) = kernel, vectors, vectors.shape
        self.is_expensive = features >= method.EXPENSIVE_FEATURES
        room_bytes = min(room_bytes, method.CACHE_BYTES if self.is_expensive else method.CHEAP_CACHE_BYTES)
        self.keeps_all = (
            keeps_all or features >= method.FEATURES_WORTH_KEEPING or 8 * n * n <= _SMALL_CACHE_BYTES
        )
        # Memory is not touched, and so costs nothing, until a row is put there.
        self.rows, self.slot, self.count = np.empty((min(n, int(room_bytes / (8 * n))), n)), np.full(n, -1), 0

    @property
    def bytes_used(self) -> int:
        return self.count * self.rows.strides[0]

    def all_points(self) -> Points:
        """For a solve without working sets. The rows are given up."""
        self.forget()
        if not (form := usable_form(self.kernel, self.vectors)):
            return Points(self.kernel.gram(self.vectors).ravel())
        return Points(
            np.empty(len(self.slot) ** 2),
            dense(self.vectors).T.flatten(),
            squared_norms(self.vectors),
            form,
        )

    def forget(self) -> None:
        self.rows, self.slot, self.count = self.rows[:0].copy(), np.full(len(self.slot), -1), 0

    def block(self, members: Ints) -> Floats:
        missing = np.flatnonzero(self.slot[members] < 0) if self.is_expensive and self.count else members
        if 2 * len(missing) > len(members):
            return self.kernel.gram(self._points(members))
        _take(
            self.rows, slots := self.slot[members], members, block := np.empty((len(members), len(members)))
        )
        if len(missing):
            _take_as_columns(block, slots, missing, self.kernel.gram(self._points(members[missing])))
        return block

    def _points(self, some: Ints) -> Matrix:
        return self.vectors.take(some, axis=0) if isinstance(self.vectors, np.ndarray) else self.vectors[some]

    def add(
        self, g: Floats, points: Ints, factors: Floats, is_free: Mask, sizes: Floats, budget: Budget
    ) -> None:
        """g += Σ factor · the point's row. If `sizes` has room, it gains the terms' absolute values."""
        n, first = len(g), self.count
        kept, passing = _give_slots(self.slot, points, is_free, self.keeps_all, first, len(self.rows))
        batch = max(
            _BATCH_VALUES // n, _FEWEST_ROWS, min(self.vectors.shape[1], len(points) // 2 + 1, _MOST_ROWS)
        )
        room, self.count = self.rows[first : first + len(kept)], first + len(kept)

        def store(start: int) -> None:
            self.kernel.fill(
                self._points(kept[start : start + batch]), self.vectors, room[start : start + batch]
            )

        run_each(store, range(0, len(kept), batch))
        _add(g, factors, self.rows, self.slot[points], sizes)
        for start in range(0, len(passing), batch):
            budget.check()
            some = passing[start : start + batch]
            self.kernel.fill(self._points(points[some]), self.vectors, rows := np.empty((len(some), n)))
            _add(g, factors[some], rows, np.arange(len(some)), sizes)


class LinearProducts(KernelCache):
    """The linear kernel's rows add up through w, so none is made."""

    def __init__(self, kernel: Kernel, vectors: Matrix, _room_bytes: float, *, keeps_all: bool) -> None:
        vectors = vectors if isinstance(vectors, np.ndarray) else without_unused_features(vectors)
        super().__init__(kernel, vectors, 0.0, keeps_all=keeps_all)

    def add(
        self, g: Floats, points: Ints, factors: Floats, _is_free: Mask, sizes: Floats, _budget: Budget
    ) -> None:
        own = self.vectors[points]
        g += self.vectors @ (factors @ own)
        if len(sizes):
            sizes += abs(self.vectors) @ (np.abs(factors) @ abs(own))


class Repeated(KernelCache):
    """The part has some of another cache's points twice, as a ν regression has all. They share their rows."""

    def __init__(self, cache: KernelCache, places: Ints) -> None:
        self.cache, self.places = cache, places

    @property
    def bytes_used(self) -> int:
        return self.cache.bytes_used

    def all_points(self) -> Points:
        self.forget()
        return MatrixRows(self.cache.kernel.gram(self.cache.vectors), self.places).all_points()

    def forget(self) -> None:
        self.cache.forget()

    def block(self, members: Ints) -> Floats:
        return self.cache.block(self.places[members])

    def add(
        self, g: Floats, points: Ints, factors: Floats, is_free: Mask, sizes: Floats, budget: Budget
    ) -> None:
        gains, more = np.zeros(n := len(self.cache.slot)), np.zeros(n if len(sizes) else 0)
        places, copy_of = np.unique(self.places[points], return_inverse=True)
        sums, frees = np.bincount(copy_of, factors), np.bincount(copy_of, is_free)
        self.cache.add(gains, places, np.asarray(sums, np.float64), frees > 0, more, budget)
        g += gains[self.places]
        sizes += more[self.places[: len(sizes)]]


class MatrixRows(KernelCache):
    """Every value is in a matrix already, where the part's points are at these places."""

    def __init__(self, gram: Floats, places: Ints) -> None:
        self.rows, self.places, self.count = gram, places, 0

    def all_points(self) -> Points:
        return Points(np.empty(len(self.places) ** 2), shared=self.rows, places=self.places)

    def forget(self) -> None:
        pass

    def block(self, members: Ints) -> Floats:
        _take(
            self.rows,
            self.places[members],
            self.places[members],
            block := np.empty((len(members), len(members))),
        )
        return block

    def add(
        self, g: Floats, points: Ints, factors: Floats, _is_free: Mask, sizes: Floats, _budget: Budget
    ) -> None:
        for start in range(0, len(points), _MOST_ROWS):
            some = self.places[points[start : start + _MOST_ROWS]]
            _take(self.rows, some, self.places, rows := np.empty((len(some), len(g))))
            _add(g, factors[start : start + _MOST_ROWS], rows, np.arange(len(some)), sizes)


@entry
def _give_slots(
    slot: Ints, points: Ints, is_free: Mask, keeps_all: bool, first: int, end: int
) -> tuple[Ints, Ints]:
    """Returns the points that got one, in order, and the places among `points` of those left without."""
    kept, passing, given, left = np.empty(len(points), np.int64), np.empty(len(points), np.int64), 0, 0
    for j in range(len(points)):
        if slot[points[j]] < 0 and (keeps_all or is_free[j]) and first + given < end:
            slot[points[j]], kept[given], given = first + given, points[j], given + 1
        elif slot[points[j]] < 0:
            passing[left], left = j, left + 1
    return kept[:given], passing[:left]


@entry
def _add(g: Floats, factors: Floats, rows: Floats, slots: Ints, sizes: Floats) -> None:
    """Those whose slot is −1 are left out."""
    numbers, chosen, count = np.empty((2, len(factors))), np.empty(len(factors), np.int64), 0
    for j in range(len(factors)):
        numbers[0, count], numbers[1, count], chosen[count] = factors[j], abs(factors[j]), slots[j]
        count += slots[j] >= 0
    add_rows(g, numbers[0, :count], rows, chosen, sizes, numbers[1])


@entry
def _take(rows: Floats, slots: Ints, columns: Ints, out: Floats) -> None:
    """Those whose slot is −1 are left out."""
    for j in range(len(slots)):
        if slots[j] >= 0:
            gather(out[j], rows[slots[j]], columns)


@entry
def _take_as_columns(block: Floats, slots: Ints, missing: Ints, among_missing: Floats) -> None:
    """Complete a symmetric block in which these rows are missing."""
    for j in range(len(block)):
        for k in range(len(missing) if slots[j] >= 0 else 0):
            block[missing[k], j] = block[j, missing[k]]
    for j in range(len(missing)):
        for k in range(len(missing)):
            block[missing[j], missing[k]] = among_missing[j, k]
