"""Inner products and distances between each row of A and each row of B. Both are dense, or both sparse."""

import numpy as np
from scipy.sparse import csr_array, vstack

from svm_playground.solver.arrays import Floats, Ints, Matrix
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.numerics.exponential import decay, exp_minus
from svm_playground.solver.numerics.products import multiply
from svm_playground.solver.numerics.vectors import clear, dot

# From this many features on, distances are found faster from inner products than from differences.
FEATURES_FOR_PRODUCTS = 5
# ‖x‖² + ‖z‖² − 2x·z cancels. That costs exp(−γ‖x − z‖²) about γ‖x‖² roundings of itself, and so many may go.
_ROUNDINGS = 32.0
# Differences are taken for so many of B's rows at a time, which then stay in the processor's cache.
_RUN = 256

Compressed = tuple[Ints, Ints, Floats]  # where each row starts, and its indices and values


def squared_norms(X: Matrix) -> Floats:
    return _squared_norms(X) if isinstance(X, np.ndarray) else np.asarray(X.power(2).sum(axis=1))


def inner_products(A: Matrix, B: Matrix, out: Floats) -> None:
    if isinstance(A, np.ndarray) and isinstance(B, np.ndarray):
        multiply(A, B, False, out)
        return
    if B.shape[1] > B.size:  # a list for each feature would outweigh the values
        both = without_unused_features(vstack([csr_array(A), csr_array(B)], format="csr"))
        A, B = both[: len(out)], both[len(out) :]
    _sparse_products(arrays_of(csr_array(A)), arrays_of(csr_array(B.T)), out)


def distances(A: Matrix, B: Matrix, out: Floats, *, squared: bool) -> None:
    """Σ(xₖ − zₖ)², or else Σ|xₖ − zₖ|."""
    if isinstance(A, np.ndarray) and isinstance(B, np.ndarray):
        _dense_distances(A, B, squared, out)
    else:
        _sparse_distances(arrays_of(csr_array(A)), arrays_of(csr_array(B)), squared, out)


def gaussians(A: Matrix, B: Matrix, gamma: float, constant: float, out: Floats) -> None:
    """exp(−γ‖x − z‖²) − constant. The distances get as many digits as that can show."""
    if isinstance(A, np.ndarray) and isinstance(B, np.ndarray) and A.shape[1] >= FEATURES_FOR_PRODUCTS:
        multiply(A, B, False, out)
        products_to_gaussians(A, B, False, _squared_norms(B), gamma, constant, out)
        return
    if isinstance(A, np.ndarray) or gamma * (norms := squared_norms(A)).max(initial=0) > 2 * _ROUNDINGS:
        distances(A, B, out, squared=True)
    else:
        inner_products(A, B, out)
        out *= -2
        out += norms[:, None]
        out += squared_norms(B)
        np.maximum(out, 0, out=out)
    decay(out, gamma, constant)


def without_unused_features(X: csr_array) -> csr_array:
    """Only where there are so many that a number for each would outweigh the values."""
    if X.shape[1] <= X.nnz:
        return X
    used, indices = np.unique(X.indices, return_inverse=True)
    return csr_array((X.data, indices, X.indptr), shape=(X.shape[0], max(1, len(used))))


def arrays_of(X: csr_array) -> Compressed:
    return X.indptr.astype(np.int64), X.indices.astype(np.int64), np.array(X.data, np.float64)


@entry
def _squared_norms(X: Floats) -> Floats:
    norms = np.empty(len(X))
    for i in range(len(X)):
        norms[i] = dot(X[i], X[i])
    return norms


@entry
def products_to_gaussians(
    A: Floats, B: Floats, is_by_columns: bool, norms: Floats, gamma: float, constant: float, out: Floats
) -> None:
    """Points that are far from the origin and near to each other get their differences after all."""
    for i in range(len(A)):
        row, own = out[i], dot(A[i], A[i])
        if gamma * own <= _ROUNDINGS:
            for j in range(len(row)):
                exponent = 2 * gamma * row[j] - (gamma * norms[j] + gamma * own)
                row[j] = exp_minus(exponent if exponent < 0 else 0.0, constant)
            continue
        near, left, j = np.log(gamma * own / _ROUNDINGS) / gamma + 1e-12 * own, 0, 0
        for k in range(len(row)):
            row[k] = own + norms[k] - 2 * row[k]
            left += row[k] <= near
        while left:
            if row[j] <= near:
                row[j], left = 0.0, left - 1
                for feature in range(A.shape[1]):
                    row[j] += (A[i, feature] - (B[feature, j] if is_by_columns else B[j, feature])) ** 2
            j += 1
        decay(out[i : i + 1], gamma, constant)


@entry
def _dense_distances(A: Floats, B: Floats, squared: bool, out: Floats) -> None:
    for start in range(0, len(B), _RUN):
        columns = np.empty((B.shape[1], min(_RUN, len(B) - start)))
        for j in range(columns.shape[1]):
            for feature in range(len(columns)):
                columns[feature, j] = B[start + j, feature]
        add_up_differences(A, columns, squared, out, start)


@inner
def add_up_differences(A: Floats, columns: Floats, squared: bool, out: Floats, start: int) -> None:
    """The distances from A's rows to these columns go into `out`, from its column `start` on."""
    for i in range(len(A)):
        row = out[i, start : start + columns.shape[1]]
        for one in range(0, len(columns), 2):  # two features to a pass. One that is left over counts once.
            other = min(one + 1, len(columns) - 1)
            first, second, counts = A[i, one], A[i, other], float(other - one)
            for j in range(len(row)):
                p, q = columns[one, j] - first, (columns[other, j] - second) * counts
                row[j] = (row[j] if one else 0.0) + (p * p + q * q if squared else abs(p) + abs(q))


@entry
def _sparse_products(A: Compressed, by_feature: Compressed, out: Floats) -> None:
    (starts, features, values), (firsts, points, theirs) = A, by_feature
    for i in range(len(out)):
        row = out[i]
        clear(row)
        for own in range(starts[i], starts[i + 1]):
            for k in range(firsts[features[own]], firsts[features[own] + 1]):
                row[np.uint64(points[np.uint64(k)])] += values[own] * theirs[np.uint64(k)]


@entry
def _sparse_distances(A: Compressed, B: Compressed, squared: bool, out: Floats) -> None:
    """Pair by pair, over the features that either point has."""
    (a_starts, a_features, a_values), (b_starts, b_features, b_values) = A, B
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            a, a_end, b, b_end, total = a_starts[i], a_starts[i + 1], b_starts[j], b_starts[j + 1], 0.0
            while a < a_end or b < b_end:
                in_a = a < a_end and (b == b_end or a_features[a] <= b_features[b])
                in_b = b < b_end and (a == a_end or b_features[b] <= a_features[a])
                difference = (a_values[a] if in_a else 0.0) - (b_values[b] if in_b else 0.0)
                total += difference * difference if squared else abs(difference)
                a, b = a + in_a, b + in_b
            out[i, j] = total
