"""Compile the solver, or load it from the cache, by running each compiled function once."""

import math
import time
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from svm_playground.solver.budget import UNLIMITED
from svm_playground.solver.compiled.first_run import POLL_SECONDS, PROCESSES, NotCached, first_run
from svm_playground.solver.core.coordinate_descent import descend_coordinates
from svm_playground.solver.core.gram import Points
from svm_playground.solver.core.pair_steps import room_for_pairs
from svm_playground.solver.core.pivoting import run_pivots
from svm_playground.solver.core.smo import run_smo
from svm_playground.solver.core.smoothing import run_newton
from svm_playground.solver.core.table import FIELDS, PART
from svm_playground.solver.drawing.picture import draw_function
from svm_playground.solver.dual import rounds, ties
from svm_playground.solver.dual.certificate import certify
from svm_playground.solver.dual.coordinates import add_up_planes, as_columns
from svm_playground.solver.dual.distinct import distinct
from svm_playground.solver.dual.functions import Expansion
from svm_playground.solver.dual.kernel_cache import KernelCache
from svm_playground.solver.dual.kernel_values import Workspace
from svm_playground.solver.dual.nu import find_C, find_epsilon
from svm_playground.solver.dual.reading import read_parts
from svm_playground.solver.dual.scaling import new_tables
from svm_playground.solver.explain.smo import trace
from svm_playground.solver.inputs.problem import Problem, pose
from svm_playground.solver.kernels import KERNELS
from svm_playground.solver.machines.classifier import dual_of
from svm_playground.solver.machines.seats import seat
from svm_playground.solver.machines.votes import ballot_for
from svm_playground.solver.numerics.products import mirror

# With no parts a step does nothing, so it is compiled without waiting for the steps before it.
_VECTOR, _MATRIX, _PARTS, _CLOCK = np.empty(0), np.empty((0, 0)), np.empty(0, PART), np.zeros(3, np.int64)


def _example(kernel: str = "linear") -> Problem:
    return pose([[3, 3], [3, 3], [4, 3], [1, 1]], np.array([1, 1, 1, -1]), kernel=kernel)


def _by_kernel_values() -> None:
    """These two share much code, which one process compiles only once."""
    run_pivots(_VECTOR, _PARTS, Points(), _MATRIX, True, math.inf, _CLOCK)
    run_smo(_VECTOR, _PARTS, Points(), room_for_pairs(0), 0.0, 0, _CLOCK)


def _newton() -> None:
    run_newton(_VECTOR, _PARTS, _VECTOR, _MATRIX, _CLOCK)


def _tables_and_certificates() -> None:
    dual = dual_of(_example())
    merged, X = distinct(dual), np.asarray(dual.X)
    diagonal = as_columns(X, merged.rows, merged.bounds, True)[2]
    tables, parts = new_tables(dual, merged[:], _VECTOR, diagonal, 0.0, False)
    add_up_planes(_VECTOR, _PARTS, _VECTOR, _MATRIX)
    find_C(_VECTOR, _PARTS, _MATRIX, False)
    find_epsilon(_VECTOR, _PARTS)
    certify(_VECTOR, _PARTS, _VECTOR, _MATRIX, _MATRIX, False)
    read_parts(_VECTOR, _PARTS, merged[:], (_VECTOR,) * 4, False, _MATRIX, _MATRIX, _MATRIX, _MATRIX)

    table, parts["tolerance"] = tables.reshape(FIELDS, -1), math.inf
    ties.shorten_by_coordinates(_VECTOR, _PARTS, _VECTOR, _MATRIX)
    ties.shorten_by_kernel_values(table, parts, lambda some: X[some] @ X[some].T, UNLIMITED)
    _, levels, kept, *_ = rounds.look_over(table, parts)
    rounds.count_on_margin(table, parts, levels)
    rounds.working_set(table, parts.copy(), kept, 1, 1, levels)
    descend_coordinates(csr_array(X[merged.rows]), table, parts, UNLIMITED)
    rounds.update_g(
        table, KernelCache(dual.kernel, X[merged.rows], 1e3, keeps_all=True), UNLIMITED, afresh=True
    )


def _kernels() -> None:
    wide = np.eye(3, 50)
    for name, kind in KERNELS.items():
        if "points" in kind.abilities:
            problem = _example(name)
            for X in (problem.X, wide, csr_array(wide)):
                problem.kernel.gram(X)
                problem.kernel.diagonal(X)
            if problem.kernel.can("coordinates"):
                problem.kernel.features(problem.X)
    dual = dual_of(_example("rbf"))
    Workspace().values_for(dual, distinct(dual), UNLIMITED).among(np.arange(2))
    cache, some = KernelCache(dual.kernel, wide, 1e3, keeps_all=True), np.arange(2)
    cache.add(np.zeros(3), some, np.ones(2), some > 0, _VECTOR, UNLIMITED)
    cache.block(np.arange(3))
    mirror(_MATRIX, _MATRIX)


def _curves_and_steps() -> None:
    problem = _example("rbf")
    draw_function(Expansion(problem.kernel, np.zeros(2), problem.X, problem.y, 0.0), (0, 5), (0, 5))
    trace(_example(), max_steps=1)
    seat(ballot_for("ovo", 3), np.arange(3.0))


# The longest first. Several processes can run them side by side, each taking the next that is left.
STAGES = [_by_kernel_values, _tables_and_certificates, _newton, _kernels, _curves_and_steps]


def load_if_cached() -> bool:
    """Load all the compiled code and return True, unless the cache lacks some."""
    try:
        with first_run.only_loading():
            _run_stages()
    except NotCached:
        return False
    return True


def warm_up(processes: int = PROCESSES, report: Callable[[float], None] = lambda _: None) -> None:
    """Afterwards no call is interpreted, or waits for the compiler. `report` hears of the progress."""
    if not load_if_cached():
        compilation = first_run.compilation(min(processes, len(STAGES)))
        while compilation.is_running:
            time.sleep(POLL_SECONDS)
            report(compilation.progress)
    first_run.compiles_here = True
    _run_stages()


def _run_stages() -> None:
    for stage in STAGES:
        stage()
