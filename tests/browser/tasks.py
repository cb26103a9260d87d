"""Small seeded data sets, one for each task, and readings of their summaries."""

import re

import numpy as np
import pytest

from tests.browser.symbols.drawing import number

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
TUBE = {"C": 0.1, "epsilon": 0.5}
SQUARED = {"C": 1, "loss": "squared_hinge"}
PAIR = {"positive": 2, "negative": 0}


def load(playground, rows, **state):
    """The task follows from the rows."""
    task = "regress" if rows in (SLOPE, WAVE) else "novelty" if rows is CLOUD else "classify"
    return playground.load_rows(rows, task=task, classes=[""] * (3 if rows is THREE else 2), **state)


def probe_at(playground, rows, at, **settings):
    return load(playground, rows, settings=settings, tool="probe", slots={"probe": {"at": at}})


def answer(playground):
    return playground.settle().script('return (await load("core/fit.js")).anyFit.value.result')


def data_of(playground):
    rows = playground.state()["rows"]
    return np.array([row["values"] for row in rows]), np.array([row["class"] for row in rows])


def figure(playground, name):
    return number(playground.text(f"#{name}"))


def assert_nu_between_its_shares(playground, nu):
    text = playground.text("#nu-bounds")
    low, shown, high = map(float, re.findall(r"([\d.]+)%", text))
    assert low <= shown <= high
    assert shown == pytest.approx(100 * nu, abs=0.05)
    assert high == pytest.approx(
        100 * figure(playground, "support-count") / len(playground.points()), abs=0.1
    )
