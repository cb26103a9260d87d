"""What the layers hand to the painter."""

import numpy as np
import pytest

from tests.browser.symbols.drawing import (
    EXERCISE,
    FACING,
    LAYERS,
    PAIR,
    RBF,
    XOR,
    arrows,
    cloud,
    drawn,
    spots_at,
    staged,
    texts,
)


def test_a_w_too_long_to_draw_says_its_scale(logic):
    staged(logic, [(3, 3.01, 1), (3, 2.99, -1)], layers=["w"])
    [(tail, tip)] = arrows(logic, "ink")
    assert "w = (0, 100), drawn ×0.01" in texts(logic)
    assert tip - tail == pytest.approx([0, 1], abs=1e-6)


def test_the_width_is_the_projection_of_two_points_on_the_edges(logic):
    staged(logic, FACING, layers=["width"])
    [(tail, tip)] = arrows(logic, "muted")
    assert tail == pytest.approx([1, 3])
    assert np.abs(tip - tail) / np.linalg.norm(tip - tail) == pytest.approx(np.array([3, 2]) / 13**0.5)
    ends = sorted(tip.tolist() for _, tip in arrows(logic, "ink"))
    assert ends == [pytest.approx([1, 3], abs=0.2), pytest.approx([4, 3])]
    assert {"2/‖w‖ = 3", "x₊ − x₋"} <= set(texts(logic))


def test_the_width_is_measured_when_no_point_is_on_an_edge(logic):
    staged(logic, PAIR, {"C": 0.25}, layers=["width"])
    assert logic.result()["roles"] == ["inside", "inside"]
    assert sorted(tip[0] for _, tip in arrows(logic, "ink")) == pytest.approx([1, 5], abs=0.1)
    assert "2/‖w‖ = 4" in texts(logic)


def test_the_area_around_a_marker_is_proportional_to_alpha(logic):
    staged(logic, EXERCISE, layers=["alpha"])

    def area(x, y):
        discs = [spot["radius"] for spot in spots_at(logic, (x, y)) if spot.get("opacity", 1) < 0.5]
        return sum(radius**2 - 8**2 for radius in discs)

    areas = np.array([area(x, y) for x, y, _ in EXERCISE])
    assert areas / areas.max() * 2.5 == pytest.approx([0.5, 0, 2, 0, 2.5])


def test_a_multiplier_at_its_bound_says_so(logic):
    assert texts(staged(logic, PAIR, {"C": 0.25}, layers=["alpha"])).count("α = C") == 2


def terms_of_w(logic):
    """Each class's arrows, at the scale that makes the arrow of their sum as long as w."""
    w = np.array(logic.result()["hyperplane"]["w"])
    total, positive, negative = (
        np.array([tip - tail for tail, tip in arrows(logic, color)])
        for color in ("ink", "positive", "negative")
    )
    factor = np.linalg.norm(total) / np.linalg.norm(w)
    assert total[0] == pytest.approx(factor * w)
    return w, positive / factor, negative / factor


@pytest.mark.parametrize(
    ("left", "caption"), [(-1, "w = Σ αᵢyᵢxᵢ, drawn ×0.5"), (2, "at a scale of its own")]
)
def test_each_support_vector_adds_its_arrow_to_w(logic, left, caption):
    view = {"x": [left, left + 8], "y": [-1, 6], "equal": True}
    _, positive, negative = terms_of_w(staged(logic, EXERCISE, layers=["w-sum"], view=view))
    assert positive == pytest.approx(np.array([[0.5, 1], [6, 6]]))
    assert negative == pytest.approx(np.array([[-7.5, -5]]))
    assert caption in texts(logic)


@pytest.mark.parametrize("points", [[(x + 50, y, label) for x, y, label in EXERCISE], cloud(400)])
def test_terms_that_would_cancel_are_measured_from_their_centre(logic, points):
    w, positive, negative = terms_of_w(staged(logic, points, {"C": 10}, layers=["w-sum"]))
    assert positive.sum(axis=0) == pytest.approx(w / 2)
    assert negative.sum(axis=0) == pytest.approx(w / 2)
    assert "w = Σ αᵢyᵢ(xᵢ − c)" in texts(logic)


def test_the_interval_of_b_is_the_strip_that_the_boundary_may_cover(logic):
    # w = (1/2, 0), and both points stay inside the band for b from -2 to -1.
    staged(logic, PAIR, {"C": 0.25}, layers=["b-range"])
    assert {"Every b from −2 to −1 is optimal", "b = −2", "b = −1"} <= set(texts(logic))
    assert [tip[0] for _, tip in arrows(logic, "ink")] == pytest.approx([4, 2])


def test_the_interval_of_b_with_a_kernel_covers_where_f_can_be_zero(logic):
    staged(logic, PAIR, {**RBF, "C": 0.9}, layers=["b-range"])
    low, high = logic.result()["hyperplane"]["b_range"]
    dots = np.array([spot["at"] for spot in drawn(logic)["spots"] if spot["radius"] == 1])
    f = 0.9 * sum(label * np.exp(-0.5 * ((dots - (x, y)) ** 2).sum(axis=1)) for x, y, label in PAIR)
    assert np.abs(f).max() == pytest.approx((high - low) / 2, abs=0.01)


def test_a_projection_keeps_the_interval_of_b_around_its_boundary(logic):
    logic.two_species("iris").fit_all().set(C=0.001)
    result = logic.layer("b-range").result()
    low, high = result["hyperplane"]["b_range"]
    norm = np.linalg.norm(result["hyperplane"]["w"])
    reach = (high - low) / 2 / norm
    assert [tip[0] for _, tip in arrows(logic, "ink")] == pytest.approx([reach, -reach])
    assert any(text.startswith(f"‖w‖ = {norm:.3g}") for text in texts(logic.layer("w")))


def test_nothing_is_drawn_from_a_w_of_zero(logic):
    staged(logic, XOR, {"C": 1}, layers=LAYERS)
    assert arrows(logic, "ink") == []
    assert "Every b from −1 to 1 is optimal" in texts(logic)


def test_no_layer_gives_away_a_hidden_answer(logic):
    plain = texts(staged(logic, EXERCISE, tool="my-line"))
    assert texts(staged(logic, EXERCISE, tool="my-line", layers=LAYERS)) == plain


@pytest.mark.parametrize("points", [[], [(1, 1, 1)], [(1, 1, 1), (1, 1, -1)], [(0, 0, 1), (0, 1e-6, -1)]])
def test_degenerate_points_draw_no_nonsense(logic, points):
    for tool in ("probe", "my-line"):
        staged(logic, points, layers=LAYERS, tool=tool, slots={"myLine": {"revealed": True}})
        logic.script('(await load("core/attention.js")).pointer.value = [2, 2]')
        words = " ".join(texts(logic)) + logic.text("[data-region=tool]")
        assert not any(word in words for word in ("NaN", "Infinity", "undefined", "null"))


def test_a_kernel_offers_no_layer_that_needs_a_straight_line(logic):
    staged(logic, XOR, RBF, layers=LAYERS)
    offered = [layer for layer in LAYERS if logic.all(f"[data-layer={layer}]")]
    assert offered == ["alpha", "hulls", "ghost", "b-range"]
    assert arrows(logic, "ink") == []
