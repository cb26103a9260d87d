"""SMO steps among the points that have rows of kernel values. Others get rows once they violate much more.

So few rows are made but the support vectors', and those in batches, which BLAS makes far faster.
"""

import math

import numpy as np

from svm_playground.solver.arrays import Ints, Singles
from svm_playground.solver.compiled import inner
from svm_playground.solver.core.gram import Points, make_rows
from svm_playground.solver.core.pair_steps import (
    FALLING,
    ONE,
    RESIDUAL,
    RISING,
    SPARE,
    Pairs,
    mask_for,
    most_eager,
    take_steps,
    update_offsets,
)
from svm_playground.solver.core.table import GROUP, POSED_HIGH, POSED_LOW, SLOT, Part
from svm_playground.solver.method import rows_at_once

_ZERO, _NEVER = np.float32(0), np.float32(-math.inf)


@inner
def step_and_admit(
    pairs: Pairs, part: Part, points: Points, group: int, wanted_gap: float, most_steps: int, share: float
) -> tuple[int, float]:
    """As `take_steps`. Newcomers join whenever the gap among the others falls to this share of the whole."""
    steps, k = 0, part["size"]
    while part["rows_made"] < k:
        gap, chosen = _choose(pairs, group, rows_at_once(k, part["rows_made"]), share)
        if gap <= wanted_gap or steps == most_steps:
            return steps, gap
        make_rows(pairs.table, part, points, chosen)
        for i in chosen:
            update_offsets(pairs.table, pairs.fast, i, pairs.epsilon)
        taken = take_steps(pairs, group, max(wanted_gap, 0.99 * share * gap), most_steps - steps)[0]
        if not (taken or len(chosen)):
            return steps, gap
        steps += taken
    taken, gap = take_steps(pairs, group, wanted_gap, most_steps - steps)
    return steps + taken, gap


@inner
def _choose(pairs: Pairs, group: int, most: int, share: float) -> tuple[float, Ints]:
    """The group's whole gap, and the newcomers if it is time for some.

    It takes the worst violator from each slice of the points, as the worst of all are mostly neighbours.
    """
    table, fast, k, toll = pairs.table, pairs.fast, pairs.table.shape[1], np.float32(-pairs.epsilon)
    residuals, mask, chosen, count = fast[RESIDUAL], mask_for(k), np.empty(most, np.int64), 0
    rising, falling = fast[SPARE], fast[SPARE + 1]  # as RISING and FALLING, for the points with no row
    for j in range(k):
        waits = (table[SLOT, j] < 0) & (table[GROUP, j] == group)
        rising[j] = toll if waits & (table[POSED_HIGH, j] > 0) else _NEVER
        falling[j] = toll if waits & (table[POSED_LOW, j] < 0) else _NEVER
    own_rise = _greatest(residuals, ONE, fast[RISING + group], mask)
    own_fall = _greatest(residuals, -ONE, fast[FALLING + group], mask)
    rise = max(own_rise, _greatest(residuals, ONE, rising, mask))
    fall = max(own_fall, _greatest(residuals, -ONE, falling, mask))
    gap, b = np.float64(rise + fall), np.float32(0.5) * (rise - fall)
    if not gap > 0 or own_rise + own_fall > share * gap:
        return max(gap, 0.0), chosen[:0]
    violations = rising
    for j in range(k):
        violations[j] = max(residuals[j] - b + rising[j], b - residuals[j] + falling[j])
    for run in range(most):
        start, end = run * k // most, (run + 1) * k // most
        chosen[count] = start + most_eager(residuals[start:end], _ZERO, violations[start:end], mask)
        count += violations[chosen[count]] > 0
    return gap, chosen[:count]


@inner
def _greatest(residuals: Singles, sign: np.float32, offsets: Singles, mask: int) -> np.float32:
    i = most_eager(residuals, sign, offsets, mask)
    return np.float32(sign * residuals[i] + offsets[i])
