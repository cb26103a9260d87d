"""The problem that a lesson's step poses, taken from the lesson's own file."""

from dataclasses import dataclass, replace

import numpy as np

from svm_playground.app.lessons.course import read_course
from svm_playground.app.lessons.picture import fit_places, machine_of

PLANS = {entry.name: entry.lesson.plan for entry in read_course(None)}


@dataclass(frozen=True)
class Posed:
    X: np.ndarray
    y: np.ndarray
    weight: np.ndarray
    setup: dict

    def fit(self, sample_weight=None, **changes):
        weight = self.weight if sample_weight is None else sample_weight
        return fit_places(self.X, self.y, weight, **machine_of(self.setup | changes))

    def moved(self, number, to):
        X = self.X.copy()
        X[number - 1] = to
        return replace(self, X=X)

    def only(self, rows):
        return replace(self, X=self.X[rows], y=self.y[rows], weight=self.weight[rows])

    def without(self, row):
        return self.only(np.arange(len(self.y)) != row)


def step(address):
    lesson, step_id = address.split("#")
    return next(step for step in PLANS[lesson]["steps"] if step["id"] == step_id)


def posed(address, part="setup"):
    setup = step(address)[part]
    setup = setup[0] if part == "buttons" else setup
    rows = np.array([[point[key] for key in ("x", "y", "label", "weight")] for point in setup["points"]])
    trains = [not point.get("test") for point in setup["points"]]
    return Posed(rows[:, :2], rows[:, 2], rows[:, 3] * trains, setup)


def right_choice(address):
    """Counted from 0."""
    return step(address)["answer"]
