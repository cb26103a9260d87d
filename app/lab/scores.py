"""The scores of each task, as the answers give them."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from svm_playground.app.fields import finite
from svm_playground.app.http.arrays import Numbers
from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.lab import scores


class Roc(Struct):
    """Point k calls f ≥ thresholds[k] positive. The curve starts at (0, 0), which is not listed."""

    area: float
    thresholds: Numbers
    false_positive_rate: Numbers
    true_positive_rate: Numbers


class ClassScores(Struct, tag="classify", tag_field="task"):
    """Each row counts once, whatever its weight. Lists by class follow `classes`."""

    count: int
    accuracy: Annotated[float | None, Meta(description="Null if there are no such rows.")]
    confusion: Annotated[list[list[int]], Meta(description="[actual][predicted].")]
    precision: Annotated[list[float | None], Meta(description="Null for a class that is never predicted.")]
    recall: Annotated[list[float | None], Meta(description="Null for a class that does not occur.")]
    wrong: Annotated[list[int], Meta(description="The misclassified rows.")]
    roc: Annotated[Roc | None, Meta(description="For two classes, if both occur.")]


class RegressionScores(Struct, tag="regress", tag_field="task"):
    count: int
    rmse: float | None
    mae: float | None
    r2: Annotated[float | None, Meta(description="Null if the targets are all equal.")]


class NoveltyScores(Struct, tag="novelty", tag_field="task"):
    count: int
    accepted: Annotated[float, Meta(description="The share with f ≥ 0.")]
    outliers: list[int]


Scores = ClassScores | RegressionScores | NoveltyScores


def class_scores(truth: Floats, predicted: Floats, f: Floats | None, rows: Ints, classes: int) -> ClassScores:
    confusion = scores.confusion_matrix(truth, predicted, classes)
    precision, recall = (scores.shares(confusion.diagonal(), confusion.sum(axis)) for axis in (0, 1))
    curve = None if f is None or classes > 2 else scores.roc_curve(truth, f)
    return ClassScores(
        count=len(rows),
        accuracy=scores.accuracy(truth, predicted) if len(rows) else None,
        confusion=confusion.tolist(),
        precision=list(map(finite, precision.tolist())),
        recall=list(map(finite, recall.tolist())),
        wrong=rows[truth != predicted].tolist(),
        roc=None if curve is None else Roc(curve.area, *curve),
    )


def regression_scores(truth: Floats, predicted: Floats) -> RegressionScores:
    errors = np.abs(truth - predicted)
    return RegressionScores(
        count=len(truth),
        rmse=finite(float(np.hypot.reduce(errors) / len(errors) ** 0.5)),
        mae=finite(float(errors.mean())),
        r2=scores.r_squared(truth, predicted) if np.ptp(truth) else None,
    )


def novelty_scores(predicted: Floats, rows: Ints) -> NoveltyScores:
    return NoveltyScores(len(rows), float((predicted > 0).mean()), rows[predicted < 0].tolist())
