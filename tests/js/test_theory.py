"""The numbers and sentences of the theory's panels, against answers worked by hand."""

import numpy as np
import pytest

from tests.browser.symbols.drawing import EVERY_CASE, EXAMPLE, EXERCISE, HARD, RBF, XOR, cloud, number, staged
from tests.browser.tasks import CLOUD, PAIR, SLOPE, SQUARED, THREE, TUBE, TWO, answer, load, probe_at


def expect_texts(logic, wanted):
    for selector, text in wanted.items():
        assert logic.texts(selector) == (text if isinstance(text, list) else [text]), selector


def cells(logic, index):
    return logic.texts(f"#point-row-{index} td")


def select(logic, index):
    logic.script('(await load("core/attention.js")).selected.value = argument', index)


def test_the_books_example_in_numbers(logic):
    staged(logic, EXAMPLE).panel("problem")
    wanted = {"#primal-value": "0.25", "#dual-value": "0.25", "#alpha-term": "0.5", "#quadratic-term": "0.25"}
    expect_texts(logic, {**wanted, "#kkt-w .numbers": "(0.5, 0.5)", "#intercept .numbers": "= 1 − 3 = −2"})
    assert "= 0," in logic.text("#gap")
    assert logic.all("#slack-term, #kkt-slack") == []


def test_weights_enter_the_slack_term(logic):
    staged(logic, EVERY_CASE, {"C": 2}, panel="problem")
    expect_texts(logic, {"#norm-term": "0.5", "#slack-term": "2 × 0.3", "#primal-value": "1.1"})
    assert "sᵢ is the weight" in logic.text("#panel")


def test_b_is_an_interval_when_no_point_fixes_it(logic):
    staged(logic, [(4, 3, 1), (2, 3, -1)], {"C": 0.25}, panel="problem")
    assert "every b from −2 to −1 is optimal" in logic.text("#intercept")
    staged(logic, EXAMPLE, {"C": 0.25}, panel="problem")
    assert "leave only b = −2" in logic.text("#intercept")


def test_every_condition_holds_for_every_kind_of_answer(logic):
    far_away = [(1e4 + 100 * x, 100 * y, label) for x, y, label in cloud(60)]
    for points, settings in [
        (EXERCISE, HARD),
        (EVERY_CASE, HARD),
        (EVERY_CASE, {"C": 1}),
        (XOR, {"C": 1}),
        (XOR, {**RBF, **HARD}),
        (XOR, {"C": 1, "kernel": "poly", "degree": 1, "gamma": 1}),
        ([(4, 1, 1), (4, 5, 1), (2, 3, -1)], HARD),
        ([(4, 0, 1), (2, 0, -1), (3, 0, 1), (3.5, 0, -1)], {"C": 10}),
        (cloud(200), {"C": 10000}),
        (cloud(200), {"C": 0.001}),
        (cloud(200), {"C": 100, "kernel": "poly", "degree": 4, "gamma": 1, "coef0": 1}),
        (far_away, {"C": 100}),
    ]:
        staged(logic, points, settings, panel="problem")
        assert len(logic.all(".conditions .holds")) >= 5, settings
        assert len(logic.all(".conditions .fails")) == 0, settings


def test_totals_are_weighted_and_the_objective_is_the_primal_over_c(logic):
    staged(logic, EVERY_CASE, {"C": 2}).panel("loss")
    assert logic.texts(".loss .total") == ["0.3", "0.1", "0.05"]
    assert logic.text("#penalty-term") == "0.25 × 1"
    assert "λ = 1/(2C) = 0.25 this is 0.55" in logic.text("#loss-objective")
    assert logic.result()["certificate"]["primal"] == pytest.approx(2 * 0.55)


def test_the_hard_margin_has_no_loss(logic):
    staged(logic, EXAMPLE, panel="loss")
    assert logic.texts(".loss .total") == ["0", "0", "0"]
    assert "λ = 1/(2C) → 0" in logic.text("#panel")


