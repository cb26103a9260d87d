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
        x, y = self.false_positive_rate, self.true_positive_rate
        return float(x[0] * y[0] + (x[1:] - x[:-1]) @ (y[1:] + y[:-1])) / 2


def confusion_matrix(truth: Floats, predicted: Floats, classes: int) -> Ints:
    """[actual][predicted]"""
    cells = (classes * truth + predicted).astype(np.intp)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def shares(part: Ints, whole: Ints) -> Floats:
    """NaN where the whole is 0."""
    return np.where(whole > 0, part / np.maximum(whole, 1), np.nan)


def accuracy(truth: Floats, predicted: Floats) -> float:
    return int(np.count_nonzero(truth == predicted)) / len(truth)


def balanced_accuracy(truth: Floats, predicted: Floats) -> float:
    """The mean recall of the classes that occur."""
    return float(np.mean([(predicted[truth == label] == label).mean() for label in np.unique(truth)]))


def roc_curve(is_positive: Floats, decision: Floats) -> Roc | None:
    """None unless both classes occur."""
    if not 0 < is_positive.sum() < len(is_positive):
        return None
    order = np.argsort(-decision)
    ranked = decision[order]
    ends = np.append(ranked[1:] != ranked[:-1], True).nonzero()[0]
    hits = is_positive[order].cumsum()[ends]
    alarms = ends + 1 - hits
    return Roc(ranked[ends], alarms / alarms[-1], hits / hits[-1])


def r_squared(truth: Floats, predicted: Floats) -> float:
    """The share of the targets' variance that is explained. If they have none, 1 or 0, as in scikit-learn."""
    if not (unit := np.ptp(truth)):
        return float(np.array_equal(truth, predicted))
    with np.errstate(over="ignore"):
        return max(-LARGEST, float(1 - np.mean(((truth - predicted) / unit) ** 2) / (truth / unit).var()))
