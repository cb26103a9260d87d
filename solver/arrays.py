"""Array types, and the unit of rounding."""

import sys

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

EPS = sys.float_info.epsilon
