"""Small seeded data sets, one for each task."""

import numpy as np

_random = np.random.default_rng(3)
# With C = 10 and ε = 0.5 the fit is x/2 + 1/2, held by the two ends.
SLOPE = [(0, 0), (1, 1), (2, 2)]
WAVE = [(x / 2, round(2 * np.sin(x / 2) + 0.6 * _random.normal(), 2)) for x in range(-8, 9)]
CLOUD = (1.3 * _random.normal(size=(25, 2))).round(2).tolist()
THREE = [
    (
        round(2.5 * np.cos(2.1 * k) + _random.normal(), 1),
        round(2.5 * np.sin(2.1 * k) + _random.normal(), 1),
        k,
    )
    for k in range(3)
    for _ in range(6)
]
TWO = [(x, y, k % 2) for x, y, k in THREE[:12]] + [(1.5, 0.5, 1), (-1, 1.5, 0)]
SIGMOID = {"C": 1, "kernel": "sigmoid", "gamma": 0.3, "coef0": -1}
LAPLACIAN = {"C": 1, "kernel": "laplacian", "gamma": 0.5}


def load(playground, rows, **state):
    """The task follows from the rows."""
    task = "regress" if rows in (SLOPE, WAVE) else "novelty" if rows is CLOUD else "classify"
    return playground.load_rows(rows, task=task, classes=[""] * (3 if rows is THREE else 2), **state)


def answer(playground):
    return playground.settle().script('return (await load("core/fit.js")).anyFit.value.result')
