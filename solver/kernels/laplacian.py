"""The Laplacian kernel."""

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import plug_in
from svm_playground.solver.kernels.kernel import GAMMA, Kernel
from svm_playground.solver.numerics.exponential import exp_minus
from svm_playground.solver.numerics.vectors import clear
from svm_playground.solver.rows.source import Settings


@plug_in
def _of_differences(settings: Settings, z: Floats, columns: Floats, out: Floats) -> None:
    clear(out)
    for feature in range(len(z)):
        coordinates, own = columns[feature], z[feature]
        for i in range(len(out)):
            out[i] += abs(coordinates[i] - own)
    for i in range(len(out)):
        out[i] = exp_minus(-settings.gamma * out[i], 0.0)


class Laplacian(Kernel):
    name, title, formula = "laplacian", "Laplacian", "exp(−{gamma} ‖x − z‖₁)"
    parameters = (GAMMA,)
    abilities = ("points", "definite", "strictly_definite", "separated", "shift_invariant")
    of_differences = _of_differences

    @property
    def peak_width(self) -> float:
        return 0.0  # its peaks come to a point
