"""Which method a dual gets, and why. The rules and costs are all here, and none changes an answer.

A dual has n points, of which m are free, that is strictly inside their boxes. docs/development/solver.md
has the table that shows what each method earns.
"""

import math
from collections.abc import Sequence
from enum import IntFlag
from itertools import pairwise

from svm_playground.solver.budget import MEGABYTE
from svm_playground.solver.compiled import inner


class Route(IntFlag):
    """What a solve used. Without COORDINATES, it saw the points by their kernel values."""

    COORDINATES = 1
    WORKING_SETS = 2
    SMO = 4
    NEWTON = 8
    COORDINATE_DESCENT = 16
    CONJUGATE_GRADIENTS = 32
    PIVOTS = 64
    LEAST_NORM = 128


# Coordinates or kernel values

# Up to this many features, coordinates are about as fast as kernel values, and more accurate.
FEW_FEATURES = 128
# The same for monomials, as their kernel's values are cheap. In the plane they are at most 66.
FEW_MONOMIALS = 70
# With many dense points, they stay faster up to this many.
SOME_FEATURES = 600
# Where kernel values fail, coordinates get a try if there are at most this many to write out.
MOST_FEATURES = 2000


def views(n: int, features: float, *, is_linear: bool, is_dense: bool, has_ridge: bool) -> tuple[bool, ...]:
    """Whether each attempt goes by coordinates: the fastest way first, and then the most accurate."""
    # Coordinates cost about n·features², and kernel values 3n², or far more if a value costs a whole row.
    is_tall = features <= SOME_FEATURES and (
        has_many_points(n, int(features)) if is_linear else 3 * n > features**2
    )
    if features <= (FEW_FEATURES if is_linear else FEW_MONOMIALS) or (is_dense and is_tall):
        return (True, False) if has_ridge else (True,)
    is_written_out = is_linear and is_dense and not has_ridge
    return (False, True) if is_written_out or features <= MOST_FEATURES else (False,)


# By coordinates: pivots, or Newton's method first


@inner
def has_many_points(n: int, dimension: int) -> bool:
    """With fewer, a Newton step costs more than the pivots that it saves."""
    return n > 64 + 4 * dimension


@inner
def pivots_before_newton(n: int, dimension: int) -> float:
    """So many cost about as much as Newton's method. A dual that needs more has many violators."""
    if not has_many_points(n, dimension):
        return math.inf
    return min(6 + n / 80, 100.0) + 1.5 * max(dimension - 16, 0)


@inner
def spare_coordinates(n: int, dimension: int, m: int) -> int:
    """How many violators join the free points between looks at all. Theirs should fit the nearest cache."""
    return m // 8 + min(128, 2000 // (dimension + 1)) + int(math.sqrt(n))


# By kernel values: rows as they are needed, the whole matrix, or working sets

# Up to this many points, the whole matrix costs less than the rounds that would avoid some of it.
FEW_POINTS = 750
# Up to this many, so do rows that are made as they are needed. Beyond, SMO's steps over all points are slow.
SOME_POINTS = 2500
# With fewer points, every row is made at once.
FEWEST_POINTS_ROW_BY_ROW = 80
# A batch of rows has at most so many, which stay in the processor's cache.
MOST_ROWS_AT_ONCE = 32
# From this many features on, BLAS needs larger batches than that.
MANY_FEATURES = 100
# For each pair of points: a kernel value, and SMO's distance.
BYTES_PER_PAIR = 12
# The most that is kept of kernel values, and of those that are about as cheap to compute as to read.
CACHE_BYTES, CHEAP_CACHE_BYTES = 400 * MEGABYTE, 128 * MEGABYTE
# From this many features on, a kernel value costs more than the fresh memory to keep it in.
FEATURES_WORTH_KEEPING = 5
# From this many on, it costs more than picking it out of a row that is kept.
EXPENSIVE_FEATURES = 40
# Duals are taken together until their matrices have so many values, which then stay in the processor's cache.
VALUES_AT_ONCE = 2**17
# The most that a working set takes, with its matrices, unless only a factor can finish its free points.
WORKING_SET_BYTES = 2000 * MEGABYTE
# A rough round leaves this share of the worst violation.
LEFT_BY_A_ROUND = 0.15
# After so many rough rounds in which no fewer points wait, SMO is crawling and the next round is exact.
IDLE_ROUNDS = 4


