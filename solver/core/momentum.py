"""Speed SMO up where it crawls, by carrying β on in the direction that its last steps took it.

This is Nesterov's momentum (1983), with a run of SMO's steps in place of each gradient step. Among hundreds
of nearly dependent points it saves about two steps in three.
"""

import numpy as np

from svm_playground.solver.compiled import inner
from svm_playground.solver.core.pair_steps import (
    BETA,
    EARLIER_BETA,
    EARLIER_RESIDUAL,
    HIGH,
    LOW,
    RESIDUAL,
    Pairs,
    move_alone,
    side_of,
)
from svm_playground.solver.numerics.vectors import total_of


@inner
def carry_on(pairs: Pairs, share: float, total: float) -> int:
    """Repeat this share of the change since the last call. Returns how many β are inside their boxes."""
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
    return inside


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
