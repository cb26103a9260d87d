"""Triangular factors and their solves, for compiled code."""

import math

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import inner, summing
from svm_playground.solver.numerics.products import TILE_ROWS, subtract_products
from svm_playground.solver.numerics.vectors import add_scaled, dot

# The rows above a panel are read once for all of it.
_PANEL = 8 * TILE_ROWS


@inner
def cholesky(R: Floats, size: int, least_share: float) -> bool:
    """Of R[:size, :size], in place, from the upper triangle. The lower one is left with rubbish.

    Returns False if it raised a pivot to this share of its diagonal.
    """
    is_sound = True
    for j in range(size):
        for k in range(max(j - _PANEL, 0), j):  # tiles reach here, and what was in memory might be slow
            R[j, k] = 0.0
    for top in range(0, size, TILE_ROWS):
        panel, bottom = top - top % _PANEL, min(top + TILE_ROWS, size)
        first, reach = (0, min(top + _PANEL, size)) if top == panel else (panel, bottom)
        subtract_products(R, first, top, reach, size)
        for j in range(top, bottom):
            row = R[j, j:size]
            for k in range(top, j):
                add_scaled(row, -R[k, j], R[k, j:])
            least = least_share * _diagonal_before(R, j) if least_share else 0.0
            is_sound &= row[0] > least
            row[0] = max(row[0], least)
            scale = 1 / math.sqrt(row[0])
            for k in range(len(row)):
                row[k] *= scale
    return is_sound


@inner
def _diagonal_before(R: Floats, j: int) -> float:
    """What it was before the rows above were taken off."""
    diagonal = R[j, j]
    for k in range(j):
        diagonal += R[k, j] * R[k, j]
    return float(diagonal)


@inner
def solve_lower(R: Floats, x: Floats) -> None:
    """x ← R⁻ᵀx, four rows to a pass."""
    whole = len(x) - len(x) % 4
    for j in range(0, whole, 4):
        a, b, c, d = R[j, j:], R[j + 1, j:], R[j + 2, j:], R[j + 3, j:]
        p = x[j] * (1 / a[0])  # the divisions need not wait for x
        q = (x[j + 1] - p * a[1]) * (1 / b[1])
        r = (x[j + 2] - p * a[2] - q * b[2]) * (1 / c[2])
        s = (x[j + 3] - p * a[3] - q * b[3] - r * c[3]) * (1 / d[3])
        x[j], x[j + 1], x[j + 2], x[j + 3] = p, q, r, s
        rest = x[j + 4 :]
        for i in range(len(rest)):
            rest[i] -= p * a[i + 4] + q * b[i + 4] + r * c[i + 4] + s * d[i + 4]
    for j in range(whole, len(x)):
        x[j] *= 1 / R[j, j]
        add_scaled(x[j + 1 :], -x[j], R[j, j + 1 :])


@summing
def solve_upper(R: Floats, x: Floats) -> None:
    """x ← R⁻¹x, four rows to a pass."""
    whole = len(x) - len(x) % 4
    for j in range(len(x) - 1, whole - 1, -1):
        x[j] = (x[j] - dot(x[j + 1 :], R[j, j + 1 :])) * (1 / R[j, j])
    for j in range(whole - 4, -1, -4):
        a, b, c, d = R[j, j:], R[j + 1, j:], R[j + 2, j:], R[j + 3, j:]
        rest, p, q, r, s = x[j + 4 :], 0.0, 0.0, 0.0, 0.0
        for i in range(len(rest)):
            known = rest[i]
            p, q, r, s = (
                p + a[i + 4] * known,
                q + b[i + 4] * known,
                r + c[i + 4] * known,
                s + d[i + 4] * known,
            )
        s = (x[j + 3] - s) * (1 / d[3])
        r = (x[j + 2] - r - s * c[3]) * (1 / c[2])
        q = (x[j + 1] - q - s * b[3] - r * b[2]) * (1 / b[1])
        p = (x[j] - p - s * a[3] - r * a[2] - q * a[1]) * (1 / a[0])
        x[j], x[j + 1], x[j + 2], x[j + 3] = p, q, r, s
