"""The ν classifier: the two-class machine at the C for which Σα = ν·C·Σs.

Where several C do, 1/C is the middle of its interval, as in libsvm, or its lower end if it has no other.
"""

import math
from dataclasses import replace
from typing import cast

import numpy as np

from svm_playground.solver.arrays import LARGEST, Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual.points import Workspace
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.errors import IllConditioned, NuOutOfRange
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.classifier import dual_of
from svm_playground.solver.machines.hard_margin import overlaps
from svm_playground.solver.machines.model import Model
from svm_playground.solver.machines.nu_search import MET, MOST_TRIALS, Trial, narrow, room_of_edges, secant

# One step changes C by at most this factor, or by the second while the totals are all the same.
_STRIDE, _LONG_STRIDE = 30.0, 1e4
# A total that rounding keeps from meeting the goal must still come this near to it.
_NEAR = 5e-10
# It does, near a trial whose f is rounded by less than this.
_SOUND = 5e-9


def classify_by_nu(
    problem: Problem, budget: Budget, start: Floats | None = None, workspace: Workspace | None = None
) -> Model:
    search = _Search(problem, budget, start, workspace or Workspace())
    goal = cast("float", problem.nu) * search.weight
    if not search.known_floor * (1 + _NEAR) < goal <= search.top * (1 + MET):
        raise out_of_range(problem, *search.nu_range())
    found = search.find(min(goal, search.top))
    if found is None:
        raise out_of_range(problem, *search.nu_range())
    return Model(replace(problem, C=1 / found.level), found.solution)


def nu_range(problem: Problem, budget: Budget) -> tuple[float, float]:
    """Any ν above the first, and up to the second, has a classifier."""
    return _Search(problem, budget, None, Workspace()).nu_range()


def out_of_range(problem: Problem, low: float, high: float) -> NuOutOfRange:
    ctx, nu = {"range": [low, high]}, f"{problem.nu:g}"
    if low >= high:
        return NuOutOfRange(
            "No nu suits these points: the classes overlap too much for their sizes. "
            "Use C, or another kernel.",
            loc=("nu",), ctx=ctx,
        )  # fmt: skip
    return NuOutOfRange(
        "nu is {nu}. Use one above {low}, which the classes' overlap sets, and up to {high}, "
        "which is twice the lighter class's share.",
        loc=("nu",), ctx=ctx, nu=nu, low=f"{math.ceil(low * 1e6 - 1e-6) / 1e6:g}",
        high=f"{math.floor(high * 1e6 + 1e-6) / 1e6:g}",
    )  # fmt: skip


