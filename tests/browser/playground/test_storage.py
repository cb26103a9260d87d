"""Reloads, other tabs, and stores that are damaged or full lose nothing in silence."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playground_page import PlaygroundPage

KEY = "svm-playground.2.state"
OLD_KEY = "svm-playground.state"
VERSION_1 = Path(__file__).with_name("state-version-1.json").read_text(encoding="utf-8")
VERSION_2 = Path(__file__).with_name("state-version-2.json").read_text(encoding="utf-8")


def open_with_store(page, text, key=KEY):
    page.goto("/health")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    return PlaygroundPage(page).open()


def wait_until_saved(playground):
    count = len(playground.points())
    playground.page.wait_for_function(
        "([key, count]) => JSON.parse(localStorage.getItem(key))?.rows.length === count", arg=[KEY, count]
    )


def test_a_reload_keeps_the_state_and_its_undo_steps(playground):
    first = playground.points()
    state = playground.kernel("rbf").layer("numbers").tool("negative").click(-4, 3).state()
    assert playground.reload().state() == state
    assert playground.press("Control+z").points() == first


def test_version_1_opens(page):
    old, state = json.loads(VERSION_1), open_with_store(page, VERSION_1, OLD_KEY).state()
    assert state["rows"] == [
        {"values": [3, 3], "class": 0, "weight": 2},
        {"values": [1, 1.25], "class": 1, "weight": 1},
    ]
    assert (state["columns"]["features"], state["classes"]) == (["length", "width"], ["猫", ""])
    assert state["settings"].items() >= old["settings"].items()
    kept = ["view", "layers", "tool", "panel", "slots"]
    assert [state[key] for key in kept] == [old[key] for key in kept]


def test_version_2_opens(page):
    assert open_with_store(page, VERSION_2).state() == json.loads(VERSION_2)


def old_state(count):
    return {"version": 1, "points": [{"x": i, "y": 0, "label": (-1) ** i} for i in range(count)]}


def test_a_tab_of_version_1_reloads_with_its_undo_steps(page):
    present = old_state(3) | {"names": {"positive": "cat"}}
    past = [{"points": old_state(2)["points"], "slots": {}}, {"names": {}, "slots": {}}]
    future = [{"settings": {"C": 2}, "slots": {"myLine": {"through": [1, 1]}}}]
    stored = {OLD_KEY: present, "svm-playground.history": {"version": 1, "past": past, "future": future}}
    page.goto("/health")
    page.evaluate(
        "(all) => { for (const key in all) sessionStorage[key] = JSON.stringify(all[key]) }", stored
    )
    playground = PlaygroundPage(page).open()
    redone = playground.press("Control+y").state()
    assert (redone["settings"]["C"], redone["slots"]["myLine"]["through"]) == (2, [1, 1])
    assert playground.press("Control+z").state()["classes"] == ["cat", ""]
    assert playground.press("Control+z").state()["classes"] == ["", ""]
    assert playground.press("Control+z").points() == [(0, 0, 1), (1, 0, -1)]


def test_a_tab_of_version_1_and_this_one_keep_each_other_s_work(playground):
    page = playground.page
    wait_until_saved(playground.click(4, 4))
    mine = playground.points()
    stored = {
        OLD_KEY: old_state(3),
        "svm-playground.shelf": [old_state(4), {"version": 1, "x": 0}, old_state(5)],
    }
    page.evaluate("(all) => { for (const key in all) localStorage[key] = JSON.stringify(all[key]) }", stored)
    for _ in range(2):
        assert playground.reload().points() == mine
        expect(page.locator("#earlier-work .thumbnail b")).to_have_text(["3 points", "4 points", "5 points"])
    wait_until_saved(playground.click(4, -4))
    assert {key: json.loads(page.evaluate("(key) => localStorage[key]", key)) for key in stored} == stored


def test_data_too_large_for_local_storage_survives_a_reload_and_a_link(playground):
    page = playground.page
    playground.script("""
        const { uniform } = (await load("core/random.js")).seeded(1);
        const features = Array.from({ length: 500 }, (_, k) => `f${k}`);
        const rows = Array.from({ length: 700 }, (_, i) => ({
          values: features.map((_, k) => uniform() + (k ? 0 : 2 * (i % 2))), class: i % 2, weight: 1,
        }));
        (await load("editing/data.js")).loadData({ rows, columns: { features } });
    """)
    text = 'return JSON.stringify((await load("core/state.js")).state.value.rows)'
    rows = playground.script(text)
    assert len(rows) > 6_000_000
    page.wait_for_function("(key) => JSON.parse(localStorage.getItem(key))?.rows.stored", arg=KEY)
    assert playground.reload().script(text) == rows
    wait_until_saved(playground.preset("xor"))
    page.wait_for_function("() => Object.keys(localStorage).some((key) => key.includes('earlier'))")
    later = PlaygroundPage(page.context.new_page()).open()
    later.page.click("#earlier-work summary")
    later.page.click("#earlier-work >> text=700 points")
    assert later.wait_for_state("(state) => state.rows.length === 700").script(text) == rows
    expect(page.locator("#notices")).to_have_text("")


MONTH = 31 * 24 * 3600 * 1000


def load_large(playground, count):
    """Too many values to stand in localStorage, and quick to fit."""
    script = """
        const features = Array.from({ length: 200 }, (_, k) => `f${k}`);
        const rows = Array.from({ length: argument }, (_, i) => ({
          values: features.map((_, k) => i + k), class: Number(i > 9), weight: 1,
        }));
        const { dataFields } = await load("editing/data.js");
        (await load("core/state.js")).edit(dataFields({ rows, columns: { features } }));
    """
    before = playground.script("return localStorage.getItem(argument)", KEY)
    playground.script(script, count)
    playground.page.wait_for_function(
        "([key, before]) => localStorage.getItem(key) !== before", arg=[KEY, before]
    )


def in_the_database(playground, call):
    return playground.script(f"""
        const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
        const database = await done(indexedDB.open("svm-playground"));
        return done(database.transaction("rows", "readwrite").objectStore("rows").{call});
    """)


def test_large_rows_stay_for_as_long_as_any_tab_is_on_them(new_page):
    playground = PlaygroundPage(new_page(own_context=True)).open()
    load_large(playground, 30)
    context = playground.page.context
    context.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {MONTH} }}")
    unedited = PlaygroundPage(context.new_page()).open()
    for count in (31, 32, 33):
        load_large(playground, count)
    copies = [
        len(json.loads(each)) for each in in_the_database(playground, "getAll()") if isinstance(each, str)
    ]
    assert sorted(copies) == [30, 33]
    assert len(playground.reload().points()) == 33
    assert len(unedited.reload().points()) == 30
    expect(unedited.page.locator("#notices")).to_have_text("")


def test_a_tab_stores_its_large_rows_again_if_they_have_gone(playground):
    load_large(playground, 30)
    before = playground.script("return sessionStorage.getItem(argument)", KEY)
    in_the_database(playground, "clear()")
    playground.script('document.dispatchEvent(new Event("visibilitychange"))')
    playground.page.wait_for_function(
        "([key, before]) => sessionStorage.getItem(key) !== before", arg=[KEY, before]
    )
    assert len(playground.reload().points()) == 30


def test_a_tab_that_saves_as_it_closes_keeps_another_s_large_rows(playground):
    other = PlaygroundPage(playground.page.context.new_page()).open()
    load_large(other, 30)
    other.page.close()
    # A page that is closing gets no more answers from the database.
    playground.script('Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {} })')
    wait_until_saved(playground.click(4, 4))
    expect(playground.reload().page.locator("#earlier-work .thumbnail b")).to_have_text(["30 points"])


def test_two_tabs_each_keep_their_work(playground):
    wait_until_saved(playground.click(4, 4))
    other = PlaygroundPage(playground.page.context.new_page()).open()
    assert other.points() == playground.points()
    wait_until_saved(other.preset("example-7-1").drag((4, 3), (5, 4)))
    theirs = other.points()
    other.page.close()

    mine = playground.points()
    assert playground.reload().points() == mine
    wait_until_saved(playground.click(4, -4))
    playground.page.click("#earlier-work summary")
    playground.page.click("#earlier-work >> text=3 points")
    assert playground.wait_for_state("(state) => state.rows.length === 3").points() == theirs


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_1[:60], "cannot be opened"),
        ('{"version": 3}', "newer SVM Playground"),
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


def test_a_full_store_is_said_for_as_long_as_it_is_full(playground):
    playground.script("""
        window.setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") };
    """)
    playground.click(4, 4)
    expect(playground.page.locator("#notices")).to_contain_text("closing the page loses them")
    playground.script("Storage.prototype.setItem = window.setItem")
    playground.click(4, -4)
    expect(playground.page.locator("#notices")).to_have_text("")
