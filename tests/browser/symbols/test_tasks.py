"""The panels and the probe, for each machine beyond the plain two-class one."""

from playwright.sync_api import expect

from tests.browser.tasks import (
    CLOUD,
    LAPLACIAN,
    PAIR,
    SIGMOID,
    SLOPE,
    SQUARED,
    THREE,
    TUBE,
    TWO,
    WAVE,
    load,
    probe_at,
)


def expect_texts(page, wanted):
    for selector, text in wanted.items():
        expect(page.locator(selector)).to_have_text(text)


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


def test_the_probe_shows_the_votes(playground):
    page = probe_at(playground, THREE, [3, 1], C=1).page
    expect_texts(
        page, {"#probe-class": "Class 1", "#probe-votes .vote": ["Class 1 2", "Class 3 1", "Class 2 0"]}
    )
    expect(page.locator("#probe-pulls")).to_contain_text("Class 1 beats Class 2")
    expect(page.locator("#announcer")).to_have_text("Class 1. Votes: Class 1: 2, Class 2: 0, Class 3: 1.")
    probe_at(playground, THREE, [0, 0], C=0.02, multiclass="ovr")
    expect(page.locator("#probe-pulls")).to_contain_text("No machine claims it")
