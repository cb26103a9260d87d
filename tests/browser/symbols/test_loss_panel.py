import pytest
from playwright.sync_api import expect

from tests.browser.playground_page import PHONE, PlaygroundPage
from tests.browser.symbols.drawing import EVERY_CASE, focus, show

# Finds a place in the window from the hinge curve, which runs from (-2, 3) to (3, 0).
LOCATE = """(curve, [margin, loss]) => {
    curve.scrollIntoView({ block: "center" });
    const { x, y, width, height } = curve.getBBox();
    const at = new DOMPoint(x + (width * (margin + 2)) / 5, y + height * (1 - loss / 3));
    const inWindow = at.matrixTransform(curve.getScreenCTM());
    return [inWindow.x, inWindow.y];
}"""


def position(page, margin, loss):
    return page.eval_on_selector("#loss-chart .hinge", LOCATE, [margin, loss])


def has_marker(page, margin, loss):
    found = "([x, y]) => document.elementsFromPoint(x, y).some((node) => node.matches('.loss-points'))"
    return page.evaluate(found, position(page, margin, loss))


def test_the_points_sit_on_the_chosen_curve(playground):
    page = show(playground, EVERY_CASE, {"C": 1}, panel="loss").page
    heights = {"hinge": 1.5, "zero-one": 1, "perceptron": 0.5}
    for curve, height in heights.items():
        page.check(f"[name=loss-curve][value={curve}]")
        playground.settle()
        assert [loss for loss in heights.values() if has_marker(page, -0.5, loss)] == [height]


def test_the_plot_points_at_all_three_curves(playground):
    page = show(playground, EVERY_CASE, {"C": 1}, panel="loss").hover(2.5, 4).page
    expect(page.locator(".loss .own")).to_have_text(["1.5", "1", "0.5"])
    boxes = [ring.bounding_box() for ring in page.locator("#loss-attended circle").all()]
    centres = [[box["x"] + box["width"] / 2, box["y"] + box["height"] / 2] for box in boxes]
    assert centres == [pytest.approx(position(page, -0.5, loss), abs=1) for loss in (1.5, 1, 0.5)]


def test_the_chart_points_at_the_plot(playground):
    page = show(playground, EVERY_CASE, {"C": 1}, panel="loss").page
    page.mouse.move(*position(page, 0.5, 0.5))
    assert focus(playground, "hovered") == 5
    page.mouse.click(*position(page, 0, 1))
    page.mouse.move(0, 0)
    assert (focus(playground, "hovered"), focus(playground, "selected")) == (None, 6)


def test_arrows_walk_from_the_worst_point_to_the_best(playground):
    show(playground, EVERY_CASE, {"C": 1}, panel="loss").page.focus("#loss-chart")
    for key, index in [("ArrowRight", 7), ("ArrowRight", 6), ("ArrowLeft", 7), ("End", 4)]:
        assert focus(playground.press(key), "selected") == index


def test_by_touch(new_page):
    playground = show(PlaygroundPage(new_page(**PHONE)).open(), EVERY_CASE, {"C": 1}, panel="loss")
    playground.page.touchscreen.tap(*position(playground.page, -0.5, 1.5))
    assert focus(playground, "selected") == 7
