"""The Gram matrix, and functions that are sums of its kernel."""

import numpy as np

from svm_playground.solver.arrays import EPS, Floats
from svm_playground.solver.dual.functions import Expansion, Function, Plane
from svm_playground.solver.inputs.problem import Problem


def centred_gram(problem: Problem) -> tuple[Floats, Floats]:
    """The Gram matrix of X − centre, and that centre.

    Far from the origin, the linear kernel would lose the digits that tell points apart. Moving
    the points changes its b alone. Other kernels keep them where they are.
    """
    centre = problem.X.mean(axis=0) if problem.kernel.is_linear else np.zeros(problem.X.shape[1])
    X = problem.X - centre
    return problem.kernel.matrix(X, X), centre


def spectrum(gram: Floats) -> Floats:
    """The eigenvalues, largest first. Those that rounding alone keeps from 0 are 0."""
    values = np.linalg.eigvalsh(gram)[::-1]
    return np.where(np.abs(values) > 4 * len(gram) * EPS * np.abs(values).max(), values, 0.0)


def function_of(problem: Problem, beta: Floats, b: float) -> Function:
    """f(x) = Σ βᵢK(xᵢ, x) + b, for any β and b, optimal or not."""
    origin, used = np.zeros(problem.X.shape[1]), beta.nonzero()[0]
    if problem.kernel.is_linear:
        return Plane(problem.kernel, origin, beta @ problem.X, b)
    return Expansion(problem.kernel, origin, problem.X[used], beta[used], b)
