"""Ways to switch each of the solver's methods off."""

from functools import partial
from typing import Any
from unittest.mock import patch

from benchmarks.solver.contest import Switch
from svm_playground.solver import method
from svm_playground.solver.core.smo import run_smo
from svm_playground.solver.dual import attempt, optimising


def _smo_with_no_steps(*arguments: Any) -> None:
    tables, parts, points, room, gap, _steps, clock = arguments
    run_smo(tables, parts, points, room, gap, 0, clock)


def _smo_that_cannot_finish(tables: Any, parts: Any, *others: Any) -> None:
    is_unique, parts["is_unique"] = parts["is_unique"].copy(), False
    run_smo(tables, parts, *others)
    parts["is_unique"] = is_unique


def _shares_only_if_alone(_points: int, _features: int, sizes: list[int], _room: float) -> bool:
    return len(sizes) == 1 and sizes[0] <= method.FEW_POINTS


WITHOUT: dict[str, Switch] = {
    "Coordinates": partial(patch.multiple, method, FEW_FEATURES=0, FEW_MONOMIALS=0, SOME_FEATURES=0),
    "Newton's method": partial(patch.object, optimising, "run_newton", lambda *_: None),
    "Compiled forms of kernels": partial(patch.object, method, "MANY_FEATURES", 0),
    "Working sets": partial(patch.object, method, "most_points", lambda *_: 10**9),
    "One matrix for many classes": partial(patch.object, method, "shares_one_matrix", _shares_only_if_alone),
    "SMO before pivots": partial(patch.object, optimising, "run_smo", _smo_with_no_steps),
    "SMO to the finish": partial(patch.object, optimising, "run_smo", _smo_that_cannot_finish),
}
# The draw has no sparse points, so these are tried on generated text.
SPARSE_WITHOUT: dict[str, Switch] = {
    "Conjugate gradients": partial(patch.object, method, "MOST_FREE_TO_FACTOR", 10**9),
    "Those and coordinate descent": partial(patch.object, attempt, "start_sparse_linear", lambda *_: None),
}
