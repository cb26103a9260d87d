"""What the panels of the working say and offer."""

import numpy as np
import pytest

from tests.browser.explain.driving import EXAMPLE, VIEWS, XOR, drawn_model, overlapping
from tests.browser.tasks import CLOUD, LAPLACIAN, SIGMOID, THREE, TWO, WAVE, load

RUN_ON = "#panel button:-soup-contains('Run on')"


def arrived(logic):
    assert {answer["data-status"] for answer in logic.all(".explain-answer")} == {"done"}
    return logic


def open_panel(logic, panel, points, **state):
    return arrived(logic.load(points, panel=panel, **state))


TABS = ["solution", "solver", "perceptron", "path", "lift", "gram"]


@pytest.mark.parametrize(
    ("rows", "state", "refusing"),
    [
        (TWO, {"settings": {"C": 1, "loss": "squared_hinge"}}, ["solver", "path"]),
        (TWO, {"settings": {"nu": 0.6}}, ["solution"]),
        (TWO, {"settings": SIGMOID}, ["solution", "perceptron", "path"]),
        (THREE, {"settings": LAPLACIAN, "focus": {"positive": 2, "negative": 0}}, ["solution"]),
    ],
    ids=["squared", "nu", "sigmoid", "laplacian pair"],
)
def test_each_view_answers_or_offers_a_way_that_does(logic, rows, state, refusing):
    for tab in TABS:
        load(logic, rows, **state).panel(tab)
        if tab in refusing:
            logic.click("#way-out")
        arrived(logic)


def test_a_task_offers_only_its_own_tabs(logic):
    def tabs(rows, **settings):
        return {tab["data-panel"] for tab in load(logic, rows, settings=settings).all("[data-panel]")} & set(
            TABS
        )

    assert tabs(WAVE, C=1) == {"solution", "gram"}
    assert tabs(CLOUD, nu=0.3, kernel="rbf") == {"gram"}


def test_without_both_classes_each_view_says_what_to_do(logic):
    for panel, slots in VIEWS:
        logic.load([(0, 0, 1)], panel=panel, slots=slots)
        assert "Add a point of each class" in logic.text("#panel")


def test_on_penguins_it_runs_on_to_the_optimum(logic):
    arrived(logic.two_species("penguins").panel("solver"))
    for step in (20_000, 200_000, 2_000_000):
        assert logic.text(RUN_ON) == f"Run on to step {step}"
        logic.click(RUN_ON)
        arrived(logic)
    assert "SMO reaches the optimum" in logic.text("#smo-ending")
    assert drawn_model(logic)["w"] == pytest.approx(logic.result()["hyperplane"]["w"], rel=1e-5)
    logic.click("#smo-restart")
    assert arrived(logic).signal("explain/solver/run.js", "smoProgress")["step"] == 1


def test_perceptrons_on_xor_never_stop(logic):
    open_panel(logic, "solver", XOR, slots={"solver": {"view": "perceptrons"}})
    assert "never stops" in logic.text("#perceptrons-verdict")
    assert logic.all("#perceptrons tfoot") == []


def test_at_its_last_step_smo_has_arrived(logic):
    logic.load(EXAMPLE).panel("solver")
    logic.click("#smo-next")
    assert logic.text("#verdict") == "At the optimum"
    logic.click("#smo-previous")
    assert logic.text("#verdict") == "On the way"


@pytest.mark.parametrize(
    ("C", "crosses", "words"), [(0.1, 1, "the step is clipped"), (1, 0, "goes to the best")]
)
def test_the_box_shows_clipping(logic, C, crosses, words):
    open_panel(logic, "solver", EXAMPLE, settings={"C": C})
    assert len(logic.all("#smo-box .wanted")) == crosses
    assert words in logic.text("#smo-explanation")
    assert f"0 → {min(C, 0.25)}" in logic.text("#smo-explanation")
    side = float(logic.all("#smo-box rect")[0]["width"])
    travel = np.ptp([float(circle["cx"]) for circle in logic.all("#smo-box circle")])
    assert travel / side == pytest.approx(min(1, 0.25 / C))


def test_past_its_limit_it_offers_the_support_vectors(logic):
    logic.load(overlapping(40), settings={"C": 10}).panel("solution")
    assert "up to 30 points, and there are 40" in logic.text("#panel")
    before = logic.result()
    logic.click("#keep-support")
    assert len(arrived(logic).points()) == len(before["support_vectors"])
    assert logic.result()["hyperplane"]["w"] == pytest.approx(before["hyperplane"]["w"])


def test_rbf_has_no_fractions(logic):
    logic.load(EXAMPLE, settings={"kernel": "rbf"}).panel("solution")
    assert "Only the linear and polynomial kernels" in logic.text("#panel")
