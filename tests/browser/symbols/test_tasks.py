"""The panels and the probe, for each machine beyond the plain two-class one."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.symbols.drawing import number
from tests.browser.tasks import CLOUD, LAPLACIAN, SIGMOID, SLOPE, THREE, TWO, WAVE, answer, load

TUBE = {"C": 0.1, "epsilon": 0.5}
SQUARED = {"C": 1, "loss": "squared_hinge"}
PAIR = {"positive": 2, "negative": 0}


def expect_texts(page, wanted):
    for selector, text in wanted.items():
        expect(page.locator(selector)).to_have_text(text)


def test_regression_worked_by_hand(playground):
    # w = 0.2 and b = 0.8: both ends are 0.3 outside the tube, with their multipliers at C.
    page = load(playground, SLOPE, settings=TUBE, panel="points").page
    expect_texts(
        page,
        {
            "#points-table th": ["i", "y", "y − f", "α", "α*", "ξ", "Role"],
            "#point-row-0 td": ["1", "0", "−0.80", "0", "0.10", "0.30", "outside"],
            "#point-row-2 td": ["3", "2.00", "0.80", "0.10", "0", "0.30", "outside"],
        },
    )
    for row, case in [(0, "ξ* = 0.3 > 0 forces α* = C = 0.1, and α = 0"), (1, "< ε forces α = α* = 0")]:
        page.click(f"#point-row-{row}")
        expect(page.locator("#point-case")).to_contain_text(case)
    playground.panel("problem")
    terms = {
        "#norm-term": "0.02",
        "#slack-term": "0.1 × 0.6",
        "#alpha-term": "0.2",
        "#tube-term": "0.5 × 0.2",
    }
    expect_texts(page, terms | {"#primal-value": "0.08", "#dual-value": "0.08"})
    playground.panel("loss")
    expect_texts(page, {".loss .total": ["0.6", "1.6", "1.28"], "#penalty-term": "5 × 0.04"})

    load(playground, SLOPE, settings=TUBE | {"C": 10}, panel="problem")
    expect(page.locator("#intercept .numbers")).to_have_text("= 0.5 − 0 = 0.5")
    playground.panel("points").page.click("#point-row-2")
    expect(page.locator("#point-case")).to_contain_text("0 < α = 0.25 < C = 10 forces ξ = 0")


def test_squared_slack_worked_by_hand(playground):
    # ½w² + 2(1 − w)² is least at w = 0.8.
    page = load(playground, [(1, 0, 0), (-1, 0, 1), (3, 0, 0)], settings=SQUARED, panel="problem").page
    terms = {"#norm-term": "0.32", "#slack-term": "1 × 0.08", "#alpha-term": "0.8", "#ridge-term": "0.08"}
    expect_texts(page, terms | {"#dual-value": "0.4", "#intercept .numbers": "= 0.8 − 0.8 = 0"})
    playground.panel("loss")
    expect_texts(page, {".loss .total": ["0.08", "0.4", "0"]})
    playground.panel("points").page.click("#point-row-0")
    expect(page.locator("#point-case")).to_contain_text("ξ = 0.2 > 0, so α = 2Cξ = 0.4")
    expect(page.locator("th.mu")).to_have_count(0)


def test_novelty_and_nu_in_numbers(playground):
    page = load(playground, CLOUD, settings={"nu": 0.4, "kernel": "rbf", "gamma": 0.2}, panel="problem").page
    result = answer(playground)
    expect_texts(page, {"#kkt-nu .numbers": "10"})
    assert number(page.inner_text("#slack-term")) == pytest.approx(sum(result["slack"]), rel=1e-3)
    outliers = result["roles"].count("outlier")
    expect(playground.panel("loss").page.locator("#loss-zero-one .total")).to_have_text(str(outliers))
    playground.panel("points").page.click("[data-sort=slack]")
    playground.settle().page.click(f"#point-row-{np.argmax(result['slack'])}")
    expect(page.locator("#point-case")).to_contain_text("forces α to its bound 1: it is an outlier")

    C = answer(load(playground, TWO, settings={"nu": 0.6}, panel="problem"))["params"]["C"]
    assert number(page.inner_text("#kkt-nu .numbers")) == pytest.approx(0.6 * C * len(TWO), rel=5e-3)


def test_every_condition_holds_and_is_typeset_for_every_machine(playground):
    rbf = {"kernel": "rbf", "gamma": 0.5}
    for rows, settings, focus in [
        (WAVE, {"C": 100, "epsilon": 0} | rbf, None),
        (WAVE, {"C": 1, "epsilon": 9}, None),
        (WAVE, {"C": 1, "nu": 0.3} | rbf, None),
        (WAVE, {"C": 100, "nu": 1} | rbf, None),
        (WAVE, SIGMOID, None),
        (CLOUD, {"nu": 1} | rbf, None),
        (CLOUD, {"nu": 0.3, "kernel": "linear"}, None),
        (CLOUD, LAPLACIAN | {"nu": 0.3}, None),
        (CLOUD, SIGMOID | {"nu": 0.3}, None),
        (TWO, SQUARED | rbf, None),
        (TWO, {"nu": 0.6}, None),
        (TWO, SIGMOID, None),
        (THREE, LAPLACIAN, PAIR),
        (THREE, {"C": 1, "multiclass": "ovr"}, {"positive": 1, "negative": None}),
    ]:
        page = load(playground, rows, settings=settings, focus=focus, panel="problem").page
        expect(page.locator(".conditions .katex").first).to_be_attached()
        assert page.locator(".conditions .holds").count() >= 5, settings
        assert page.locator(".conditions .fails, .katex-error").count() == 0, settings
        assert ("optimal." in page.inner_text("#gap")) == (settings.get("kernel") != "sigmoid")
        for panel in ("problem", "points", "loss"):
            assert not {"NaN", "undefined"} & set(playground.panel(panel).page.inner_text("#panel").split())


def test_a_wrong_regression_is_not_ticked(playground):
    def spoil(route):
        result = route.fetch().json()
        result["dual_coef"][1] = 0.05
        route.fulfill(json=result)

    playground.page.route("**/fit?*", spoil)
    page = load(playground, SLOPE, settings=TUBE, panel="problem").page
    failing = page.eval_on_selector_all(".conditions .fails", "(rows) => rows.map((row) => row.id)")
    assert failing == ["kkt-w", "kkt-balance", "kkt-tight"]


def test_a_chosen_pair_lists_its_own_points(playground):
    page = load(playground, THREE, settings={"C": 1}, focus=PAIR, panel="points").page
    expect(page.locator("#points-table td.index")).to_have_text(
        [str(n) for n in [*range(1, 7), *range(13, 19)]]
    )


def probe_at(playground, rows, at, **settings):
    return load(playground, rows, settings=settings, tool="probe", slots={"probe": {"at": at}}).page


def test_the_probe_reads_a_regression_and_a_novelty(playground):
    page = probe_at(playground, SLOPE, [3, 9], C=10, epsilon=0.5)
    expect_texts(page, {"#probe-place": "3", "#probe-decision": "2", "#probe-tube": "1.5 to 2.5"})
    for at, verdict in [([0, 0], "Inlier"), ([4, 4], "Outlier")]:
        probe_at(playground, CLOUD, at, nu=0.4, kernel="rbf", gamma=0.1)
        result = answer(playground)
        f = (
            np.exp(-0.1 * np.square(np.subtract(CLOUD, at)).sum(axis=1)) @ result["alpha"]
            + result["hyperplane"]["b"]
        )
        expect(page.locator("#probe-class")).to_have_text(verdict)
        assert number(page.inner_text("#probe-decision")) == pytest.approx(f, rel=5e-3)


def test_the_probe_shows_the_votes(playground):
    page = probe_at(playground, THREE, [3, 1], C=1)
    expect_texts(
        page, {"#probe-class": "Class 1", "#probe-votes .vote": ["Class 1 2", "Class 3 1", "Class 2 0"]}
    )
    expect(page.locator("#probe-pulls")).to_contain_text("Class 1 beats Class 2")
    expect(page.locator("#announcer")).to_have_text("Class 1. Votes: Class 1: 2, Class 2: 0, Class 3: 1.")
    probe_at(playground, THREE, [0, 0], C=0.02, multiclass="ovr")
    expect(page.locator("#probe-pulls")).to_contain_text("No machine claims it")
