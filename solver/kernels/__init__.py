"""The kernels. The Python call, the request and the page all take their list from here."""

from typing import Any

from svm_playground.solver.kernels.kernel import Kernel
from svm_playground.solver.kernels.laplacian import Laplacian
from svm_playground.solver.kernels.linear import Linear
from svm_playground.solver.kernels.polynomial import Polynomial
from svm_playground.solver.kernels.precomputed import Precomputed
from svm_playground.solver.kernels.rbf import Rbf
from svm_playground.solver.kernels.sigmoid import Sigmoid

__all__ = ["KERNELS", "Kernel", "describe_kernels"]

KERNELS: dict[str, type[Kernel]] = {
    kernel.name: kernel for kernel in (Linear, Polynomial, Rbf, Laplacian, Sigmoid, Precomputed)
}


def describe_kernels() -> list[dict[str, Any]]:
    """The kernels as plain data, for the page."""
    return [
        {
            "name": kernel.name,
            "title": kernel.title,
            "formula": kernel.formula,
            "parameters": [parameter._asdict() for parameter in kernel.parameters],
            "abilities": list(kernel.abilities),
        }
        for kernel in KERNELS.values()
    ]
