"""A setting changes only when the student changes it."""

import pytest

from tests.browser.data.steps import OVERLAPPING


def settings(logic):
    return logic.state()["settings"]


def test_a_kernel_that_a_preset_displaced_keeps_its_gamma(logic):
    logic.kernel("rbf").set(gamma=3).preset("example-7-1")
    assert settings(logic.kernel("rbf"))["gamma"] == 3
    assert settings(logic.preset("iris").preset("moons"))["gamma"] == 3


@pytest.mark.parametrize("choice", [{}, {"nu": 0.5}, {"loss": "squared_hinge"}])
def test_what_the_sigmoid_does_not_allow_comes_back_after_it(logic, choice):
    before = settings(logic.set(**choice).kernel("poly"))
    during = settings(logic.kernel("sigmoid"))
    assert (during["C"], during["nu"], during["loss"]) == (10, None, "hinge")
    assert settings(logic.reload().task("novelty").task("classify").kernel("poly")) == before


def test_a_c_that_was_set_under_the_sigmoid_stays(logic):
    after = settings(logic.set(nu=0.5).kernel("sigmoid").set(C=2).kernel("linear"))
    assert (after["C"], after["nu"]) == (2, None)


def test_folds_score_and_threshold_outlast_scaling(logic):
    slots = {
        "tuning": {"folds": 10, "score": "balanced_accuracy", "of": "x", "columns": [1]},
        "threshold": {"at": 1},
    }
    logic.load(OVERLAPPING, names={"x": "a", "y": "b"}, slots=slots)
    after = logic.scaling("standard").state()["slots"]
    assert after["threshold"] == {"at": 1}
    assert after["tuning"] == slots["tuning"] | {"of": "", "columns": None, "gammas": None}


def test_a_kernel_keeps_its_gamma_through_another_task_and_the_machine_stays_chosen(logic):
    logic.preset("iris").machine("1-2").kernel("rbf").set(gamma=3).kernel("linear")
    before = logic.state()
    logic.task("regress").kernel("rbf").set(gamma=7).kernel("linear").reload().task("classify")
    assert (settings(logic), logic.state()["focus"]) == (before["settings"], before["focus"])
    assert settings(logic.kernel("rbf"))["gamma"] == 3
    assert settings(logic.task("regress").kernel("rbf"))["gamma"] == 7
