"""Compile the solver, or load it from the cache, by running each compiled function once."""

import numpy as np

from svm_playground.solver.budget import UNLIMITED
from svm_playground.solver.compiled import compile_notice
from svm_playground.solver.core.first_face import first_face
from svm_playground.solver.core.smo_start import approach
from svm_playground.solver.core.smoothing import smoothed_start, solve_with_ridge
from svm_playground.solver.core.space import recompute_kernel
from svm_playground.solver.drawing.picture import draw_function
from svm_playground.solver.dual.certificate import judge_expansion
from svm_playground.solver.dual.functions import Expansion
from svm_playground.solver.dual.points import lay_out
from svm_playground.solver.dual.scaling import scale
from svm_playground.solver.explain.smo import trace
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import Problem, pose
from svm_playground.solver.kernels import KERNELS
from svm_playground.solver.machines.classifier import dual_of


def _example(kernel: str = "linear") -> Problem:
    compile_notice.is_due = False  # whoever asks for a warm-up expects the wait
    return pose([[3, 3], [3, 3], [4, 3], [1, 1]], np.array([1, 1, 1, -1]), kernel=kernel)


def _linear_fit() -> None:
    """The exact method, which every kernel shares."""
    solve(_example())


def _kernel_rows() -> None:
    for name, kernel in KERNELS.items():
        if "points" in kernel.abilities:
            problem = _example(name)
            problem.kernel.matrix(problem.X, problem.X)
            if problem.kernel.can("coordinates"):
                problem.kernel.features(problem.X)
    dual = dual_of(_example("rbf"))
    points = lay_out(dual, UNLIMITED, by_coordinates=False)
    points.merged.suits(dual)
    table, terms, *_ = scale(dual, points, None)
    approach(points.space, table, terms, UNLIMITED)
    first_face(points.space, table, UNLIMITED)
    judge_expansion(table, terms, recompute_kernel(points.space, table), True, 1.0)
    trace(_example(), max_steps=1)


def _curves() -> None:
    problem = _example("rbf")
    draw_function(Expansion(problem.kernel, np.zeros(2), problem.X, problem.y, 0.0), (0, 5), (0, 5))


def _newton() -> None:
    dual = dual_of(_example())._replace(ridge=1.0)
    points = lay_out(dual, UNLIMITED, by_coordinates=True)
    table, terms, *_ = scale(dual, points, None)
    smoothed_start(points.space.source.columns, table, terms, UNLIMITED)
    solve_with_ridge(points.space.source.columns, table, terms, UNLIMITED)


# The longest first. They share only small functions, so several processes can run them side by side.
STAGES = [_linear_fit, _kernel_rows, _curves, _newton]


def warm_up() -> None:
    """Afterwards no call on dense points waits for the compiler."""
    for stage in STAGES:
        stage()
