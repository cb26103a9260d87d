"""Newton's method, for a smooth convex objective that stays above 0."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from svm_playground.solver.arrays import Floats

_MOST_STEPS, _MOST_HALVINGS = 300, 60
# A step that promises less than this share of the objective is the last.
_LAST_GAIN = 1e-13


class Local(NamedTuple):
    """The objective at one place."""

    value: float
    gradient: Floats
    hessian: Callable[[], Floats | LinearOperator]  # a matrix only if it is small


def minimise(objective: Callable[[Floats], Local], x: Floats) -> tuple[Floats, Local]:
    """Where it ended. The caller judges whether that is near enough."""
    here = objective(x)
    for _ in range(_MOST_STEPS):
        step = _step(here)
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
    return x, here


def _step(here: Local) -> Floats:
    hessian = here.hessian()
    if isinstance(hessian, np.ndarray):
        hessian.flat[:: len(hessian) + 1] *= 1 + 1e-14  # so that rounding cannot make it singular
        return np.asarray(np.linalg.solve(hessian, -here.gradient), np.float64)
    # The nearer the optimum, the more a precise step is worth.
    nearness = float(here.gradient @ here.gradient / here.value) ** 0.25
    return cg(hessian, -here.gradient, rtol=min(max(nearness, 1e-2), 0.3))[0]
