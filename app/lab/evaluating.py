"""POST /evaluate and POST /holdout: fit on the training rows, and score on the test rows."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from svm_playground.app.fields import Seed, Share, Unused, unused
from svm_playground.app.fit.request import FitRequest, Label
from svm_playground.app.http.arrays import Numbers, Table
from svm_playground.app.http.limits import check_dense
from svm_playground.app.http.sparse import for_solver
from svm_playground.app.lab.outline import Outline, outline_of
from svm_playground.app.lab.request import LabRequest, checked_rows, sample_of
from svm_playground.app.lab.scores import ClassScores, Scores, class_scores, novelty_scores, regression_scores
from svm_playground.solver.arrays import Floats, Ints, Matrix
from svm_playground.solver.budget import Budget
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.inputs import checks
from svm_playground.solver.lab.logistic import LogisticModel, probabilities
from svm_playground.solver.lab.recipe import Method, Recipe, Trained
from svm_playground.solver.lab.sample import Sample
from svm_playground.solver.lab.splits import choose_held_out
from svm_playground.solver.machines.machine import Params
from svm_playground.solver.machines.multiclass import MulticlassModel

HeldOut = Annotated[list[int] | None, Meta(description="These rows, in place of a random share.")]


class EvaluationRequest(LabRequest, kw_only=True):
    """A /fit request in the features' own units. The test rows come from `y_test`, `held_out` or `share`."""

    method: Annotated[Method, Meta(description="`logistic` has the same kernel and C.")] = "svm"
    y_test: Annotated[list[Label] | None, Meta(description="The labels of `X_test`, to score it.")] = None
    held_out: HeldOut = None
    share: Share = 0.0
    seed: Seed = 0
    threshold: Annotated[
        Annotated[float, Meta(ge=-1e100, le=1e100)] | None,
        Meta(description="With two classes, f at or above this is the second. 0 by default."),
    ] = None


class Predictions(Struct):
    labels: Annotated[list[Label], Meta(description="Classes, or values, or 1 for an inlier and −1 if not.")]
    decision: Annotated[Numbers | None, Meta(description="f. Null with three or more classes.")]
    probabilities: Annotated[Table | None, Meta(description="Of each class, by `logistic`.")]


class ScalerAnswer(Struct):
    """A feature is fitted as (value − centre) / spread."""

    centre: list[float]
    spread: list[float]


class EvaluationAnswer(Predictions):
    """`labels`, `decision` and `probabilities` are for every row of X."""

    classes: list[Label] | None
    held_out: list[int]
    scaler: ScalerAnswer | None
    params: Params
    w: Annotated[list[float] | None, Meta(description="Of one linear machine, in the scaled features.")]
    b: float | None
    support_vectors: Annotated[
        list[int] | None, Meta(description="Null for `logistic`, where every row counts.")
    ]
    train: Scores
    test: Annotated[Scores | None, Meta(description="Null without test rows.")]
    predicted: Annotated[Predictions | None, Meta(description="For the rows of `X_test`.")]
    outline: Annotated[Outline | None, Meta(description="With `view`, the boundary of `logistic`.")]
    unused: Unused


class _Outputs(NamedTuple):
    predicted: NDArray[Any]
    """Coded as `Sample.y` is: a class's index, a target, or ±1 for novelty."""
    f: Floats

    def of(self, rows: Ints) -> "_Outputs":
        return _Outputs(self.predicted[rows], self.f[rows])


def evaluate(request: EvaluationRequest, budget: Budget) -> EvaluationAnswer:
    """Scale and fit on the training rows, and score on the test rows.

    Nothing is learnt from a test row. The rows of `X_test` are predicted, with or without `y_test`.
    For novelty they are the test rows, if there are no others. Only `logistic` takes a `view`, which is
    in the scaled features.
    """
    problem = request.any_problem()
    sample, classes = sample_of(problem, request.y, request.scaling)
    _refuse_unused(request, classes)
    held_out = _held_out(request, sample)
    trained = Recipe(request.keywords(), request.scaling, request.method).train(sample, held_out, budget)

    own = _outputs(trained, sample.X, request.threshold, budget)
    test = (
        _scores(request, sample.y[held_out], own.of(held_out), held_out, classes) if len(held_out) else None
    )
    new = None
    if request.X_test is not None:
        X_test = checks.matrix(for_solver(request.X_test, "X_test"), "X_test", sample.X.shape[1])
        if request.scaling != "none":
            check_dense(X_test, "X_test")
        new = _outputs(trained, X_test, request.threshold, budget)
        if request.y_test is not None or (request.task == "novelty" and test is None):
            truth = _test_truth(request, classes, X_test.shape[0])
            test = _scores(request, truth, new, np.arange(len(truth)), classes)

    model, scaler = trained.model, trained.scaler
    w = None if isinstance(model, MulticlassModel) else model.w
    softmax = ("multiclass",) if request.method == "logistic" else ()
    fitted = _predictions(trained, own, classes)
    return EvaluationAnswer(
        labels=fitted.labels,
        decision=fitted.decision,
        probabilities=fitted.probabilities,
        classes=classes or None,
        held_out=held_out.tolist(),
        scaler=None if request.scaling == "none" else ScalerAnswer(*(part.tolist() for part in scaler)),
        params=model.params,
        w=None if w is None else w.tolist(),
        b=None if isinstance(model, MulticlassModel) else model.b,
        support_vectors=None
        if isinstance(model, LogisticModel)
        else trained.rows[model.support_vectors].tolist(),
        train=_scores(request, sample.y[trained.rows], own.of(trained.rows), trained.rows, classes),
        test=test,
        predicted=None if new is None else _predictions(trained, new, classes),
        outline=outline_of(model, request.view, budget)
        if request.view and isinstance(model, LogisticModel)
        else None,
        unused=unused(request, "view.field", "view.machine", *softmax, *_idle_draw(request)),
    )


