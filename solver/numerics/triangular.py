"""Small triangular factors, for where a call to LAPACK would cost more than the work."""

import math

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import inner
from svm_playground.solver.numerics.vectors import add_scaled, dot


@inner
def cholesky(R: Floats, least_share: float) -> bool:
    """In place, from the upper triangle. Returns False if it raised a pivot to this share of its diagonal."""
    is_sound = True
    for j in range(len(R)):
        row, least = R[j, j:], least_share * R[j, j]
        for k in range(0, j - 3, 4):  # four rows to a pass
            a, b, c, d = R[k, j:], R[k + 1, j:], R[k + 2, j:], R[k + 3, j:]
            p, q, r, s = a[0], b[0], c[0], d[0]
            for i in range(len(row)):
                row[i] -= p * a[i] + q * b[i] + r * c[i] + s * d[i]
        for k in range(j - j % 4, j):
            add_scaled(row, -R[k, j], R[k, j:])
        is_sound &= row[0] > least
        row[0] = max(row[0], least)
        scale = 1 / math.sqrt(row[0])
        for k in range(len(row)):
            row[k] *= scale
    return is_sound


@inner
def solve_lower(R: Floats, x: Floats) -> None:
    """x ← R⁻ᵀx."""
    for j in range(len(x)):
        x[j] *= 1 / R[j, j]  # the division need not wait for x[j]
        add_scaled(x[j + 1 :], -x[j], R[j, j + 1 :])


@inner
def solve_upper(R: Floats, x: Floats) -> None:
    """x ← R⁻¹x."""
    for j in range(len(x) - 1, -1, -1):
        x[j] = (x[j] - dot(x[j + 1 :], R[j, j + 1 :])) * (1 / R[j, j])
