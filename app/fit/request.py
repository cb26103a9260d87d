"""What /fit takes, in three parts that the other compute endpoints extend: points, model and outputs."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType

from svm_playground.app.http.limits import check_dense, check_rows
from svm_playground.app.http.sparse import SparseRows, for_solver, width_of
from svm_playground.app.settings import settings
from svm_playground.solver.arrays import Floats, dense
from svm_playground.solver.budget import MEGABYTE, Budget
from svm_playground.solver.errors import InvalidInput, TooLarge
from svm_playground.solver.inputs import checks
from svm_playground.solver.inputs.choice import Loss, Multiclass, Task
from svm_playground.solver.inputs.problem import Problem, pose
from svm_playground.solver.kernels import KERNELS, Kernel

EXAMPLE: dict[str, Any] = {"X": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, -1], "C": "inf"}
# In characters.
_SHORT_FEATURE_MAP = 100

Positive = Annotated[float, Meta(gt=0)]
NonNegative = Annotated[float, Meta(ge=0)]
# Every predicted row repeats a label, so a long one would multiply the size of the answer.
Label = bool | int | float | Annotated[str, Meta(max_length=256)]
Rows = list[list[float]]
Penalty = Positive | Literal["inf"]
# What an endpoint may accept besides the basic problem: two classes, the hinge loss, a C and dense rows.
Extension = Literal["loss", "nu", "regress", "novelty", "many", "sparse"]

if TYPE_CHECKING:
    KernelName = str
else:
    KernelName = Literal[(*KERNELS, "formula")]


def _formula_of(kernel: type[Kernel]) -> str:
    return f"`{kernel.name}` is {kernel.formula.format(gamma='γ', degree='degree', coef0='coef0')}."


_KERNEL_DESCRIPTION = (
    " ".join(map(_formula_of, KERNELS.values()))
    + " With `precomputed`, X is the symmetric Gram matrix, and a row of `X_test` holds its kernel values"
    " with the rows of X."
)


class View(Struct, forbid_unknown_fields=True):
    """The rectangle to draw in, for points with two features. To regress, they have one, and y is up."""

    x: Annotated[tuple[float, float], Meta(description="[min, max] of the first feature.")]
    y: Annotated[tuple[float, float], Meta(description="[min, max] of the second feature.")]
    field: Annotated[
        Annotated[int, Meta(ge=2, le=200)] | None,
        Meta(description="Also return f on a grid with this many nodes along each side."),
    ] = None
    machine: Annotated[
        Annotated[int, Meta(ge=0)] | None,
        Meta(
            description="With three or more classes, the place of the machine that gets curves and a field."
        ),
    ] = None


class RowScaler(Struct, forbid_unknown_fields=True):
    """The server fits (X − centre) / spread.

    Scaled numbers have many digits, so a wide table is sent unscaled. No other field is scaled.
    """

    centre: list[float]
    spread: list[Positive]

    def apply(self, rows: Any) -> Floats:
        points = checks.matrix(rows, "X")
        check_dense(points)
        X = dense(points)
        if not len(self.centre) == len(self.spread) == X.shape[1]:
            raise InvalidInput("X_scaler needs a centre and a spread for each feature.", loc=("X_scaler",))
        with np.errstate(over="ignore"):  # the solver refuses what overflowed
            return np.asarray((X - self.centre) / self.spread)


TestRows = Annotated[Rows | SparseRows | None, Meta(description="Rows to predict.")]


def _written_out(problem: Problem) -> Problem:
    """With the zeros of sparse rows, for an endpoint that works on arrays."""
    check_dense(problem.X)
    return replace(problem, X=dense(problem.X))


class PointsRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    """The points and the kernel."""

    # minItems is stated in the schema but not enforced here, as the solver's own message is more helpful.
    X: Annotated[
        Annotated[Rows, Meta(extra_json_schema={"minItems": 1})] | SparseRows,
        Meta(description="n rows of d finite numbers."),
    ]
    y: Annotated[
        list[Label] | None,
        Meta(description="n labels of one kind, with two or more distinct values. To regress, n numbers."),
    ] = None
    kernel: Annotated[KernelName, Meta(description=_KERNEL_DESCRIPTION)] = "linear"
    gamma: Annotated[
        Positive | Literal["scale"],
        Meta(
            description="The kernel's γ. `scale` is 1/(d · v), where v is the weighted variance of the "
            "entries of X, or 1 if v is 0."
        ),
    ] = "scale"
    # A float, because JSON does not tell 3 from 3.0.
    degree: Annotated[float, Meta(ge=1, le=10, multiple_of=1, description="Of the polynomial kernel.")] = 3
    coef0: Annotated[float, Meta(description="The kernel's constant. Only the sigmoid's may be below 0.")] = (
        0.0
    )
    sample_weight: Annotated[
        list[NonNegative] | None, Meta(description="n weights, 1 by default: αᵢ is at most C · weightᵢ.")
    ] = None

    formula: Annotated[
        str | None,
        Meta(description="With the kernel `formula`: K in x1 … and z1 …, `dot(x, z)` and `dist(x, z)`."),
    ] = None
    feature_map: Annotated[
        list[str] | None,
        Meta(
            description="Formulas in x1 …. The machine is fitted to these features, and w is in their space."
        ),
    ] = None

    X_scaler: RowScaler | None = None

    @property
    def test_rows(self) -> Rows | SparseRows:
        return getattr(self, "X_test", None) or []

    @property
    def has_formula(self) -> bool:
        return self.formula is not None or self.feature_map is not None

    @property
    def has_slow_formula(self) -> bool:
        """Whether one block of its values could hold up the event loop."""
        return self.formula is not None or sum(map(len, self.feature_map or ())) > _SHORT_FEATURE_MAP

    def rows(self) -> int:
        return len(self.X) + len(self.test_rows)

    def check_size(self, max_points: int) -> None:
        """`max_points` is the endpoint's own limit."""
        if self.kernel != "linear":
            max_points = min(max_points, settings.max_kernel_points)
        check_rows("X", len(self.X), min(max_points, settings.max_points))
        check_rows("X_test", len(self.test_rows), settings.max_points)
        features = width_of(self.X)
        if features > settings.max_features:
            raise TooLarge(
                "X has {count} columns, and the limit is {limit} features. Send fewer.",
                loc=("X",),
                count=features,
                limit=settings.max_features,
            )

    def keywords(self) -> dict[str, Any]:
        """The settings, as `fit` and `pose` take them."""
        keywords: dict[str, Any] = {
            "kernel": self.kernel,
            "gamma": self.gamma,
            "degree": int(self.degree),
            "coef0": self.coef0,
        }
        if self.has_formula:  # which is tried on every row before the fit, and so needs a budget
            budget = Budget(settings.max_seconds, settings.max_memory_mb * MEGABYTE)
            keywords |= {"formula": self.formula, "feature_map": self.feature_map, "budget": budget}
        return keywords

    def problem(self, C: Penalty | None = None) -> Problem:
        return _written_out(self.posed(C, max_classes=2))

    def posed(self, C: Penalty | None, max_classes: int) -> Problem:
        keywords = self.keywords() if C is None else self.keywords() | {"C": C}
        X: Any = for_solver(self.X, "X")
        if self.X_scaler:
            X = self.X_scaler.apply(X)
        return pose(X, self.y, sample_weight=self.sample_weight, max_classes=max_classes, **keywords)