class HoldoutRequest(FitRequest, kw_only=True):
    """A two-class /fit request, and which points to keep from the fit."""

    share: Share = 0.3
    seed: Seed = 0
    held_out: HeldOut = None


class HoldoutAnswer(Struct):
    """The scores of the model that /fit gives when the held-out rows have weight 0."""

    held_out: list[int]
    train: ClassScores
    test: ClassScores
    unused: Unused


def holdout(request: HoldoutRequest, budget: Budget) -> HoldoutAnswer:
    """Fit two classes without a share of the points, and test on them.

    /evaluate does the same for every task, and also scales and predicts.
    """
    sample, _ = sample_of(request.problem(also=("loss", "nu", "sparse")), request.y)
    held_out = _held_out(request, sample)
    trained = Recipe(request.keywords()).train(sample, held_out, budget)
    own = _outputs(trained, sample.X, None, budget)
    train, test = (class_scores(sample.y[rows], *own.of(rows), rows, 2) for rows in (trained.rows, held_out))
    return HoldoutAnswer(
        held_out.tolist(), train, test, unused(request, "X_test", "view", *_idle_draw(request))
    )


def _refuse_unused(request: EvaluationRequest, classes: list[Label]) -> None:
    sources = {
        "y_test": request.y_test is not None,
        "held_out": request.held_out is not None,
        "share": request.share > 0,
    }
    if len(given := [name for name, is_given in sources.items() if is_given]) > 1:
        raise InvalidInput(
            "The test rows come from one of y_test, held_out and share. Leave out {name}.",
            loc=(given[1],),
            name=given[1],
        )
    if request.y_test is not None and (request.X_test is None or request.task == "novelty"):
        raise InvalidInput("y_test needs X_test, and a task that has labels.", loc=("y_test",))
    if request.threshold is not None and len(classes) != 2:
        raise InvalidInput("A threshold needs exactly two classes. Leave it out.", loc=("threshold",))
    if request.view and request.method != "logistic":
        raise InvalidInput("Only logistic regression is drawn here. /fit draws an SVM.", loc=("view",))


def _idle_draw(request: EvaluationRequest | HoldoutRequest) -> tuple[str, ...]:
    if request.held_out is not None:
        return "share", "seed"
    return () if request.share else ("seed",)


def _held_out(request: EvaluationRequest | HoldoutRequest, sample: Sample) -> Ints:
    if request.held_out is None:
        return np.array(choose_held_out(sample.strata, sample.weight, request.share, request.seed), np.int64)
    return checked_rows(request.held_out, len(sample.y))


def _test_truth(request: EvaluationRequest, classes: list[Label], rows: int) -> Floats:
    if request.y_test is None:
        return np.ones(rows)
    place_of = {label: place for place, label in enumerate(classes)}
    for row, label in enumerate(checks.one_for_each_row(request.y_test, "y_test", rows)):
        if not (label in place_of if classes else checks.is_number(label) and checks.is_usable(label)):
            raise InvalidInput(
                "Row {row} of y_test is {value}, which is no class of y, or no number to regress.",
                loc=("y_test", row),
                row=row,
                value=checks.brief(label),
            )
    return np.array([place_of.get(label, label) for label in request.y_test], float)


def _outputs(trained: Trained, X: Matrix, threshold: float | None, budget: Budget) -> _Outputs:
    if isinstance(trained.model, MulticlassModel):  # thousands of machines' f would not fit in memory
        return _Outputs(trained.model.predict(trained.scaler.apply(X), budget), np.empty((X.shape[0], 0)))
    f = trained.decision_function(X, budget)
    return _Outputs(trained.model.labels_for(f - (threshold or 0)), f)


def _scores(
    request: EvaluationRequest, truth: Floats, outputs: _Outputs, rows: Ints, classes: list[Label]
) -> Scores:
    if request.task == "regress":
        return regression_scores(truth, outputs.predicted)
    if request.task == "novelty":
        return novelty_scores(outputs.predicted, rows)
    return class_scores(
        truth, outputs.predicted, outputs.f if outputs.f.ndim == 1 else None, rows, len(classes)
    )


def _predictions(trained: Trained, outputs: _Outputs, classes: list[Label]) -> Predictions:
    predicted = outputs.predicted
    chances = None
    if isinstance(trained.model, LogisticModel):
        chances = np.zeros((len(predicted), len(classes)))
        chances[:, np.array(trained.model.problem.classes)] = probabilities(outputs.f)
    return Predictions(
        labels=(np.array(classes, object).take(predicted) if classes else predicted).tolist(),
        decision=outputs.f if outputs.f.ndim == 1 else None,
        probabilities=chances,
    )
