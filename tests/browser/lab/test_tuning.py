"""The map of C and γ."""

import pytest
from playwright.sync_api import expect

from tests.browser.explain.driving import body_of, overlapping
from tests.browser.lab.driving import LABELS, TRAIN, X, held, import_with_test_file, open_panel, searched

POINTS = overlapping(60)


def axis(page, name):
    return sorted(
        {
            float(value)
            for value in page.locator(f"[data-{name}]:not([data-{name}=none])").evaluate_all(
                f"(cells) => cells.map((cell) => cell.dataset.{name})"
            )
        }
    )


def test_the_map_shows_both_failures_and_a_click_picks_the_setting(playground, live_client):
    page = searched(open_panel(playground, "generalising", POINTS)).page
    weight = [int(i not in rows) for rows in [held(playground)] for i in range(60)]
    body = body_of(POINTS, kernel="rbf", sample_weight=weight, C_values=[1000], gamma_values=[100])
    [[accuracy]] = live_client.post("/cross-validation", json=body).json()["validation"]

    cell = page.locator("[data-c='1000'][data-gamma='100']")
    expect(cell).to_have_text(f"{100 * accuracy:.0f}")
    cell.click()
    expect(cell).to_have_attribute("aria-pressed", "true")
    assert playground.result()["params"] == {"C": 1000, "kernel": "rbf", "gamma": 100}
    expect(page.locator("#validation-reading")).to_contain_text("It overfits")
    expect(page.locator("#train-score")).to_have_text("100%")

    page.hover("[data-c='0.03'][data-gamma='0.01']")
    expect(page.locator("#validation-reading")).to_contain_text("It underfits")


def test_the_map_works_by_keyboard(playground):
    page = searched(open_panel(playground, "generalising", POINTS)).page
    page.focus("[data-c='1'][data-gamma='0.01']")
    playground.press("ArrowRight", "ArrowDown", "Enter")
    assert playground.result()["params"] == {"C": 3, "kernel": "linear"}


@pytest.mark.parametrize(("labels", "task"), [("three", None), ("amounts", "Regress")])
def test_imported_rows_are_searched_raw_and_without_the_test_rows(playground, labels, task):
    import_with_test_file(playground, LABELS[labels], task=task).kernel("rbf")
    with playground.page.expect_response("**/cross-validation*") as asked:
        playground.panel("generalising")
    body = asked.value.request.post_data_json
    assert (body["X"], body["scaling"]) == (X[TRAIN].tolist(), "standard")

    page = searched(playground).page
    assert axis(page, "gamma")[4] == 0.3
    best = page.locator("#validation-map .best")
    page.click("#use-best")
    chosen = playground.settle().state()["settings"]
    assert [chosen["C"], chosen["gamma"]] == [
        float(best.get_attribute(f"data-{name}")) for name in ("c", "gamma")
    ]


def test_the_range_is_typed_widened_and_refined(playground):
    page = searched(import_with_test_file(playground, LABELS["two"]).kernel("rbf").panel("generalising")).page
    page.click("#map-ranges summary")
    for field, value in (("columns-from", "0.001"), ("columns-to", "0.3"), ("folds", "3")):
        page.fill(f"#map-{field}", value)
        searched(playground.press("Enter"))
    assert axis(page, "c") == [0.001, 0.003, 0.01, 0.03, 0.1, 0.3]
    expect(page.locator("#search")).to_contain_text("3-fold")

    page.click("#widen-map")
    assert axis(searched(playground).page, "c")[-1] == 30
    best = float(page.get_attribute("#validation-map .best", "data-c"))
    page.click("#refine-map")
    finer = axis(searched(playground).page, "c")
    assert best in finer
    assert finer[-1] / finer[0] <= 10


def test_the_map_fills_as_it_comes_and_can_be_stopped(playground):
    page, waiting = playground.page, []

    def a_fit_at_a_time(route):
        if route.request.post_data_json.get("resume"):
            waiting.append(route)
        else:
            route.continue_(post_data=route.request.post_data_json | {"seconds": 0})

    page.route("**/cross-validation*", a_fit_at_a_time)
    import_with_test_file(playground, LABELS["two"]).panel("generalising")
    expect(page.locator("#validation-map .unknown")).to_have_count(10)
    expect(page.locator("#search-progress")).to_have_attribute("value", "0.02")
    page.click("#toggle-search")
    expect(page.locator("#search")).to_have_attribute("data-status", "stopped")
    page.unroute("**/cross-validation*")
    page.click("#toggle-search")
    expect(searched(playground).page.locator("#validation-map .unknown")).to_have_count(0)
