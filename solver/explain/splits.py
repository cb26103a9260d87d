"""Seeded ways to set points aside. Each keeps the classes in proportion, and skips points of weight 0."""

import numpy as np

from svm_playground.solver.arrays import Ints
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.inputs.problem import Problem


def choose_held_out(problem: Problem, share: float, seed: int) -> list[int]:
    """The nearest whole number of points from each class, always leaving one to train on."""
    chosen = [rows[: min(len(rows) - 1, int(share * len(rows) + 0.5))] for rows in _shuffled(problem, seed)]
    return sorted(np.concatenate(chosen).tolist())


def deal_folds(problem: Problem, folds: int, seed: int) -> Ints:
    """Each point's fold, or −1 for a point that takes no part."""
    classes = _shuffled(problem, seed)
    rows = np.concatenate(classes)
    if min(map(len, classes)) < 2 or len(rows) < folds:
        raise InvalidInput(
            "Cross-validation needs at least {folds} training points, and two of each class.",
            loc=("y",),
            folds=folds,
        )
    fold_of = np.full(len(problem.y), -1)
    fold_of[rows] = np.arange(len(rows)) % folds
    return fold_of


def _shuffled(problem: Problem, seed: int) -> list[Ints]:
    order = np.random.default_rng(seed).permutation(len(problem.y))
    return [order[(problem.y[order] == sign) & (problem.weight[order] > 0)] for sign in (-1, 1)]
