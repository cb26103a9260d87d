"""How a table's points stand, for the methods that Python drives."""

import numpy as np

from svm_playground.solver.arrays import Floats, Mask
from svm_playground.solver.core.table import BETA, HIGH, LOW, TARGET, G, Terms, turn_sides


def interior(table: Floats) -> Mask:
    is_inside: Mask = (table[LOW] < table[BETA]) & (table[BETA] < table[HIGH])
    return is_inside


def violations_of(table: Floats, terms: Terms) -> Floats:
    """At the b that suits the interior points. The sides are turned to suit it."""
    if terms.has_sides:  # first to suit β, which may have crossed 0
        turn_sides(table, terms.epsilon, 0.0)
    beta, inside = table[BETA], interior(table)
    b = float((table[TARGET] - table[G])[inside].sum() / max(1, np.count_nonzero(inside)))
    if terms.has_sides:
        turn_sides(table, terms.epsilon, b)
    residuals = table[TARGET] - table[G] - b
    rising = np.where(beta < table[HIGH], residuals, -np.inf)
    return np.maximum(rising, np.where(beta > table[LOW], -residuals, -np.inf))
