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
    last = len(z) - 1 - (len(z) - 1) % 2
    for feature in range(0, last, 2):  # two to a pass over `out`
        a, b, p, q = columns[feature], columns[feature + 1], z[feature], z[feature + 1]
        for i in range(len(out)):
            out[i] = (out[i] if feature else 0.0) + (a[i] - p) ** 2 + (b[i] - q) ** 2
    # The last one or two go with the exponential, whose work hides the wait for memory.
    a, b, p, q, counts = columns[last], columns[len(z) - 1], z[last], z[-1], float(len(z) - 1 - last)
    for i in range(len(out)):
        squared_distance = (out[i] if last else 0.0) + (a[i] - p) ** 2 + counts * (b[i] - q) ** 2
        out[i] = exp_minus(-settings.gamma * squared_distance, settings.constant)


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
