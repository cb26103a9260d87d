"""Compile the solver, or load it from the cache, by running each compiled function once."""

import numpy as np

from svm_playground.solver.budget import MEGABYTE, UNLIMITED, Budget
from svm_playground.solver.compiled import compile_notice
from svm_playground.solver.core.block import Block
from svm_playground.solver.core.brief import brief_address
from svm_playground.solver.core.coordinate_descent import descend_coordinates
from svm_playground.solver.core.rounds import optimise
from svm_playground.solver.core.smo_start import NO_LIMIT, approach
from svm_playground.solver.core.smoothing import has_many_points, smoothed_start, solve_with_ridge
from svm_playground.solver.core.space import has_room_for_all, recompute_kernel, stored_values
from svm_playground.solver.core.table import turn_sides
from svm_playground.solver.drawing.picture import draw_function
from svm_playground.solver.dual.certificate import judge_expansion, judge_plane
from svm_playground.solver.dual.functions import Expansion
from svm_playground.solver.dual.least_norm import shorten
from svm_playground.solver.dual.points import Points, lay_out
from svm_playground.solver.dual.problem import Dual
from svm_playground.solver.dual.scaling import Scaled, scale
from svm_playground.solver.dual.small import Recipe, solve_parts
from svm_playground.solver.dual.ties import break_ties_of_plane, find_ties
from svm_playground.solver.explain.smo import trace
from svm_playground.solver.fitting import fit
from svm_playground.solver.inputs.problem import Problem, pose
from svm_playground.solver.kernels import KERNELS
from svm_playground.solver.machines.classifier import dual_of
from svm_playground.solver.machines.seats import seat
from svm_playground.solver.machines.votes import ballot_for
from svm_playground.solver.rows.source import NO_FLOATS, NO_INTS, NO_MATRIX
from svm_playground.solver.rows.sparse import compressed


def _example(kernel: str = "linear") -> Problem:
    compile_notice.is_due = False  # whoever asks for a warm-up expects the wait
    return pose([[3, 3], [3, 3], [4, 3], [1, 1]], np.array([1, 1, 1, -1]), kernel=kernel)


def _laid_out(dual: Dual, *, by_coordinates: bool) -> tuple[Points, Scaled]:
    points = lay_out(dual, UNLIMITED, by_coordinates=by_coordinates)
    return points, scale(dual, points, None)


def _exact_method() -> None:
    """And then its brief form, which also holds what the next stage has compiled by then."""
    points, (table, terms, *_) = _laid_out(dual_of(_example()), by_coordinates=True)
    optimise(points.space, table, terms, UNLIMITED)
    brief_address()


def _starts_and_certificates() -> None:
    dual = dual_of(_example("rbf"))
    points, (table, terms, *_) = _laid_out(dual, by_coordinates=False)
    approach(points.space, table, terms, UNLIMITED, NO_LIMIT)
    judge_expansion(table, terms, recompute_kernel(points.space, table), True, 1.0)
    points.merged.suits(dual)

    points, (table, terms, *_) = _laid_out(dual_of(_example())._replace(ridge=1.0), by_coordinates=True)
    columns = points.space.source.columns
    has_many_points(*columns.shape)
    smoothed_start(columns, table, terms, UNLIMITED)
    plane = columns, points.centre, solve_with_ridge(columns, table, terms, UNLIMITED), False
    break_ties_of_plane(
        table, terms, points.merged.weight, judged := judge_plane(table, terms, *plane), *plane
    )
    tied = find_ties(table, terms, points.merged.weight, judged)[1]
    shorten(np.eye(tied.shape[1]), tied)


def _small_duals() -> None:
    """A batch of none, which needs no address of the exact method."""
    recipe = Recipe(0, 0.0, 0.0, 0.0, 0.0, False, False, 0, 0.0, 0.0, 0.0, 0, 0)
    posed = NO_FLOATS, NO_FLOATS, NO_FLOATS, NO_FLOATS
    solve_parts(NO_MATRIX, NO_INTS, NO_INTS, NO_INTS, posed, NO_FLOATS, recipe, NO_MATRIX, NO_MATRIX)


def _kernels_and_curves() -> None:
    for name, kernel in KERNELS.items():
        if "points" in kernel.abilities:
            problem = _example(name)
            problem.kernel.matrix(problem.X, problem.X)
            if problem.kernel.can("coordinates"):
                problem.kernel.features(problem.X)
    problem = _example("rbf")
    draw_function(Expansion(problem.kernel, np.zeros(2), problem.X, problem.y, 0.0), (0, 5), (0, 5))
    trace(_example(), max_steps=1)
    seat(ballot_for("ovo", 3), np.arange(3.0))


def _large_problems() -> None:
    points, (table, *_) = _laid_out(dual_of(_example("rbf")), by_coordinates=False)
    everyone, ones = np.arange(table.shape[1]), np.ones(table.shape[1])
    has_room_for_all(points.space)
    gram = stored_values(points.space, table, everyone, everyone)
    block = Block(lambda start, end: gram[start:end], len(gram), table, UNLIMITED)
    block.times(block.inverse_on(ones > 0)(ones))
    turn_sides(table, 0.0, 0.0)
    dual = dual_of(_example())
    points, (table, terms, *_) = _laid_out(
        dual._replace(X=compressed(np.asarray(dual.X))), by_coordinates=False
    )
    descend_coordinates(points.space.source, table, terms, UNLIMITED)


# The longest first. Two processes can run them side by side, each taking the next that is left.
STAGES = [_exact_method, _starts_and_certificates, _small_duals, _kernels_and_curves, _large_problems]


def warm_up() -> None:
    """Afterwards no call waits for the compiler."""
    for stage in STAGES:
        stage()
    # These load what the stages have compiled only as parts of other functions.
    stepwise = Budget(memory_bytes=MEGABYTE)
    fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1], nu=0.5, budget=stepwise)
