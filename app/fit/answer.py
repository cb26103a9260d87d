"""What /fit answers, and how a model becomes that."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

from svm_playground.app.fit.request import Label, PointsRequest, Rows, View
from svm_playground.solver import Budget, Model
from svm_playground.solver.arrays import Floats
from svm_playground.solver.drawing.picture import Picture, draw
from svm_playground.solver.machines.model import ROLES

FIELD_DECIMALS = 3
# Curves are rounded to a hundred-thousandth of the view, or less.
CURVE_DIGITS = 5
# As objects, so that rows share five strings and do not each get a new one.
ROLE_NAMES = ROLES.astype(object)

Role = Literal["outside", "on_margin", "inside", "on_boundary", "misclassified"]
Polylines = list[list[tuple[float, float]]]


class Hyperplane(Struct):
    """f(x) = w·x + b. With a kernel, w is null and f(x) = Σ αᵢyᵢK(xᵢ, x) + b."""

    w: list[float] | None
    b: float
    b_range: Annotated[
        tuple[float, float] | None, Meta(description="Where b is not unique, its interval; b is the middle.")
    ]


class Plane(Struct):
    """The points where w·x + b = 0."""

    w: list[float]
    b: float


class Margin(Struct):
    """The band's width 2/‖w‖ and, for the linear kernel, its edges f = ±1. All null when w = 0."""

    width: float | None
    positive: Plane | None
    negative: Plane | None


class Certificate(Struct):
    """The proof of optimality, recomputed from the answer."""

    primal: float
    dual: float
    gap: Annotated[float, Meta(description="(primal − dual)/max(|primal|, |dual|).")]
    kkt_violation: Annotated[float, Meta(description="The largest violation, in units of f.")]
    convex: Annotated[
        bool | None,
        Meta(description="Whether the KKT conditions prove an optimum. Null for a precomputed kernel."),
    ]


class Predictions(Struct):
    """f(x) and the label for each row of `X_test`."""

    decision: list[float]
    labels: list[Label]


class Curves(Struct):
    """The level sets f = 0, +1 and −1 inside the view, each as a list of polylines."""

    boundary: Polylines
    positive: Polylines
    negative: Polylines


class FitAnswer(Struct):
    """The exact optimum. Rows count from 0, in the order in which they were sent."""

    classes: Annotated[tuple[Label, Label], Meta(description="The labels, sorted. The second is y = +1.")]
    hyperplane: Hyperplane
    margin: Margin
    squared_norm: Annotated[float, Meta(description="‖w‖², in feature space with a kernel.")]
    support_vectors: Annotated[list[int], Meta(description="The rows with α > 0.")]
    alpha: list[float]
    slack: Annotated[list[float], Meta(description="ξᵢ = max(0, 1 − yᵢf(xᵢ)).")]
    decision: Annotated[list[float], Meta(description="f(xᵢ).")]
    roles: list[Role]
    certificate: Certificate
    params: Annotated[dict[str, float | str], Meta(description="The settings used, with γ as a number.")]
    test: Predictions | None
    curves: Curves | None
    field: Annotated[
        Rows | None, Meta(description="f on the grid of `view.field`. Row 0 is at the lowest y.")
    ]


def describe(model: Model, request: PointsRequest, budget: Budget) -> FitAnswer:
    w = None if model.w is None else model.w.tolist()
    picture = _picture(model, request.view, budget) if request.view else None
    field = None if picture is None else picture.field
    return FitAnswer(
        classes=model.classes,
        hyperplane=Hyperplane(w, model.b, model.b_range),
        margin=_margin(w, model.b, model.width),
        squared_norm=model.squared_norm,
        support_vectors=model.support_vectors.tolist(),
        alpha=model.alpha.tolist(),
        slack=model.slack.tolist(),
        decision=model.decision.tolist(),
        roles=ROLE_NAMES[model.role_codes].tolist(),
        certificate=Certificate(*model.certificate),
        params=model.params,
        test=None if request.X_test is None else _predictions(model, request.X_test, budget),
        curves=None if picture is None else curves_of(picture, request.view),
        field=None if field is None else field.round(FIELD_DECIMALS).tolist(),
    )


def curves_of(picture: Picture, view: View | None = None) -> Curves:
    levels = (picture.boundary, picture.positive, picture.negative)
    return Curves(*([_shortened(line, view).tolist() for line in lines] for lines in levels))


def _shortened(line: Floats, view: View | None) -> Floats:
    """A traced curve's last ten digits say nothing, and a class sends hundreds a second over one Wi-Fi."""
    if view is None or len(line) <= 2:
        return line
    (left, right), (bottom, top) = view.x, view.y
    decimals = CURVE_DIGITS - math.floor(math.log10(min(right - left, top - bottom)))
    return line.round(decimals).clip((left, bottom), (right, top)) if abs(decimals) < 16 else line


def _margin(w: list[float] | None, b: float, width: float | None) -> Margin:
    if w is None or width is None:
        return Margin(width, None, None)
    return Margin(width, Plane(w, b - 1), Plane(w, b + 1))


def _predictions(model: Model, X_test: Rows, budget: Budget) -> Predictions:
    if not X_test:
        return Predictions([], [])
    decision = model.decision_function(X_test, budget=budget)
    return Predictions(decision.tolist(), model.labels_for(decision).tolist())


def _picture(model: Model, view: View, budget: Budget) -> Picture:
    return draw(model, view.x, view.y, field_size=view.field or 0, budget=budget)
