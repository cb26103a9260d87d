"""The sigmoid, which is not a true kernel: its Gram matrices can have eigenvalues below 0."""

import math

from svm_playground.solver.arrays import LARGEST, Floats
from svm_playground.solver.compiled import plug_in
from svm_playground.solver.kernels.kernel import COEF0, GAMMA, Kernel
from svm_playground.solver.numerics.exponential import exp_minus
from svm_playground.solver.rows.source import Settings


@plug_in
def _of_products(settings: Settings, _own: float, _squared_norms: Floats, values: Floats) -> None:
    for i in range(len(values)):
        argument = settings.gamma * values[i] + settings.coef0
        fall = exp_minus(-2 * abs(argument), 1.0)  # tanh in terms of this vectorises, and keeps its digits
        values[i] = math.copysign(fall / (2 + fall), argument)


class Sigmoid(Kernel):
    name, title, formula = "sigmoid", "Sigmoid", "tanh({gamma} x·z + {coef0})"
    parameters = (GAMMA, COEF0._replace(min=-LARGEST))
    abilities = ("points",)
    of_products = _of_products

    def largest_value(self, largest_squared_norm: float) -> float:
        return math.tanh(self.gamma * largest_squared_norm + abs(self.coef0))