@inner
def rows_at_once(n: int, made: int) -> int:
    """A row is cheaper in a batch, but some of a batch are never needed."""
    return min(5 + made // 6 + 1000 // n, MOST_ROWS_AT_ONCE, n)


@inner
def gap_before_newcomers(steps: int, made: int) -> float:
    """As a share of the gap among all points. Where SMO needs many steps for a row, rows are the cheaper."""
    return 0.95 if steps > 4 * made else 0.65


def most_points(is_row_by_row: bool, memory_bytes: float) -> int:
    """A part with more goes by working sets."""
    with_room = int(
        min(SOME_POINTS, math.sqrt(memory_bytes / 3 / BYTES_PER_PAIR))
    )  # the rest is the factor's
    return max(FEW_POINTS, with_room) if is_row_by_row else FEW_POINTS


def largest_working_set(memory_bytes: float) -> int:
    """A quarter of the memory is left for the cache of rows."""
    return int(math.sqrt(0.75 * min(memory_bytes, WORKING_SET_BYTES) / BYTES_PER_PAIR))


def runs_of(sizes: Sequence[float], most: float) -> list[slice]:
    """Each has one item, or several whose sizes add up to no more than `most`."""
    starts, total = [0], 0.0
    for k, size in enumerate(sizes):
        if total and total + size > most:
            starts.append(k)
            total = 0
        total += size
    return [slice(*ends) for ends in pairwise([*starts, len(sizes)])]


def shares_one_matrix(points: int, features: int, sizes: list[int], room_bytes: float) -> bool:
    """Whether parts with no compiled form should pick their values out of one matrix of all their points."""
    # Python would ask for each small part's matrix. Larger parts would each make the same costly rows.
    is_costly = len(sizes) > 1 and points <= SOME_POINTS and features >= EXPENSIVE_FEATURES
    return (max(sizes) <= FEW_POINTS or is_costly) and 8 * points**2 <= min(room_bytes, CACHE_BYTES)


def newcomers_to_a_round(free: int, waiting: int, support: int) -> int:
    """How many points join the free ones in a round: the violators, and a few that are nearly so.

    The first rounds take few, since the violators of a poor f are mostly not support vectors. Later ones
    take at most a few hundred, or as many as are free, since the set's own matrix grows with their square.
    """
    nearly = 50 + free // 8
    return nearly + min(waiting, max(support, 48), max(free, 200))


def takes_all(n: int, k: int, free: int, support: int, waiting: int) -> bool:
    """Whether to give up on working sets, the next of which has k points, as most values will be needed."""
    # Rows of bound points are needed once or twice, and those of free ones in every round.
    is_mostly_free = free > 0.04 * n and free > 0.5 * support and support + waiting > 0.5 * n
    return k > 0.6 * n or (is_mostly_free and 8 * n * n <= CACHE_BYTES)


def is_time_to_finish(free: int, waiting: int) -> bool:
    """Whether so few points would leave their bounds that the next working set may be the last."""
    return waiting <= 8 + free // 7


def rough_steps(n: int, k: int) -> int:
    """SMO's steps in a rough round on k points. They may cost about as much as the round's kernel values."""
    return int(k + (20_000 + k * (k + 0.3 * n)) / step_cost(k))


# SMO or pivots. The costs are about nanoseconds, and only their ratios matter.

# With fewer free points, pivots are so quick that they always finish, and to the last digit.
FEWEST_FOR_SMO_TO_FINISH = 80


@inner
def step_cost(k: int) -> float:
    """Of SMO, among k points."""
    return 100 + 0.6 * k


@inner
def pivot_cost(m: int, k: int) -> float:
    """A large factor falls out of the processor's cache."""
    return 400 + 0.5 * k + m * (8 + 0.05 * k + 0.04 * m * (1 + m / 300))


@inner
def factor_cost(m: int, k: int) -> float:
    """Of the free points' factor, and of the few pivots that even a good start leaves."""
    return m * m * (2 + m / 90) + 6 * pivot_cost(m, k)


# Sparse points with the linear kernel

# With more free points than this, their factor costs more than conjugate gradients.
MOST_FREE_TO_FACTOR = 1000

# Threads

# A fit that may need more multiply-adds than the first is one in which BLAS would start threads of its own.
# From the second on, ours are worth starting.
WORK_FOR_BLAS_THREADS, WORK_FOR_THREADS = 2e5, 3e7
