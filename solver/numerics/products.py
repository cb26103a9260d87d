"""Products of matrices and vectors. Those of two matrices go to BLAS, which reads our rows as columns."""

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import call_routine, entry, inner
from svm_playground.solver.numerics.vectors import add_scaled, clear, copy

_PLAIN, _TURNED, _UPPER = (np.frombuffer(letter, np.uint8) for letter in (b"N", b"T", b"L"))
_ONE, _ZERO = np.ones(1), np.zeros(1)


@entry
def multiply(A: Floats, B: Floats, is_by_columns: bool, out: Floats) -> None:
    """Each row of A with each point of B. With a few rows, points that are columns are twice as quick."""
    sizes, layout = np.empty(4, np.int32), _PLAIN if is_by_columns else _TURNED
    sizes[0], sizes[1], sizes[2], sizes[3] = out.shape[1], len(A), A.shape[1], B.shape[1]
    width, height, depth, stride = sizes, sizes[1:], sizes[2:], sizes[3:]
    if out.size:
        call_routine(
            "dgemm", (layout, _PLAIN, width, height, depth, _ONE, B, stride, A, depth, _ZERO, out, width)
        )


@inner
def gram_of_rows(A: Floats, n: int, out: Floats) -> None:
    """The upper triangle of `out` becomes that of AAᵀ, from A's first n columns."""
    sizes = np.empty(3, np.int32)
    sizes[0], sizes[1], sizes[2] = len(A), n, A.shape[1]
    call_routine("dsyrk", (_UPPER, _TURNED, sizes, sizes[1:], _ONE, A, sizes[2:], _ZERO, out, sizes))


@entry
def mirror(strip: Floats, gram: Floats) -> None:
    """Copy in some rows, which end at the last one's diagonal, and make them columns too."""
    height, end = strip.shape
    start = end - height
    for i in range(height):
        copy(gram[start + i, :end], strip[i])
    for j in range(0, start, 4):  # strips start at multiples of 4
        a, b, c, d = (
            gram[j, start:end],
            gram[j + 1, start:end],
            gram[j + 2, start:end],
            gram[j + 3, start:end],
        )
        for i in range(height):
            a[i], b[i], c[i], d[i] = strip[i, j], strip[i, j + 1], strip[i, j + 2], strip[i, j + 3]


@inner
def project_on(w: Floats, columns: Floats, out: Floats) -> None:
    """out[i] = w·xᵢ, where xᵢ is column i."""
    clear(out)
    whole = len(w) - len(w) % 4
    for j in range(0, whole, 4):
        a, b, c, d = columns[j], columns[j + 1], columns[j + 2], columns[j + 3]
        p, q, r, s = w[j], w[j + 1], w[j + 2], w[j + 3]
        for i in range(len(out)):
            out[i] += p * a[i] + q * b[i] + r * c[i] + s * d[i]
    for j in range(whole, len(w)):
        add_scaled(out, w[j], columns[j])


@inner
def add_rows(
    out: Floats, factors: Floats, rows: Floats, chosen: Ints, sizes: Floats, weights: Floats
) -> None:
    """out += Σ factors[j] · rows[chosen[j]]. If `sizes` has room, it gains Σ weights[j] · |those rows|."""
    count = len(factors)
    for j in range(0, count, 4):  # where the rows run out, the last is repeated with a factor of 0
        k, m, n = min(j + 1, count - 1), min(j + 2, count - 1), min(j + 3, count - 1)
        a, b, c, d = rows[chosen[j]], rows[chosen[k]], rows[chosen[m]], rows[chosen[n]]
        p, q, r, s = factors[j], factors[k] * (k > j), factors[m] * (m > k), factors[n] * (n > m)
        for i in range(len(out)):
            out[i] += p * a[i] + q * b[i] + r * c[i] + s * d[i]
        p, q, r, s = weights[j], weights[k] * (k > j), weights[m] * (m > k), weights[n] * (n > m)
        for i in range(len(sizes)):
            sizes[i] += p * abs(a[i]) + q * abs(b[i]) + r * abs(c[i]) + s * abs(d[i])
