"""The plane picture of a fit with any number of features."""

from typing import Annotated

from msgspec import Meta, Struct

from svm_playground.app.http.arrays import Table
from svm_playground.solver import Budget, MulticlassModel
from svm_playground.solver.drawing.projection import main_directions, project
from svm_playground.solver.machines.machine import Machine


class ProjectionAnswer(Struct):
    """In this picture the boundary is the vertical axis, and the band's edges stand at ±width/2."""

    points: Annotated[
        Table,
        Meta(description="Each row's signed distance to the hyperplane, and main remaining direction."),
    ]
    width: Annotated[
        float | None,
        Meta(description="2/‖w‖. Null with no one hyperplane: then both axes are directions of most spread."),
    ]


def describe_projection(model: Machine | MulticlassModel, budget: Budget) -> ProjectionAnswer:
    if isinstance(model, MulticlassModel):
        return ProjectionAnswer(points=main_directions(model.problem.X, budget), width=None)
    width = 2 / model.norm if model.norm else None
    return ProjectionAnswer(points=project(model, budget), width=width)
