import math

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.playground_page import PHONE, PlaygroundPage
from tests.browser.symbols.drawing import EVERY_CASE, EXAMPLE, HARD, RBF, arrows, drawn, show

BEST = {"through": [2, 2], "angle": 45}
UPRIGHT = {"through": [2.5, 2.5], "angle": 0}


def start(playground, line, points=EXAMPLE, settings=HARD):
    return show(playground, points, settings, tool="my-line", slots={"myLine": line})


def line_of(playground):
    return playground.state()["slots"]["myLine"]


def expect_strip(playground, **parts):
    for name, text in parts.items():
        expect(playground.page.locator(f"#my-line-{name}")).to_have_text(text)


def knobs(playground):
    spots = drawn(playground)["spots"]
    return [spot["at"] for spot in spots if (spot.get("fill"), spot.get("stroke")) == ("surface", "accent")]


def test_the_answer_is_hidden_until_it_is_revealed(playground):
    page = show(playground, EXAMPLE).tool("my-line").page
    assert not playground.shows("ink", 4, 0)
    expect(page.locator("#equation")).to_have_text("Hidden for now")
    page.click("#my-line-reveal")
    assert playground.shows("ink", 4, 0)
    expect(page.locator("#equation")).to_contain_text("− 2 = 0")
    page.click("#my-line-reveal")
    assert not playground.shows("ink", 4, 0)
    assert playground.tool("positive").shows("ink", 4, 0)


def test_a_hard_margin_is_scored_by_the_geometric_margin(playground):
    start(playground, UPRIGHT)
    expect_strip(playground, equation="x⁽¹⁾ − 2.5 = 0", verdict="Margin 0.5, best 1.41", score="35.3%")
    assert playground.shows("accent", 2.5, 5.5)
    expect(playground.page.locator("#announcer")).to_contain_text("Margin 0.5, best 1.41")
    expect_strip(start(playground, BEST), score="100%")
    expect_strip(start(playground, {**BEST, "angle": 45.1}), score="99.9%")


def test_a_soft_margin_is_scored_by_the_weighted_objective(playground):
    # The light points' slacks are 0.5, 1 and 1.5, at weight 0.1. The weightless point counts for nothing.
    start(playground, {"through": [3, 3], "angle": 0}, EVERY_CASE, {"C": 1})
    expect_strip(playground, verdict="Objective 0.8, best 0.8", score="100%", functional="−0.5")
    start(playground, {"through": [3, 3], "angle": 0, "lambda": 2}, EVERY_CASE, {"C": 1})
    expect_strip(playground, verdict="Objective 2.3, best 0.8", score="34.7%")


def test_lambda_scales_the_functional_margin_and_not_the_geometric(playground):
    start(playground, BEST)
    expect_strip(playground, functional="1.41", geometric="1.41")
    playground.page.fill("#my-line-lambda", "1")
    expect_strip(playground, functional="14.1", geometric="1.41", score="100%")
    playground.page.click("#my-line-normalise")
    expect_strip(playground, functional="1", geometric="1.41", equation="0.5 x⁽¹⁾ + 0.5 x⁽²⁾ − 2 = 0")
    [(tail, tip)] = arrows(playground, "accent")
    assert tip - tail == pytest.approx([0.5, 0.5])


def test_flipping_puts_every_point_on_the_wrong_side(playground):
    start(playground, BEST).page.click("#my-line-flip")
    expect_strip(playground, verdict="Points on the wrong side: 3", geometric="−2.12", score="0.0%")
    expect(playground.page.locator("#my-line-normalise")).to_be_disabled()


def test_dragging_the_line_slides_it_as_one_undo_step(playground):
    start(playground, UPRIGHT).drag((2.5, 5.8), (2, 5.8))
    assert line_of(playground)["through"] == pytest.approx([2, 2.5], abs=0.02)
    assert line_of(playground)["angle"] == 0
    assert line_of(playground.press("Control+z"))["through"] == [2.5, 2.5]


@pytest.mark.parametrize("knob", [0, 1])
def test_dragging_either_knob_turns_it(playground, knob):
    x, y = knobs(start(playground, UPRIGHT))[knob]
    playground.drag((x, y), (0.5, 4.5) if y > 2.5 else (4.5, 0.5))
    assert line_of(playground)["angle"] % 360 == pytest.approx(45, abs=0.5)
    assert line_of(playground)["through"] == [2.5, 2.5]


def test_dragging_an_edge_rescales_it(playground):
    start(playground, UPRIGHT).drag((3.5, 5), (4.5, 5))
    assert line_of(playground)["lambda"] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("ends", [((0, 4), (5, -0.9)), ((5, -0.9), (0, 4))])
def test_a_new_line_faces_the_way_that_gets_the_points_right(playground, ends):
    start(playground, UPRIGHT).drag(*ends)
    assert line_of(playground)["angle"] == pytest.approx(45.6, abs=0.5)
    assert playground.points() == EXAMPLE


