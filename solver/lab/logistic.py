"""Logistic regression with a kernel: the SVM's problem, with log(1 + exp(−yf)) in place of the hinge.

Three or more classes share one softmax. SciPy's Newton method solves it in coordinates that have the
kernel's inner products, which a pivoted Cholesky factor of the Gram matrix gives.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import lapack, solve_triangular
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.dual.functions import Expansion, Function, Plane
from svm_playground.solver.errors import IllConditioned, InvalidInput
from svm_playground.solver.inputs.labels import as_array
from svm_playground.solver.inputs.problem import Problem
from svm_playground.solver.machines.machine import Params, finite, params_of

# Up to this many coordinates they are whitened, which makes Newton's steps blind to the features' units.
MOST_TO_WHITEN = 1000
# Of the objective: how much more Newton's method may expect to gain at an answer.
TOLERANCE = 1e-9


@dataclass(frozen=True)
class LogisticModel:
    problem: Problem
    functions: list[Function]
    """With two classes one f, the log-odds of the second. Otherwise one for each class."""
    w: Floats | None
    b: float | None

    @property
    def params(self) -> Params:
        return params_of(self.problem)

    def decision_function(self, X: ArrayLike, budget: Budget = UNLIMITED) -> Floats:
        points = self.problem.new_rows(X)
        with np.errstate(over="ignore", invalid="ignore"):
            f = finite(np.column_stack([function.at(points, budget) for function in self.functions]))
        return f[:, 0] if f.shape[1] == 1 else f

    def labels_for(self, decision: Floats) -> NDArray[Any]:
        places = decision >= 0 if decision.ndim == 1 else decision.argmax(axis=1)
        return as_array(self.problem.classes)[places.astype(np.intp)]


def probabilities(decision: Floats) -> Floats:
    """A column for each class."""
    return softmax(_logits(decision.reshape(len(decision), -1)), axis=1)


def fit_logistic(problem: Problem, budget: Budget = UNLIMITED) -> LogisticModel:
    """Every row of `problem` has a weight above 0."""
    is_plain = problem.task == "classify" and problem.loss == "hinge" and problem.nu is None
    if not (is_plain and math.isfinite(problem.C) and problem.kernel.can("definite")):
        raise InvalidInput(
            "Logistic regression classifies, with a finite C and a true kernel, and takes no nu or loss.",
            loc=("method",),
        )
    X, kernel = problem.X, problem.kernel
    if not kernel.is_linear:
        budget.require_memory(4 * 8 * len(X) ** 2)
        X, pivots = _coordinates(kernel.matrix(X, X))
    centre, y = X.mean(axis=0), problem.y if problem.multiclass else problem.y > 0
    weights, offsets = _solve(X - centre, y.astype(np.int64), problem.C * problem.weight, budget)
    b = (offsets - centre @ weights).tolist()
    functions: list[Function]
    if kernel.is_linear:
        functions = [Plane(kernel, centre, w.copy(), at) for w, at in zip(weights.T, offsets, strict=True)]
    else:
        betas: Any = solve_triangular(X[pivots], weights, trans="T", lower=True).T
        origin = np.zeros(problem.X.shape[1])
        functions = [
            Expansion(kernel, origin, problem.X[pivots], beta.copy(), at)
            for beta, at in zip(betas, b, strict=True)
        ]
    if problem.multiclass:
        return LogisticModel(problem, functions, None, None)
    return LogisticModel(problem, functions, weights[:, 0] if kernel.is_linear else None, b[0])


def _coordinates(gram: Floats) -> tuple[Floats, Ints]:
    """Rows with these inner products, and those of them that span the rest."""
    factor, order, rank, _ = lapack.dpstrf(gram.T, lower=1, overwrite_a=1)
    return np.tril(factor[:, :rank])[np.argsort(order)], order[:rank] - 1


def _logits(f: Floats) -> Floats:
    """With two classes, f is the second's score against the first's 0."""
    return np.column_stack([np.zeros(len(f)), f]) if f.shape[1] == 1 else f


def _solve(X: Floats, y: Ints, cost: Floats, budget: Budget) -> tuple[Floats, Floats]:
    classes = y.max() + 1
    outputs = 1 if classes == 2 else classes
    truth = np.eye(classes)[y]
    # In these units the objective's curvature at w = 0 is about 1 in every direction. The last row is b.
    axes, curvature = _principal_axes(X, cost / 4)
    units = np.r_[1 + curvature, cost.sum() / 4] ** -0.5
    design = np.column_stack([X if axes is None else X @ axes, np.ones(len(X))]) * units
    ridge = np.r_[units[:-1] ** 2, 0][:, None]
    chances = truth

    def objective(flat: Floats) -> tuple[float, Floats]:
        budget.check()
        v = flat.reshape(-1, outputs)
        log_chances = log_softmax(_logits(design @ v), axis=1)
        gradient = ridge * v + design.T @ (cost[:, None] * (np.exp(log_chances) - truth)[:, -outputs:])
        return (ridge * v**2).sum() / 2 - cost @ (log_chances * truth).sum(axis=1), gradient.ravel()

    at = np.empty(0)

    def hessian_times(flat: Floats, direction: Floats) -> Floats:
        nonlocal at, chances
        budget.check()
        if not np.array_equal(at, flat):
            at, chances = flat.copy(), probabilities(design @ flat.reshape(-1, outputs))
        u = direction.reshape(-1, outputs)
        change = _logits(design @ u)
        change = chances * (change - (chances * change).sum(axis=1, keepdims=True))
        return np.ravel(ridge * u + design.T @ (cost[:, None] * change[:, -outputs:]))

    start = np.zeros(design.shape[1] * outputs)
    size = objective(start)[0]
    options: Any = {
        "gtol": 1e-10 * size**0.5,
        "initial_trust_radius": size**0.5,
        "max_trust_radius": 1e9 * size**0.5,
    }
    with np.errstate(all="ignore"):  # an answer that overflowed fails the test below
        found = minimize(objective, start, jac=True, hessp=hessian_times, method="trust-ncg", options=options)
    if not found.jac @ found.jac <= TOLERANCE * found.fun:
        raise IllConditioned("Logistic regression did not converge. Lower C, or rescale X.", loc=("C",))
    v = found.x.reshape(-1, outputs) * units[:, None]
    return v[:-1] if axes is None else axes @ v[:-1], v[-1]


def _principal_axes(X: Floats, weight: Floats) -> tuple[Floats | None, Floats]:
    """The directions, and Σ weight · x² along each. None stands for the features' own."""
    if not 0 < X.shape[1] <= MOST_TO_WHITEN:
        return None, weight @ X**2
    variances, axes = np.linalg.eigh((X.T * weight) @ X)
    return axes, np.maximum(variances, 0)
