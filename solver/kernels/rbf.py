"""The Gaussian kernel, or radial basis function."""

from dataclasses import replace
from typing import Self

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import plug_in
from svm_playground.solver.kernels.kernel import GAMMA, Kernel
from svm_playground.solver.numerics.exponential import exp_minus
from svm_playground.solver.rows.source import Settings


@plug_in
def _of_differences(settings: Settings, z: Floats, columns: Floats, out: Floats) -> None:
    for feature in range(0, len(z), 2):  # two to a pass over `out`; an odd last one counts once
        other = min(feature + 1, len(z) - 1)
        a, b = columns[feature], columns[other]
        p, q, counts = z[feature], z[other], float(other - feature)
        for i in range(len(out)):
            out[i] = (out[i] if feature else 0.0) + (a[i] - p) ** 2 + counts * (b[i] - q) ** 2
    for i in range(len(out)):
        out[i] = exp_minus(-settings.gamma * out[i], settings.constant)


@plug_in
def _of_products(settings: Settings, own: float, squared_norms: Floats, values: Floats) -> None:
    for i in range(len(values)):
        squared_distance = max(own + squared_norms[i] - 2 * values[i], 0.0)
        values[i] = exp_minus(-settings.gamma * squared_distance, settings.constant)


class Rbf(Kernel):
    name, title, formula = "rbf", "RBF", "exp(−{gamma} ‖x − z‖²)"
    parameters = (GAMMA,)
    abilities = ("points", "definite", "strictly_definite", "separated", "shift_invariant")
    of_differences, of_products = _of_differences, _of_products

    def without_constant(self, largest_squared_norm: float) -> Self:
        return replace(self, constant=1.0) if self.gamma * largest_squared_norm < 0.25 else self

    def largest_value(self, largest_squared_norm: float) -> float:
        return min(1.0, 4 * self.gamma * largest_squared_norm) if self.constant else 1.0

    @property
    def peak_width(self) -> float:
        return float(self.gamma**-0.5)
