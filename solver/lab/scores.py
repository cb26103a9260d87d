"""How well predictions match the truth. Each row counts once, whatever its weight."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import LARGEST, Floats, Ints


class Roc(NamedTuple):
    """Point k of the curve calls f ≥ thresholds[k] positive. Its start, (0, 0), is not listed."""

    thresholds: Floats
    false_positive_rate: Floats
    true_positive_rate: Floats

    @property
    def area(self) -> float:
        return float(np.trapezoid(np.r_[0, self.true_positive_rate], np.r_[0, self.false_positive_rate]))


def confusion_matrix(truth: Floats, predicted: Floats, classes: int) -> Ints:
    """[actual][predicted]"""
    cells = (classes * truth + predicted).astype(np.intp)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def shares(part: Ints, whole: Ints) -> Floats:
    """NaN where the whole is 0."""
    return np.where(whole > 0, part / np.maximum(whole, 1), np.nan)


def accuracy(truth: Floats, predicted: Floats) -> float:
    return float((truth == predicted).mean())


def balanced_accuracy(truth: Floats, predicted: Floats) -> float:
    """The mean recall of the classes that occur."""
    return float(np.mean([(predicted[truth == label] == label).mean() for label in np.unique(truth)]))


def roc_curve(is_positive: Floats, decision: Floats) -> Roc | None:
    """None unless both classes occur."""
    if not 0 < is_positive.sum() < len(is_positive):
        return None
    order = np.argsort(-decision)
    ends = np.r_[np.flatnonzero(np.diff(decision[order])), len(order) - 1]
    hits = np.cumsum(is_positive[order])[ends]
    alarms = ends + 1 - hits
    return Roc(decision[order][ends], alarms / alarms[-1], hits / hits[-1])


def r_squared(truth: Floats, predicted: Floats) -> float:
    """The share of the targets' variance that is explained. If they have none, 1 or 0, as in scikit-learn."""
    if not (unit := np.ptp(truth)):
        return float(np.array_equal(truth, predicted))
    with np.errstate(over="ignore"):
        return max(-LARGEST, float(1 - np.mean(((truth - predicted) / unit) ** 2) / (truth / unit).var()))
