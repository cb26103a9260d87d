"""Real touch events on a phone."""

import pytest

from tests.browser.playground_page import PHONE, PlaygroundPage

POINTS = [(2, 2, 1), (-2, -2, -1)]


@pytest.fixture
def phone(new_page):
    return PlaygroundPage(new_page(**PHONE)).open().load(POINTS)


def touch(phone, *moments):
    """Each moment lists where the fingers are, in the plot's units as they were at the start."""
    session = phone.page.context.new_cdp_session(phone.page)
    pixels = [[phone.position(*finger) for finger in moment] for moment in moments]
    for step, fingers in enumerate(pixels):
        placed = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        kind = "touchMove" if step and len(fingers) == len(pixels[step - 1]) else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": placed})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return phone.settle()


def test_a_tap_adds_the_chosen_class(phone):
    phone.page.tap("[data-tool=negative]")
    assert touch(phone, [(-1, 3)]).points()[-1] == pytest.approx((-1, 3, -1), abs=0.05)


def test_a_finger_drags_a_point_that_it_only_nearly_hits(phone):
    touch(phone, [(2.3, 2)], [(1.8, 1)], [(1.3, 0)])
    assert phone.points()[0] == pytest.approx((1, 0, 1), abs=0.05)


def test_a_tapped_point_can_be_deleted(phone):
    touch(phone, [(2, 2)]).page.tap("#point-delete")
    assert phone.points() == POINTS[1:]


def test_a_finger_pans_sprays_and_erases(phone):
    touch(phone, [(-3, 2)], [(-2, 2)], [(-1, 2)])
    assert phone.state()["view"]["x"] == pytest.approx([-7, 3], abs=0.05)
    phone.tool("erase")
    assert touch(phone, [(-4, -2)], [(0, -2)]).points() == POINTS[:1]
    phone.tool("spray")
    assert len(touch(phone, [(-4, 0)], [(-1, 0)]).points()) > 9


def test_a_pinch_zooms_and_takes_back_what_its_first_finger_did(phone):
    touch(phone, [(2, 2)], [(1, 0)], [(1, 0), (-1, 0)], [(2, 0), (-2, 0)])
    assert phone.state()["view"]["x"] == pytest.approx([-2.5, 2.5], abs=0.1)
    assert phone.points() == POINTS
