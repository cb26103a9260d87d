"""The figures of lesson 16, against the solver and the lab on the penguins."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest

from svm_playground.app.lab.tuning import ValidationRequest, cross_validation
from svm_playground.solver import Budget
from svm_playground.solver.lab.scaling import scaler_for
from svm_playground.solver.lab.scores import roc_curve
from tests.app.lessons.steps import posed


def standardised(data):
    return replace(data, X=scaler_for(data.X[data.weight > 0], "standard").apply(data.X))


def training(address):
    data = posed(address)
    return data.only(data.weight > 0)


def validation(address, scaling):
    """Each cell's score, by (C, γ)."""
    data = training(address)
    body = {"X": data.X.tolist(), "y": data.y.tolist(), "kernel": "rbf", "scaling": scaling}
    request = msgspec.convert(body | {"C_values": "auto", "gamma_values": "auto"}, ValidationRequest)
    grid = cross_validation(request, Budget())
    return {
        (C, gamma): grid.validation[r][c] for r, gamma in enumerate(grid.gamma) for c, C in enumerate(grid.C)
    }


def test_the_birds_are_counted_right():
    data = posed("real-data#split")
    assert (len(data.y), sum(data.weight == 0)) == (219, 73)
    assert [sum(data.weight[data.y == label]) for label in (1, -1)] == [45, 101]
    assert np.ptp(data.X, axis=0) == pytest.approx([25.9, 2100])


def test_69_per_cent_finds_no_chinstrap_and_scaling_mends_it():
    data = training("real-data#accuracy")
    assert set(data.fit().predictions) == {-1}
    assert round(100 * np.mean(data.y == -1)) == 69
    assert sum(data.fit(C=100).predictions > 0) < 10 <= sum(data.fit(C=1000).predictions[data.y > 0] > 0)
    assert np.mean(standardised(data).fit().predictions == data.y) > 0.95


def test_the_perfect_training_score_is_a_poor_cell():
    data, cells = standardised(training("real-data#search")), validation("real-data#search", "standard")
    assert np.all(data.fit().predictions == data.y)
    assert (round(100 * cells[1000, 30]), round(100 * cells[1, 0.03])) == (89, 97)
    assert cells[1, 0.03] == pytest.approx(max(cells.values()), abs=0.002)


def test_a_lower_threshold_finds_every_chinstrap():
    data = standardised(training("real-data#threshold"))
    f = data.fit().decision
    needed, too_low = f[data.y > 0].min(), np.sort(f[data.y < 0])[-21]
    assert too_low + 0.1 < needed < 0
    assert roc_curve(data.y > 0, np.zeros(len(f))).area == 0.5


def test_the_test_score_is_near_the_estimate():
    data = standardised(posed("real-data#test"))
    assert np.mean((data.fit().predictions == data.y)[data.weight == 0]) == pytest.approx(0.97, abs=0.035)


def test_the_challenge_needs_scaling():
    assert max(validation("real-data#challenge", "none").values()) < 0.975
    assert validation("real-data#challenge", "standard")[1, 1] >= 0.975
