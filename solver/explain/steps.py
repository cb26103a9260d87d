"""SMO's steps from α = 0, with what each one does to the boundary and to both objectives."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.explain.gram import centred_gram
from svm_playground.solver.explain.smo import trace
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.model import Model

CELLS_AT_ONCE = 2**16  # of the table of every point's f after every step


@dataclass(frozen=True)
class Walk:
    """Each array has one row for each step."""

    pairs: Ints
    before: Floats
    after: Floats
    unclipped: Floats  # the best pair on the constraint line, ignoring the box; inf if there is none
    w: Floats | None  # only for lines in the plane
    b: Floats  # the b that gives this step's w its least primal objective
    primal: Floats  # inf while a hard margin's w does not separate
    dual: Floats
    converged: bool
    optimum: Model

    @property
    def clipped(self) -> NDArray[np.bool_]:
        """Whether the box cut each step short."""
        at_wall = (self.after == 0) | (self.after >= self.optimum.problem.bound[self.pairs])
        wanted, taken = (np.abs(end - self.before)[:, 0] for end in (self.unclipped, self.after))
        clipped: NDArray[np.bool_] = at_wall.any(axis=1) & (wanted > taken * (1 + 1e-9))
        return clipped


def walk(problem: Problem, max_steps: int, budget: Budget = UNLIMITED) -> Walk:
    optimum = solve(problem, budget)
    pairs, after, converged = trace(problem, max_steps, budget)
    before = _earlier_values(pairs, after)
    y = problem.y
    change = (after - before) * y[pairs]

    gram, centre = centred_gram(problem)
    X = problem.X - centre

    at_pair, b, penalty = _follow(problem, gram, pairs, change, budget)
    own_effect = np.einsum("kab,kb->ka", gram[pairs[:, :, None], pairs[:, None, :]], change)
    half_squared_norm = np.cumsum((change * (at_pair - own_effect / 2)).sum(axis=1))
    dual = np.cumsum((after - before).sum(axis=1)) - half_squared_norm
    primal = half_squared_norm * penalty if math.isinf(problem.C) else half_squared_norm + penalty

    b -= np.cumsum((change * (X @ centre)[pairs]).sum(axis=1))
    in_plane = problem.kernel.is_linear and X.shape[1] == 2
    w = np.cumsum(np.einsum("ka,kad->kd", change, X[pairs]), axis=0) if in_plane else None
    unclipped = _unclipped(gram, pairs, y, before, at_pair - own_effect)
    return Walk(pairs, before, after, unclipped, w, b, primal, dual, bool(converged), optimum)


def _earlier_values(pairs: Ints, after: Floats) -> Floats:
    latest: dict[int, float] = {}
    before = []
    for point, value in zip(pairs.ravel().tolist(), after.ravel().tolist(), strict=True):
        before.append(latest.get(point, 0.0))
        latest[point] = value
    return np.reshape(before, after.shape)


def _follow(
    problem: Problem, gram: Floats, pairs: Ints, change: Floats, budget: Budget
) -> tuple[Floats, Floats, Floats]:
    """After each step: w·x at its pair, the best b, and what the constraints then cost."""
    at_pair, b, penalty = np.empty(pairs.shape), np.empty(len(pairs)), np.empty(len(pairs))
    best_offset = _midway if math.isinf(problem.C) else _least_hinge
    latest = np.zeros(len(gram))
    stride = max(1, CELLS_AT_ONCE // len(gram))
    for start in range(0, len(pairs), stride):
        budget.check()
        part = slice(start, start + stride)
        projection = latest + np.einsum("ka,kan->kn", change[part], gram[pairs[part]]).cumsum(axis=0)
        latest = projection[-1]
        at_pair[part] = np.take_along_axis(projection, pairs[part], axis=1)
        b[part], penalty[part] = best_offset(problem, projection)
    return at_pair, b, penalty


def _midway(problem: Problem, projection: Floats) -> tuple[Floats, Floats]:
    """The b midway between the classes, and the factor by which ‖w‖² must grow to clear them both."""
    counts = problem.weight > 0
    lowest = projection[:, counts & (problem.y > 0)].min(axis=1)
    highest = projection[:, counts & (problem.y < 0)].max(axis=1)
    with np.errstate(divide="ignore", over="ignore"):
        return -(lowest + highest) / 2, (2 / np.maximum(lowest - highest, 0)) ** 2


def _least_hinge(problem: Problem, projection: Floats) -> tuple[Floats, Floats]:
    """The b of least CΣξ, and that sum.

    Far to the left the sum's slope in b is minus the positive class's weight, and each point's
    kink adds its own weight, so the best b is a weighted quantile of the kinks.
    """
    y, weight = problem.y, problem.weight
    kinks = y - projection
    order = kinks.argsort(axis=1)
    slope = weight[order].cumsum(axis=1) - weight[y > 0].sum()
    level = 1e-12 * min(weight[y > 0].sum(), weight[y < 0].sum())
    flat_part = np.column_stack([(slope >= -level).argmax(axis=1), (slope > level).argmax(axis=1)])
    b = np.take_along_axis(kinks, np.take_along_axis(order, flat_part, axis=1), axis=1).mean(axis=1)
    return b, np.maximum(0, y * (kinks - b[:, None])) @ problem.bound


def _unclipped(gram: Floats, pairs: Ints, y: Floats, before: Floats, projection: Floats) -> Floats:
    """αⱼ + yⱼ(Eᵢ − Eⱼ)/η, and the αᵢ that goes with it."""
    i, j = pairs.T
    curvature = gram[i, i] + gram[j, j] - 2 * gram[i, j]
    error = projection - y[pairs]
    shift = np.full(len(pairs), np.inf)
    np.divide(error[:, 0] - error[:, 1], curvature, out=shift, where=curvature > 0)
    unclipped: Floats = before + shift[:, None] * y[pairs] * [-1, 1]
    return unclipped
