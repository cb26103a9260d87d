"""Matrix products and their like, a tile at a time. A tile's sums stay in registers.

BLAS first copies both matrices, which costs as much as the product when there are few features or few rows.
"""

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import inlined, inner
from svm_playground.solver.compiled.lanes import HAS_WIDE_REGISTERS, Lanes, filled, load, store, total, zipped
from svm_playground.solver.numerics.vectors import clear

# A tile fills three quarters of the vector registers. Any size gives the same values.
TILE_ROWS, _TILE_COLUMNS = 6, 32 if HAS_WIDE_REGISTERS else 8
_REGISTER = 8 if HAS_WIDE_REGISTERS else 4
# The processor reads ahead in about so many rows at once, and its nearest cache holds so many of a tile's.
_STREAMS, _DEPTH = 16, 128
# Rows are multiplied with each other in runs of this length, which stay in the cache.
_RUN = 512
# So many rows stay in the cache while they are turned into columns.
_TRANSPOSED_ROWS = 64


@inlined
def _tile(factors: tuple[Floats, ...], columns: Floats, start: int, end: int) -> tuple[Lanes, ...]:
    """Each of six vectors times the columns from `start` on."""
    if start + _TILE_COLUMNS <= end:  # so that the usual case has no test in its loop
        return _sums(factors, columns, start, start + _TILE_COLUMNS)
    return _sums(factors, columns, start, end)


@inlined
def _sums(factors: tuple[Floats, ...], columns: Floats, start: int, end: int) -> tuple[Lanes, ...]:
    a = b = c = d = e = f = filled(columns, _TILE_COLUMNS, 0.0)
    p, q, r, s, t, u = factors
    for k in range(len(columns)):
        x = load(columns[k], start, _TILE_COLUMNS, end)
        a, b, c, d, e, f = a + p[k] * x, b + q[k] * x, c + r[k] * x, d + s[k] * x, e + t[k] * x, f + u[k] * x
    return a, b, c, d, e, f


@inner
def _six_from(first: int, end: int) -> tuple[int, ...]:
    """Where they run out, the last is repeated."""
    last = end - 1
    return (
        first, min(first + 1, last), min(first + 2, last), min(first + 3, last), min(first + 4, last),
        min(first + 5, last),
    )  # fmt: skip


@inner
def project_on(w: Floats, columns: Floats, out: Floats) -> None:
    """out[i] = w·xᵢ, where xᵢ is column i."""
    n = len(out)
    for first in range(0, len(w), _STREAMS):
        for i in range(0, n, _TILE_COLUMNS):
            sums = load(out, i, _TILE_COLUMNS, n) if first else filled(out, _TILE_COLUMNS, 0.0)
            for feature in range(first, min(first + _STREAMS, len(w))):
                sums += w[feature] * load(columns[feature], i, _TILE_COLUMNS, n)
            store(out, i, sums, n)


