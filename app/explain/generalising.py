"""POST /holdout and POST /cross-validation."""

from typing import Annotated

from msgspec import Meta, Struct, field

from svm_playground.app.explain.common import PointLimit, Seed, finite, router
from svm_playground.app.fit.request import FitRequest, SweepRequest
from svm_playground.app.settings import settings
from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.explain.holdout import Tally, hold_out
from svm_playground.solver.explain.splits import choose_held_out, deal_folds
from svm_playground.solver.explain.validation import cross_validate

SIX_POINTS = {"X": [[3, 3], [4, 3], [4, 5], [1, 1], [0, 2], [2, 0]], "y": [1, 1, 1, -1, -1, -1]}

Axis = Annotated[list[Annotated[float, Meta(ge=1e-100, le=1e100)]], Meta(min_length=1, max_length=30)]
Grid = list[list[float | None]]


class HoldoutRequest(FitRequest, kw_only=True):
    """A /fit request, and which points to keep from the fit."""

    share: Annotated[float, Meta(ge=0, lt=1, description="Of each class, chosen at random.")] = 0.3
    seed: Seed = 0
    held_out: Annotated[list[int] | None, Meta(description="These rows, in place of a random share.")] = None


class Scores(Struct):
    """Each point counts once, whatever its weight."""

    accuracy: Annotated[float | None, Meta(description="Null if there are no such points.")]
    confusion: Annotated[
        list[list[int]], Meta(description="[actual][predicted], in the order of the classes.")
    ]
    wrong: Annotated[list[int], Meta(description="The misclassified rows.")]


class HoldoutAnswer(Struct):
    """The scores of the model that /fit gives when the held-out rows have weight 0."""

    held_out: list[int]
    train: Scores
    test: Scores


@router.compute("/holdout", example=SIX_POINTS, quick_points=300)
def holdout(request: HoldoutRequest, budget: Budget) -> HoldoutAnswer:
    """Fit without a share of the points, and test on them."""
    problem, rows = request.problem(), request.held_out
    if rows is None:
        rows = choose_held_out(problem, request.share, request.seed)
    train, test = hold_out(problem, rows, budget, scaled_gamma=request.gamma == "scale")
    return HoldoutAnswer(sorted(set(rows)), _scores(train), _scores(test))


class ValidationRequest(SweepRequest, kw_only=True):
    """A /fit request with lists of values in place of C and γ."""

    C_values: Axis = field(default_factory=lambda: [0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000])
    gamma_values: Axis = field(default_factory=lambda: [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100])
    folds: Annotated[int, Meta(ge=2, le=20)] = 5
    seed: Seed = 0


class ValidationAnswer(Struct):
    """Mean accuracies as [γ][C]. A cell is null where double precision cannot certify a fold's fit."""

    C: Annotated[list[float], Meta(description="Ascending.")]
    gamma: Annotated[
        list[float] | None, Meta(description="Ascending. The linear kernel has null, and one row.")
    ]
    validation: Grid
    training: Grid
    best: Annotated[tuple[int, int] | None, Meta(description="[row, column]; of equals, the least C and γ.")]
    folds: Annotated[list[int], Meta(description="Each row's fold, or −1 at weight 0.")]
    max_points: PointLimit


@router.compute(
    "/cross-validation",
    example=SIX_POINTS | {"kernel": "rbf", "C_values": [1, 10], "gamma_values": [0.1, 1], "folds": 3},
    max_points=settings.max_validation_points,
)
def cross_validation(request: ValidationRequest, budget: Budget) -> ValidationAnswer:
    """Cross-validate a grid of C and γ.

    The folds are seeded and keep the classes in proportion. Every fit is exact.
    """
    problem = request.problem(1.0)
    Cs, gammas = sorted(set(request.C_values)), sorted(set(request.gamma_values))
    fold_of = deal_folds(problem, request.folds, request.seed)
    accuracy = cross_validate(problem, Cs, gammas, fold_of, budget)
    return ValidationAnswer(
        C=Cs,
        gamma=gammas if problem.kernel.parameters else None,
        validation=_grid(accuracy.validation),
        training=_grid(accuracy.training),
        best=accuracy.best(),
        folds=fold_of.tolist(),
        max_points=settings.max_validation_points,
    )


def _scores(tally: Tally) -> Scores:
    return Scores(tally.accuracy, tally.confusion.tolist(), tally.wrong.tolist())


def _grid(values: Floats) -> Grid:
    return [[finite(value) for value in row] for row in values.tolist()]
