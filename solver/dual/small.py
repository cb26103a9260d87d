"""Small dense duals, one or many, in one compiled call. Python's steps would cost more than the work.

This takes the steps of `attempt.py` in the common case. Whatever is unusual, such as a long solve or
a failure, it leaves unsolved, and `attempt.py` then has the whole job.
"""

import math
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import allocating, bundled, entry
from svm_playground.solver.core.rounds import OPTIMAL, PAUSED, TIED
from svm_playground.solver.core.space import small_space
from svm_playground.solver.core.table import Terms
from svm_playground.solver.dual.certificate import judge_expansion, judge_plane
from svm_playground.solver.dual.columns import as_columns
from svm_playground.solver.dual.distinct import merge_rows, row_keys
from svm_playground.solver.dual.reading import DECISION, OFFSET, SUMMARY, Posed, read_rows, summarise
from svm_playground.solver.dual.scaling import fill_table
from svm_playground.solver.dual.steering import optimise_small
from svm_playground.solver.dual.ties import break_ties_of_plane
from svm_playground.solver.numerics.vectors import copy, dot
from svm_playground.solver.rows.source import Formula, Settings, Source, diagonal_of, fill_rows

# What became of a dual. An unfinished one has a good start in place of its coefficients.
SOLVED, UNFINISHED, UNSOLVED = range(3)
# After a dual's summary come these, then its centre, and then its w.
OUTCOME, SUPPORT_COUNT, FOUND_C, FOUND_EPSILON, CENTRE = range(SUMMARY, SUMMARY + 5)
# After the rows' values come the rows of X that f rests on, and their merged β.
SUPPORT_ROW, SUPPORT_BETA = 3, 4
# Below this γ‖x‖², values of a kernel of differences may all be so near to one another that they lose digits.
_LEAST_EXPONENT = 1e-2


class Recipe(NamedTuple):
    """Flat, since each nested tuple costs the call half a microsecond."""

    optimise: int  # see core/brief.py
    total: float
    epsilon: float
    ridge: float
    nu: float  # or 0. With it, the boxes of a classifier are those at C = 1.
    is_centred: bool
    is_linear: bool
    fill: int  # as in a Source, or 0 to go by coordinates
    gamma: float
    degree: float
    coef0: float
    of_differences: int
    of_products: int


@entry
def solve_parts(
    X: Floats, hashes: Ints, rows: Ints, bounds: Ints, posed: Posed, start: Floats, recipe: Recipe,
    values: Floats, summaries: Floats,
) -> int:  # fmt: skip
    """Dual k has the entries from bounds[k] to bounds[k + 1] of `rows`, `posed`, `start` and `values`.

    Returns how many are not solved.
    """
    others = 0
    for k in range(len(summaries)):
        part = slice(bounds[k], bounds[k + 1])
        own_rows, own_posed = rows[part], (posed[0][part], posed[1][part], posed[2][part], posed[3][part])
        own_values = np.empty((len(values), len(own_rows)))
        summaries[k, OUTCOME] = outcome = _solve(
            X, hashes, own_rows, own_posed, start[part], recipe, own_values, summaries[k]
        )
        others += outcome != SOLVED
        for field in range(len(values)):
            copy(values[field, part], own_values[field])
    return others