def test_a_hard_margin_has_no_mu_and_no_slack(logic):
    staged(logic, EXAMPLE).panel("points")
    assert logic.texts("#points-table th") == ["i", "y", "α", "yf", "yf/‖w‖", "Role"]
    assert cells(logic, 1) == ["2", "+1", "0", "1.50", "2.12", "outside"]
    assert cells(logic, 2) == ["3", "−1", "0.25", "1.00", "1.41", "on edge"]


def test_a_weight_scales_the_bound_that_mu_is_left_of(logic):
    staged(logic, EVERY_CASE, {"C": 2}, panel="points")
    assert cells(logic, 4) == ["5", "+1", "1", "0", "2.00", "0", "2.50", "2.50", "outside"]
    assert cells(logic, 7) == ["8", "+1", "0.1", "0.20", "0", "1.50", "−0.50", "−0.50", "wrong"]
    assert cells(logic, 8)[-1] == "left out"


@pytest.mark.parametrize(
    ("points", "settings", "sentences"),
    [
        (
            EVERY_CASE,
            {"C": 1},
            {
                2: "< C × 10 = 10, so μ > 0 forces ξ = 0",
                4: "y·f(x) = 2.5 > 1 forces α = 0",
                5: "0 < ξ = 0.5 < 1 forces μ = 0, so α = C × 0.1 = 0.1",
                6: "exactly on the boundary. It is ξ/‖w‖ = 1 from",
                7: "misclassified. It is ξ/‖w‖ = 1.5 from",
                8: "left out of the fit",
            },
        ),
        ([*EXAMPLE, (4, 2, 1)], {"C": "inf"}, {0: "α = 0.25 > 0 forces y·f(x) = 1", 3: "= 1 and yet α = 0"}),
        (EXAMPLE, {"C": 0.25}, {0: "α has reached its bound C = 0.25"}),
        ([*EXAMPLE, (3, 3.0002, 1)], {"C": "inf"}, {3: "y·f(x) = 1.0001 > 1"}),
        (XOR, {"C": 1}, {0: "With w = 0 there is no band"}),
        (XOR, {**RBF, "C": 0.5}, {0: "In feature space it is ξ/‖w‖"}),
    ],
)
def test_a_selected_point_is_told_its_case(logic, points, settings, sentences):
    staged(logic, points, settings, panel="points")
    for index, sentence in sentences.items():
        select(logic, index)
        assert sentence in logic.text("#point-case")


@pytest.mark.parametrize("panel", ["points", "problem", "loss"])
def test_a_panel_without_an_answer_says_so(logic, panel):
    staged(logic, [(1, 1, 1)], panel=panel)
    assert "once there is a boundary" in logic.text("#panel")


def test_regression_worked_by_hand(logic):
    # w = 0.2 and b = 0.8: both ends are 0.3 outside the tube, with their multipliers at C.
    load(logic, SLOPE, settings=TUBE, panel="points")
    expect_texts(
        logic,
        {
            "#points-table th": ["i", "y", "y − f", "α", "α*", "ξ", "Role"],
            "#point-row-0 td": ["1", "0", "−0.80", "0", "0.10", "0.30", "outside"],
            "#point-row-2 td": ["3", "2.00", "0.80", "0.10", "0", "0.30", "outside"],
        },
    )
    for row, case in [(0, "ξ* = 0.3 > 0 forces α* = C = 0.1, and α = 0"), (1, "< ε forces α = α* = 0")]:
        select(logic, row)
        assert case in logic.text("#point-case")
    logic.panel("problem")
    terms = {
        "#norm-term": "0.02",
        "#slack-term": "0.1 × 0.6",
        "#alpha-term": "0.2",
        "#tube-term": "0.5 × 0.2",
    }
    expect_texts(logic, terms | {"#primal-value": "0.08", "#dual-value": "0.08"})
    logic.panel("loss")
    expect_texts(logic, {".loss .total": ["0.6", "1.6", "1.28"], "#penalty-term": "5 × 0.04"})

    load(logic, SLOPE, settings=TUBE | {"C": 10}, panel="problem")
    assert logic.text("#intercept .numbers") == "= 0.5 − 0 = 0.5"
    select(logic.panel("points"), 2)
    assert "0 < α = 0.25 < C = 10 forces ξ = 0" in logic.text("#point-case")


