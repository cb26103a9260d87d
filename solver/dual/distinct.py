"""The rows of weight above 0, with copies merged, in an order that depends only on their values.

So the order of the input changes nothing, and weight 2 is a duplicate, down to the last bit.
The order is that of a hash, which also makes any prefix a fair sample.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry, inner
from svm_playground.solver.dual.problem import Dual

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Distinct(NamedTuple):
    group: Ints  # each row's distinct point, or −1 at weight 0
    firsts: Ints  # a row for each distinct point
    weight: Floats  # and the sum of its rows' weights

    def suits(self, dual: Dual) -> bool:
        """Whether the rows that were merged are still alike, in another dual on the same rows and weights."""
        return len(self.firsts) == len(self.group) or _are_alike(self.group, self.firsts, _terms_of(dual))


def distinct(dual: Dual) -> Distinct:
    X = dual.X if isinstance(dual.X, np.ndarray) else _identities(dual.X)
    row_mask, terms = (1 << len(X).bit_length()) - 1, _terms_of(dual)
    # The columns of a Gram matrix are in the order of its rows, so their order must not count.
    rows = np.arange(len(X))
    keys = row_keys(hash_rows(X, dual.kernel.can("points")), rows, terms, row_mask)
    keys.sort()
    return Distinct(*merge_rows(X, rows, terms, dual.weight, keys, row_mask))


def _terms_of(dual: Dual) -> tuple[Floats, Floats, Floats]:
    return dual.target, dual.low, dual.high


def _identities(X: csr_array) -> Floats:
    """A column of numbers, equal only for equal rows."""
    scrambled = (X.indices.astype(np.uint64) + np.uint64(1)) * _MIXER
    scrambled = (scrambled ^ (scrambled >> np.uint64(29))) * _MIXER
    sums = csr_array((X.data * scrambled, X.indices, X.indptr), X.shape).sum(axis=1)
    order = sums.argsort()
    is_new = np.r_[True, np.diff(sums[order]) != 0]
    alike = np.flatnonzero(~is_new)
    is_new[alike] = np.diff((X[order[alike]] - X[order[alike - 1]]).indptr) > 0
    identities = np.empty((len(sums), 1))
    identities[order, 0] = is_new.cumsum()
    return identities


@inner
def _hash(value: float, salt: np.uint64) -> np.uint64:
    bits = np.float64(value + 0.0).view(np.uint64) + salt  # adding 0 turns −0 into 0
    bits = (bits ^ (bits >> np.uint64(32))) * _MIXER
    bits = (bits ^ (bits >> np.uint64(29))) * _MIXER
    return bits ^ (bits >> np.uint64(32))


@entry
def hash_rows(X: Floats, by_column: bool) -> Ints:
    hashes, salt = np.empty(len(X), np.int64), _MIXER if by_column else np.uint64(0)
    for i in range(len(X)):
        row, total = X[i], np.uint64(0)
        for j in range(len(row)):
            total += _hash(row[j], salt * np.uint64(j + 1))
        hashes[i] = np.int64(total)
    return hashes


@entry
def row_keys(hashes: Ints, rows: Ints, terms: tuple[Floats, Floats, Floats], row_mask: int) -> Ints:
    """For each of these rows, a hash of its values and its terms, and then its place among them."""
    keys, (target, low, high) = np.empty(len(rows), np.int64), terms
    for i in range(len(rows)):
        keys[i] = hashes[np.uint64(rows[i])]
    for i in range(len(rows)):
        state = _hash(high[i], _hash(low[i], _hash(target[i], np.uint64(keys[i]))))
        keys[i] = np.int64(state) & ~row_mask | i
    return keys


@entry
def merge_rows(
    X: Floats, rows: Ints, terms: tuple[Floats, Floats, Floats], weight: Floats, keys: Ints, row_mask: int
) -> tuple[Ints, Ints, Floats]:
    group, firsts, merged = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64), np.empty(len(rows))
    count, last_hash = 0, 0
    for key in keys:
        i = key & row_mask
        if weight[i] == 0:
            group[i] = -1
            continue
        is_alike, last_hash = key | row_mask == last_hash, key | row_mask
        if not (
            is_alike
            and _have_same_terms(terms, i, firsts[count - 1])
            and _are_equal(X, rows[i], rows[firsts[count - 1]])
        ):
            firsts[count], merged[count] = i, 0.0
            count += 1
        group[i] = count - 1
        merged[count - 1] += weight[i]
    return group, firsts[:count], merged[:count]


@entry
def _are_alike(group: Ints, firsts: Ints, terms: tuple[Floats, Floats, Floats]) -> bool:
    are_alike = True
    for i in range(len(group)):
        are_alike &= group[i] < 0 or _have_same_terms(terms, i, firsts[group[i]])
    return are_alike


@inner
def _have_same_terms(terms: tuple[Floats, Floats, Floats], i: int, j: int) -> bool:
    target, low, high = terms
    return bool(target[i] == target[j] and low[i] == low[j] and high[i] == high[j])


@inner
def _are_equal(X: Floats, i: int, j: int) -> bool:
    differences = 0
    for feature in range(X.shape[1]):
        differences += X[i, feature] != X[j, feature]
    return differences == 0
