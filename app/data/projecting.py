"""POST /project: the plane picture of a fit with any number of features."""

from typing import Annotated

from msgspec import Meta, Struct

from svm_playground.app.fit.request import FitRequest
from svm_playground.solver.budget import Budget
from svm_playground.solver.drawing.projection import project
from svm_playground.solver.fitting import solve


class ProjectionAnswer(Struct):
    """In this picture the boundary is the vertical axis, and the band's edges stand at ±width/2."""

    points: Annotated[
        list[list[float]],
        Meta(description="Each row's signed distance to the hyperplane, and main remaining direction."),
    ]
    width: Annotated[
        float | None,
        Meta(description="2/‖w‖. Null when w = 0: then both axes are directions of most spread."),
    ]


def project_points(request: FitRequest, budget: Budget) -> ProjectionAnswer:
    """Fit, and project the points onto a plane that holds w.

    The band's width and every slack keep their true length. With a kernel, the plane lies in feature space.
    """
    model = solve(request.problem(also=("loss", "nu")), budget)
    return ProjectionAnswer(points=project(model, budget).tolist(), width=model.width)
