"""The rows that have a say, with copies merged, in an order that depends only on their values.

So the order of the input changes nothing, and weight 2 is a duplicate, down to the last bit.
The order is that of a hash, which also makes any prefix a fair sample.
"""

from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, entry, inner
from svm_playground.solver.core.dual import FIELDS, HIGH, LOW, Y
from svm_playground.solver.core.vectors import clear, gather
from svm_playground.solver.problem import Problem

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_CENTRE_SAMPLE = 15
# Rows turned into columns at a time, so that they stay in the cache.
_TILE = 64


class Distinct(NamedTuple):
    group: Ints  # each row's distinct point, or −1 at weight 0
    weight: Floats
    centre: Floats
    columns: Floats  # a column of features for each distinct point, less the centre
    table: Floats  # see core/dual.py; β starts at zero
    clash: tuple[int, int]  # two rows in one place with opposite labels, or −1 twice


def distinct(problem: Problem, features: Floats, *, centred: bool) -> Distinct:
    keys = _keys(problem.X, problem.y, row_mask := (1 << len(problem.y).bit_length()) - 1)
    keys.sort()
    return Distinct(*_merge(features, problem.y, problem.weight, problem.C, keys, row_mask, centred))


@entry
def _keys(X: Floats, y: Floats, row_mask: int) -> Ints:
    """Each row's hash, label and number. Sorted, they put opposite points in one place side by side."""
    keys = np.empty(len(X), np.int64)
    for i in range(len(X)):
        state = _MIXER
        for j in range(X.shape[1]):
            value = X[i, j] + 0.0  # turns −0 into 0
            state = (state ^ np.float64(value).view(np.uint64)) * _MIXER
            state ^= state >> np.uint64(32)
        keys[i] = np.int64(state * _MIXER) & ~(2 * row_mask + 1) | (y[i] > 0) * (row_mask + 1) | i
    return keys


@entry
def _merge(
    features: Floats, y: Floats, weight: Floats, C: float, keys: Ints, row_mask: int, centred: bool
) -> tuple[Ints, Floats, Floats, Floats, Floats, tuple[int, int]]:
    group, firsts, merged = np.empty(len(y), np.int64), np.empty(len(y), np.int64), np.empty(len(y))
    count, clash, last_hash = 0, (-1, -1), 0
    for key in keys:
        i = key & row_mask
        if weight[i] == 0:
            group[i] = -1
            continue
        is_alike, last_hash = key | (2 * row_mask + 1) == last_hash, key | (2 * row_mask + 1)
        is_repeat = is_alike and _are_equal(features[i], features[firsts[count - 1]])
        if is_repeat and y[i] != y[firsts[count - 1]]:
            clash, is_repeat = (firsts[count - 1], i), False
        if not is_repeat:
            firsts[count], merged[count] = i, 0.0
            count += 1
        group[i] = count - 1
        merged[count - 1] += weight[i]

    centre = _centre(features, firsts[: min(count, _CENTRE_SAMPLE)])
    if not centred:
        clear(centre)
    columns, table = np.empty((len(centre), count)), np.empty((FIELDS, count))
    for field in range(FIELDS):
        clear(table[field])
    signs, low, high = table[Y], table[LOW], table[HIGH]
    gather(signs, y, firsts)
    for k in range(count):
        bound = C * merged[k]
        low[k], high[k] = (0.0, bound) if signs[k] > 0 else (-bound, 0.0)
    for start in range(0, count, _TILE):
        rows = firsts[start : min(start + _TILE, count)]
        for feature in range(len(centre)):
            out, middle = columns[feature, start:], centre[feature]
            for k in range(len(rows)):
                out[k] = features[np.uint64(rows[k]), feature] - middle
    return group, merged[:count], centre, columns, table, clash


@inner
def _are_equal(a: Floats, b: Floats) -> bool:
    for feature in range(len(a)):  # noqa: SIM110 (numba has no generator expressions)
        if a[feature] != b[feature]:
            return False
    return True


@allocating
def _centre(features: Floats, sample: Ints) -> Floats:
    """The sample's median: no outlier moves it, and taking it from whole numbers leaves them whole."""
    centre, ascending = np.empty(features.shape[1]), np.empty(len(sample))
    for feature in range(len(centre)):
        for j in range(len(sample)):
            value, place = features[sample[j], feature], j
            while place and ascending[place - 1] > value:
                ascending[place] = ascending[place - 1]
                place -= 1
            ascending[place] = value
        centre[feature] = ascending[len(sample) // 2]
    return centre
