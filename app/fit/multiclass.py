"""What /fit answers for three or more classes."""

from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType

from svm_playground.app.fit.answer import (
    FitAnswer,
    Params,
    Polylines,
    polylines_of,
    row_fields,
    two_class_answer,
)
from svm_playground.app.fit.feature_space import FeatureSpace
from svm_playground.app.fit.projection import ProjectionAnswer
from svm_playground.app.fit.request import FitRequest, Label, View
from svm_playground.app.http.arrays import Places
from svm_playground.app.http.sparse import for_solver
from svm_playground.solver import Budget, InvalidInput, Model, MulticlassModel
from svm_playground.solver.drawing.regions import draw_regions

# An upper bound on the memory for one row of one machine's answer, as arrays and as JSON together.
_BYTES_PER_ROW, _BYTES_PER_TEST_ROW = 260, 90


class PairAnswer(Struct):
    """One machine of several."""

    negative: Annotated[Label | None, Meta(description="Null for the rest.")]
    positive: Label
    rows: Annotated[Places, Meta(description="The rows of X that it was fitted to. `fit` indexes these.")]
    fit: Annotated[FitAnswer, Meta(description="With the labels −1 and 1.")]


class Labels(Struct):
    """The class predicted for each row of `X_test`."""

    labels: list[Label]


class Regions(Struct):
    """Each is a list of closed rings inside the view, to be filled by the even-odd rule.

    They are found on a grid of up to 120 × 120, and can miss what is narrower than its cells.
    """

    classes: Annotated[
        list[Polylines], Meta(description="Where each class is predicted. They tile the view.")
    ]
    undecided: Annotated[
        Polylines, Meta(description="Where the vote is tied, or no one machine claims the point.")
    ]


class MulticlassAnswer(Struct):
    """The class with most votes is predicted.

    A tie, or one against the rest, goes to the greatest sum of f.
    """

    classes: Annotated[list[Label], Meta(description="The labels of the rows of weight above 0, sorted.")]
    machines: list[PairAnswer]
    support_vectors: Annotated[Places, Meta(description="The support vectors of any of the machines.")]
    labels: Annotated[list[Label], Meta(description="The class predicted for each row of X.")]
    params: Params
    test: Labels | None
    regions: Regions | None
    projection: ProjectionAnswer | UnsetType = UNSET
    feature_space: FeatureSpace | UnsetType = UNSET


def describe_many(model: MulticlassModel, request: FitRequest, budget: Budget) -> MulticlassAnswer:
    view, count = request.view, len(model.ballot.pairs)
    focus = view.machine if view else None
    if focus is not None and focus >= count:
        raise InvalidInput(
            "view.machine is {value}, but the machines count from 0 to {last}.",
            loc=("view", "machine"), value=focus, last=count - 1,
        )  # fmt: skip
    seats = model.committee.seats
    budget.require_memory(
        _BYTES_PER_ROW * len(seats.rows) + _BYTES_PER_TEST_ROW * count * len(request.test_rows)
    )
    test = None if request.X_test is None else np.empty((0, count))
    if request.X_test:
        rows: Any = for_solver(request.X_test, "X_test")
        test = model.decision_function(rows, budget)
    machines, columns = [], row_fields(_concatenated(model)).items()
    for place, (first, end) in enumerate(pairwise(seats.bounds.tolist())):
        budget.check()
        machine, own_test = model.machines[place], None if test is None else test[:, place]
        own_rows = {name: column[first:end] for name, column in columns}
        if view and place == focus:
            fit = two_class_answer(machine.model, own_test, view, budget, own_rows)
        else:
            fit = two_class_answer(machine.model_without_points, own_test, None, budget, own_rows)
        machines.append(PairAnswer(*model.sides_of(machine), machine.rows, fit))
    return MulticlassAnswer(
        classes=list(model.classes),
        machines=machines,
        support_vectors=model.support_vectors,
        labels=model.labels_at(model.problem.X, budget).tolist(),
        params=model.params,
        test=None if test is None else Labels(model.labels_for(test).tolist()),
        regions=None if view is None else _regions(model, view, budget),
    )


def _concatenated(model: MulticlassModel) -> Model:
    """Joins all the machines' rows into one model.

    Their roles and slack then take one pass of numpy, whose cost on a few rows is nearly all in the calls.
    """
    solutions = [machine.solution for machine in model.machines]
    joined: dict[str, Any] = {
        name: np.concatenate([getattr(each, name) for each in solutions])
        for name in ("beta", "decision", "excess")
    }
    joined["tolerance"] = np.repeat(
        [each.tolerance for each in solutions], np.diff(model.committee.seats.bounds)
    )
    return Model(model.problem, solutions[0]._replace(**joined))


def _regions(model: MulticlassModel, view: View, budget: Budget) -> Regions:
    classes, undecided = draw_regions(model, view.x, view.y, budget)
    return Regions([polylines_of(rings, view) for rings in classes], polylines_of(undecided, view))
