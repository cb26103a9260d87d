"""The Gaussian kernel, or radial basis function."""

from dataclasses import replace
from typing import Self

import numpy as np

from svm_playground.solver.arrays import Floats, Matrix
from svm_playground.solver.kernels.kernel import GAMMA, Kernel
from svm_playground.solver.numerics.compiled_forms import GAUSSIAN, CompiledForm
from svm_playground.solver.numerics.pairwise import gaussians


class Rbf(Kernel):
    name, title, formula = "rbf", "RBF", "exp(−{gamma} ‖x − z‖²)"
    parameters = (GAMMA,)
    abilities = ("points", "definite", "strictly_definite", "separated", "shift_invariant")

    def fill(self, A: Matrix, B: Matrix, out: Floats) -> None:
        gaussians(A, B, float(self.gamma), self.constant, out)

    @property
    def compiled_form(self) -> CompiledForm:
        return float(self.gamma), self.constant, GAUSSIAN

    def diagonal(self, X: Matrix) -> Floats:
        return np.full(X.shape[0], 1 - self.constant)

    def without_constant(self, largest_squared_norm: float) -> Self:
        return replace(self, constant=1.0) if self.gamma * largest_squared_norm < 0.25 else self

    def largest_value(self, largest_squared_norm: float) -> float:
        return min(1.0, 4 * self.gamma * largest_squared_norm) if self.constant else 1.0

    @property
    def peak_width(self) -> float:
        return float(self.gamma**-0.5)
