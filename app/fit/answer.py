"""The answer of /fit for one machine, and how it is built from a fitted model."""

import math
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType

from svm_playground.app.fit.feature_space import FeatureSpace
from svm_playground.app.fit.projection import ProjectionAnswer
from svm_playground.app.fit.request import FitRequest, Label, View
from svm_playground.app.http.arrays import Numbers, Places, Points, Table
from svm_playground.app.http.sparse import for_solver
from svm_playground.solver import Budget, Model, NoveltyModel, RegressionModel
from svm_playground.solver.arrays import Floats
from svm_playground.solver.drawing.picture import Picture, draw
from svm_playground.solver.drawing.tube import draw_tube
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.machines.machine import Machine

_FIELD_DIGITS, _MOST_DECIMALS = 3, 100
# Curves are rounded to a hundred-thousandth of the view, or less.
CURVE_DIGITS = 5
# Object arrays, so that indexing by role shares these few strings instead of making one for each row.
_ROLE_NAMES = {kind: kind.role_names.astype(object) for kind in (Model, RegressionModel, NoveltyModel)}

Role = Literal["outside", "on_margin", "inside", "on_boundary", "misclassified"]
Polylines = list[Points]
RowFields = dict[str, Any]  # the answer's fields that have an entry for each row
Params = Annotated[
    dict[str, float | str | list[str]],
    Meta(description="The settings used, with γ, and the C or ε that ν gave, as numbers."),
]


