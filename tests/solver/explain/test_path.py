from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from sklearn.datasets import load_iris

from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.explain.path import follow_path
from svm_playground.solver.fitting import solve
from svm_playground.solver.inputs.problem import pose
from tests.solver.explain.samples import KERNELS, crowded_grid, moons

SMOOTH = [pose(*moons(50, seed), **kernel) for seed, kernel in enumerate(KERNELS.values())]
CROWDED = [crowded_grid(seed) for seed in range(40)]


def places(model):
    names = ["inside" if role in ("misclassified", "on_boundary") else role for role in model.roles]
    return [name if weight else None for name, weight in zip(names, model.problem.weight, strict=True)]


def test_example_7_1_turns_hard_at_a_quarter():
    stops = list(follow_path(pose([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), 0.01, 10))
    events = [event for stop in stops for event in stop.events]
    assert [event[1:4] for event in events] == [(0, "inside", "on_margin"), (2, "inside", "on_margin")]
    assert [event.C for event in events] == pytest.approx([0.25, 0.25], rel=1e-12)
    for stop in stops:
        assert stop.model.alpha == pytest.approx(min(stop.model.problem.C, 0.25) * np.array([1, 0, 1]))


@pytest.mark.parametrize("problem", SMOOTH + CROWDED)
def test_each_stop_is_the_fit_and_the_events_account_for_every_change(problem):
    stops = list(follow_path(problem, 0.001, 1000))
    assert [stops[0].model.problem.C, stops[-1].model.problem.C] == [0.001, 1000]
    known = places(stops[0].model)
    for earlier, stop in pairwise(stops):
        low, high = earlier.model.problem.C, stop.model.problem.C
        assert low < high
        assert stop.model.alpha == pytest.approx(solve(stop.model.problem).alpha, abs=1e-7 * high)
        if high > low * 1.001:
            assert places(solve(replace(problem, C=(low + high) / 2))) == known
        for event in stop.events:
            assert high * (1 - 1e-3) <= event.C <= high
            assert known[event.point] == event.before
            known[event.point] = event.after
        assert known == places(stop.model)


def events_of(problem):
    return [event for stop in follow_path(problem, 0.001, 1000) for event in stop.events]


def test_an_alpha_that_reaches_0_on_the_margin_is_an_event():
    events = events_of(pose([[0, 0], [2, 1], [2, -1], [-1, 1], [-1, -2]], [1, 1, 1, -1, -1]))
    [event] = [event for event in events if event.before == event.after and not event.support]
    assert event == (pytest.approx(0.431, abs=5e-4), 1, "on_margin", "on_margin", False)


def test_on_iris_every_change_of_support_is_an_event():
    X, y = load_iris(return_X_y=True)
    stops = list(follow_path(pose(X[50:, 2:], y[50:]), 0.001, 10_000))
    for earlier, stop in pairwise(stops):
        changed = np.flatnonzero((earlier.model.alpha > 0) != (stop.model.alpha > 0))
        assert set(changed) <= {event.point for event in stop.events}
    assert any(event.before == event.after for stop in stops for event in stop.events)


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_the_events_tell_the_support_vectors_at_every_C(first):
    for seed in range(first, first + 30):
        problem = crowded_grid(seed)
        events = events_of(problem)
        for C in 10 ** np.random.default_rng(seed).uniform(-3, 3, 25):
            support = solve(replace(problem, C=0.001)).alpha > 0
            for event in (event for event in events if event.C < C):
                support[event.point] = event.support
            assert list(support) == list(solve(replace(problem, C=C)).alpha > 0), (seed, C)


@pytest.mark.parametrize("problem", SMOOTH)
def test_alpha_is_linear_between_stops(problem):
    stops = list(follow_path(problem, 0.01, 100))
    assert sum(len(stop.events) for stop in stops) > 40
    for earlier, later in pairwise(stop.model for stop in stops):
        middle = solve(replace(problem, C=(earlier.problem.C + later.problem.C) / 2))
        assert middle.alpha == pytest.approx((earlier.alpha + later.alpha) / 2, abs=0.01 * later.problem.C)


def test_columns_of_very_different_scale_need_few_more_stops_than_events():
    X, y = moons(16)
    stops = list(follow_path(pose(X * [1e7, 0.1], y), 0.001, 10_000))
    events = sum(len(stop.events) for stop in stops)
    assert events > 0
    assert len(stops) < 60 + 20 * events


def test_a_range_of_one_value_is_one_fit():
    assert [stop.model.problem.C for stop in follow_path(SMOOTH[0], 2, 2)] == [2]


@pytest.mark.parametrize("ends", [(2, 1), (0, 1), (1, np.inf), (1e-200, 1), (np.nan, 1)])
def test_a_bad_range_is_refused(ends):
    with pytest.raises(InvalidInput, match="C_range"):
        next(follow_path(SMOOTH[0], *ends))
