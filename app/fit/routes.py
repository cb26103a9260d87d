"""POST /fit and POST /probe."""

from typing import Annotated

from msgspec import Meta, Struct

from svm_playground.app.fit.answer import FitAnswer, describe
from svm_playground.app.fit.request import EXAMPLE, FitRequest, Label
from svm_playground.app.http.router import Router
from svm_playground.solver import Budget, warm_up
from svm_playground.solver.fitting import solve

# Up to this size no single step of the solver, between two looks at its budget, holds up other requests.
QUICK_POINTS = 300

router = Router()
router.warm_up(warm_up)


@router.compute("/fit", example=EXAMPLE, quick_points=QUICK_POINTS)
def fit(request: FitRequest, budget: Budget) -> FitAnswer:
    """Fit a support vector machine.

    The answer is the exact optimum with its certificate. The example is Li Hang's example 7.1.
    """
    return describe(solve(request.problem(), budget), request, budget)


class ProbeRequest(FitRequest, kw_only=True):
    """A /fit request, and a point at which to examine the model."""

    point: Annotated[list[float], Meta(description="d finite numbers.")]


class ProbeAnswer(Struct):
    """The model at one point."""

    decision: Annotated[float, Meta(description="f(x).")]
    label: Label
    distance: Annotated[
        float | None,
        Meta(description="f(x)/‖w‖: signed, in feature space with a kernel, and null when w = 0."),
    ]
    support_vectors: list[int]
    pulls: Annotated[
        list[float], Meta(description="αᵢyᵢK(xᵢ, x) for each support vector. With b they sum to f(x).")
    ]


@router.compute("/probe", example=EXAMPLE | {"point": [3, 2]}, quick_points=QUICK_POINTS)
def probe(request: ProbeRequest, budget: Budget) -> ProbeAnswer:
    """Examine the fitted model at one point.

    Gives the decision value, the class, the distance to the boundary and each support vector's share.
    """
    model = solve(request.problem(), budget)
    pulls = model.pulls(request.point)
    decisions = model.decision_function([request.point], budget=budget)
    decision = float(decisions[0])
    return ProbeAnswer(
        decision=decision,
        label=model.labels_for(decisions).tolist()[0],
        distance=None if model.width is None else decision * model.width / 2,
        support_vectors=model.support_vectors.tolist(),
        pulls=pulls.tolist(),
    )
