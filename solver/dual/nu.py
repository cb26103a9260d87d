"""Turn the optimum of a dual with ν into that of an ordinary one.

Its two groups have a b each. Half of their difference is the multiplier of the constraint on Σ|β|: a tube's
ε, or minus a classifier's margin in units of f. Where several would do, it is the middle one, as in libsvm.
"""

import math

from svm_playground.solver.arrays import EPS, LARGEST, Floats
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.core.survey import margin_tolerance, survey
from svm_playground.solver.core.table import (
    BETA,
    DIVERGED,
    GROUP,
    HIGH,
    LOW,
    OPEN,
    POSED_HIGH,
    POSED_LOW,
    POSED_TARGET,
    SYNCED,
    TARGET,
    G,
    Part,
    Parts,
    is_interior,
    room_of,
    table_of,
)
from svm_playground.solver.numerics.vectors import clear

# ‖w‖²/Σα is the share by which ν is above the mean slack. With no more than this, ν is at its lowest.
NEARLY_MET = 5e-10
# If C was guessed too low by this factor, the solve's tolerance may have been too wide for the margin.
_POOR_GUESS = 16.0


@entry
def find_epsilon(tables: Floats, parts: Parts) -> None:
    for k in range(len(parts)):
        part, table = parts[k], table_of(tables, parts[k])
        least, greatest = _half_differences(table, part, 1.0)
        epsilon = (max(least, 0.0) + greatest) / 2
        part["epsilon"] = epsilon if epsilon > margin_tolerance(table[G], part["magnitude"]) / 2 else 0.0
        for i in range(table.shape[1]):
            table[TARGET, i] -= part["epsilon"] * (1 - 2 * table[GROUP, i])


@entry
def find_C(tables: Floats, parts: Parts, planes: Floats, may_reopen: bool) -> int:
    """Scale each part so that its margin is at 1. Returns how many should then be optimised again."""
    reopened = 0
    for k in range(len(parts)):
        part, table = parts[k], table_of(tables, parts[k])
        if part["groups"] == 1 or part["status"] >= DIVERGED:
            continue
        least, greatest = _half_differences(table, part, 0.0)
        margin = -(least + greatest) / 2 if math.isfinite(least) else -greatest
        if not (margin > 0 and 1 / LARGEST <= part["C"] / margin <= LARGEST):
            part["status"] = DIVERGED
            continue
        factor = 1 / margin
        for field in (LOW, HIGH, POSED_LOW, POSED_HIGH, BETA, SYNCED, G):
            for i in range(table.shape[1]):
                table[field, i] *= factor
        for feature in range(planes.shape[1]):
            planes[k, feature] *= factor
        part["C"], part["absolute_total"] = part["C"] * factor, part["absolute_total"] * factor
        part["magnitude"] *= factor
        is_too_rough = planes.shape[1] or survey(table, part).gap > margin_tolerance(
            table[G], part["magnitude"]
        )
        if may_reopen and factor > _POOR_GUESS and is_too_rough:
            part["status"], reopened = OPEN, reopened + 1
        else:
            part["groups"] = 1
            clear(table[GROUP])
    return reopened


@inner
def _half_differences(table: Floats, part: Part, share_of_target: float) -> tuple[float, float]:
    """The least and the greatest that suit β. Leaving out a classifier's targets keeps a tiny g's digits."""
    least, greatest, rounding = 0.0, 0.0, 64 * EPS * part["absolute_total"]
    for group in range(2):
        # A total that just fills some boxes can leave its own rounding in another.
        is_all_bound = True
        for i in range(table.shape[1]):
            room = room_of(table, i)
            is_all_bound &= table[GROUP, i] != group or room <= rounding
        lowest, highest = -math.inf, math.inf
        for i in range(table.shape[1]):
            if table[GROUP, i] != group:
                continue
            if is_all_bound and is_interior(table, i):
                is_low = table[BETA, i] - table[LOW, i] <= rounding
                table[BETA, i] = table[LOW, i] if is_low else table[HIGH, i]
            b = share_of_target * table[POSED_TARGET, i] - table[G, i]
            lowest = max(lowest, b) if table[BETA, i] < table[HIGH, i] else lowest
            highest = min(highest, b) if table[BETA, i] > table[LOW, i] else highest
        least, greatest = (
            least + (-highest if group else lowest) / 2,
            greatest + (-lowest if group else highest) / 2,
        )
    return least, greatest
