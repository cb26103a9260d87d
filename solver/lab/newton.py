"""Newton's method, for a smooth convex objective that stays above 0."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dgesv
from scipy.sparse.linalg import LinearOperator, cg

from svm_playground.solver.arrays import Floats

_MOST_STEPS, _MOST_HALVINGS = 300, 60
# A step that promises less than this share of the objective is the last.
_LAST_GAIN = 1e-13
# After one that gains less than this share, and far less than the step before, the Hessian has hardly moved.
_SMALL_GAIN, _STEEP_FALL = 1e-5, 1e-2


class Local(NamedTuple):
    """The objective at one place."""

    value: float
    gradient: Floats
    hessian: Callable[[], Floats | LinearOperator]  # a matrix only if it is small


def minimise(objective: Callable[[Floats], Local], x: Floats) -> tuple[Floats, Local]:
    """Where it ended. The caller judges whether that is near enough."""
    here, gain = objective(x), 0.0
    hessian = here.hessian()
    for _ in range(_MOST_STEPS):
        step, last_gain = _step(here, hessian), gain
        gain = -float(here.gradient @ step)
        if gain <= _LAST_GAIN * here.value:  # too little for the values to show
            return x + step, objective(x + step)
        for _ in range(_MOST_HALVINGS):
            if (there := objective(x + step)).value < here.value - 1e-4 * gain:
                break
            step, gain = step / 2, gain / 2
        else:
            break
        x, here = x + step, there
        if gain > min(_SMALL_GAIN * here.value, _STEEP_FALL * last_gain):
            hessian = here.hessian()
    return x, here


def _step(here: Local, hessian: Floats | LinearOperator) -> Floats:
    if isinstance(hessian, np.ndarray):
        step: Floats = dgesv(hessian, -here.gradient)[2]
        return step
    # The nearer the optimum, the more a precise step is worth.
    nearness = float(here.gradient @ here.gradient / here.value) ** 0.25
    return cg(hessian, -here.gradient, rtol=min(max(nearness, 1e-2), 0.3))[0]
