"""From a problem to a certified model, or to the reason why there is none."""

from numpy.typing import ArrayLike

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.inputs.problem import Problem, pose
from svm_playground.solver.machines.classifier import classify
from svm_playground.solver.machines.model import Model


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
    """`start` is an α near the answer, such as the answer to a similar problem."""
    return classify(problem, budget, start)
