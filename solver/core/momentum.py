"""Speed SMO up where it crawls, by carrying β on in the direction that its last steps took it.

This is Nesterov's momentum (1983), with a run of SMO's steps in place of each gradient step. Among hundreds
of nearly dependent points it saves about two steps in three.
"""

import numpy as np

from svm_playground.solver.compiled import inner, summing
from svm_playground.solver.core.pair_steps import (
    BETA,
    EARLIER_BETA,
    EARLIER_RESIDUAL,
    HIGH,
    LOW,
    RESIDUAL,
    TUBE,
    Pairs,
    move_alone,
    side_of,
    update_offsets,
)
from svm_playground.solver.numerics.vectors import total_of

# A good move often loses several times what the last run gained, which the next run soon wins back.
_MOST_HARM = 64


@inner
def carry_on(pairs: Pairs, share: float, total: float) -> int:
    """Repeat this share of the change since the last call. Returns how many β are inside their boxes.

    A box can stop one of two near copies and not the other, which does great harm. Such a move is taken back.
    """
    gained = _gain(pairs)
    exact, residuals, earlier_residuals = pairs.exact, pairs.fast[RESIDUAL], pairs.fast[EARLIER_RESIDUAL]
    beta, earlier, inside = exact[BETA], exact[EARLIER_BETA], 0
    for i in range(len(residuals)):
        now = residuals[i]
        residuals[i], earlier_residuals[i] = now + share * (now - earlier_residuals[i]), now
    lows, highs, wanted = exact[LOW], exact[HIGH], pairs.values[0]
    for i in range(len(beta)):
        now = beta[i]
        low, high = max(lows[i], 0.0) if now >= 0 else lows[i], min(highs[i], 0.0) if now <= 0 else highs[i]
        carried = now + share * (now - earlier[i])
        is_inside = (low < carried) & (carried < high)
        beta[i], earlier[i] = carried, now
        wanted[i] = min(max(carried, low), high) if (carried != now) & ~is_inside else np.nan
        inside += is_inside
    for i in range(len(beta)):
        if not np.isnan(wanted[i]):
            move_alone(pairs, i, wanted[i])
    _restore_total(pairs, total_of(beta) - total)
    if _gain(pairs) < -_MOST_HARM * abs(gained):
        _take_back(pairs)
    return inside


@summing
def _gain(pairs: Pairs) -> float:
    """Of the objective, since the earlier β. The mean of two residuals is exact for a quadratic."""
    beta, earlier, fast, gain = pairs.exact[BETA], pairs.exact[EARLIER_BETA], pairs.fast, 0.0
    residuals, earlier_residuals, tube, epsilon = (
        fast[RESIDUAL],
        fast[EARLIER_RESIDUAL],
        fast[TUBE],
        pairs.epsilon,
    )
    for i in range(len(beta)):
        mean = np.float64(residuals[i] + earlier_residuals[i]) / 2 + tube[i]
        gain += (beta[i] - earlier[i]) * mean - epsilon * (abs(beta[i]) - abs(earlier[i]))
    return gain


@inner
def _take_back(pairs: Pairs) -> None:
    exact, fast = pairs.exact, pairs.fast
    for i in range(exact.shape[1]):
        exact[BETA, i], fast[RESIDUAL, i] = exact[EARLIER_BETA, i], fast[EARLIER_RESIDUAL, i]
        update_offsets(exact, fast, i, pairs.epsilon)


@inner
def _restore_total(pairs: Pairs, excess: float) -> None:
    """Multipliers inside their boxes move first. Those that have moved at all have room between them."""
    beta, slot = pairs.exact[BETA], pairs.slot
    for is_last_turn in (False, True):
        for i in range(len(beta)):
            low, high = side_of(pairs.exact, i, -excess)
            if slot[i] and (low < beta[i] < high or is_last_turn):
                wanted = beta[i] - excess
                moved = min(max(wanted, low), high)
                move_alone(pairs, i, moved)
                if moved == wanted:
                    return
                excess = moved - wanted
