"""POST /cross-validation: a map of scores over C and γ, in one answer or resumed over several."""

import time
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import UNSET, Meta, Struct

from svm_playground.app.fields import PointLimit, Seed, Unused, finite, unused
from svm_playground.app.lab.request import LabRequest, checked_rows, sample_of
from svm_playground.app.settings import settings
from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import Budget
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.inputs.choice import DEFAULT_NU
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.lab import ranges, scores
from svm_playground.solver.lab.recipe import Recipe
from svm_playground.solver.lab.search import Failure, Grid, Outcome, ScoreMap, search
from svm_playground.solver.lab.splits import deal_folds, validation_fold

Axis = Annotated[list[Annotated[float, Meta(ge=1e-100, le=1e100)]], Meta(min_length=1, max_length=30)]
Values = Annotated[
    Axis | Literal["auto"] | None,
    Meta(
        description="Or `auto`, which centres γ on `scale`. C then follows the units of the target "
        "and, with the linear kernel, of the features."
    ),
]
Table = list[list[float | None]]

USUAL = {
    "C": [0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000],
    "gamma": [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
    "nu": ranges.USUAL_NUS,
}
SCORES = {"accuracy": scores.accuracy, "balanced_accuracy": scores.balanced_accuracy}
# Shares of the server's time limit. A request that can be resumed starts no new fit after LONGEST_SLICE, and
# gives up a fit that takes more than LONGEST_FIT.
LONGEST_SLICE, LONGEST_FIT = 0.25, 0.6


class ValidationRequest(LabRequest, kw_only=True):
    """A /fit request with lists of values in place of C (or ν) and γ. Without a list, the one value.

    With neither, a fixed list is searched.
    """

    C_values: Values = None
    nu_values: Values = None
    gamma_values: Values = None
    folds: Annotated[int, Meta(ge=2, le=20)] = 5
    seed: Seed = 0
    held_out: Annotated[
        list[int] | None, Meta(description="Validation rows: score on these, in place of folds.")
    ] = None
    score: Annotated[Literal["accuracy", "balanced_accuracy"] | None, Meta(description="To classify.")] = None
    seconds: Annotated[
        Annotated[float, Meta(ge=0)] | None,
        Meta(description="Answer after about so long, with what is done."),
    ] = None
    resume: Annotated[list[Outcome] | None, Meta(description="From the last answer to the same request.")] = (
        None
    )


class ValidationAnswer(Struct):
    """Mean scores as [γ][C] or [γ][ν]: accuracy, R², or for novelty the share accepted."""

    C: Annotated[list[float] | None, Meta(description="Ascending. Null where the columns are ν.")]
    nu: list[float] | None
    gamma: Annotated[
        list[float] | None, Meta(description="Ascending. The linear kernel has null, and one row.")
    ]
    validation: Table
    training: Table
    failures: Annotated[list[list[Failure | None]], Meta(description="Why a finished cell has no score.")]
    best: Annotated[
        tuple[int, int] | None,
        Meta(
            description="[row, column]. Of equals, the least C or the greatest ν, and then the least γ. "
            "For novelty, it is in the column nearest `nu`."
        ),
    ]
    folds: Annotated[
        list[int],
        Meta(description="Each row's fold, or −1 at weight 0. With `held_out`, 0 for those, else 1."),
    ]
    progress: Annotated[float, Meta(description="The share of the fits that is done.")]
    resume: Annotated[list[Outcome] | None, Meta(description="Send it back to go on. Null when finished.")]
    max_points: PointLimit
    unused: Unused


def cross_validation(request: ValidationRequest, budget: Budget) -> ValidationAnswer:
    """Cross-validate a grid of C and γ.

    The folds are seeded and keep the classes in proportion. Each is scaled afresh, and every fit is exact.
    """
    started = time.monotonic()
    sample, _ = sample_of(request.any_problem(), request.y, request.scaling)
    least = 2 if request.task == "regress" else 1  # R² needs two targets
    if request.held_out is None:
        fold_of = deal_folds(sample.strata, sample.weight, request.folds, request.seed, least_per_fold=least)
        folds, training, scored = request.folds, sample.active, sample.active
    else:
        held_out = checked_rows(request.held_out, len(sample.y))
        fold_of = validation_fold(sample.strata, sample.weight, held_out, least=least)
        folds, training, scored = 1, np.flatnonzero(fold_of == 1), np.flatnonzero(fold_of == 0)
    recipe = Recipe(request.keywords(), request.scaling)
    grid = _grid(request, recipe.prepare(sample.take(training))[1], folds)
    outcomes, total = list(request.resume or ()), len(grid.order())
    if len(outcomes) > total:
        raise InvalidInput("resume is from another request. Leave it out to start again.", loc=("resume",))

    score = scores.r_squared if request.task == "regress" else SCORES[request.score or "accuracy"]
    is_sliced = request.seconds is not None
    pause = started + min(request.seconds or 0, LONGEST_SLICE * settings.max_seconds) if is_sliced else np.inf
    fit_seconds = LONGEST_FIT * settings.max_seconds if is_sliced else np.inf
    for outcome in search(
        recipe, sample, fold_of, grid, score, budget, done=tuple(outcomes), fit_seconds=fit_seconds
    ):
        outcomes.append(outcome)
        if time.monotonic() > pause:
            break

    found = ScoreMap.of(grid, outcomes)
    rows, columns = found.validation.shape
    nu = request.nu or DEFAULT_NU
    idle = [*([] if grid.gammas else ["gamma_values"]), *(["folds", "seed"] if folds == 1 else [])]
    return ValidationAnswer(
        C=grid.values if grid.penalty == "C" else None,
        nu=grid.values if grid.penalty == "nu" else None,
        gamma=grid.gammas,
        validation=_table(found.validation),
        training=_table(found.training),
        failures=[[found.failures.get((row, column)) for column in range(columns)] for row in range(rows)],
        best=found.tightest(nu, len(scored)) if request.task == "novelty" else found.best(),
        folds=fold_of.tolist(),
        progress=len(outcomes) / total,
        resume=outcomes if len(outcomes) < total else None,
        max_points=settings.max_validation_points,
        unused=unused(request, "X_test", "view", *idle),
    )


def _grid(request: ValidationRequest, problem: Problem, folds: int) -> Grid:
    has_nu = request.nu is not None or request.nu_values is not None
    by_nu = request.task == "novelty" or (request.task == "classify" and has_nu)
    unused = {
        "C_values": by_nu and (request.C_values is not None or request.C is not UNSET),
        "nu_values": not by_nu and request.nu_values is not None,
        "score": request.task != "classify" and request.score is not None,
    }
    for name in filter(unused.get, unused):
        raise InvalidInput("{name} does not apply to this machine. Leave it out.", loc=(name,), name=name)
    gammas = None
    if "gamma" in problem.kernel.params:
        gamma = None if request.gamma == "scale" else request.gamma
        gammas = _axis("gamma", request.gamma_values, gamma, ranges.gammas_for(problem))
    if not by_nu:
        C = None if request.C is UNSET else min(problem.C, 1e100)
        return Grid(gammas, "C", _axis("C", request.C_values, C, ranges.penalties_for(problem)), folds)
    return Grid(gammas, "nu", _axis("nu", request.nu_values, request.nu, USUAL["nu"]), folds)


def _axis(name: str, values: Any, single: float | None, suitable: list[float]) -> list[float]:
    if values is None and single is not None:
        return [single]
    return suitable if values == "auto" else sorted(set(map(float, values or USUAL[name])))


def _table(values: Floats) -> Table:
    return [[finite(value) for value in row] for row in values.tolist()]
