"""The kernels. Each formula is a line of `_apply`."""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core.exponential import exp_less
from svm_playground.solver.core.vectors import clear, dot, largest_magnitude, project_on

NAMES = ("linear", "poly", "rbf")
LINEAR, POLY, RBF = range(len(NAMES))

# From this many features on, a matrix product is faster than a loop for each row.
WIDE = 8
# ‖x‖² + ‖z‖² − 2x·z cancels, so RBF uses the product only while γ‖x‖² is below this.
_SAFE_EXPONENT = 64.0


class Kernel(NamedTuple):
    kind: int
    gamma: float
    degree: int
    coef0: float
    # Taken off each RBF value. As Σαy = 0 it changes no answer, and 1 keeps the digits of values near 1.
    less: float = 0.0

    @property
    def name(self) -> str:
        return NAMES[self.kind]

    def matrix(self, A: Floats, B: Floats) -> Floats:
        """K(a, b) for each row a of A and b of B."""
        return _matrix(self, np.array(A, np.float64, order="C"), np.array(B.T, np.float64, order="C"))


@inner
def _apply(kernel: Kernel, values: Floats) -> None:
    """Turn inner products, or for RBF squared distances, into kernel values."""
    gamma, coef0, less = kernel.gamma, kernel.coef0, kernel.less
    if kernel.kind == RBF:
        for i in range(len(values)):
            values[i] = exp_less(-gamma * values[i], less)
    elif kernel.kind == POLY:
        for i in range(len(values)):
            values[i] = _power(gamma * values[i] + coef0, kernel.degree)


@inner
def _power(base: float, degree: int) -> float:
    """base ** degree for degrees below 16, with no loop to keep the caller's from vectorising."""
    square = base * base
    fourth = square * square
    low = (base if degree & 1 else 1.0) * (square if degree & 2 else 1.0)
    return low * (fourth if degree & 4 else 1.0) * (fourth * fourth if degree & 8 else 1.0)


@inner
def fill_row(kernel: Kernel, z: Floats, columns: Floats, out: Floats) -> None:
    """out[i] = K(z, xᵢ), where xᵢ is column i."""
    if kernel.kind != RBF:
        project_on(z, columns, out)
    for feature in range(0, len(z) if kernel.kind == RBF else 0, 2):
        other = min(feature + 1, len(z) - 1)
        a, b, p, q, counts = columns[feature], columns[other], z[feature], z[other], float(other - feature)
        for i in range(len(out)):
            out[i] = (out[i] if feature else 0.0) + (a[i] - p) ** 2 + counts * (b[i] - q) ** 2
    _apply(kernel, out)


@allocating
def fill_rows(kernel: Kernel, Z: Floats, columns: Floats, squared_norms: Floats, out: Floats) -> None:
    """`fill_row` for each row of Z."""
    cancels = kernel.kind == RBF and kernel.gamma * largest_magnitude(squared_norms) > _SAFE_EXPONENT
    if len(columns) < WIDE or len(Z) < 3 or cancels:
        for j in range(len(Z)):
            fill_row(kernel, Z[j], columns, out[j])
        return
    np.dot(Z, columns, out)
    for j in range(len(Z)):
        row, own = out[j], dot(Z[j], Z[j])
        if kernel.kind == RBF:
            for i in range(len(row)):
                row[i] = max(own + squared_norms[i] - 2 * row[i], 0.0)
        _apply(kernel, row)


@inner
def fill_diagonal(kernel: Kernel, squared_norms: Floats, out: Floats) -> None:
    for i in range(len(out)):
        out[i] = 0.0 if kernel.kind == RBF else squared_norms[i]
    _apply(kernel, out)


@allocating
def squared_norms_of(columns: Floats) -> Floats:
    norms = np.empty(columns.shape[1])
    clear(norms)
    for feature in range(len(columns)):
        coordinates = columns[feature]
        for i in range(len(norms)):
            norms[i] += coordinates[i] * coordinates[i]
    return norms


@entry
def _matrix(kernel: Kernel, A: Floats, columns: Floats) -> Floats:
    out = np.empty((len(A), columns.shape[1]))
    fill_rows(kernel, A, columns, squared_norms_of(columns), out)
    return out
