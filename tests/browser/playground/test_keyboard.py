"""Everything works without a pointer."""

import pytest
from playwright.sync_api import expect

POINTS = [(2, 2, 1), (-2, -2, -1)]


@pytest.fixture
def playground(playground):
    playground.load(POINTS).page.focus("#plot")
    return playground


def test_arrows_and_enter_add_either_class(playground):
    playground.press(
        "Shift+ArrowRight", "ArrowUp", "Enter", "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+Enter"
    )
    playground.press("2", "Shift+ArrowDown", "Space")
    assert playground.points()[2:] == [(1, 0.1, 1), (-1, 0.1, -1), (-1, -0.9, -1)]


def test_a_selected_point_is_moved_flipped_and_deleted(playground):
    assert playground.press("n", "n", "ArrowLeft", "ArrowLeft").points()[1] == (-2.2, -2, -1)
    expect(playground.page.locator("#announcer")).to_contain_text("Point 2, Class −1, at (−2.2, −2)")
    assert playground.press("p", "f").points()[0] == (2, 2, -1)
    assert playground.press("Delete").points() == [(-2.2, -2, -1)]
    assert playground.press("Control+z", "Control+z", "Control+z").points() == POINTS
    assert playground.press("Control+y", "Control+Shift+z").points() == [(2, 2, -1), (-2.2, -2, -1)]


def test_coordinates_and_weight_are_typed(playground):
    playground.press("n", "t", "3", "Tab", "1", "Enter", "Escape", "w", "2", "Enter")
    assert playground.state()["rows"][0] == {"values": [3, 1], "class": 0, "weight": 2}
    assert playground.state()["tool"] == "positive"


def test_snap_spray_and_erase(playground):
    playground.press("g", "e", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Enter")
    assert playground.points() == POINTS[1:]
    assert len(playground.press("s", "Enter").points()) == 9


def test_the_view_zooms_fits_and_follows_the_cursor(playground):
    def view():
        low, high = playground.state()["view"]["x"]
        return pytest.approx(high - low), pytest.approx((low + high) / 2)

    playground.press("+", "+", "-")
    assert view() == (10 / 1.3, 0)
    playground.press(*["Shift+ArrowRight"] * 24)
    assert playground.state()["view"]["x"][0] > 0
    playground.press("0")
    assert view()[1] == 0


def test_the_keys_are_listed(playground, axe):
    playground.press("?")
    expect(playground.page.get_by_role("dialog")).to_contain_text("Flip class")
    assert axe(playground.page) == []
    playground.press("Escape")
    expect(playground.page.get_by_role("dialog")).to_have_count(0)
