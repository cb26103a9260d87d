"""Marks and diagnoses, on the book's example 7.1 and exercise 7.2."""

from fractions import Fraction

import pytest

from svm_playground.app.practice.kinds import KINDS
from svm_playground.app.practice.marking import mark
from svm_playground.app.practice.optimum import find_the_optimum
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.explain.rational.problem import exact_problem
from svm_playground.solver.explain.rational.solution import solve_exactly


def exercise_on(*problem, **options):
    return find_the_optimum(solve_exactly(exact_problem(*problem, **options)), "", [])


EXAMPLE = exercise_on([[3, 3], [4, 3], [1, 1]], [1, 1, -1], "inf")
RIGHT = {"w": ["1/2", "0.5"], "b": "-2", "alpha": ["1/4", "0", "1/4"]}
SOFT = exercise_on([[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]], [1, 1, 1, -1, -1], Fraction(1, 3))


def diagnoses(exercise, answer):
    return {name: part.diagnosis for name, part in mark(exercise, answer).parts.items() if part.diagnosis}


@pytest.mark.parametrize(
    "b", ["-2", " − 2 ", "-4/2", "4 / -2", "-2.", "-2.00", "－４／２", "-1/.5", [-2], [-2.0]]
)
def test_a_number_may_be_typed_in_many_ways(b):
    marks = mark(EXAMPLE, RIGHT | {"b": b})
    assert (marks.correct, marks.score, marks.out_of) == (True, 3, 3)


@pytest.mark.parametrize("b", ["1/0", "two", "1e999999999", "1 1/2", "1½", "2²", "1,5", "--2", "9" * 101])
def test_what_is_no_plain_number_is_refused_with_its_place(b):
    with pytest.raises(InvalidInput, match="is not a number") as refusal:
        mark(EXAMPLE, RIGHT | {"b": b})
    assert refusal.value.loc == ("answer", "b", 0)


@pytest.mark.parametrize(
    ("changes", "words"), [({"W": "1"}, 'no part "W"'), ({"w": ["1"]}, "all 2"), ({"w": ["1", ""]}, "all 2")]
)
def test_a_wrong_shape_is_refused(changes, words):
    with pytest.raises(InvalidInput, match=words):
        mark(EXAMPLE, RIGHT | changes)


@pytest.mark.parametrize(
    ("changes", "wanted", "score"),
    [
        ({"w": ["1", "1"], "b": "-4"}, {"w": "not_scaled", "b": "carried"}, 2),
        ({"w": ["-1/2", "-1/2"], "b": "2"}, {"w": "flipped_sign", "b": "carried"}, 2),
        ({"b": "-1.9"}, {"b": "broken_constraint"}, 2),
        ({"b": "-5/2"}, {"b": "wrong_point"}, 2),
        ({"w": ["1", "0"]}, {"w": "not_optimal"}, 2),
        ({"alpha": ["1/4", "0", "1/2"]}, {"alpha": "unbalanced"}, 2),
        ({"alpha": ["1/4", "0", "-1/4"]}, {"alpha": "outside_box"}, 2),
        (
            {"alpha": ["1", "0", "1"], "w": ["2", "2"], "b": "-11"},
            {"alpha": "not_optimal", "w": "carried", "b": "carried"},
            2,
        ),
        (
            {"alpha": ["0", "0", "0"], "w": ["0", "0"], "b": "1"},
            {"alpha": "not_optimal", "w": "broken_constraint", "b": "broken_constraint"},
            0,
        ),
        ({"alpha": ["", "", ""], "b": None}, {"alpha": "blank", "b": "blank"}, 1),
    ],
)
def test_each_slip_is_named_and_costs_one_mark(changes, wanted, score):
    marks = mark(EXAMPLE, RIGHT | changes)
    assert diagnoses(EXAMPLE, RIGHT | changes) == wanted
    assert (marks.correct, marks.score) == (False, score)


def test_a_broken_constraint_names_its_point_and_the_line_comes_back_to_be_drawn():
    marks = mark(EXAMPLE, RIGHT | {"b": "-1.9"})
    assert marks.parts["b"].points == [2]
    assert r"\frac{9}{10}" in marks.parts["b"].message
    assert marks.line == [0.5, 0.5, -1.9]


def test_a_rounded_decimal_is_not_the_fraction():
    assert diagnoses(SOFT, {"w": ["-1/3", "2/3"]}).get("w") is None
    assert diagnoses(SOFT, {"w": ["-0.333", "2/3"]})["w"] == "rounded"
    assert diagnoses(SOFT, {"alpha": ["1", "0", "0", "1", "0"]})["alpha"] == "outside_box"


@pytest.mark.parametrize("alpha", [["1/4"] * 4, ["1/2", "0", "1/2", "0"], ["1/10", "2/5", "1/10", "2/5"]])
def test_any_optimal_alpha_is_right(alpha):
    square = exercise_on([[1, 0], [1, 1], [-1, 0], [-1, 1]], [1, 1, -1, -1], "inf")
    assert mark(square, {"w": ["1", "0"], "b": "0", "alpha": alpha}).correct
    assert diagnoses(square, {"alpha": ["1/2", "0", "0", "1/2"]})["alpha"] == "not_optimal"


@pytest.mark.parametrize("kind", KINDS)
def test_a_slip_in_any_part_that_is_carried_on_rightly_costs_one_mark(kind):
    for seed in range(10):
        exercise = KINDS[kind].exercise(str(seed))
        for slipped in exercise.parts:
            work = dict(exercise.right)
            work[slipped.id] = (work[slipped.id][0] + Fraction(7, 3), *work[slipped.id][1:])
            # Twice, since a part can follow from one that is listed after it.
            for part in [part for part in exercise.parts if part is not slipped] * 2:
                work[part.id] = next(iter(part.follows(work)), work[part.id])
            marks = mark(exercise, {name: [*map(str, values)] for name, values in work.items()})
            assert [name for name, part in marks.parts.items() if not part.earned] == [slipped.id]