def test_squared_slack_worked_by_hand(logic):
    # ½w² + 2(1 − w)² is least at w = 0.8.
    load(logic, [(1, 0, 0), (-1, 0, 1), (3, 0, 0)], settings=SQUARED, panel="problem")
    terms = {"#norm-term": "0.32", "#slack-term": "1 × 0.08", "#alpha-term": "0.8", "#ridge-term": "0.08"}
    expect_texts(logic, terms | {"#dual-value": "0.4", "#intercept .numbers": "= 0.8 − 0.8 = 0"})
    logic.panel("loss")
    expect_texts(logic, {".loss .total": ["0.08", "0.4", "0"]})
    select(logic.panel("points"), 0)
    assert "ξ = 0.2 > 0, so α = 2Cξ = 0.4" in logic.text("#point-case")
    assert logic.all("th.mu") == []


def test_novelty_and_nu_in_numbers(logic):
    load(logic, CLOUD, settings={"nu": 0.4, "kernel": "rbf", "gamma": 0.2}, panel="problem")
    result = answer(logic)
    expect_texts(logic, {"#kkt-nu .numbers": "10"})
    assert number(logic.text("#slack-term")) == pytest.approx(sum(result["slack"]), rel=1e-3)
    outliers = result["roles"].count("outlier")
    assert logic.panel("loss").text("#loss-zero-one .total") == str(outliers)
    logic.panel("points").click("[data-sort=slack]")
    select(logic, int(np.argmax(result["slack"])))
    assert "forces α to its bound 1: it is an outlier" in logic.text("#point-case")

    C = answer(load(logic, TWO, settings={"nu": 0.6}, panel="problem"))["params"]["C"]
    assert number(logic.text("#kkt-nu .numbers")) == pytest.approx(0.6 * C * len(TWO), rel=5e-3)


def test_a_chosen_pair_lists_its_own_points(logic):
    load(logic, THREE, settings={"C": 1}, focus=PAIR, panel="points")
    assert logic.texts("#points-table td.index") == [str(n) for n in [*range(1, 7), *range(13, 19)]]


def test_the_probe_reads_a_regression_and_a_novelty(logic):
    probe_at(logic, SLOPE, [3, 9], C=10, epsilon=0.5)
    expect_texts(logic, {"#probe-place": "3", "#probe-decision": "2", "#probe-tube": "1.5 to 2.5"})
    for at, verdict in [([0, 0], "Inlier"), ([4, 4], "Outlier")]:
        probe_at(logic, CLOUD, at, nu=0.4, kernel="rbf", gamma=0.1)
        result = answer(logic)
        f = (
            np.exp(-0.1 * np.square(np.subtract(CLOUD, at)).sum(axis=1)) @ result["alpha"]
            + result["hyperplane"]["b"]
        )
        assert logic.text("#probe-class") == verdict
        assert number(logic.text("#probe-decision")) == pytest.approx(f, rel=5e-3)


def test_the_probe_keeps_the_sign_and_the_digits_of_a_tiny_f(logic):
    logic.load(
        [(3, 3, 1), (1, 1, -1)],
        settings={"kernel": "rbf", "gamma": 1},
        tool="probe",
        slots={"probe": {"at": [-3, -3]}},
    )
    assert logic.text("#probe-class") == "Class −1"
    assert "x₂ −1.3×10⁻¹⁴" in logic.text("#probe-pulls")


def test_the_opened_machine_is_the_one_that_voted(logic):
    rows = [(x, y, 0 if label > 0 else 1) for x, y, label in logic.points()]
    rows += [(-3, 3, 2), (-2, 3.5, 2), (-1.5, 2.2, 2), (0.3, 2.3, 2), (2.4, 2.2, 1)]
    [voter] = [
        machine["fit"]
        for machine in logic.load_rows(rows, classes=["", "", ""]).result()["machines"]
        if (machine["negative"], machine["positive"]) == (0, 2)
    ]
    opened = logic.machine("0-2").reload().result()
    assert opened["hyperplane"]["w"] == pytest.approx(voter["hyperplane"]["w"])
    assert "all of them vote with C = 10" in logic.text("#status")
    assert "hulls" not in logic.text("#legend")
