"""What every kernel has. A new one is a subclass in a file of its own, and a line in `__init__.py`."""

# ruff: noqa: ARG002 (the defaults ignore what their subclasses use)

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, NoReturn, Self

import numpy as np
from scipy.sparse import csr_array

from svm_playground.solver.arrays import LARGEST, Floats, Ints, Matrix, dense
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.numerics.compiled_forms import CompiledForm
from svm_playground.solver.numerics.products import mirror
from svm_playground.solver.threads import run_each

Ability = Literal[
    "points",  # X holds points, and not kernel values
    "definite",  # no Gram matrix has an eigenvalue below 0, so the KKT conditions prove an optimum
    "strictly_definite",  # nor one of 0: it separates any distinct points
    "coordinates",  # its feature space can be written out: see `features`
    "separated",  # in the plane it has coordinates, or is the product of its values along the two axes
    "shift_invariant",  # it depends on x − z alone
    "rational",  # fractions in give fractions out
]

# A Gram matrix is made in strips of at least so many rows, which stay in the processor's cache.
_STRIP = 64


class Parameter(NamedTuple):
    name: Literal["gamma", "degree", "coef0"]
    default: float | str
    min: float
    max: float
    whole: bool = False


GAMMA = Parameter("gamma", "scale", 1 / LARGEST, LARGEST)
DEGREE = Parameter("degree", 3, 1, 10, whole=True)
COEF0 = Parameter("coef0", 0.0, 0.0, LARGEST)


@dataclass(frozen=True)
class Kernel:
    name: ClassVar[str]
    title: ClassVar[str]
    formula: ClassVar[str]  # for people, with each parameter's name in braces
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    abilities: ClassVar[tuple[Ability, ...]] = ("points",)
    is_linear: ClassVar[bool] = False  # f is w·x + b, in the space of the points themselves

    gamma: float = 1.0
    degree: int = 1
    coef0: float = 0.0
    constant: float = 0.0  # taken off each value: see `without_constant`

    def can(self, ability: Ability) -> bool:
        return ability in self.abilities

    def require(self, ability: Ability) -> None:
        if not self.can(ability):
            self._refuse()

    def _refuse(self) -> NoReturn:
        raise InvalidInput(
            "This cannot be done with the {name} kernel. Choose another kernel.",
            loc=("kernel",),
            name=self.name,
        )

    @property
    def params(self) -> dict[str, Any]:
        """Its name, and the settings that have an effect."""
        return {"kernel": self.name} | {each.name: getattr(self, each.name) for each in self.parameters}

    @property
    def has_w(self) -> bool:
        """Whether a model states w: in the space of the points, or of the caller's own features."""
        return self.is_linear

    @property
    def is_convex(self) -> bool | None:
        """Whether its duals are convex. None where that depends on the values that the caller sent."""
        return self.can("definite") if self.can("points") else None

    @property
    def fades(self) -> bool:
        """Whether its values fall towards 0 with distance."""
        return self.can("shift_invariant") and not self.constant

    def fill(self, A: Matrix, B: Matrix, out: Floats) -> None:
        """out[i, j] = K(A[i], B[j]). This is all that a kernel must define, and it may be any function.

        A and B are both sparse, or both contiguous arrays. `numerics/pairwise.py` has what most need.
        """
        self._refuse()

    @property
    def compiled_form(self) -> CompiledForm | None:
        """How compiled code gets the values of `fill`, if it can. A subclass must change both or neither."""
        return None

    def diagonal(self, X: Matrix) -> Floats:
        """Each K(x, x). A kernel may have a quicker way."""
        strips = (X[start : start + _STRIP] for start in range(0, X.shape[0], _STRIP))
        return np.concatenate([self.matrix(strip, strip).diagonal() for strip in strips])

    def matrix(self, A: Matrix, B: Matrix) -> Floats:
        """K(a, b) for each row a of A and b of B."""
        return next(self.blocks(A, B, max(1, A.shape[0])), np.empty((0, B.shape[0])))

    def blocks(self, A: Matrix, B: Matrix, rows: int, centre: Floats | float = 0.0) -> Iterator[Floats]:
        """The matrix, so many rows at a time. If B is dense, `centre` is taken off A."""
        if is_dense := isinstance(B, np.ndarray):
            B = np.require(B, np.float64, ["C", "W"])
        for start in range(0, A.shape[0], rows):
            some = A[start : start + rows]
            some = np.subtract(dense(some), centre, dtype=float, order="C") if is_dense else csr_array(some)
            self.fill(some, B, out := np.empty((some.shape[0], B.shape[0])))
            yield out

    def gram(self, X: Matrix) -> Floats:
        """The matrix of X with itself. Of dense points, half is computed and the rest is mirrored."""
        n, height = X.shape[0], _STRIP * min(1 + X.shape[1] // (2 * _STRIP), 4)
        gram = np.empty((n, n))

        def fill_strip(start: int) -> None:
            end = min(start + height, n)
            self.fill(X[start:end], X[:end], strip := np.empty((end - start, end)))
            mirror(strip, gram)

        if n <= 3 * _STRIP or not isinstance(X, np.ndarray):
            self.fill(X, X, gram)
        else:
            run_each(fill_strip, range(0, n, height))
        return gram

    def against(self, A: Matrix, X: Matrix, rows: Ints) -> Floats:
        """K between each row of A and these rows of the training data X."""
        return self.matrix(A, X[rows])

    def overflows_on(self, X: Matrix) -> bool:
        return False

    def require_no_overflow(self, X: Matrix, name: str) -> None:
        if self.overflows_on(X):
            raise InvalidInput(
                "The polynomial kernel overflows on {name}. Rescale it, or lower gamma or the degree.",
                loc=(name,), name=name,
            )  # fmt: skip

    def require_values(self, X: Matrix, name: str) -> None:
        """Refuses points at which it has no usable value."""
        self.require_no_overflow(X, name)

    def for_training(self, X: Matrix) -> Matrix:
        """X as it will be fitted, if the kernel can take it."""
        self.require_no_overflow(X, "X")
        return X

    def without_constant(self, largest_squared_norm: float) -> Self:
        """The kernel less a constant, where all its values are so near to that one that they lose digits.

        While Σβ = 0, a constant changes no answer.
        """
        return self

    def largest_value(self, largest_squared_norm: float) -> float:
        """A bound on |K|, where that can be greater off the diagonal than on it."""
        return 0.0

    @property
    def peak_width(self) -> float | None:
        """Of the peak that f can have at a support vector, if it can have one."""
        return None

    # A kernel with coordinates has the next three.

    def feature_count(self, dimension: int) -> float:
        return math.inf

    def features(self, X: Floats) -> Floats:
        """φ(x) for each row x, so that φ(x)·φ(z) = K(x, z)."""
        self._refuse()

    def separate(self, w: Floats, centre: Floats, xs: Floats, ys: Floats) -> tuple[Floats, Floats, float]:
        """U, V and c with w·(φ(xs[i], ys[j]) − centre) = U[i]·V[j] + c."""
        self._refuse()