@inner
def add_rows(out: Floats, sizes: Floats, factors: Floats, rows: Floats, chosen: Ints) -> None:
    """out += Σ factors[j] · rows[chosen[j]]. If `sizes` has room, it gains the terms' absolute values."""
    n, has_sizes = len(out), len(sizes) > 0
    for first in range(0, len(factors), _STREAMS // 2):
        for i in range(0, n, _TILE_COLUMNS):
            sums = magnitudes = filled(out, _TILE_COLUMNS, 0.0)
            for j in range(first, min(first + _STREAMS // 2, len(factors))):
                terms = factors[j] * load(rows[chosen[j]], i, _TILE_COLUMNS, n)
                sums, magnitudes = sums + terms, magnitudes + abs(terms) if has_sizes else magnitudes
            store(out, i, load(out, i, _TILE_COLUMNS, n) + sums, n)
            if has_sizes:
                store(sizes, i, load(sizes, i, _TILE_COLUMNS, n) + magnitudes, n)


@inner
def transpose(X: Floats, rows: Ints, centre: Floats, columns: Floats) -> None:
    """Column k becomes X[rows[k]] − centre, four by four."""
    d, n = columns.shape
    for start in range(0, n, _TRANSPOSED_ROWS):
        for feature in range(0, d, 4):
            middle = load(centre, feature, 4, d)
            for k in range(start, min(start + _TRANSPOSED_ROWS, n), 4):
                own = _six_from(k, n)
                p, q = zipped(
                    load(X[rows[own[0]]], feature, 4, d) - middle,
                    load(X[rows[own[2]]], feature, 4, d) - middle,
                )
                r, s = zipped(
                    load(X[rows[own[1]]], feature, 4, d) - middle,
                    load(X[rows[own[3]]], feature, 4, d) - middle,
                )
                turned = zipped(p, r) + zipped(q, s)
                for j in range(4):
                    if feature + j < d:
                        store(columns[feature + j], k, turned[j], n)


@inner
def multiply(vectors: Floats, rows: Ints, columns: Floats, out: Floats) -> None:
    """out[j, i] = vectors[rows[j]] · columns[:, i], for as many columns as `out` has."""
    n, in_tiles = out.shape[1], len(rows) - (len(rows) % TILE_ROWS == 1)
    for i in range(0, n if in_tiles else 0, _TILE_COLUMNS):
        for j in range(0, in_tiles, TILE_ROWS):
            p, q, r, s, t, u = _six_from(j, in_tiles)
            factors = (
                vectors[rows[p]], vectors[rows[q]], vectors[rows[r]], vectors[rows[s]], vectors[rows[t]],
                vectors[rows[u]],
            )  # fmt: skip
            a, b, c, d, e, f = _tile(factors, columns, i, n)
            store(out[p], i, a, n)
            store(out[q], i, b, n)
            store(out[r], i, c, n)
            store(out[s], i, d, n)
            store(out[t], i, e, n)
            store(out[u], i, f, n)
    if in_tiles < len(rows):
        project_on(vectors[rows[-1]], columns, out[-1])


@inner
def subtract_products(R: Floats, first: int, top: int, bottom: int, end: int) -> None:
    """R[top:bottom, top:end] −= AᵀB, where A and B are those columns of R[first:top].

    Only the tiles that reach the upper triangle are changed.
    """
    for start in range(first, top, _DEPTH):
        A = R[start : min(start + _DEPTH, top)]
        for i in range(top, end, _TILE_COLUMNS):
            for j in range(top, min(bottom, i + _TILE_COLUMNS), TILE_ROWS):
                p, q, r, s, t, u = _six_from(j, bottom)
                sums = _tile((A[:, p], A[:, q], A[:, r], A[:, s], A[:, t], A[:, u]), A, i, end)
                for k in range(min(TILE_ROWS, bottom - j)):
                    store(R[j + k], i, load(R[j + k], i, _TILE_COLUMNS, end) - sums[k], end)


@inner
def gram_of_rows(A: Floats, n: int, out: Floats) -> None:
    """The upper triangle of `out` becomes that of AAᵀ, from A's first n columns."""
    m = len(A)
    for j in range(m):
        clear(out[j])
    for start in range(0, n, _RUN):
        for top in range(0, m, 3):
            for left in range(top, m, 3):
                sums = _nine_products(A, top, left, start, min(start + _RUN, n))
                for j in range(min(3, m - top)):
                    for k in range(min(3, m - left)):
                        out[top + j, left + k] += sums[3 * j + k]


@inner
def _nine_products(A: Floats, top: int, left: int, start: int, end: int) -> tuple[float, ...]:
    own, theirs = _six_from(top, len(A)), _six_from(left, len(A))
    a = b = c = d = e = f = g = h = k = filled(A, _REGISTER, 0.0)
    for i in range(start, end, _REGISTER):
        p, q, r = _three_loads(A, own, i, end)
        x, y, z = _three_loads(A, theirs, i, end)
        a, b, c = a + p * x, b + p * y, c + p * z
        d, e, f = d + q * x, e + q * y, f + q * z
        g, h, k = g + r * x, h + r * y, k + r * z
    return total(a), total(b), total(c), total(d), total(e), total(f), total(g), total(h), total(k)


@inlined
def _three_loads(A: Floats, rows: tuple[int, ...], i: int, end: int) -> tuple[Lanes, Lanes, Lanes]:
    return (
        load(A[rows[0]], i, _REGISTER, end),
        load(A[rows[1]], i, _REGISTER, end),
        load(A[rows[2]], i, _REGISTER, end),
    )