class ModelRequest(PointsRequest, kw_only=True):
    """Points, and the machine to fit to them. A field that does not apply to it is refused."""

    task: Annotated[Task, Meta(description="`regress` takes numbers as y, and `novelty` takes no y.")] = (
        "classify"
    )
    C: Annotated[
        Penalty | UnsetType, Meta(description="The price of slack, 1 by default. `inf` is the hard margin.")
    ] = UNSET
    loss: Annotated[Loss | None, Meta(description="To classify. `hinge` by default.")] = None
    multiclass: Annotated[
        Multiclass | None, Meta(description="One against one, by default, or one against the rest.")
    ] = None
    epsilon: Annotated[
        NonNegative | None, Meta(description="To regress: half the tube's height, 0.1 by default.")
    ] = None
    nu: Annotated[
        Annotated[float, Meta(gt=0, le=1)] | None,
        Meta(description="Replaces C to classify, and epsilon to regress. For novelty, 0.5 by default."),
    ] = None

    def keywords(self) -> dict[str, Any]:
        keywords = super().keywords()
        keywords.update(
            task=self.task, loss=self.loss, multiclass=self.multiclass, epsilon=self.epsilon, nu=self.nu
        )
        if self.C is not UNSET:
            keywords["C"] = self.C
        return keywords

    def problem(self, C: Penalty | None = None, *, also: Collection[Extension] = ()) -> Problem:
        """Two classes with the plain hinge and a C. Any other machine is refused, unless `also` names it."""
        for name, extension, is_asked in (
            ("task", self.task, self.task != "classify"),
            ("loss", "loss", self.loss == "squared_hinge"),
            ("nu", "nu", self.nu is not None and self.task != "novelty"),
        ):
            if is_asked and extension not in also:
                raise InvalidInput(
                    "This endpoint does not take {name} = {value}. Leave it out.",
                    loc=(name,), name=name, value=getattr(self, name),
                )  # fmt: skip
        problem = self.posed(C, settings.max_classes if "many" in also else 2)
        return problem if "sparse" in also else _written_out(problem)

    def any_problem(self, C: Penalty | None = None) -> Problem:
        return self.posed(C, settings.max_classes)


class FitRequest(ModelRequest, kw_only=True):
    """Points, the machine to fit to them, and what to answer beside it."""

    X_test: TestRows = None
    view: View | None = None


class PictureRequest(FitRequest, kw_only=True):
    """Points, the machine to fit, and what to answer beside it: predictions, curves, a projection."""

    projection: Annotated[bool, Meta(description="Also answer with the picture that /project gives.")] = False
