import math
from fractions import Fraction

import numpy as np
import pytest

from svm_playground.solver import Budget
from svm_playground.solver.errors import InvalidInput, NotSeparable, TimeLimit, TooLarge
from svm_playground.solver.explain.rational.arithmetic import zeros
from svm_playground.solver.explain.rational.problem import read_exactly
from svm_playground.solver.explain.rational.solution import ExactSolution, optimise, solve_exactly
from svm_playground.solver.fitting import solve
from svm_playground.solver.problem import pose
from tests.solver.explain.samples import crowded_grid, moons

EXAMPLE = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def spelled(values):
    return " ".join(map(str, values))


@pytest.mark.parametrize(
    ("X", "y", "C", "alpha", "w", "b"),
    [
        (*EXAMPLE, "inf", "1/4 0 1/4", "1/2 1/2", "-2"),
        ([[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]], [1, 1, 1, -1, -1], "inf", "1/2 0 2 0 5/2", "-1 2", "-2"),
        ([[0.1], [0.4]], [-1, 1], "inf", "200/9 200/9", "20/3", "-5/3"),
        ([[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1], "inf", "1/4 1/4 1/4 1/4", "1 0", "-1"),
        ([[3, 3], [1, 1], [3, 3], [4, 3]], [1, -1, 1, 1], "inf", "1/8 1/4 1/8 0", "1/2 1/2", "-2"),
        (
            [[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]],
            [1, 1, 1, 1, -1, -1, -1],
            "inf",
            "0 5/2 3/2 0 3/2 5/2 0",
            "-2 2",
            "1",
        ),
        ([[1, 1], [1, 1]], [1, -1], 0.3, "3/10 3/10", "0 0", "0"),
    ],
)
def test_answers_worked_by_hand(X, y, C, alpha, w, b):
    solution = solve_exactly(pose(X, y, C))
    assert (spelled(solution.alpha), spelled(solution.w), str(solution.b)) == (alpha, w, b)


def test_b_is_the_middle_of_its_interval():
    solution = solve_exactly(pose(*EXAMPLE, 0.1))
    assert spelled(solution.alpha) == "1/10 0 1/10"
    assert spelled([*solution.b_range, solution.b]) == "-2/5 -1/5 -3/10"


def test_xor_multiplies_out_to_the_product():
    problem = pose([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1], "inf", "poly", 1, 2, 1)
    solution = solve_exactly(problem)
    assert spelled(solution.alpha) == "1/8 1/8 1/8 1/8"
    assert {term: factor for term, factor in solution.problem.expand(solution.beta).items() if factor} == {
        (0, 1): 1
    }


def test_the_expansion_is_the_decision_function():
    X, y = moons(12)
    solution = solve_exactly(pose(X.round(1), y, 5, "poly", 0.3, 4, 2))
    terms = solution.problem.expand(solution.beta)
    for x, projection in zip(solution.problem.X, solution.projection, strict=True):
        assert sum(factor * math.prod(x[k] for k in term) for term, factor in terms.items()) == projection


def test_gamma_scale_is_exact_too():
    problem = pose([[0, 0], [1, 2], [3, 1]], [1, -1, 1], 1, "poly", "scale", 2, 1, [1, 2, 0.5])
    gamma = solve_exactly(problem, scaled_gamma=True).problem.gamma
    assert gamma == Fraction(49, 82)
    assert float(gamma) == pytest.approx(problem.kernel.gamma, rel=1e-15)


def test_a_near_tie_that_doubles_cannot_see_is_resolved():
    solution = solve_exactly(pose([[0, 0], [2, 0], [1.9999999999999, 1]], [-1, 1, 1], "inf"))
    assert solution.alpha[2] > 0
    assert solution.primal == solution.dual
    assert spelled(solution.margins) == "1 1 1"


@pytest.mark.parametrize("C", [0.1, 1, 10, "inf"])
def test_crowded_grids_agree_with_fit_from_any_start(C):
    tied = 0
    for seed in range(60):
        problem = crowded_grid(seed, C)
        exact = read_exactly(problem)
        try:
            model = solve(problem)
        except NotSeparable:
            with pytest.raises(NotSeparable):
                optimise(exact, zeros(len(problem.y)))
            continue
        solution = solve_exactly(problem)
        assert all(type(value) is Fraction for value in [*solution.alpha, solution.b, solution.primal])
        assert solution.primal == solution.dual
        assert solution.alpha.astype(float) == pytest.approx(model.alpha, rel=1e-7, abs=1e-9)
        assert float(solution.b) == pytest.approx(model.b, abs=1e-8)
        assert list(optimise(exact, zeros(len(problem.y))).alpha) == list(solution.alpha)
        tied += solution.is_tied()
    assert tied > 0


@pytest.mark.parametrize("alpha", ["1/5 0 1/5", "1/4 0 1/5", "0 2/13 2/13", "1/2 -1/4 1/4"])
def test_the_check_rejects_what_is_not_optimal(alpha):
    problem = read_exactly(pose(*EXAMPLE, "inf"))
    assert not ExactSolution(problem, np.array([*map(Fraction, alpha.split())])).is_optimal()


def test_decimals_that_touch_get_a_proof():
    problem = read_exactly(pose([[0.1, 0.7], [0.3, 0.1], [0.2, 0.4]], [1, 1, -1], "inf"))
    with pytest.raises(NotSeparable) as refusal:
        optimise(problem, zeros(3))
    assert refusal.value.ctx == {"weights": [0.5, 0.5, 1], "point": [0.2, 0.4]}


def test_refusals():
    with pytest.raises(InvalidInput, match="linear and polynomial"):
        solve_exactly(pose(*EXAMPLE, kernel="rbf"))
    with pytest.raises(TooLarge, match="20 features"):
        solve_exactly(pose(np.eye(2, 21), [1, -1]))
    with pytest.raises(TooLarge, match="4000 digits"):
        solve_exactly(pose([[1e-300, 1], [2, 1]], [1, -1], 1, "poly", 1, 10, 1))
    with pytest.raises(TimeLimit):
        optimise(read_exactly(pose(*EXAMPLE)), zeros(3), Budget(cancelled=lambda: True))
