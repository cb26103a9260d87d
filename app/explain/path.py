"""POST /path."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct

from svm_playground.app.explain.common import router
from svm_playground.app.fields import PointLimit, Unused, unused
from svm_playground.app.fit.request import EXAMPLE, FitRequest, Positive, Rows
from svm_playground.app.settings import settings
from svm_playground.solver.budget import Budget
from svm_playground.solver.errors import IllConditioned, InvalidInput
from svm_playground.solver.explain.path import Place, follow_path


class PathRequest(FitRequest, kw_only=True):
    """A /fit request with a range in place of C."""

    C_range: Annotated[tuple[Positive, Positive], Meta(description="[min, max].")] = (0.001, 10_000.0)
    if_ill_conditioned: Annotated[
        Literal["refuse", "stop"],
        Meta(description="`stop` ends the path at the last C whose optimum could be certified."),
    ] = "refuse"


class PathEvent(Struct):
    """A point moves between the inside of the band (or its wrong side), its edge, and the outside.

    Or it stays on the edge, and its α reaches 0 or leaves it.
    """

    C: float
    point: int
    before: Place
    after: Place
    support: Annotated[bool, Meta(description="Whether the point is a support vector after it.")]


class PathAnswer(Struct):
    """The lists that come before `events` have an entry for each C."""

    C: Annotated[list[float], Meta(description="Ascending: an even spread in log C, and each event's.")]
    alpha: Rows
    b: list[float]
    width: Annotated[list[float | None], Meta(description="2/‖w‖; null where w = 0.")]
    support_count: list[int]
    events: list[PathEvent]
    max_points: PointLimit
    unused: Unused


@router.compute(
    "/path",
    example={"X": EXAMPLE["X"], "y": EXAMPLE["y"], "C_range": [0.1, 1]},
    max_points=settings.max_path_points,
)
def path(request: PathRequest, budget: Budget) -> PathAnswer:
    """Follow the optimum as C grows.

    Every α is a certified optimum. Between two neighbouring values of C, α is linear in C.
    """
    if request.C is not UNSET:
        raise InvalidInput("A path takes C_range in place of C. Leave C out.", loc=("C",))
    answer = PathAnswer([], [], [], [], [], [], settings.max_path_points, unused(request, "X_test", "view"))
    try:
        for stop in follow_path(request.problem(1.0), *request.C_range, budget):
            model = stop.model
            answer.C.append(model.problem.C)
            answer.alpha.append(model.alpha.tolist())
            answer.b.append(model.b)
            answer.width.append(model.width)
            answer.support_count.append(len(model.support_vectors))
            answer.events += [PathEvent(*event) for event in stop.events]
    except IllConditioned:
        if request.if_ill_conditioned == "refuse" or len(answer.C) < 2:
            raise
    return answer