class Hyperplane(Struct):
    """f(x) = w·x + b. With a kernel, w is null and f(x) = Σ βᵢK(xᵢ, x) + b, with the signed multipliers β.

    With `feature_map`, f(x) = w·φ(x) + b.
    """

    w: list[float] | None
    b: float
    b_range: Annotated[
        tuple[float | None, float | None] | None,
        Meta(description="Where b is not unique, its interval. b is the middle, or the one end that it has."),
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
    gap: Annotated[
        float,
        Meta(description="(primal − dual)/max(|primal|, |dual|), or 0 where both are 0 to within rounding."),
    ]
    kkt_violation: Annotated[float, Meta(description="The largest violation, in units of f.")]
    convex: Annotated[
        bool | None,
        Meta(
            description="Whether the KKT conditions prove an optimum: false for the sigmoid, whose optimum "
            "may be only local. Null where that is not known, as for a precomputed kernel."
        ),
    ]


class Predictions(Struct):
    """f(x) and the label for each row of `X_test`. For novelty, 1 is an inlier and −1 an outlier."""

    decision: Numbers
    labels: list[Label]


class Values(Struct):
    """f(x) for each row of `X_test`."""

    decision: Numbers


class Curves(Struct):
    """The level sets f = 0, +1 and −1 inside the view, each as a list of polylines.

    They are true to a thousandth of the view's size, and with a kernel run with the higher f on their left.
    Novelty has only the first. To regress, they are the graphs of f, f + ε and f − ε across the view,
    which they may leave at the top or the bottom.
    """

    boundary: Polylines
    positive: Polylines
    negative: Polylines


class MachineAnswer(Struct, kw_only=True):
    """Rows count from 0, in the order in which they were sent."""

    hyperplane: Hyperplane
    squared_norm: Annotated[float, Meta(description="‖w‖², in feature space with a kernel.")]
    support_vectors: Annotated[Places, Meta(description="The rows whose multiplier is not 0, ascending.")]
    slack: Annotated[Numbers, Meta(description="ξᵢ: how far each row breaks its constraint.")]
    decision: Annotated[Numbers, Meta(description="f(xᵢ).")]
    certificate: Certificate
    params: Params
    projection: ProjectionAnswer | UnsetType = UNSET
    feature_space: FeatureSpace | UnsetType = UNSET
    curves: Curves | None = None
    field: Annotated[
        Table | None,
        Meta(
            description="f on the grid of `view.field`, except to regress. `field[0][0]` is at the least x "
            "and y, and a row runs along x. A value has three decimals, or three digits of its distance "
            "from 0 or ±1 where that is finer. It is null where f has no value."
        ),
    ] = None


class FitAnswer(MachineAnswer, kw_only=True):
    """The exact classifier of two classes, with ξᵢ = max(0, 1 − yᵢf(xᵢ))."""

    classes: Annotated[tuple[Label, Label], Meta(description="The labels, sorted. The second is y = +1.")]
    margin: Margin
    alpha: Annotated[Numbers, Meta(description="Each row's multiplier. scikit-learn's `dual_coef_` is αy.")]
    roles: Annotated[
        list[Role],
        Meta(
            description="Where y·f lies: `misclassified` below 0, `on_boundary` at 0, `inside` up to 1, "
            "`on_margin` at 1, and `outside` beyond."
        ),
    ]
    test: Predictions | None


class RegressionAnswer(MachineAnswer, kw_only=True):
    """The exact regression, with ξᵢ = max(0, |yᵢ − f(xᵢ)| − ε)."""

    dual_coef: Annotated[Numbers, Meta(description="αᵢ − αᵢ*: above 0 for a row above the curve.")]
    roles: list[Literal["inside_tube", "on_tube", "outside_tube"]]
    test: Values | None


class NoveltyAnswer(MachineAnswer, kw_only=True):
    """The exact boundary around one class, with ξᵢ = max(0, −f(xᵢ))."""

    alpha: Numbers
    roles: list[Literal["inlier", "on_boundary", "outlier"]]
    test: Predictions | None


def describe(model: Model, request: FitRequest, budget: Budget) -> FitAnswer:
    view = _view_of_one_machine(request)
    return two_class_answer(model, _test_decision(model, request, budget), view, budget)


def two_class_answer(
    model: Model, test: Floats | None, view: View | None, budget: Budget, rows: RowFields | None = None
) -> FitAnswer:
    """`test` is f on the rows to predict. `rows` is `row_fields(model)`, if the caller has it already."""
    shared = _machine_fields(model)
    return FitAnswer(
        classes=(model.classes[0], model.classes[1]),
        margin=_margin(shared["hyperplane"].w, model.b, model.width),
        test=_predictions(model, test),
        **(rows or row_fields(model)),
        **shared,
        **_drawn(model, view, budget),
    )


def describe_regression(model: RegressionModel, request: FitRequest, budget: Budget) -> RegressionAnswer:
    view, test = _view_of_one_machine(request), _test_decision(model, request, budget)
    return RegressionAnswer(
        test=None if test is None else Values(test),
        curves=None
        if view is None
        else curves_of(draw_tube(model, view.x, view.y, budget), view, clips=False),
        **row_fields(model),
        **_machine_fields(model),
    )


def describe_novelty(model: NoveltyModel, request: FitRequest, budget: Budget) -> NoveltyAnswer:
    return NoveltyAnswer(
        test=_predictions(model, _test_decision(model, request, budget)),
        **row_fields(model),
        **_machine_fields(model),
        **_drawn(model, _view_of_one_machine(request), budget),
    )


def row_fields(model: Model | RegressionModel | NoveltyModel) -> RowFields:
    is_signed = isinstance(model, RegressionModel)
    return {
        "dual_coef" if is_signed else "alpha": model.dual_coef if is_signed else abs(model.dual_coef),
        "slack": model.slack,
        "decision": model.decision,
        "roles": _ROLE_NAMES[type(model)].take(model.role_codes).tolist(),
    }


def _machine_fields(model: Machine) -> dict[str, Any]:
    return {
        "hyperplane": Hyperplane(None if model.w is None else model.w.tolist(), model.b, model.b_range),
        "squared_norm": model.squared_norm,
        "support_vectors": model.support_vectors,
        "certificate": Certificate(*model.certificate),
        "params": model.params,
    }


def _view_of_one_machine(request: FitRequest) -> View | None:
    if request.view and request.view.machine is not None:
        raise InvalidInput("view.machine needs three or more classes. Leave it out.", loc=("view", "machine"))
    return request.view


def _drawn(model: Machine, view: View | None, budget: Budget) -> dict[str, Any]:
    if view is None:
        return {}
    picture = draw(model, view.x, view.y, field_size=view.field or 0, budget=budget)
    return {"curves": curves_of(picture, view), "field": field_of(picture)}


def field_of(picture: Picture) -> Floats | None:
    """The grid of f, rounded to save bytes.

    Values near 0, 1 and −1 keep more decimals, so that rounding never moves one onto the boundary or an edge
    of the band.
    """
    f = picture.field
    if f is None:
        return None
    gap = np.abs(f - np.rint(f).clip(-1, 1)).clip(10.0**-_MOST_DECIMALS, 0.5)
    scale = 10.0 ** (_FIELD_DIGITS - 1 - np.floor(np.log10(gap))).clip(max=_MOST_DECIMALS)
    rounded: Floats = np.rint(f * scale) / scale
    return rounded


def curves_of(picture: Picture, view: View | None = None, *, clips: bool = True) -> Curves:
    levels = (picture.boundary, picture.positive, picture.negative)
    return Curves(*(polylines_of(lines, view, clips=clips) for lines in levels))


def polylines_of(lines: list[Floats], view: View | None, *, clips: bool = True) -> Polylines:
    return [_rounded(line, view, clips) for line in lines]


def _rounded(line: Floats, view: View | None, clips: bool) -> Floats:
    """Rounds a curve to well below a pixel, to save bytes.

    A class of students fetches hundreds of curves a second over one Wi-Fi network.
    """
    if view is None or len(line) <= 2:
        return line
    (left, right), (bottom, top) = view.x, view.y
    decimals = CURVE_DIGITS - math.floor(math.log10(min(right - left, top - bottom)))
    if abs(decimals) >= 16:
        return line
    return line.round(decimals).clip(
        (left, bottom if clips else -math.inf), (right, top if clips else math.inf)
    )


def _margin(w: list[float] | None, b: float, width: float | None) -> Margin:
    if w is None or width is None:
        return Margin(width, None, None)
    return Margin(width, Plane(w, b - 1), Plane(w, b + 1))


def _test_decision(model: Machine, request: FitRequest, budget: Budget) -> Floats | None:
    if request.X_test is None:
        return None
    rows: Any = for_solver(request.X_test, "X_test")
    return model.decision_function(rows, budget) if request.X_test else np.empty(0)


def _predictions(model: Machine, decision: Floats | None) -> Predictions | None:
    return None if decision is None else Predictions(decision, model.labels_for(decision).tolist())
