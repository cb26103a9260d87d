import math
from fractions import Fraction

import numpy as np
import pytest

from svm_playground.solver import Budget
from svm_playground.solver.errors import InvalidInput, NotSeparable, TimeLimit, TooLarge
from svm_playground.solver.explain.rational.arithmetic import as_fraction
from svm_playground.solver.explain.rational.problem import exact_problem
from svm_playground.solver.explain.rational.reading import in_fractions, read_exactly
from svm_playground.solver.explain.rational.solution import ExactSolution, solve_exactly
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import pose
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
    solution = in_fractions(pose(X, y, C))
    assert (spelled(solution.alpha), spelled(solution.w), str(solution.b)) == (alpha, w, b)


def test_b_is_the_middle_of_its_interval():
    solution = in_fractions(pose(*EXAMPLE, 0.1))
    assert spelled(solution.alpha) == "1/10 0 1/10"
    assert spelled([*solution.b_range, solution.b]) == "-2/5 -1/5 -3/10"


def test_xor_multiplies_out_to_the_product():
    problem = pose([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1], "inf", "poly", 1, 2, 1)
    solution = in_fractions(problem)
    assert spelled(solution.alpha) == "1/8 1/8 1/8 1/8"
    assert {term: factor for term, factor in solution.problem.expand(solution.beta).items() if factor} == {
        (0, 1): 1
    }


def test_the_expansion_is_the_decision_function():
    X, y = moons(12)
    solution = in_fractions(pose(X.round(1), y, 5, "poly", 0.3, 4, 2))
    terms = solution.problem.expand(solution.beta)
    for x, projection in zip(solution.problem.X, solution.projection, strict=True):
        assert sum(factor * math.prod(x[k] for k in term) for term, factor in terms.items()) == projection


def test_gamma_scale_is_exact_too():
    problem = pose([[0, 0], [1, 2], [3, 1]], [1, -1, 1], 1, "poly", "scale", 2, 1, [1, 2, 0.5])
    gamma = in_fractions(problem, scaled_gamma=True).problem.gamma
    assert gamma == Fraction(49, 82)
    assert float(gamma) == pytest.approx(problem.kernel.gamma, rel=1e-15)


def test_a_near_tie_that_doubles_cannot_see_is_resolved():
    solution = in_fractions(pose([[0, 0], [2, 0], [1.9999999999999, 1]], [-1, 1, 1], "inf"))
    assert solution.alpha[2] > 0
    assert solution.primal == solution.dual
    assert spelled(solution.problem.y * solution.decision) == "1 1 1"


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
                solve_exactly(exact)
            continue
        solution = in_fractions(problem)
        assert all(type(value) is Fraction for value in [*solution.alpha, solution.b, solution.primal])
        assert solution.primal == solution.dual
        assert solution.alpha.astype(float) == pytest.approx(model.alpha, rel=1e-7, abs=1e-9)
        assert float(solution.b) == pytest.approx(model.b, abs=1e-8)
        assert list(solve_exactly(exact).alpha) == list(solution.alpha)
        tied += solution.is_tied()
    assert tied > 0


@pytest.mark.parametrize("alpha", ["1/5 0 1/5", "1/4 0 1/5", "0 2/13 2/13", "1/2 -1/4 1/4"])
def test_the_check_rejects_what_is_not_optimal(alpha):
    problem = read_exactly(pose(*EXAMPLE, "inf"))
    assert not ExactSolution(problem, np.array([*map(Fraction, alpha.split())])).is_optimal()


def test_decimals_that_touch_get_a_proof():
    problem = read_exactly(pose([[0.1, 0.7], [0.3, 0.1], [0.2, 0.4]], [1, 1, -1], "inf"))
    with pytest.raises(NotSeparable) as refusal:
        solve_exactly(problem)
    assert refusal.value.ctx == {"weights": [0.5, 0.5, 1], "point": [0.2, 0.4]}


@pytest.mark.parametrize(
    "meant", ["1/3", "-2/7", "5/6", "200/91", "1/11", "1/10", "2.37", "1.9999999999999", "1e-300"]
)
def test_a_double_is_read_as_it_was_typed(meant):
    assert as_fraction(float(Fraction(meant))) == Fraction(meant)


def test_reading_never_changes_a_double():
    values = np.random.default_rng(0).normal(size=2000) * np.logspace(-9, 9, 2000)
    assert [float(as_fraction(value)) for value in values] == values.tolist()


def test_exercise_7_2_at_a_third():
    X, y = [[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]], [1, 1, 1, -1, -1]
    assert spelled(in_fractions(pose(X, y, 1 / 3)).w) == "-1/3 2/3"


def test_squared_slack_worked_by_hand():
    # By symmetry b = 0, and ½w² + 2(1 − w)² is least at w = 4/5.
    solution = solve_exactly(exact_problem([[1], [-1], [3]], [1, -1, 1], 1, loss="squared_hinge"))
    assert spelled([*solution.w, solution.b, *solution.alpha]) == "4/5 0 2/5 2/5 0"
    assert spelled([*solution.slack, solution.primal, solution.dual]) == "1/5 1/5 0 2/5 2/5"


@pytest.mark.parametrize(
    ("C", "epsilon", "beta", "w", "b_range"),
    [
        (10, 0.5, "-1/4 0 1/4", "1/2", "1/2 1/2"),
        (0.1, 0.5, "-1/10 0 1/10", "1/5", "1/2 11/10"),
        (1, 2, "0 0 0", "0", "0 2"),
    ],
)
def test_regression_worked_by_hand(C, epsilon, beta, w, b_range):
    solution = solve_exactly(exact_problem([[0], [1], [2]], [0, 1, 2], C, loss="tube", epsilon=epsilon))
    assert [*map(spelled, (solution.beta, solution.w, solution.b_range))] == [beta, w, b_range]


@pytest.mark.parametrize("loss", ["squared_hinge", "tube"])
def test_the_other_losses_close_their_gap_from_any_start(loss):
    for seed in range(40):
        grid, random = crowded_grid(seed), np.random.default_rng(seed)
        settings = {
            "loss": loss,
            "sample_weight": grid.weight,
            "polynomial": (1, 2, 1) if seed % 4 == 1 else None,
        }
        y = grid.y
        if loss == "tube":
            y, settings["epsilon"] = random.integers(-3, 4, len(y)), seed % 3 / 2
        problem = exact_problem(grid.X, y, [0.1, 1, 10][seed // 3 % 3], **settings)
        solution = solve_exactly(problem)
        assert solution.primal == solution.dual
        assert list(solve_exactly(problem, near=random.normal(size=len(y))).alpha) == list(solution.alpha)
        assert list(abs(solution.beta)) == list(solution.alpha.reshape(-1, len(y)).sum(axis=0))


def test_refusals():
    with pytest.raises(InvalidInput, match="linear and polynomial"):
        in_fractions(pose(*EXAMPLE, kernel="rbf"))
    with pytest.raises(TooLarge, match="20 features"):
        in_fractions(pose(np.eye(2, 21), [1, -1]))
    with pytest.raises(TooLarge, match="4000 digits"):
        in_fractions(pose([[1e-300, 1], [2, 1]], [1, -1], 1, "poly", 1, 10, 1))
    with pytest.raises(TimeLimit):
        solve_exactly(read_exactly(pose(*EXAMPLE)), Budget(cancelled=lambda: True))
