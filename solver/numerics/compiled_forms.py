"""The kernels that compiled code can compute by itself, in the midst of a solve."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.numerics.exponential import decay
from svm_playground.solver.numerics.pairwise import (
    FEATURES_FOR_PRODUCTS,
    add_up_differences,
    products_to_gaussians,
)
from svm_playground.solver.numerics.products import multiply

# γ, a constant c and a degree p from 1 to 15 stand for (γ x·z + c)ᵖ.
# If p is GAUSSIAN, they stand for exp(−γ‖x − z‖²) − c.
CompiledForm = tuple[float, float, int]
GAUSSIAN = 0
NO_FORM: CompiledForm = (0.0, 0.0, -1)


@inner
def fill_by_form(form: CompiledForm, columns: Floats, norms: Floats, some: Ints, out: Floats) -> None:
    """out[i, j] = K(point some[i], point j). Each point is a column, and `norms` has their squared norms."""
    (gamma, constant, degree), own = form, np.empty((len(some), len(columns)))
    for i in range(len(some)):
        for feature in range(len(columns)):
            own[i, feature] = columns[feature, some[i]]
    if degree == GAUSSIAN and len(columns) < FEATURES_FOR_PRODUCTS:
        add_up_differences(own, columns, True, out, 0)
        decay(out, gamma, constant)
        return
    multiply(own, columns, True, out)
    if degree == GAUSSIAN:
        products_to_gaussians(own, columns, True, norms, gamma, constant, out)
    else:
        raise_to_power(out.reshape(out.size), gamma, constant, degree)


@entry
def raise_to_power(values: Floats, gamma: float, coef0: float, degree: int) -> None:
    for i in range(len(values)):  # by the degree's four bits, as a loop over them would not vectorise
        base = gamma * values[i] + coef0
        square = base * base
        fourth = square * square
        low = (base if degree & 1 else 1.0) * (square if degree & 2 else 1.0)
        values[i] = low * (fourth if degree & 4 else 1.0) * (fourth * fourth if degree & 8 else 1.0)
