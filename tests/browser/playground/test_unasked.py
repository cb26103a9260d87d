"""A setting or a point changes only when the student changes it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.data.steps import OVERLAPPING, PETS, choose_file, import_file, link_to, visit
from tests.browser.playground_page import PlaygroundPage


def settings(playground):
    return playground.state()["settings"]


def earlier(playground):
    return playground.page.locator("#earlier-work .thumbnail b")


def back_to_mine(playground):
    return playground.page.get_by_role("button", name="Back to mine")


def test_nu_waits_under_squared_slack_and_its_switch_stays(playground):
    page = playground.unfold().page
    page.click("#use-nu")
    before = settings(playground)
    page.click("#loss [data-value=squared_hinge]")
    page.click("#loss [data-value=hinge]")
    assert settings(playground) == before
    page.click("#loss [data-value=squared_hinge]")
    page.get_by_label("Set ν in place of C, with plain slack").click()
    assert settings(playground)["nu"] is not None


def test_the_polynomial_opens_as_the_book_s_on_typed_points(playground):
    import_file(playground, "x,y,label\n1,1,1\n-1,-1,1\n1,-1,-1\n-1,1,-1\n").kernel("poly")
    expect(playground.page.locator("#model-detail")).to_contain_text("(x·z + 1)²")


def test_pins_outlast_other_data(playground):
    playground.preset("iris").panel("compare").page.click("#pin-fit")
    [pin] = playground.preset("moons").state()["pins"]
    assert pin["shown"] == [0, 1]
    assert import_file(playground, PETS).reload().state()["pins"] == [pin]
    expect(earlier(playground)).to_have_count(0)


@pytest.mark.parametrize("other", ["preset", "file"])
def test_own_points_outlast_other_data_and_the_tab(playground, other):
    own = playground.load(OVERLAPPING).points()
    (playground.preset("moons") if other == "preset" else import_file(playground, PETS)).page.close()
    later = PlaygroundPage(playground.page.context.new_page()).open()
    later.page.click("#earlier-work summary")
    entry = later.page.locator("#earlier-work .thumbnail")
    expect(entry).to_have_text(re.compile(r"7 points\s*Classification · \w+ \d+, \d+:\d\d"))
    entry.click()
    assert later.wait_for_state("(state) => state.rows.length === 7").points() == own


def test_someone_with_no_points_of_their_own_is_offered_none(playground):
    visit(playground.preset("moons").preset("xor"), link_to((0, 0), (1, 1), (2, 0)), 3)
    expect(earlier(playground)).to_have_count(0)
    visit(playground.click(3, 3), link_to((0, 0), (1, 2)), 2)
    expect(earlier(playground)).to_have_text(["4 points"])
    expect(back_to_mine(playground)).to_have_count(0)


def test_back_to_mine_passes_over_a_link_that_was_clicked_on(playground):
    own = playground.load(OVERLAPPING).points()
    visit(visit(playground, link_to((0, 0), (1, 1), (2, 0)), 3).click(3, 3), link_to((0, 0), (1, 2)), 2)
    back_to_mine(playground).click()
    assert playground.wait_for_state("(state) => state.rows.length === 7").points() == own


def test_a_saved_file_is_the_student_s_own(playground):
    rows = [{"values": [i, i % 2], "class": i % 2} for i in range(5)]
    choose_file(playground, json.dumps({"version": 2, "rows": rows}))
    playground.wait_for_state("(state) => state.rows.length === 5").type("C-value", 3)
    back_to_mine(visit(playground, link_to((0, 0), (1, 2)), 2)).click()
    assert settings(playground.wait_for_state("(state) => state.rows.length === 5"))["C"] == 3
