"""The caller's own kernel values. X is their matrix, and a new row holds one for each row of X."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints, Matrix, dense
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.kernels.kernel import Kernel
from svm_playground.solver.numerics.vectors import largest_entry

# As a share of the largest value. Single precision, or six printed digits, can leave this much.
_ROUNDING = 1e-5


class Precomputed(Kernel):
    name, title, formula = "precomputed", "Precomputed", "X[i, j]"
    abilities = ()

    def against(self, A: Matrix, X: Matrix, rows: Ints) -> Floats:  # noqa: ARG002
        return dense(A[:, rows])

    def for_training(self, X: Matrix) -> Floats:
        if X.shape[0] != X.shape[1]:
            raise InvalidInput(
                "A precomputed kernel needs a square X, with K(xᵢ, xⱼ) in row i and column j. "
                "This one has {rows} rows and {columns} columns.",
                loc=("X",), rows=X.shape[0], columns=X.shape[1],
            )  # fmt: skip
        gram = dense(X)
        if np.array_equal(gram, gram.T):
            return gram
        i, j = divmod(int(np.argmax(gram - gram.T)), len(gram))
        if gram[i, j] - gram[j, i] > _ROUNDING * largest_entry(gram.ravel()):
            raise InvalidInput(
                "A precomputed kernel must be symmetric, but X[{i}][{j}] is {one} and X[{j}][{i}] is "
                "{other}. Send (X + Xᵀ)/2 if that is what you mean.",
                loc=("X", i, j), i=i, j=j, one=f"{gram[i, j]:.9g}", other=f"{gram[j, i]:.9g}",
            )  # fmt: skip
        return np.ascontiguousarray((gram + gram.T) / 2)


def without_negative_rounding(gram: Floats) -> Floats | None:
    """The nearest positive semidefinite matrix, if the two differ only as rounding could make them."""
    values, vectors = np.linalg.eigh(gram)
    below = vectors[:, values < 0] * np.sqrt(-values[values < 0])
    change = below @ below.T
    is_rounding = 0 < change.max() <= _ROUNDING * largest_entry(gram.ravel())
    return gram + change if is_rounding else None
