"""ν regression: the tube whose ε gives Σ|β| = ν·C·Σs, or ε = 0 if even that gives less.

Where several ε do, it is the middle one. Where Σ|β| jumps past the goal, the answers on the two sides of the
jump have the same f, and so has the mixture of them that meets the goal.
"""

from dataclasses import replace
from typing import cast

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual.mixing import mixture
from svm_playground.solver.dual.points import Workspace
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.nu_search import MET, MOST_TRIALS, Trial, narrow, room_of_edges, secant
from svm_playground.solver.machines.regression import RegressionModel, dual_of

# How nearly a jump is placed, as a share of y's range.
_RESOLUTION = 1e-11


def regress_by_nu(
    problem: Problem, budget: Budget, start: Floats | None = None, workspace: Workspace | None = None
) -> RegressionModel:
    search = _Search(problem, budget, start, workspace or Workspace())
    found = search.middle_of(search.find())
    return RegressionModel(replace(problem, epsilon=0.0 - found.level), found.solution)


class _Search:
    """A trial's level is −ε, and its total is Σ|β|."""

    def __init__(self, problem: Problem, budget: Budget, start: Floats | None, workspace: Workspace) -> None:
        self.problem, self.budget, self.start, self.workspace = problem, budget, start, workspace
        self.dual, self.bound = dual_of(problem), problem.bound
        self.goal = cast("float", problem.nu) * float(self.bound.sum())
        self.resolution = _RESOLUTION * float(np.ptp(problem.y[problem.weight > 0]))

    def solve_at(self, level: float) -> Trial:
        solution = solve_dual(
            self.dual._replace(epsilon=0.0 - level), self.budget, self.start, self.workspace
        )
        self.start = solution.beta
        return Trial(level, float(np.abs(solution.beta).sum()), solution.certificate.dual, solution)

    def find(self) -> Trial:
        y, goal = self.problem.y, self.goal
        before = last = self.solve_at(self._level_for(y - self._quantile(y, 0.5)) / 2)
        for _ in range(MOST_TRIALS):
            if last.meets(goal) or (last.level == 0 and last.total < goal):
                return last
            if (before.total < goal) != (last.total < goal):
                break
            before, last = last, self.solve_at(self._next_level(before, last))
        return self._between(*narrow(self.solve_at, goal, before, last, self.resolution))

    def _quantile(self, values: Floats, share: float) -> float:
        order = values.argsort()
        weights = self.problem.weight[order].cumsum()
        return float(values[order[weights.searchsorted((share or MET) * (1 - MET) * weights[-1])]])

    def _level_for(self, residuals: Floats) -> float:
        """That of the tube which would leave a share ν of the rows outside, if f stayed as it is."""
        return -self._quantile(np.abs(residuals), 1 - cast("float", self.problem.nu))

    def _next_level(self, before: Trial, last: Trial) -> float:
        """Towards the goal. Steps that have not reached it grow."""
        direction = 1.0 if last.total < self.goal else -1.0
        if before is last:
            step = direction * (self._level_for(self.problem.y - last.solution.decision) - last.level)
            step = max(step, -last.level * abs(1 - last.total / self.goal) / 4, 1e6 * self.resolution)
        else:
            step, longest = (
                direction * (secant(before, last, self.goal) - last.level),
                8 * abs(last.level - before.level),
            )
            step = max(step, self.resolution) if 0 < step < longest else longest
        return min(last.level + direction * step, 0.0)

    def _between(self, below: Trial, above: Trial) -> Trial:
        if below is above:
            return below
        share = (self.goal - below.total) / (above.total - below.total)
        # With no tube a multiplier may have either sign, so a mixture could fall short, as it then may.
        level = 0.0 if above.level == 0 else below.level + share * (above.level - below.level)
        dual = self.dual._replace(epsilon=0.0 - level)
        solution = mixture(dual, below.solution, above.solution, share, self.workspace, self.budget)
        return Trial(level, float(np.abs(solution.beta).sum()), solution.certificate.dual, solution)

    def middle_of(self, trial: Trial) -> Trial:
        if not trial.meets(self.goal):
            return trial
        beta, residuals = trial.solution.beta, self.problem.y - trial.solution.decision
        low, high = room_of_edges(*((side * residuals, side * beta, self.bound) for side in (1, -1)))
        if high - max(low, 0.0) <= trial.solution.tolerance:
            return trial
        self.start = beta
        moved = self.solve_at(-(max(low, 0.0) + high) / 2)
        return moved if abs(moved.total - self.goal) <= 100 * MET * self.goal else trial
