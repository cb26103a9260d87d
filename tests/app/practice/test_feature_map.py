from itertools import combinations, product

from svm_playground.app.practice.kinds import KINDS
from svm_playground.app.practice.kinds.feature_map import is_separable
from svm_playground.app.practice.marking import mark
from svm_playground.solver import NotSeparable, fit


def marked(exercise, work):
    return mark(exercise, {name: [*map(str, values)] for name, values in work.items()})


def test_the_answer_is_that_of_the_map_in_the_question():
    for seed in range(20):
        exercise = KINDS["feature-map"].exercise(str(seed))
        problem, right = exercise.problem, exercise.right
        for k, y in enumerate(problem.y):
            features = right["features"][2 * k : 2 * k + 2]
            assert features == tuple(value.fraction for value in problem.own.features[k])
            margin = y * (features[0] * right["w"][0] + features[1] * right["w"][1] + right["b"][0])
            assert margin == 1 if right["alpha"][k] else margin > 1


def test_wrong_features_cost_one_mark_if_the_rest_follows_from_them():
    exercise = KINDS["feature-map"].exercise("0")
    right = exercise.right
    # With every feature doubled, w halves and each α is a quarter.
    work = right | {
        "features": [2 * value for value in right["features"]],
        "w": [value / 2 for value in right["w"]],
        "alpha": [value / 4 for value in right["alpha"]],
        "decision": [(right["decision"][0] + right["b"][0]) / 2],
    }
    assert marked(exercise, work).score == 4
    assert marked(exercise, right | {"features": [0] * 8, "w": [9, 9]}).score == 3


def has_hard_margin(X, y):
    try:
        fit(X, y, "inf")
    except NotSeparable:
        return False
    return True


def test_the_solver_agrees_on_which_four_points_are_separable():
    # This triangle has a point inside, and four in a line in three directions.
    places = [[i, j] for i in range(4) for j in range(4 - i)]
    for X, others in product(combinations(places, 4), product([1, -1], repeat=3)):
        if -1 in (y := [1, *others]):
            assert is_separable([*X], y) == has_hard_margin(X, y), (X, y)


def test_a_repeated_point_is_separable_only_within_one_class():
    for X in [[0, 0], [0, 0], [1, 0], [2, 0]], [[0, 0], [0, 0], [1, 0], [0, 1]]:
        assert is_separable(X, [1, 1, -1, -1])
        assert not is_separable(X, [1, -1, -1, -1])
        assert not is_separable(X, [1, -1, 1, 1])
