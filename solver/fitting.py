"""From a problem to a certified model, or to the reason why there is none."""

import math
from collections.abc import Iterator

from numpy.typing import ArrayLike

from svm_playground.solver.answer import model_of
from svm_playground.solver.arrays import Floats
from svm_playground.solver.attempt import Attempt, attempt
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.core.smoothing import has_many_points
from svm_playground.solver.errors import IllConditioned
from svm_playground.solver.kernels import LINEAR, POLY, RBF
from svm_playground.solver.model import Model
from svm_playground.solver.monomials import FEW_FEATURES, monomial_count
from svm_playground.solver.problem import Problem, pose
from svm_playground.solver.witness import proof_from, standardised

# With many points, coordinates stay the faster way up to this many features.
_SOME_FEATURES = 600
# Where kernel values fail, coordinates get a try if there are at most this many monomials.
_MOST_MONOMIALS = 2000


def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float | str = 1.0,
    kernel: str = "linear",
    gamma: float | str = "scale",
    degree: int = 3,
    coef0: float = 0.0,
    sample_weight: ArrayLike | None = None,
    *,
    budget: Budget = UNLIMITED,
) -> Model:
    """Fit a support vector machine exactly. `C=math.inf` is the hard margin.

    The arguments mean what they mean in scikit-learn's `SVC`. Each refusal is an `SvmError`.
    """
    return solve(pose(X, y, C, kernel, gamma, degree, coef0, sample_weight), budget)


def solve(problem: Problem, budget: Budget = UNLIMITED, start: Floats | None = None) -> Model:
    """`start` is an α inside the box with Σαy = 0, such as the answer to a similar problem."""
    is_hard = math.isinf(problem.C)
    for tried in _attempts(problem, budget, start):
        if tried.verdict.is_exact:
            return model_of(problem, tried, budget)
        if is_hard and (proof := proof_from(problem, tried.alpha(problem))):
            raise proof
    if is_hard and problem.kernel.kind == POLY:
        unit = standardised(problem)
        for tried in _attempts(unit, budget, None):
            if tried.verdict.is_exact:
                break
            if proof := proof_from(problem, tried.alpha(unit)):
                raise proof
    if problem.kernel.kind == LINEAR:
        raise IllConditioned(
            "Double precision cannot certify an answer. Lower C, or centre and rescale X.", loc=("C",)
        )
    raise IllConditioned(
        "Double precision cannot certify an answer with this kernel. Lower C, change gamma or the degree, "
        "or rescale X.",
        loc=("C",),
    )


def _attempts(problem: Problem, budget: Budget, start: Floats | None) -> Iterator[Attempt]:
    """The fastest way first, then the most accurate."""
    kernel, (n, dimension) = problem.kernel, problem.X.shape
    features = math.inf if kernel.kind == RBF else monomial_count(kernel, dimension)  # linear is degree 1
    by_coordinates = features <= FEW_FEATURES or (features <= _SOME_FEATURES and has_many_points(n, features))
    if start is not None:
        yield attempt(problem, budget, start, by_coordinates=by_coordinates)
    if not by_coordinates:
        yield attempt(problem, budget, None, by_coordinates=False)
    if kernel.kind == LINEAR or features <= _MOST_MONOMIALS:
        yield (tried := attempt(problem, budget, None, by_coordinates=True))
        if tried.w is not None:  # it arrived, but with the rounding of its route
            yield attempt(problem, budget, tried.alpha(problem), by_coordinates=True)
