"""Reloads, other tabs, and stores that are damaged or full lose nothing in silence."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playground_page import PlaygroundPage

KEY = "svm-playground.state"
VERSION_1 = Path(__file__).with_name("state-version-1.json").read_text(encoding="utf-8")


def open_with_store(page, text):
    page.goto("/health")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    return PlaygroundPage(page).open()


def wait_until_saved(playground):
    count = len(playground.points())
    playground.page.wait_for_function(
        "([key, count]) => JSON.parse(localStorage.getItem(key))?.points.length === count", arg=[KEY, count]
    )


def test_a_reload_keeps_the_state_and_its_undo_steps(playground):
    first = playground.points()
    state = playground.kernel("rbf").layer("numbers").tool("negative").click(-4, 3).state()
    assert playground.reload().state() == state
    assert playground.press("Control+z").points() == first


def test_version_1_opens(page):
    assert open_with_store(page, VERSION_1).state() == json.loads(VERSION_1)


def test_two_tabs_each_keep_their_work(playground):
    wait_until_saved(playground.click(4, 4))
    other = PlaygroundPage(playground.page.context.new_page()).open()
    assert other.points() == playground.points()
    wait_until_saved(other.preset("example-7-1"))
    theirs = other.points()
    other.page.close()

    mine = playground.points()
    assert playground.reload().points() == mine
    wait_until_saved(playground.click(4, -4))
    playground.page.click("#earlier-work summary")
    playground.page.click("#earlier-work >> text=3 points")
    assert playground.points() == theirs


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_1[:60], "cannot be opened"),
        ('{"version": 2}', "newer SVM Playground"),
        ('{"version": 1, "points": [{"x": 1, "y": null, "label": 1}]}', "points[0].y must be a number"),
    ],
)
def test_a_damaged_store_is_said_and_handed_over(page, text, cause):
    playground = open_with_store(page, text)
    expect(page.locator("#notices")).to_contain_text(cause)
    assert playground.result() is not None
    with page.expect_download() as download:
        page.click("text=Download it")
    assert download.value.path().read_text(encoding="utf-8") == text


def test_a_full_store_is_said(playground):
    playground.script(
        'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }'
    )
    playground.click(4, 4)
    expect(playground.page.locator("#notices")).to_contain_text("closing the page loses them")


def test_a_wrong_state_is_refused_with_the_field(playground):
    causes = {
        "[]": "state must be an object.",
        "{}": "state.version must be a number.",
        '{"version": 1, "point": []}': "state.point is not a known field.",
        '{"version": 1, "__proto__": {}}': "state.__proto__ is not a known field.",
        '{"version": 1, "slots": {"toString": {}}}': "state.slots.toString is not a known field.",
        '{"version": 1, "settings": {"C": 0}}': "state.settings.C must be above 0.",
        '{"version": 1, "settings": {"gamma": 1e999}}': "state.settings.gamma must be a number.",
        '{"version": 1, "points": [{"x": 0, "y": 0}]}': "state.points[0].label must be one of 1, -1.",
    }
    script = """
        const { parseState } = await load("core/schema.js");
        try { parseState(JSON.parse(argument)) } catch (error) { return error.message }
    """
    assert {text: playground.script(script, text) for text in causes} == causes