def test_escape_takes_a_drag_back(playground):
    start(playground, UPRIGHT).drag((0, 4), (5, 0), release=False).press("Escape")
    playground.page.mouse.up()
    assert (line_of(playground)["through"], line_of(playground)["angle"]) == ([2.5, 2.5], 0)


def test_points_can_still_be_dragged(playground):
    start(playground, UPRIGHT).drag((1, 1), (0, 0))
    assert playground.points()[2] == pytest.approx((0, 0, -1), abs=0.02)
    assert line_of(playground)["through"] == [2.5, 2.5]


def test_by_keyboard(playground):
    start(playground, {"through": [2, 2], "angle": 35}).page.focus("#plot")
    expect_strip(playground.press("Shift+ArrowLeft", "Shift+ArrowLeft"), score="100%")
    x, y = line_of(playground.press("ArrowUp"))["through"]
    assert x == pytest.approx(y)
    assert y > 2
    expect_strip(playground.press("ArrowDown"), score="100%")
    assert line_of(playground.press("ArrowRight"))["angle"] == pytest.approx(44.5)


def test_with_unequal_axes_keys_and_grips_work_as_they_look(playground):
    tall = [(x, 1000 * y, label) for x, y, label in EXAMPLE]
    view = {"x": [-1, 7], "y": [-1000, 6000], "equal": False}
    show(playground, tall, tool="my-line", view=view, slots={"myLine": {"through": [3, 2000], "angle": 90}})
    playground.page.focus("#plot")
    playground.press(*["Shift+ArrowLeft"] * 6)
    (x0, y0), (x1, y1) = sorted(playground.position(*knob) for knob in knobs(playground))
    assert math.degrees(math.atan2(y0 - y1, x1 - x0)) == pytest.approx(30)
    x, y = (np.array(max(knobs(playground))) + np.array([3, 2000])) / 2
    playground.drag((x, y + 40), (x, y + 1040))
    assert line_of(playground)["through"] == pytest.approx([3, 3000], rel=0.01)


def test_by_touch(new_page):
    playground = start(PlaygroundPage(new_page(**PHONE)).open(), UPRIGHT)
    page = playground.page
    screen = page.context.new_cdp_session(page)
    x, y = playground.position(*max(knobs(playground), key=lambda at: at[1]))
    target = dict(zip("xy", playground.position(0.5, 4.5), strict=True))
    # A finger lands beside the knob, not on it.
    for kind, touches in [("Start", [{"x": x + 15, "y": y}]), ("Move", [target]), ("End", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    playground.wait_for_state("(state) => Math.abs(state.slots.myLine.angle - 45) < 1")
    page.touchscreen.tap(*playground.position(5.5, 5))
    assert line_of(playground.settle())["through"] == pytest.approx([5.5, 5], abs=0.05)


def test_it_survives_a_reload_and_not_a_new_data_set(playground):
    start(playground, UPRIGHT).click(6, 5)
    placed = line_of(playground)
    assert line_of(playground.reload()) == placed
    assert "myLine" not in playground.preset("separable").state()["slots"]


def test_with_a_kernel_it_offers_the_linear_one_instead_of_a_score(playground):
    start(playground, BEST, settings={**RBF, "C": "inf"})
    expect_strip(playground, geometric="1.41")
    expect(playground.page.locator("#my-line-score")).to_have_count(0)
    playground.page.click("#my-line-linear")
    expect_strip(playground, score="100%")


def test_a_lesson_can_hide_all_but_the_equation(playground):
    start(playground, BEST).script('(await load("core/visible.js")).visible.value = { controls: [] }')
    expect(playground.page.locator("#tool-strip [id]")).to_have_count(2)
    expect_strip(playground, flip="Flip sides")


def type_line(playground, text):
    playground.page.click("[data-type=my-line-equation]")
    playground.page.keyboard.type(text)
    return playground.press("Enter")


def test_a_typed_line_keeps_its_scale_and_can_be_undone(playground):
    before = show(playground, EXAMPLE, tool="my-line").page.inner_text("#my-line-equation")
    type_line(playground, "x + y = 4")
    expect_strip(playground, equation="x⁽¹⁾ + x⁽²⁾ − 4 = 0", functional="2", geometric="1.41", score="100%")
    expect_strip(playground.press("Control+z"), equation=before)


def test_a_point_on_the_line_is_called_positive(playground):
    show(playground, EXAMPLE, tool="my-line")
    expect_strip(type_line(playground, "x = 3"), verdict="Margin 0, best 1.41")
    expect_strip(type_line(playground, "x = 1"), verdict="Points on the wrong side: 1")


def test_without_a_hard_margin_it_says_so_and_names_its_C(playground):
    page = show(playground, [*EXAMPLE, (5, 5, 1), (4, 4, -1)], tool="my-line").page
    expect(page.locator("#my-line-fallback")).to_contain_text("No line separates these points")
    expect(page.locator("#my-line-fallback")).to_contain_text("C = 10")
