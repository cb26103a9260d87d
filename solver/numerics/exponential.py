"""An exponential that vectorises. numba's own calls the C library once for each value."""

import math

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import entry, inner

_LOG2_E = 1 / math.log(2)
# ln 2 in two parts. The first ends in zeros, so that its product with a small integer is exact.
_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
# Adding this rounds to an integer, and leaves the exponent field of 2 to that power in the sum's low bits.
_ROUNDER = 1.5 * 2**52 + 1023
# Below this the result counts as zero, which keeps products of results clear of slow subnormals.
_SMALLEST_EXPONENT = -230.0


def _series(terms: int) -> tuple[float, ...]:
    """Of (eʳ − 1)/r for |r| ≤ ½ ln 2. Chebyshev's economisation folds Taylor's later terms into these."""
    taylor, reach = np.array([1 / math.factorial(k) for k in range(1, terms + 5)]), math.log(2) / 2
    later = Polynomial(np.r_[np.zeros(terms), taylor[terms:]]).convert(domain=(-reach, reach), kind=Chebyshev)
    return tuple((taylor[:terms] + later.truncate(terms).convert(kind=Polynomial).coef).tolist())


_SERIES = _series(11)


@inner
def exp_minus(x: float, constant: float) -> float:
    """exp(x) − constant for x ≤ 0, within two units in the last place, even for 1 and a tiny x."""
    shifted = x * _LOG2_E + _ROUNDER
    k = shifted - _ROUNDER
    r = (x - k * _LN2_HIGH) - k * _LN2_LOW
    c = _SERIES
    square = r * r  # odd and even terms are summed side by side, which halves the wait for each
    odd = c[3] + square * (c[5] + square * (c[7] + square * c[9]))
    even = c[2] + square * (c[4] + square * (c[6] + square * (c[8] + square * c[10])))
    series = c[0] + r * (c[1] + r * (even + r * odd))
    power = np.int64(np.float64(shifted).view(np.int64) << 52).view(np.float64)
    return (power * r) * series + (power - constant) if x > _SMALLEST_EXPONENT else -constant


@entry
def decay(distances: Floats, rate: float, constant: float) -> None:
    """Turn each entry of a matrix into exp(−rate · entry) − constant."""
    values = distances.reshape(distances.size)
    for i in range(len(values)):
        values[i] = exp_minus(-rate * values[i], constant)
