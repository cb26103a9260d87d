"""Find the points that tie on the margin, and give them the β of least weighted norm."""

import math

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry
from svm_playground.solver.core.table import BETA, HIGH, LOW, POSED_HIGH, POSED_LOW, TARGET, G, Terms
from svm_playground.solver.dual.certificate import judge_plane
from svm_playground.solver.dual.least_norm import CEILING, FLOOR, ROOT, VALUE, basis_of_coordinates, shorten
from svm_playground.solver.dual.reading import Judged, middle_of


@entry
def find_ties(table: Floats, terms: Terms, weight: Floats, judged: Judged) -> tuple[Ints, Floats]:
    """The points on the margin, and their columns for `shorten`."""
    b, tolerance = middle_of(judged[2], judged[3]), judged[5]
    points, count, heaviest = np.empty(len(weight), np.int64), 0, 0.0
    for i in range(len(weight)):
        if abs(table[TARGET, i] - table[G, i] - b) <= tolerance:
            points[count], heaviest = i, max(heaviest, weight[i])
            count += 1
    # Only where there is no tube can a multiplier cross 0 for nothing.
    low, high = (table[LOW], table[HIGH]) if terms.epsilon else (table[POSED_LOW], table[POSED_HIGH])
    tied = np.empty((4, count))
    for k in range(count):
        i = points[k]
        tied[ROOT, k], tied[VALUE, k] = math.sqrt(weight[i] / heaviest), table[BETA, i]
        tied[FLOOR, k], tied[CEILING, k] = low[i], high[i]
    return points[:count], tied


@entry
def break_ties_of_plane(
    table: Floats, terms: Terms, weight: Floats, judged: Judged, columns: Floats, centre: Floats, w: Floats,
    stated_by_beta: bool,
) -> Judged:  # fmt: skip
    """In place. Near ties can make the least-norm β inexact, and the optimum found then stands."""
    points, tied = find_ties(table, terms, weight, judged)
    if len(points) < 2:
        return judged
    shorten(basis_of_coordinates(columns, centre, points, tied[ROOT]), tied)
    for _ in range(2):  # the second turn undoes the first
        for k in range(len(points)):
            table[BETA, points[k]], tied[VALUE, k] = tied[VALUE, k], table[BETA, points[k]]
        judged = judge_plane(table, terms, columns, centre, w, stated_by_beta)
        if judged[0]:
            break
    return judged
