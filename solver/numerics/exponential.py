"""An exponential that vectorises. numba's own calls the C library once for each value."""

import math

import numpy as np

from svm_playground.solver.compiled import inner

_LOG2_E = 1 / math.log(2)
# ln 2 in two parts. The first ends in zeros, so that its product with a small integer is exact.
_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
# Adding this rounds to an integer, and leaves the integer in the sum's low bits.
_ROUNDER = 1.5 * 2**52
_TAYLOR = tuple(1 / math.factorial(k) for k in range(2, 14))
# Below this the result counts as zero, which keeps products of results clear of slow subnormals.
_SMALLEST_EXPONENT = -230.0


@inner
def exp_minus(x: float, constant: float) -> float:
    """exp(x) − constant for x ≤ 0, within two units in the last place, even for 1 and a tiny x."""
    shifted = x * _LOG2_E + _ROUNDER
    k = shifted - _ROUNDER
    r = (x - k * _LN2_HIGH) - k * _LN2_LOW
    c, r2 = _TAYLOR, r * r
    r4 = r2 * r2
    first = (c[0] + c[1] * r) + (c[2] + c[3] * r) * r2
    second = (c[4] + c[5] * r) + (c[6] + c[7] * r) * r2
    third = (c[8] + c[9] * r) + (c[10] + c[11] * r) * r2
    expm1_r = r + r2 * (first + r4 * (second + r4 * third))
    power = np.int64((np.float64(shifted).view(np.int64) + 1023) << 52).view(np.float64)
    return power * expm1_r + (power - constant) if x > _SMALLEST_EXPONENT else -constant
