"""The proof that no hard margin exists: a weighted mean of each class, the two in one place."""

import numpy as np

from svm_playground.solver.arrays import EPS, Floats
from svm_playground.solver.errors import NotSeparable
from svm_playground.solver.functions import features_of
from svm_playground.solver.kernels import LINEAR, POLY, RBF
from svm_playground.solver.monomials import has_few_monomials
from svm_playground.solver.problem import Problem

# Means count as one if they are this near, as a share of each feature's range, and of its size.
_OF_RANGE, _OF_SIZE = 1e-8, 1e-11


def standardised(problem: Problem) -> Problem:
    """A polynomial problem on points of unit size. The same weights make its hulls meet, or none do."""
    X, kernel = problem.X, problem.kernel
    counted = X[problem.weight > 0]
    centre = np.median(counted, axis=0) if kernel.coef0 else 0.0
    size = np.abs(counted - centre).max(axis=0)
    X = np.where(problem.weight[:, None] > 0, X - centre, 0) / np.where(size > 0, size, 1)
    unit_kernel = kernel._replace(gamma=1.0, coef0=float(kernel.coef0 > 0))
    return Problem(X, problem.y, problem.weight, problem.C, problem.classes, unit_kernel)


def proof_from(problem: Problem, alpha: Floats) -> NotSeparable | None:
    """The refusal, if α scaled to sum to 1 in each class is such a proof."""
    positive, negative = alpha[problem.y > 0].sum(), alpha[problem.y < 0].sum()
    if not (0 < positive < np.inf and 0 < negative < np.inf):
        return None
    weights = alpha / np.where(problem.y > 0, positive, negative)
    if not _means_meet(standardised(problem) if problem.kernel.kind == POLY else problem, weights):
        return None
    ctx = {"weights": weights.tolist()}
    if problem.kernel.kind == LINEAR:
        ctx["point"] = (weights @ problem.X / 2).tolist()
    return NotSeparable(
        "No hard margin exists: the two classes' convex hulls meet. Use a finite C, or another kernel.",
        loc=("C",),
        ctx=ctx,
    )


def _means_meet(problem: Problem, weights: Floats) -> bool:
    used, kernel = weights.nonzero()[0], problem.kernel
    X, beta = problem.X[used], (weights * problem.y)[used]
    if kernel.kind == RBF:  # which separates any distinct points
        return bool(np.all(X[0] == X))
    if kernel.kind == POLY and not has_few_monomials(kernel, X.shape[1]):
        gram = kernel.matrix(X, X)
        return bool(beta @ gram @ beta <= 8 * EPS * np.abs(beta) @ np.abs(gram) @ np.abs(beta))
    features = features_of(kernel, X)
    apart = np.abs(beta @ (features - features[0]))
    if kernel.kind == POLY:
        return bool(apart.max() <= _OF_SIZE)
    counted = problem.X[problem.weight > 0]
    allowed = np.minimum(_OF_RANGE * np.ptp(counted, axis=0), _OF_SIZE * np.abs(counted).max(axis=0))
    return bool(np.all(apart <= allowed))
