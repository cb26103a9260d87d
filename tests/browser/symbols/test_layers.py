import pytest

from tests.browser.symbols.drawing import (
    EXAMPLE,
    FACING,
    PAIR,
    RBF,
    XOR,
    arrows,
    drawn,
    show,
    texts,
    wait_for_text,
)


@pytest.mark.parametrize(
    ("layer", "symbol", "text"),
    [
        ("w", "w", "w = (0.5, 0.5)"),
        ("width", "width", "2/‖w‖ = 2.83"),
        ("alpha", "alpha", "α = 0.25"),
        ("w-sum", "w-sum", "+α₁x₁"),
        ("hulls", "hulls", "distance 2.83"),
        ("b-range", "b", "Only one b is optimal here"),
    ],
)
def test_a_layer_appears_by_its_switch_and_by_its_symbol(playground, layer, symbol, text):
    assert text not in texts(show(playground, EXAMPLE))
    assert text in texts(playground.layer(layer))
    assert text not in texts(playground.layer(layer, on=False))
    playground.script('(await load("core/attention.js")).highlight.value = argument', symbol)
    assert text in texts(playground)


def test_w_stands_on_the_boundary_at_its_true_length(playground):
    [(tail, tip)] = arrows(show(playground, EXAMPLE, layers=["w"]), "ink")
    assert tail.sum() == pytest.approx(4)
    assert tip - tail == pytest.approx([0.5, 0.5])
    assert playground.shows("ink", *(tail + 0.25))


@pytest.mark.parametrize("y", [1, 5])
def test_the_triangle_goes_to_the_point_under_the_pointer(playground, y):
    [(_, tip)] = arrows(show(playground, FACING, layers=["width"]).hover(4, y), "muted")
    assert tip == pytest.approx([4, y], abs=0.2)


@pytest.mark.parametrize("settings", [{"C": "inf"}, {"C": 0.01}, {"C": "inf", "nu": 0.9}, RBF])
def test_the_bridge_joins_the_hulls_whatever_the_model(playground, settings):
    wait_for_text(show(playground, FACING, settings, layers=["hulls"]), "distance 3")
    assert playground.shows("ink", 3.6, 3)
    assert playground.shows("positive", 5, 4)
    assert playground.shows("negative", 0.5, 4)


@pytest.mark.parametrize("settings", [{"C": "inf"}, {"C": 1}, RBF])
def test_overlapping_hulls_show_a_shared_point(playground, settings):
    wait_for_text(show(playground, XOR, settings, layers=["hulls"]), "in both hulls")
    assert playground.shows("ink", 2.5, 2.5, radius=1)


def test_the_bridge_follows_a_drag_and_ignores_a_weightless_point(playground):
    show(playground, [*FACING, (3, 3, -1, 0)], {"C": 1}, layers=["hulls"])
    wait_for_text(playground, "distance 3")
    wait_for_text(playground.drag((1, 3), (2, 3)), "distance 2")


def ghost_line(playground):
    return [path["line"] for path in drawn(playground)["paths"] if path.get("width") == 7]


def test_the_ghost_keeps_the_line_from_before_the_whole_drag(playground):
    show(playground, PAIR, layers=["ghost"])
    before = playground.pixel(3, 5.5)
    playground.drag((4, 3), (6, 3), steps=8)
    assert [[x for x, _ in line] for line in ghost_line(playground)] == [pytest.approx([3, 3])]
    assert playground.pixel(3, 5.5) not in (before, playground.pixel(3.3, 5.5))
    playground.drag((6, 3), (5, 3))
    assert [[x for x, _ in line] for line in ghost_line(playground)] == [pytest.approx([4, 4], abs=0.02)]


def test_the_ghost_follows_the_keyboard_and_forgets_other_data(playground):
    show(playground, PAIR, layers=["ghost"]).press("n", "ArrowRight", "ArrowRight")
    assert [[x for x, _ in line] for line in ghost_line(playground)] == [pytest.approx([3, 3])]
    assert ghost_line(playground.preset("separable")) == []
