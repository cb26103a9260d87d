"""Whether to see the points by their coordinates or by kernel values."""

import math

import numpy as np

from svm_playground.solver.core.smoothing import has_many_points
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.kernels import Kernel

# Up to this many features, working with coordinates is faster than with kernel values.
FEW_FEATURES = 128
# With many dense points, coordinates stay the faster way up to this many.
_SOME_FEATURES = 600
# Where kernel values fail, coordinates get a try if there are at most this many to write out.
_MOST_FEATURES = 2000


def feature_count(kernel: Kernel, dimension: int) -> float:
    return kernel.feature_count(dimension) if kernel.can("coordinates") else math.inf


def routes(dual: Dual) -> tuple[bool, ...]:
    """Whether each attempt goes by coordinates: the fastest way first, then the most accurate."""
    dimension, is_dense = dual.X.shape[1], isinstance(dual.X, np.ndarray)
    features = feature_count(dual.kernel, dimension)
    if features <= FEW_FEATURES or (is_dense and features <= _SOME_FEATURES and _is_tall(dual, features)):
        return (True, False) if dual.ridge else (True,)
    is_written_out = dual.kernel.is_linear and is_dense and not dual.ridge
    return (False, True) if is_written_out or features <= _MOST_FEATURES else (False,)


def _is_tall(dual: Dual, features: float) -> bool:
    """Coordinates cost about n·features², and kernel values 3n², or far more if a value costs a whole row."""
    n = dual.X.shape[0]
    return has_many_points(n, int(features)) if dual.kernel.is_linear else 3 * n > features**2
