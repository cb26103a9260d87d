"""The drawing of many classes, regression and novelty, against answers worked by hand."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.playground.test_touch import touch
from tests.browser.playground_page import PHONE, PlaygroundPage
from tests.browser.symbols.drawing import drawn, texts

COLORS = ["blue", "orange", "green", "purple", "red", "cyan", "yellow", "brown", "pink", "olive"]
# Each machine is the bisector of two points, so the regions are the points' Voronoi cells.
CORNERS = [(-3, -2, 0), (3, -2, 1), (0, 3, 2)]
# Three bars in a pinwheel. Their machines' lines enclose a triangle in which each class has one vote.
PINWHEEL = [
    (round(x * math.cos(turn) - y * math.sin(turn), 2), round(x * math.sin(turn) + y * math.cos(turn), 2), k)
    for k, turn in enumerate(np.radians([0, 120, 240]))
    for x, y in [(-1, 2.2), (4, 2.2)]
]
# With ε = 0.5 the flattest line within the tube of the heavy points is y = 0.5 x.
RAMP = [(-3, -2), (3, 2), (1, 0.7), (-1, 2.5)]


def tinted(playground, color, x, y):
    """Whether a place is tinted with this colour of the classes rather than with any other."""
    surface = np.array(playground.color("surface"))
    tint = playground.pixel(x, y) - surface

    def likeness(name):
        full = playground.color(name) - surface
        return tint @ full / np.linalg.norm(full)

    return np.linalg.norm(tint) > 15 and max(COLORS, key=likeness) == color


def legend(playground):
    return [text.strip() for text in playground.page.locator("#legend li").all_inner_texts()]


def test_each_class_has_its_region_and_a_pair_its_band(playground):
    playground.load_rows(CORNERS, classes=["a", "b", "c"])
    assert all(playground.shows(COLORS[k], x, y) for x, y, k in CORNERS)
    assert tinted(playground, "blue", -0.4, -3.5)
    assert tinted(playground, "orange", 0.4, -3.5)
    assert tinted(playground, "green", 0.4, 0.5)
    assert playground.shows("ink", 1.5, 0.5)
    assert not playground.shows("ink", 0, 1.5)
    assert legend(playground) == ["a", "b", "c", "Support vector"]

    playground.load_rows(CORNERS, classes=["a", "b", "c"], focus={"positive": 1, "negative": 2})
    assert playground.color("positive") == playground.color("orange")
    assert playground.shows("green", -2.5, 1.5, radius=6)
    assert playground.shows("orange", 0.5, -3.5, radius=6)
    assert playground.shows("ink", -1, -1)
    assert not playground.shows("blue", -3, -2)
    assert legend(playground)[:2] == ["b: +1", "c: −1"]


@pytest.mark.parametrize(
    ("multiclass", "word"), [("ovo", "Tied vote"), ("ovr", "Claimed by none, or by several")]
)
def test_places_that_no_class_wins_are_hatched(playground, multiclass, word):
    playground.load_rows(PINWHEEL, classes=["a", "b", "c"], settings={"multiclass": multiclass, "C": 100})
    assert word in legend(playground)
    strokes = [path["line"] for path in drawn(playground)["paths"] if path.get("opacity") == 0.6]
    # The regions are traced on a lattice, which blunts their sharpest corners by a pixel or two.
    strokes = [stroke for stroke in strokes if math.dist(*stroke) > 0.2]
    assert len(strokes) > 5
    middles = np.mean(strokes, axis=1)
    wins = np.zeros((len(middles), 3))
    for machine in playground.result()["machines"]:
        f = middles @ machine["fit"]["hyperplane"]["w"] + machine["fit"]["hyperplane"]["b"]
        wins[:, machine["positive"]] += f >= 0
        if multiclass == "ovo":
            wins[:, machine["negative"]] += f < 0
    assert np.all(wins == 1) if multiclass == "ovo" else np.all(wins.sum(axis=1) != 1)


def test_classes_look_different_and_keep_the_colours_of_their_names(playground):
    def looks(names):
        return playground.script('return (await load("plot/looks.js")).looksOf(argument)', names)

    ten = looks([""] * 10)
    assert len({look["color"] for look in ten}) == len({look["shape"] for look in ten}) == 10
    assert len({(look["color"], look["shape"]) for look in looks([""] * 100)}) == 100
    assert [look["color"] for look in looks(["Red", "white"])] == ["red", "grey"]
    assert [look["color"] for look in looks(["sacred", "蓝色", "dark_orange", "x"])] == [
        "green",
        "blue",
        "orange",
        "purple",
    ]

    rows = [(k % 4 * 2 - 3, k // 4 * 2 - 2, k) for k in range(12)]
    playground.load_rows(rows, classes=[f"c{k}" for k in range(12)])
    assert all(playground.shows(COLORS[k % 10], x, y, radius=1) for x, y, k in rows)
    assert legend(playground)[:12] == [f"c{k}" for k in range(12)]


def ramp(playground):
    rows = [{"values": place, "class": 0, "weight": 0.01 if place == (-1, 2.5) else 1} for place in RAMP]
    return playground.reset(
        {"version": 2, "task": "regress", "rows": rows, "settings": {"C": 10, "epsilon": 0.5}}
    )


def epsilon(playground):
    return playground.state()["settings"]["epsilon"]


def test_regression_has_a_line_a_tube_and_slack_to_its_edge(playground):
    ramp(playground)
    assert playground.shows("ink", 2, 1)
    assert playground.shows("blue", -2, -0.5, radius=6)
    assert playground.shows("blue", 2, 0.5, radius=6)
    assert tinted(playground, "blue", 2.3, 1.4)
    assert playground.pixel(2.3, 2.3) == tuple(playground.color("surface"))
    (line,) = [path["line"] for path in drawn(playground)["paths"] if path.get("stroke") == "slack"]
    assert np.array(line) == pytest.approx(np.array([(-1, 2.5), (-1, 0)]))
    assert {"ξ = 2.5", "ε = 0.5"} <= set(texts(playground))


def test_a_kernels_tube_follows_its_curve(playground):
    rows = [(x, round(2 * math.sin(x), 2)) for x in range(-4, 5)]
    playground.load_rows(rows, task="regress", settings={"C": 100, "kernel": "rbf", "epsilon": 0.8})
    result = playground.result()

    def f(x):
        pulls = [
            beta * math.exp(-0.5 * (x - own) ** 2)
            for beta, (own, _) in zip(result["dual_coef"], rows, strict=True)
        ]
        return sum(pulls) + result["hyperplane"]["b"]

    for x in (-2.5, 0.5, 1.5):
        assert playground.shows("ink", x, f(x), radius=1)
        assert playground.shows("blue", x, f(x) + 0.8, radius=5)
        assert playground.shows("blue", x, f(x) - 0.8, radius=5)


def test_the_tubes_edge_sets_epsilon_by_mouse_and_keys(playground):
    ramp(playground).hover(2, 0.5)
    expect(playground.page.locator("#plot")).to_have_css("cursor", "ns-resize")
    playground.drag((2, 0.5), (2, -0.25))
    assert playground.result()["params"]["epsilon"] == pytest.approx(1.25, abs=0.03)
    assert len(playground.points()) == len(RAMP)
    assert epsilon(playground.press("Control+z")) == 0.5
    assert epsilon(playground.press(".", ".", ",")) == 0.6
    assert epsilon(playground.press("<")) == 0


def test_the_tubes_edge_sets_epsilon_by_touch(new_page):
    phone = ramp(PlaygroundPage(new_page(**PHONE)).open())
    touch(phone, [(-1, -1.1)], [(-1, -1.6)], [(-1, -2.1)])
    assert epsilon(phone) == pytest.approx(1.5, abs=0.06)


def test_with_many_features_the_prediction_is_plotted_against_the_truth(playground):
    X = np.random.default_rng(0).normal(size=(20, 3)).round(2)
    y = X @ [1, 2, -1] + 3 * (np.arange(20) == 0)
    rows = [
        {"values": x, "class": 0, "target": target} for x, target in zip(X.tolist(), y.tolist(), strict=True)
    ]
    columns = {"features": ["a", "b", "c"], "target": "price", "all": True}
    state = {"version": 2, "task": "regress", "rows": rows, "columns": columns}
    playground.reset({**state, "settings": {"C": 10, "epsilon": 0.3}})
    assert "Prediction = truth" in legend(playground)
    f = playground.result()["decision"][0]
    lines = [path["line"] for path in drawn(playground)["paths"] if path.get("stroke") == "slack"]
    assert np.array(lines[0]) == pytest.approx(np.array([(f, y[0]), (f, f + 0.3)]))
    assert playground.shows("ink", 0.5, 0.5, radius=1)


def test_novelty_has_a_boundary_and_outliers(playground):
    cloud = np.random.default_rng(2).normal(0, 0.7, (30, 2)).round(2).tolist()
    playground.load_rows(
        [*cloud, (4, 3)], task="novelty", settings={"kernel": "rbf", "gamma": 0.3, "nu": 0.3}
    )
    result = playground.result()
    for (x, y, _), role in zip(playground.points(), result["roles"], strict=True):
        if math.hypot(x, y) > 1.3:
            assert playground.shows("slack" if role == "outlier" else "blue", x, y, radius=0)
    assert result["roles"][-1] == "outlier"
    boundary = np.concatenate(result["curves"]["boundary"])
    clearest = max(boundary.tolist(), key=lambda at: min(math.dist(at, point) for point in cloud))
    assert playground.shows("ink", *clearest, radius=1)
    assert playground.pixel(-3.5, 2.5) == tuple(playground.color("surface"))
    assert legend(playground)[:3] == ["Inlier", "Outlier", "Boundary, f = 0"]


def test_test_points_are_hollow_and_crossed_when_wrong(playground):
    rows = [{"values": [x, y], "class": k} for x, y, k in CORNERS]
    tests = [
        {"values": [-3.5, -3.5], "class": 0, "test": True},
        {"values": [3.5, -3.5], "class": 0, "test": True},
    ]
    playground.reset({"version": 2, "classes": ["a", "b", "c"], "rows": rows + tests})
    shoulder = 9 / playground.signal("plot/frame.js", "screenFrame")["scale"][0]
    assert playground.pixel(3.5, -3.5) == tuple(playground.color("surface"))
    assert playground.shows("ink", 3.5 - shoulder, -3.5 + shoulder, radius=1)
    assert not playground.shows("ink", -3.5 - shoulder, -3.5 + shoulder, radius=1)
    assert {"Test point", "Test mistake"} <= set(legend(playground))


def test_a_projection_of_many_classes_crosses_its_mistakes(playground):
    playground.preset("iris").type("C-value", 1).page.click("text=Fit all 4")
    expect(playground.page.locator("#legend")).to_contain_text("Misclassified")
    labels = playground.result()["labels"]
    wrong = sum(point["class"] != label for point, label in zip(playground.plotted(), labels, strict=True))
    assert sum(path.get("stroke") == "ink" for path in drawn(playground)["paths"]) == 2 * wrong > 0


def test_an_overlay_is_drawn_and_named(playground):
    playground.load([(2, 0, 1), (-2, 0, -1)]).script("""
        const { installed } = await load("core/registry.js");
        const other = { id: "other", label: "Another fit", model: { w: [0, 1], b: -2.5, curves: null } };
        installed.value = [...installed.value, { overlays: [() => [other]] }];
    """)
    assert playground.shows("accent", 3.5, 2.5, radius=6)
    assert "Another fit" in legend(playground)
