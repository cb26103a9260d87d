"""The picture and the numbers agree with the model, however small f is."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.data.steps import OVERLAPPING, export

TWO = [(3, 3, 1), (1, 1, -1)]
# At each place: whether the layer fills it with a colour, and f there.
FILLS = """
    const { scene } = await load("core/scene.js");
    const frame = (await load("plot/frame.js")).screenFrame.value;
    const layer = (await load("core/registry.js")).layers.value.find(({ id }) => id === argument.layer);
    const shape = new Path2D();
    const path = (outlines, { fill }) => {
      for (const outline of fill === argument.fill ? outlines : []) {
        outline.forEach(([x, y], k) => (k ? shape.lineTo(x, y) : shape.moveTo(x, y)));
        shape.closePath();
      }
    };
    const palette = (await load("plot/palette.js")).palette.value;
    layer.draw({ path, image() {}, palette }, scene.value, frame, false);
    const place = (_, k) => [(k % 20) / 2 - 4.71, Math.floor(k / 20) * 0.43 - 4.1];
    const X_test = Array.from({ length: 400 }, place);
    const { test } = await (await load("core/server.js")).post("fit", { ...scene.value.anyFit.sent, X_test });
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    const isFilled = (at) => context.isPointInPath(shape, ...frame.toPixel(at), "evenodd");
    return X_test.map((at, k) => [isFilled(at), test.decision[k]]);
"""


def misfilled(playground, layer, fill, belongs):
    """Of 400 places. A few may lie within a pixel of a curve."""
    places = playground.script(FILLS, {"layer": layer, "fill": fill})
    return sum(is_filled != belongs(f) for is_filled, f in places)


@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
def test_the_tint_of_two_points_is_the_sign_of_f(playground, kernel):
    for gamma in (1, 10, 100):
        playground.load(TWO, settings={"kernel": kernel, "gamma": gamma})
        assert misfilled(playground, "field", "positive", lambda f: f >= 0) <= 4, gamma


@pytest.mark.parametrize(
    ("preset", "C", "gamma"), [("moons", 0.001, 10), ("unequal", 0.0001, 0.5), ("rings", 10, 1)]
)
def test_the_tint_and_the_band_are_true_at_any_c(playground, preset, C, gamma):
    playground.preset(preset).kernel("rbf").type("gamma-value", gamma).type("C-value", C)
    assert misfilled(playground, "field", "negative", lambda f: f < 0) <= 2
    assert misfilled(playground, "band", "band", lambda f: abs(f) <= 1) <= 2


def test_both_of_two_stacked_points_are_seen_and_chosen_and_w_0_has_a_tint(playground):
    playground.load([(3, 0, 1), (0, 2, 1), (3, 0, -1)])
    assert misfilled(playground, "field", "positive", lambda f: f >= 0) == 0
    assert math.dist(playground.pixel(-3, -3.3), playground.color("surface")) > 10
    assert playground.shows("positive", 2.9, 0)
    assert playground.shows("negative", 3.1, 0)
    assert playground.click(2.9, 0, button="right").points() == [(0, 2, 1), (3, 0, -1)]
    assert playground.press("Control+z").click(3.1, 0, button="right").points() == [(3, 0, 1), (0, 2, 1)]


def test_the_sigmoid_has_no_width_and_its_figure_says_that_it_may_be_local(playground):
    playground.load(OVERLAPPING, tool="probe").kernel("sigmoid")
    expect(playground.page.locator("#width, #probe-distance")).to_have_count(0)
    words = " ".join(re.findall(r">([^<]+)</text>", export(playground, "svg").decode()))
    assert "May be only local" in words
    assert "Width" not in words
