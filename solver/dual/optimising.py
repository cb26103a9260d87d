"""Carry tables to their optimum, given all of their coordinates or all of their kernel values."""

import math

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.core.clock import Watch
from svm_playground.solver.core.gram import Points
from svm_playground.solver.core.pair_steps import room_for_pairs
from svm_playground.solver.core.pivoting import run_pivots
from svm_playground.solver.core.smo import run_smo
from svm_playground.solver.core.smoothing import run_newton
from svm_playground.solver.core.table import NEEDS_MEMORY, Parts

_NO_LIMIT = 2**60


def by_coordinates(
    tables: Floats, parts: Parts, columns: Floats, planes: Floats, has_ridge: bool, watch: Watch
) -> None:
    """A few pivots finish most duals. Newton's method starts the others, and solves one with a ridge."""
    points = Points(columns=columns)
    if has_ridge or run_pivots(tables, parts, points, planes, True, math.inf, watch.clock):
        run_newton(tables, parts, columns, planes, watch.clock)
        run_pivots(tables, parts, points, planes, False, math.inf, watch.clock)
    watch.check()


def by_kernel_values(tables: Floats, parts: Parts, points: Points, spare_bytes: float, watch: Watch) -> None:
    """SMO goes as far as it pays, and pivots finish what it leaves."""
    run_smo(tables, parts, points, room_for_pairs(math.isqrt(len(points.rows))), 0.0, _NO_LIMIT, watch.clock)
    run_pivots(tables, parts, points, np.empty((len(parts), 0)), False, spare_bytes, watch.clock)
    watch.check()
    if spare_bytes < math.inf and NEEDS_MEMORY in parts["status"]:
        watch.budget.require_memory(math.inf)
