"""The linear kernel."""

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import plug_in
from svm_playground.solver.kernels.kernel import Kernel
from svm_playground.solver.rows.source import Settings


@plug_in
def _of_products(_settings: Settings, _own: float, _squared_norms: Floats, _values: Floats) -> None:
    """The inner products are the values."""


class Linear(Kernel):
    name, title, formula = "linear", "Linear", "x·z"
    abilities = ("points", "definite", "coordinates", "separated", "rational")
    is_linear = True
    of_products = _of_products

    def feature_count(self, dimension: int) -> int:
        return dimension

    def features(self, X: Floats) -> Floats:
        return X

    def separate(self, w: Floats, centre: Floats, xs: Floats, ys: Floats) -> tuple[Floats, Floats, float]:
        along_x, along_y = w[0] * (xs - centre[0]), w[1] * (ys - centre[1])
        return np.c_[along_x, np.ones(len(xs))], np.c_[np.ones(len(ys)), along_y], 0.0