class _Search:
    """A trial's level is 1/C, and its total is Σα/C. As the level falls, so does the total, to a floor."""

    def __init__(self, problem: Problem, budget: Budget, start: Floats | None, workspace: Workspace) -> None:
        self.problem, self.budget, self.workspace = problem, budget, workspace
        self.unit_dual = dual_of(replace(problem, C=1.0))
        self.weight = float(problem.weight.sum())
        self.sides = problem.y > 0, problem.y < 0
        self.top = 2 * min(float(problem.weight[side].sum()) for side in self.sides)
        # Such a kernel separates all but the rows that share a place.
        self.knows_floor = problem.kernel.can("strictly_definite")
        self.known_floor = 2 * float(overlaps(problem, self.unit_dual)[1].sum()) if self.knows_floor else 0.0
        self.trials: list[Trial] = []
        self.start, self.too_low = start, 0.0

    def solve_at(self, level: float) -> Trial:
        dual, start = self.unit_dual, self.start
        if self.trials:
            start = self.trials[-1].solution.beta * (self.trials[-1].level / level)
        dual = dual._replace(low=dual.low * (1 / level), high=dual.high * (1 / level))
        solution = solve_dual(dual, self.budget, start, self.workspace)
        total = float(solution.beta @ self.problem.y) * level
        self.trials.append(Trial(level, total, solution.certificate.dual * level * level, solution))
        return self.trials[-1]

    def find(self, goal: float) -> Trial | None:
        """None if the goal is at the floor or below it."""
        last = self._approach(goal)
        if last is None:
            return None
        if not last.meets(goal):
            before = self.trials[-2]
            ends = narrow(self.solve_at, goal, before, last, MET * min(before.level, last.level))
            last = min(ends, key=lambda trial: abs(trial.total - goal))
        if abs(last.total - goal) > _NEAR * goal:
            raise self._uncertified()
        return self._middle_of(last, goal)

    def nu_range(self) -> tuple[float, float]:
        floor = self.known_floor
        if not self.knows_floor:
            try:
                self._approach(0.0)
            except IllConditioned:
                if not self.trials:
                    raise
            floor = min(map(self._hinge_loss, self.trials))
        return min(floor, self.top) / self.weight, self.top / self.weight

    def _approach(self, goal: float) -> Trial | None:
        """Step towards the goal until it is met or passed, or proved to be out of reach."""
        level = self.trials[-1].level if self.trials else 1.0
        for _ in range(MOST_TRIALS):
            try:
                last = self.solve_at(level)
            except IllConditioned:
                self.too_low = level
                level = self._above_what_failed()
                continue
            if not last.solution.norm or (
                self._is_on_last_piece() and goal <= self._hinge_loss(last) * (1 + _NEAR)
            ):
                return None
            if last.meets(goal) or (
                len(self.trials) > 1 and (self.trials[-2].total < goal) != (last.total < goal)
            ):
                return last
            level = self._next_level(goal)
            if level <= self.too_low:
                level = self._above_what_failed()
            if not 1 / LARGEST <= level <= LARGEST:
                break
        raise self._uncertified()

    def _next_level(self, goal: float) -> float:
        last = self.trials[-1]
        if last.total >= self.top * (1 - MET):  # go past the end of this flat piece
            return last.level * max((1 - self._room(last)[1]) / 4, 1 / _LONG_STRIDE)
        if not last.solution.excess.max() > 0 and last.total > goal > 0:  # a hard margin, so α stays as it is
            return last.level * goal / last.total
        factor = (goal / last.total) ** 2
        if len(self.trials) > 1 and (level := secant(self.trials[-2], last, goal)) > 0:
            factor = level / last.level
        elif len(self.trials) > 1:
            factor = _STRIDE if goal > last.total else 1 / _STRIDE
        return last.level * min(max(factor, 1 / _STRIDE), _STRIDE)

    def _above_what_failed(self) -> float:
        if not self.trials and self.too_low < LARGEST / _LONG_STRIDE:
            return self.too_low * _LONG_STRIDE
        if self.trials and self.trials[-1].level > 2 * self.too_low:
            return math.sqrt(self.too_low * self.trials[-1].level)
        raise self._uncertified()

    def _is_on_last_piece(self) -> bool:
        """Whether f has stopped changing for good: α/C, carried on to level 0, stays in its box."""
        if len(self.trials) < 2 or self.knows_floor:
            return False
        before, last = self.trials[-2:]
        if self._hinge_loss(last) == 0:
            return True
        growth = last.solution.squared_norm / before.solution.squared_norm  # the same ‖w‖ is the same w
        if abs(growth - 1) > 10 * last.solution.tolerance or last.level >= before.level:
            return False
        slope = (last.solution.beta * last.level - before.solution.beta * before.level) / (
            last.level - before.level
        )
        alpha, rounding = (
            (last.solution.beta - slope) * last.level * self.problem.y,
            1e-9 * self.problem.weight.max(),
        )
        return bool(alpha.min() >= -rounding and (alpha - self.problem.weight).max() <= rounding)

    def _hinge_loss(self, trial: Trial) -> float:
        """No f has less than the floor, and that of the last piece has just so much."""
        return float(np.maximum(trial.solution.excess, 0.0) @ self.problem.weight)

    def _room(self, trial: Trial) -> tuple[float, float]:
        """The same α/C is the answer from the level times 1 − high up to the level times 1 − low."""
        excess, alpha = trial.solution.excess, np.abs(trial.solution.beta) * trial.level
        return room_of_edges(*((excess[side], alpha[side], self.problem.weight[side]) for side in self.sides))

    def _middle_of(self, trial: Trial, goal: float) -> Trial:
        for _ in range(
            MOST_TRIALS
        ):  # a level far above the lower end leaves f too few digits to find it at once
            low, high = self._room(trial)
            factor = max(1 - ((low + high) / 2 if math.isfinite(low) else high), 1 / _LONG_STRIDE)
            if abs(factor - 1) <= trial.solution.tolerance:
                break
            moved = self.solve_at(trial.level * factor)
            if abs(moved.total - goal) > _NEAR * goal:
                break
            trial = moved
        return trial

    def _uncertified(self) -> IllConditioned:
        sound = (trial.total for trial in self.trials if trial.solution.tolerance <= _SOUND)
        reached = min(sound, default=self.top)
        return IllConditioned(
            "Double precision cannot certify an answer at so low a nu. Raise it to {nu} or more, "
            "or change the kernel.",
            loc=("nu",), ctx={"range": [reached / self.weight, self.top / self.weight]},
            nu=f"{math.ceil(reached / self.weight * 1e4) / 1e4:g}",
        )  # fmt: skip
