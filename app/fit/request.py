"""What /fit takes, which the other compute endpoints extend."""

from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import ArrayLike

from svm_playground.solver.inputs.problem import Problem, pose
from svm_playground.solver.kernels import KERNELS, Kernel

EXAMPLE: dict[str, Any] = {"X": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, -1], "C": "inf"}

Positive = Annotated[float, Meta(gt=0)]
NonNegative = Annotated[float, Meta(ge=0)]
# Every predicted row repeats a label, so a long one would multiply the size of the answer.
Label = bool | int | float | Annotated[str, Meta(max_length=256)]
Rows = list[list[float]]
# For the schema alone: the solver's refusal of fewer is the more helpful one.
TWO_OR_MORE = {"minItems": 2}

if TYPE_CHECKING:
    KernelName = str
else:
    KernelName = Literal[tuple(KERNELS)]


def _formula_of(kernel: type[Kernel]) -> str:
    return f"`{kernel.name}` is {kernel.formula.format(gamma='γ', degree='degree', coef0='coef0')}."


def _as_array(rows: Rows) -> ArrayLike:
    """Known to hold floats, which makes this three times faster. Other shapes are the solver's to refuse."""
    widths = set(map(len, rows))
    if len(widths) != 1 or 0 in widths:
        return rows
    return np.fromiter(chain.from_iterable(rows), float, len(rows) * len(rows[0])).reshape(len(rows), -1)


class View(Struct, forbid_unknown_fields=True):
    """The rectangle to draw in, for points with two features."""

    x: Annotated[tuple[float, float], Meta(description="[min, max] of the first feature.")]
    y: Annotated[tuple[float, float], Meta(description="[min, max] of the second feature.")]
    field: Annotated[
        Annotated[int, Meta(ge=2, le=200)] | None,
        Meta(description="Also return f on a grid with this many nodes along each side."),
    ] = None


class PointsRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    """Everything that /fit takes except C."""

    X: Annotated[Rows, Meta(description="n rows of d finite numbers.", extra_json_schema=TWO_OR_MORE)]
    y: Annotated[
        list[Label],
        Meta(description="n labels of one kind, with two distinct values.", extra_json_schema=TWO_OR_MORE),
    ]
    kernel: Annotated[KernelName, Meta(description=" ".join(map(_formula_of, KERNELS.values())))] = "linear"
    gamma: Annotated[
        Positive | Literal["scale"],
        Meta(description="The kernel's γ. `scale` is 1/(d · weighted variance of the entries of X)."),
    ] = "scale"
    # A float, because JSON does not tell 3 from 3.0.
    degree: Annotated[float, Meta(ge=1, le=10, multiple_of=1, description="Of the polynomial kernel.")] = 3
    coef0: Annotated[float, Meta(description="The kernel's constant. Only the sigmoid's may be below 0.")] = (
        0.0
    )
    sample_weight: Annotated[
        list[NonNegative] | None, Meta(description="n weights: αᵢ is at most C · weightᵢ.")
    ] = None
    X_test: Annotated[Rows | None, Meta(description="Rows to predict.")] = None
    view: View | None = None

    def problem(self, C: float | Literal["inf"]) -> Problem:
        X, degree = _as_array(self.X), int(self.degree)
        return pose(X, self.y, C, self.kernel, self.gamma, degree, self.coef0, self.sample_weight)

    def rows(self) -> int:
        return len(self.X) + len(self.X_test or ())


class FitRequest(PointsRequest, kw_only=True):
    """Labelled points and the model's settings, named as in scikit-learn's SVC."""

    C: Annotated[
        Positive | Literal["inf"], Meta(description="The price of slack. `inf` asks for the hard margin.")
    ] = 1.0

    def problem(self, C: float | Literal["inf"] | None = None) -> Problem:
        return super().problem(self.C if C is None else C)
