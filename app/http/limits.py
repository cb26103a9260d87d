"""The limits on the size of a problem, which hold on every endpoint."""

from svm_playground.app.fit.request import PointsRequest
from svm_playground.app.settings import settings
from svm_playground.solver.errors import TooLarge


def check_rows(name: str, count: int, limit: int) -> None:
    if count > limit:
        raise TooLarge(
            "{name} has {count} rows, and the limit here is {limit} points. Send fewer.",
            loc=(name,),
            ctx={"limit": limit},
            name=name,
            count=count,
            limit=limit,
        )


def check_size(request: PointsRequest, max_points: int) -> None:
    """`max_points` is the endpoint's own limit."""
    if request.kernel != "linear":
        max_points = min(max_points, settings.max_kernel_points)
    check_rows("X", len(request.X), min(max_points, settings.max_points))
    check_rows("X_test", len(request.test_rows), settings.max_points)
    features = max(map(len, request.X), default=0)
    if features > settings.max_features:
        raise TooLarge(
            "X has {count} columns, and the limit is {limit} features. Send fewer.",
            loc=("X",),
            count=features,
            limit=settings.max_features,
        )
