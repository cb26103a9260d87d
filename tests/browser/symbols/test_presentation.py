import pytest
from playwright.sync_api import expect

from tests.browser.playground_page import PHONE, PlaygroundPage
from tests.browser.symbols.drawing import EVERY_CASE, RBF, cloud, show

STATES = [
    {"panel": "points", "tool": "probe", "settings": RBF},
    {"panel": "problem", "tool": "my-line", "settings": {"C": 1}},
    {"panel": "loss", "tool": "my-line", "settings": RBF},
]
SLOTS = {"myLine": {"revealed": True}, "probe": {"at": [3, 2]}}
OVERFLOWING = """(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.id || box.className)"""


@pytest.mark.parametrize(
    ("language", "options"), [("en", {}), ("zh", {"color_scheme": "dark"}), ("en", PHONE), ("zh", PHONE)]
)
def test_every_tool_and_panel_is_accessible_and_fits(new_page, axe, language, options):
    playground = PlaygroundPage(new_page(**options)).open(f"?lang={language}")
    page = playground.page
    for state in STATES:
        show(playground, EVERY_CASE, slots=SLOTS, **state).press("n")
        assert axe(page) == []
        assert page.eval_on_selector_all("html, #panel, #tool-strip, .points-scroller", OVERFLOWING) == []


@pytest.mark.parametrize(("tool", "settings"), [("probe", RBF), ("my-line", {"C": 1})])
def test_using_a_tool_never_resizes_the_plot(playground, tool, settings):
    plot = show(playground, cloud(40), settings, tool=tool).page.locator("#plot")
    before = plot.bounding_box()
    playground.drag((-0.5, 5.5), (6, 0), release=False)
    expect(playground.page.locator("#tool-strip dd").first).not_to_have_text("–")
    assert plot.bounding_box() == before
