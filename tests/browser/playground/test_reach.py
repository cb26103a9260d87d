"""Everything can be seen and reached."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.data.steps import OVERLAPPING, fit_all
from tests.browser.lab.driving import searched
from tests.browser.playground_page import PHONE, PlaygroundPage

CUT_OFF = """(boxes) => boxes
    .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 2)
    .map((box) => box.textContent.trim())"""


def opened(new_page, width, height):
    return PlaygroundPage(new_page(viewport={"width": width, "height": height})).open()


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (820, 1180)])
def test_the_probe_the_summary_and_the_header_are_whole(new_page, width, height):
    playground = opened(new_page, width, height)
    boxes = playground.page.locator(
        "#probe-pulls, .tool-figure dt, .tool-figure .num, .figures, .site-header"
    )
    plot = playground.tool("probe").page.locator("#plot")
    before = plot.bounding_box()
    playground.click(1.5, -1)
    expect(playground.page.locator("#probe-class")).to_contain_text("on the boundary")
    assert plot.bounding_box() == before
    assert boxes.evaluate_all(CUT_OFF) == []
    playground.kernel("rbf").click(1.37, -2.21)
    assert boxes.evaluate_all(CUT_OFF) == []
    playground.kernel("linear").preset("iris").click(1.37, -0.16)
    expect(playground.page.locator("#probe-pulls span")).to_have_count(3)
    assert boxes.evaluate_all(CUT_OFF) == []


@pytest.mark.parametrize("repeats", [1, 8])
def test_a_long_equation_is_whole_or_says_that_it_goes_on(playground, repeats):
    rows = [
        {"values": [side * (1 + k / 7) + 1 for k in range(6)], "class": int(side < 0)} for side in (1, -1)
    ]
    columns = {"features": [f"{'feature ' * repeats}{k}" for k in range(6)], "all": True}
    page = playground.reset({"version": 2, "rows": rows, "columns": columns}).page
    is_cut = bool(page.locator("#equation").evaluate_all(CUT_OFF))
    assert is_cut == ("Scroll the equation" in page.inner_text(".result")) == (repeats == 8)


def test_on_a_projector_the_equation_and_c_stay_beside_a_panel(new_page):
    playground = opened(new_page, 1280, 800)
    playground.page.click("#projector")
    page = playground.kernel("rbf").panel("loss").page
    for selector in ("#equation", "#C", "[data-panel=loss]", "#language"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert page.locator("#panel").bounding_box()["y"] < 520


def test_a_phone_has_the_task_and_clear_on_its_first_screen_and_is_never_told_to_click(new_page):
    playground = PlaygroundPage(new_page(**PHONE)).open()
    page = playground.page
    for selector in ("#task", "#clear", "#equation"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    for tool in ("spray", "erase", "probe", "negative"):
        assert "click" not in playground.tool(tool).page.inner_text("#playground").lower()
    assert "click" not in searched(playground.panel("generalising")).page.inner_text("#playground").lower()
    page.click("#clear")
    assert "click" not in playground.settle().page.inner_text("#playground").lower()


def test_the_map_s_long_labels_do_not_overprint(playground):
    columns = [float(f"{digit}e{power}") for power in range(-9, -4) for digit in (1, 3)]
    slots = {"tuning": {"of": "binary linear C", "columns": columns}}
    page = searched(playground.load(OVERLAPPING * 2, panel="generalising", slots=slots)).page
    boxes = page.locator("#validation-map tfoot span").evaluate_all("""(labels) => labels.map((label) => {
        const range = new Range();
        range.selectNodeContents(label);
        return range.getBoundingClientRect().toJSON();
    })""")
    assert len(boxes) == len(columns)
    for one, other in combinations(boxes, 2):
        assert one["right"] <= other["left"] or abs(one["top"] - other["top"]) >= one["height"] - 1


def test_a_chart_s_long_ticks_are_whole(playground):
    rows = [(k % 3, 160 + 5 * k) for k in range(24)]
    page = playground.load_rows(rows, task="novelty", panel="loss").page
    expect(page.locator("#panel .chart")).to_contain_text("0000")
    chart = page.locator("#panel .chart").bounding_box()
    for tick in page.locator("#panel .chart-axes text").all():
        box = tick.bounding_box()
        assert chart["x"] <= box["x"] <= chart["x"] + chart["width"] - box["width"] + 0.5


def test_escape_leaves_an_enlarged_view_wherever_the_focus_is(playground):
    playground.panel("loss").page.locator("[data-enlarge]").first.click()
    expect(playground.page.locator(".enlarged")).to_be_visible()
    playground.page.focus("#C")
    expect(playground.press("Escape").page.locator(".enlarged")).to_have_count(0)


def test_the_threshold_can_be_dragged_where_it_lies_over_a_point(playground):
    fit_all(playground.two_species("iris")).type("C-value", 1).panel("scores")
    point = min(playground.signal("core/scene.js", "scene")["points"], key=lambda own: abs(own["x"]))
    playground.drag((point["x"], point["y"]), (0.5, point["y"]))
    assert playground.state()["slots"]["threshold"]["at"] > 0.5
    expect(playground.page.locator("#confusion-caption")).to_contain_text("with the threshold at f =")


def test_a_refused_nu_is_told_in_the_page_s_words(playground):
    playground.load(OVERLAPPING, settings={"nu": 0.01})
    expect(playground.page.locator("#status")).to_contain_text("This ν has no answer")
