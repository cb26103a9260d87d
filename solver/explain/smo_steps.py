"""SMO as the textbook has it (Platt 1998), with each pair chosen as in Fan, Chen and Lin (2005).

It is apart from the solver's own start on purpose. That one is tuned, and lessons count on these steps.
"""

import math

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.numerics.vectors import NO_RANK, index_of, rank

# The rows of the state, which has a column for each point. A residual is y − f, less any one number.
BETA, LOW, HIGH, RESIDUAL, DIAGONAL = range(5)


@entry
def record_steps(
    gram: Floats, state: Floats, least_curvature: float, wanted_gap: float, record: Floats
) -> tuple[int, bool]:
    """Each row of `record` gets a pair and their new β. Returns the steps, and whether SMO has arrived."""
    beta, residuals = state[BETA], state[RESIDUAL]
    for steps in range(len(record) + 1):
        i, lowest = _most_eager(state, 1.0), _most_eager(state, -1.0)
        can_move = beta[i] < state[HIGH, i] and beta[lowest] > state[LOW, lowest]
        if not (can_move and residuals[i] - residuals[lowest] > wanted_gap):
            return steps, True
        if steps == len(record):
            break
        j = _best_partner(state, i, gram[i], least_curvature)
        curvature = max(gram[i, i] + gram[j, j] - 2 * gram[i, j], least_curvature)
        step = min(
            (residuals[i] - residuals[j]) / curvature, state[HIGH, i] - beta[i], beta[j] - state[LOW, j]
        )
        rise, fall = _move(state, i, step), _move(state, j, -step)
        record[steps, 0], record[steps, 1], record[steps, 2], record[steps, 3] = i, j, beta[i], beta[j]
        top, first, second = residuals[i], gram[i], gram[j]
        for k in range(len(beta)):  # taking off `top` keeps the best near zero, where ranks tell them apart
            residuals[k] = residuals[k] - top - rise * first[k] - fall * second[k]
    return len(record), False


@inner
def _most_eager(state: Floats, sign: float) -> int:
    """To rise if `sign` is 1, or to fall if it is −1."""
    beta, end, residuals, best = state[BETA], state[HIGH if sign > 0 else LOW], state[RESIDUAL], NO_RANK
    for k in range(len(beta)):
        best = max(best, rank(sign * residuals[k] if beta[k] != end[k] else -math.inf, k))
    return index_of(best)


@inner
def _best_partner(state: Floats, i: int, row: Floats, least_curvature: float) -> int:
    """The point whose fall, with i's rise, gains the most if no bound is met."""
    beta, low, residuals, diagonal, best = state[BETA], state[LOW], state[RESIDUAL], state[DIAGONAL], NO_RANK
    for k in range(len(beta)):
        gap, curvature = residuals[i] - residuals[k], diagonal[i] + diagonal[k] - 2 * row[k]
        gain = gap * abs(gap) / max(least_curvature, curvature)
        best = max(best, rank(gain if beta[k] > low[k] else -math.inf, k))
    return index_of(best)


@inner
def _move(state: Floats, i: int, change: float) -> float:
    """Returns the change as it was made. One that should end on a bound ends exactly there."""
    before, low, high = state[BETA, i], state[LOW, i], state[HIGH, i]
    bound = high if change > 0 else low
    state[BETA, i] = bound if change == bound - before else min(max(before + change, low), high)
    return float(state[BETA, i] - before)
