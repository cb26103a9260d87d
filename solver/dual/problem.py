"""The one problem that every machine poses."""

from typing import NamedTuple

from svm_playground.solver.arrays import Floats, Matrix
from svm_playground.solver.kernels import Kernel


class Dual(NamedTuple):
    """With a multiplier βᵢ for each row of X, and f(x) = Σ βᵢK(xᵢ, x) + b:

        minimise    ½ βᵀKβ − Σ targetᵢβᵢ + ε Σ|βᵢ| + ½ ridge Σ βᵢ²/weightᵢ
        subject to  Σβ = total,   weightᵢ·lowᵢ ≤ βᵢ ≤ weightᵢ·highᵢ.

    So weight 2 is a duplicate, and a row of weight 0 only gets its f. Bounds may be infinite, and the
    targets may be of any size. The arrays are checked already, and are contiguous doubles.
    """

    X: Matrix
    kernel: Kernel
    target: Floats
    low: Floats
    high: Floats
    weight: Floats
    total: float = 0.0
    epsilon: float = 0.0
    ridge: float = 0.0
