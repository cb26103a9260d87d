"""Among the optimal β, the one with the least Σβ²/weight.

Only points on the margin can trade multipliers, and only in ways that keep Σβ and Σβφ(x).
With u = β/√weight that is: minimise ‖u‖² subject to Uᵀu = c and the box, for an orthonormal U.
The answer has the form u = clip(Uλ), and Newton's method finds λ in a few steps.
"""

from bisect import bisect_left

import numpy as np
from scipy import linalg

from svm_playground.solver.arrays import EPS, Floats, Ints
from svm_playground.solver.budget import Budget
from svm_playground.solver.core.polish import NEARLY_SINGULAR
from svm_playground.solver.dual.points import Points

_MOST_STEPS = 200
# Under a strictly definite kernel distinct points never tie exactly, so a search this large would only
# refine rounding.
_MOST_NEAR_TIES = 1000


def least_norm(points: Points, tied: Ints, beta: Floats, low: Floats, high: Floats, budget: Budget) -> Floats:
    """The tied points' new β, given their old one and their boxes."""
    weight, columns = points.merged.weight[tied], points.space.source.columns
    root = np.sqrt(weight / weight.max())
    if not points.space.by_kernel or (points.kernel.is_linear and len(columns)):
        span = _span_of_coordinates(columns[:, tied].T, points.centre)
    elif points.kernel.can("strictly_definite") and len(tied) > _MOST_NEAR_TIES:
        return beta
    else:
        budget.require_memory(6 * 8 * len(tied) ** 2)
        span = _span_of_gram(points.gram(tied))
    if span.shape[1] + 1 >= len(tied):  # they are independent after all
        return beta
    U = linalg.qr(root[:, None] * np.c_[np.ones(len(tied)), span], mode="economic", check_finite=False)[0]
    unit = np.abs(beta / root).max() or 1.0
    u, u_low, u_high = (values / root / unit for values in (beta, low, high))
    u = _snap(U, u @ U, _shortest(U, u, u_low, u_high, budget), u_low, u_high)
    shortest: Floats = np.select([u == u_low, u == u_high], [low, high], u * root * unit).clip(low, high)
    return shortest


def _span_of_coordinates(X: Floats, centre: Floats) -> Floats:
    """The directions in which the points differ by more than their own rounding."""
    sizes = np.abs(X).max(axis=0) + np.abs(centre)
    relative = (X - X[0]) / np.where(sizes > 0, sizes, 1)
    left, lengths, _ = linalg.svd(relative - relative.mean(axis=0), full_matrices=False, check_finite=False)
    rank = np.count_nonzero(lengths[: len(X) - 1] > 32 * EPS * np.sqrt(X.size))
    return np.asarray(left[:, :rank])


def _span_of_gram(gram: Floats) -> Floats:
    size = np.abs(gram).max()
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1)[:, None]
    values, vectors = linalg.eigh(gram, driver="evd", check_finite=False)
    others = np.abs(values).argsort()[1:]  # the least belongs to the constant
    return vectors[:, others[np.abs(values[others]) > NEARLY_SINGULAR * size]]


def _shortest(U: Floats, start: Floats, low: Floats, high: Floats, budget: Budget) -> Floats:
    target = start @ U
    rounding, unclipped = 8 * EPS * (np.abs(start) @ np.abs(U)).max(), U @ target
    for _ in range(_MOST_STEPS):
        budget.check()
        u = np.clip(unclipped, low, high)
        missing = target - u @ U
        if np.abs(missing).max() <= rounding:
            return u
        inside = U[(low <= unclipped) & (unclipped <= high)]
        direction = np.linalg.solve(inside.T @ inside + 1e-10 * np.eye(len(target)), missing)
        rates = U @ direction
        slope, noise = float(direction @ missing), rounding * np.abs(direction).max() / 2
        unclipped = unclipped + _best_step(unclipped, rates, low, high, slope, noise) * rates
    return start


def _best_step(z: Floats, rates: Floats, low: Floats, high: Floats, slope: float, noise: float) -> float:
    """Where the dual's slope reaches zero. It falls in straight pieces, which end as points meet bounds."""
    before = np.clip(z, low, high)

    def slope_at(step: float) -> float:
        return float(slope - rates @ (np.clip(z + step * rates, low, high) - before))

    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        ends = np.r_[(low - z) / rates, (high - z) / rates]
    ends = np.r_[0.0, np.sort(ends[(ends > 0) & (ends < 1e100)])]
    ends = np.r_[ends, 2 * ends[-1] + 1]
    piece = min(bisect_left(ends, True, 1, key=lambda step: slope_at(step) <= noise), len(ends) - 1)
    left, right = ends[piece - 1], ends[piece]
    at_left, at_right = slope_at(left), slope_at(right)
    if at_left <= at_right:
        return float(left)
    step = left + (right - left) * at_left / (at_left - at_right)
    return float(step if piece == len(ends) - 1 else min(step, right))


def _snap(U: Floats, target: Floats, u: Floats, low: Floats, high: Floats) -> Floats:
    """Put those within rounding of a bound on it, if the others can make up for that."""
    near = 1e-10 * np.abs(u).max()
    snapped = np.where(u - low <= near, low, np.where(high - u <= near, high, u))
    if np.array_equal(snapped, u):
        return u
    inside = (low < snapped) & (snapped < high)
    if inside.any():
        snapped[inside] += np.linalg.lstsq(U[inside].T, target - snapped @ U, rcond=1e-8)[0]
    is_feasible = np.all((low <= snapped) & (snapped <= high))
    is_accurate = np.abs(target - snapped @ U).max() <= 64 * EPS * (np.abs(u) @ np.abs(U)).max()
    return snapped if is_feasible and is_accurate else u
