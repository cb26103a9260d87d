"""About how many nanoseconds the core's steps take, for choosing between them. Only the ratios matter.

There are n points, of which m are inside their boxes and k are being worked on.
"""

from svm_playground.solver.compiled import inner


@inner
def pivot_cost(m: int) -> float:
    """A large factor falls out of the processor's cache."""
    return 200 + m * (8 + 0.04 * m * (1 + m / 300))


@inner
def step_cost(k: int) -> float:
    return 35 + 0.12 * k


@inner
def round_cost(dimension: int, n: int, m: int, k: int) -> float:
    """To choose the points, find their distances, and afterwards bring all of g up to date."""
    return 1000 + 10.0 * n + m * (0.3 * n + k * (0.5 + dimension / 60))
