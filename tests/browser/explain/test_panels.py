"""What the explaining panels have in common."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.explain.driving import (
    EXERCISE,
    RINGS,
    VIEWS,
    arrived,
    drawn_model,
    open_panel,
    overlapping,
)
from tests.browser.playground_page import PHONE, PlaygroundPage


def test_the_first_screen_asks_for_nothing_but_the_fit(page):
    posted = set()
    page.on("request", lambda request: request.method == "POST" and posted.add(request.url))
    PlaygroundPage(page).open().click(-2, 3)
    assert {re.search(r"/(\w+)\?", url)[1] for url in posted} == {"fit"}
    expect(page.locator("#panel")).to_have_count(0)


def test_each_view_is_found_by_name_and_opening_it_leaves_the_model(playground):
    page = playground.load(RINGS, settings={"C": 1}).page
    summary, model = page.inner_text(".result"), drawn_model(playground)
    names = page.locator(".tab:visible").all_inner_texts()
    assert {"Perceptron", "Gram matrix", "Cross-validation"} <= set(names)
    for name in names:
        tab = page.locator(f".tab:text-is('{name}')")
        tab.click()
        expect(page.locator("#panel")).to_have_attribute("aria-label", name)
        expect(page.locator("#panel [role=progressbar]")).to_have_count(0)
        assert (drawn_model(playground), page.inner_text(".result")) == (model, summary), name
        tab.click()


def test_one_model_is_on_the_screen_once_a_step_is_chosen(playground):
    page = arrived(playground.load(EXERCISE).panel("solver")).page
    page.click("#smo-next")
    assert np.count_nonzero(drawn_model(playground)["alpha"]) == 2
    expect(page.locator("#support-count")).to_have_text("2")
    expect(page.locator("#verdict")).not_to_contain_text("Optimal")
    page.click("#smo-leave")
    assert drawn_model(playground)["alpha"] == playground.result()["alpha"]
    expect(page.locator("#support-count")).to_have_text("3")


def test_slow_work_shows_progress_and_the_next_edit_cancels_it(playground):
    page, waiting = playground.page, []
    playground.load(EXERCISE)
    page.route("**/path?*", lambda route: waiting.append(route), times=1)  # noqa: PLW0108 (no builtin methods)
    with page.expect_request("**/path?*") as first:
        playground.panel("path")
    expect(page.locator("#panel [role=progressbar]")).to_be_attached()
    with page.expect_event("requestfailed", lambda request: request == first.value):
        playground.click(-2, 3)
    expect(arrived(playground).page.locator("#panel [role=progressbar]")).to_have_count(0)
    expect(page.locator("#path-charts")).to_contain_text("Support vectors")


@pytest.mark.parametrize(
    ("query", "options"), [("", {}), ("?lang=zh", PHONE | {"color_scheme": "dark"})], ids=["laptop", "phone"]
)
def test_each_view_fits_and_is_accessible(new_page, axe, query, options):
    playground = PlaygroundPage(new_page(**options)).open(query)
    for panel, slots in VIEWS:
        page = open_panel(playground, panel, overlapping(12), slots=slots, settings={"C": 1}).page
        expect(page.locator(".tex:empty")).to_have_count(0)
        assert page.locator("#panel").evaluate("(panel) => panel.scrollWidth <= panel.clientWidth"), panel
        assert axe(page) == [], panel
