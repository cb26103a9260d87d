import pytest
from playwright.sync_api import expect

from tests.browser.explain.driving import EXAMPLE, EXERCISE, open_panel


def place_of(page, tick):
    """Where a label of the axis of C is in the window, at the height of the chart's middle."""
    chart = page.locator("#path-charts > .chart")
    label, whole = (
        chart.locator(f"text[text-anchor=middle]:text-is('{tick}')").bounding_box(),
        chart.bounding_box(),
    )
    return label["x"] + label["width"] / 2, whole["y"] + whole["height"] / 2


def test_scrubbing_moves_the_slider_and_the_plot_in_one_undo_step(playground):
    page = open_panel(playground, "path", EXAMPLE).page
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.mouse.move(*place_of(page, "10"))
    page.mouse.down()
    page.mouse.move(*place_of(page, "0.1"), steps=6)
    page.mouse.up()
    C = playground.settle().state()["settings"]["C"]
    assert pytest.approx(0.1, rel=0.15) == C
    assert playground.result()["alpha"] == pytest.approx([C, 0, C])
    expect(page.locator("#C")).to_have_attribute("aria-valuetext", str(C))
    assert not [url for url in asked if "/path" in url]
    assert playground.press("Control+z").state()["settings"]["C"] == "inf"


def test_the_buttons_visit_each_change(playground):
    page = open_panel(playground, "path", EXAMPLE, settings={"C": 0.01}).page
    expect(page.locator("#path-change")).to_contain_text("No point has changed place")
    assert playground.result()["roles"][0] == "inside"
    page.click("#path-later")
    expect(page.locator("#path-change")).to_contain_text("At C = 0.25, point 1 comes out onto the margin")
    assert playground.result()["roles"] == ["on_margin", "outside", "on_margin"]
    assert playground.state()["settings"]["C"] == pytest.approx(0.25, rel=1e-4)
    page.click("#path-earlier")
    expect(page.locator("#path-change")).to_contain_text("No point has changed place")


def test_a_curve_and_its_point_light_each_other(playground):
    page = open_panel(playground, "path", EXERCISE).page
    expect(page.locator(".watched")).to_have_count(0)
    playground.hover(1, 2)
    expect(page.locator("#path-change")).to_contain_text("point 1")
    end = page.locator(".watched").evaluate(
        "(path) => path.getPointAtLength(path.getTotalLength() - 20).matrixTransform(path.getScreenCTM()).y"
    )
    playground.hover(-3, -3)
    assert playground.signal("core/focus.js", "hovered") is None
    page.mouse.move(place_of(page, "100")[0], end)
    assert playground.signal("core/focus.js", "hovered") == 0