@allocating
def _solve(
    X: Floats,
    hashes: Ints,
    rows: Ints,
    posed: Posed,
    start: Floats,
    recipe: Recipe,
    values: Floats,
    summary: Floats,
) -> int:
    by_kernel, row_mask = recipe.fill != 0, 1
    while row_mask < len(rows):
        row_mask = 2 * row_mask + 1
    keys = row_keys(hashes, rows, posed[:3], row_mask)
    group, firsts, merged = merge_rows(X, rows, posed[:3], posed[3], _sorted(keys), row_mask)
    distinct = keys[: len(firsts)]
    for k in range(len(firsts)):
        distinct[k] = rows[firsts[k]]
    centre, vectors, columns, squared_norms, largest = as_columns(X, distinct, recipe.is_centred, by_kernel)
    if recipe.of_differences and recipe.gamma * largest < _LEAST_EXPONENT:
        return UNSOLVED
    formula = Formula(
        Settings(recipe.gamma, recipe.degree, recipe.coef0, 0.0), recipe.of_differences, recipe.of_products
    )
    source = bundled(
        Source(recipe.fill, 0, formula, vectors, columns, squared_norms, keys[:0], keys[:0], merged[:0])
    )
    space, diagonal = (
        small_space(source, by_kernel),
        diagonal_of(formula, squared_norms) if by_kernel else squared_norms,
    )
    numbers = recipe.total, recipe.epsilon, recipe.ridge, 0.0
    table, fields, unit, level = fill_table(posed[:3], start, group, firsts, merged, diagonal, numbers)
    terms = Terms(fields[0], fields[1], fields[2], fields[3])

    status, w, magnitude, C, epsilon = optimise_small(recipe.optimise, space, table, terms, recipe.nu)
    terms, summary[FOUND_C], summary[FOUND_EPSILON] = (
        Terms(fields[0], epsilon, fields[2], fields[3]),
        C,
        epsilon * unit,
    )
    if C != 1:
        posed = posed[0], _times(C, posed[1]), _times(C, posed[2]), posed[3]
    if by_kernel:
        judged = judge_expansion(table, terms, magnitude, space.is_definite, 0.0)
    else:
        judged = judge_plane(table, terms, columns, centre, w, not recipe.is_linear)
        if status == TIED and judged[0] and not recipe.nu:
            plane = columns, centre, w, not recipe.is_linear
            status, judged = OPTIMAL, break_ties_of_plane(table, terms, merged, judged, *plane)
    scales = terms.total, terms.epsilon, unit, level
    support, beta = summarise(table, scales, judged, w, centre, space.is_definite, summary)
    summary[SUPPORT_COUNT] = len(support)
    for j in range(len(support)):
        values[SUPPORT_ROW, j], values[SUPPORT_BETA, j] = distinct[support[j]], beta[j]
    for feature in range(len(centre)):
        summary[CENTRE + feature] = centre[feature]
        summary[CENTRE + len(centre) + feature] = 0.0 if by_kernel else w[feature] * unit + 0.0
    is_finite = len(firsts) == len(rows) or _decide_unweighted(
        X, rows, group, source, support, beta, summary, values[DECISION]
    )
    read_rows(table, scales, judged, group, merged, posed, values)
    has_no_band = recipe.nu and not terms.has_sides and not judged[4]
    if status == OPTIMAL and judged[0] and is_finite and not has_no_band:
        return SOLVED
    return UNFINISHED if status in (PAUSED, TIED) and terms.is_bounded else UNSOLVED


@allocating
def _times(factor: float, values: Floats) -> Floats:
    products = np.empty(len(values))
    for i in range(len(values)):
        products[i] = factor * values[i]
    return products


@allocating
def _sorted(keys: Ints) -> Ints:
    """Hashes are spread evenly, so dealing them out by their top bits leaves little to an insertion sort."""
    bits = 1
    while 1 << bits < len(keys):
        bits += 1
    places, ordered, middle = (
        np.empty((1 << bits) + 1, np.int64),
        np.empty(len(keys), np.int64),
        1 << bits - 1,
    )
    places[:] = 0
    for key in keys:
        places[(key >> 64 - bits) + middle + 1] += 1
    for bucket in range(1 << bits):
        places[bucket + 1] += places[bucket]
    for key in keys:
        bucket = (key >> 64 - bits) + middle
        ordered[places[bucket]] = key
        places[bucket] += 1
    for end in range(1, len(keys)):
        key, place = ordered[end], end
        while place and ordered[place - 1] > key:
            ordered[place] = ordered[place - 1]
            place -= 1
        ordered[place] = key
    return ordered


@allocating
def _decide_unweighted(
    X: Floats,
    rows: Ints,
    group: Ints,
    source: Source,
    support: Ints,
    beta: Floats,
    summary: Floats,
    decision: Floats,
) -> bool:
    """Give the rows of weight 0 their f. Returns whether each is finite."""
    d, is_finite = X.shape[1], True
    point, row, first = np.empty((1, d)), np.empty((1, len(source.squared_norms))), np.empty(1, np.int64)
    alone = Source(
        source.fill, 0, source.formula, point, source.columns, source.squared_norms, source.starts,
        source.indices, source.values,
    )  # fmt: skip
    first[0], w = 0, summary[CENTRE + d :]
    for i in range(len(rows)):
        if group[i] >= 0:
            continue
        for feature in range(d):
            point[0, feature] = X[rows[i], feature] - summary[CENTRE + feature]
        decision[i] = summary[OFFSET] + dot(w, point[0])
        if len(support):
            fill_rows(bundled(alone), first, row)
        for j in range(len(support)):
            decision[i] += beta[j] * row[0, support[j]]
        is_finite &= math.isfinite(decision[i])
    return is_finite
