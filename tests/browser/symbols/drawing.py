"""Reads back what the plot draws, and holds the point sets that these tests share."""

import itertools
import math

import numpy as np
from playwright.sync_api import expect

EXAMPLE = [(3, 3, 1), (4, 3, 1), (1, 1, -1)]
# The book's exercise 7.2: w = (-1, 2), b = -2, and α = (1/2, 0, 2, 0, 5/2).
EXERCISE = [(1, 2, 1), (2, 3, 1), (3, 3, 1), (2, 1, -1), (3, 2, -1)]
XOR = [(1, 1, 1), (4, 4, 1), (1, 4, -1), (4, 1, -1)]
# Heavy points hold the band at w = (1, 0), b = -3. The light ones, at C = 1, are in each violating case.
EVERY_CASE = [
    (4, 1, 1, 10),
    (4, 5, 1, 10),
    (2, 1, -1, 10),
    (2, 5, -1, 10),
    (5.5, 3, 1, 1),
    (3.5, 2, 1, 0.1),
    (3, 3, 1, 0.1),
    (2.5, 4, 1, 0.1),
    (1, 3, 1, 0),
]
PAIR = [(4, 3, 1), (2, 3, -1)]
# One point faces the middle of the other class's edge, 3 away.
FACING = [(4, 1, 1), (4, 5, 1), (6, 3, 1), (1, 3, -1), (0, 1, -1), (0, 5, -1)]
LAYERS = ["w", "width", "alpha", "w-sum", "hulls", "ghost", "b-range"]
HARD = {"C": "inf"}
RBF = {"C": 1, "kernel": "rbf", "gamma": 0.5}
VIEW = {"x": [-1, 7], "y": [-1, 6], "equal": True}

RECORD = """
const frame = (await load("plot/frame.js")).screenFrame.value;
const { canvasPainter } = await load("plot/canvas-painter.js");
const { palette } = await load("plot/palette.js");
const real = canvasPainter(document.createElement("canvas"), frame.width, frame.height, 1, palette.value);
const drawn = { texts: [], paths: [], spots: [] };
const spots = (list, style) =>
  drawn.spots.push(...list.map(([x, y, radius]) => ({ at: frame.toData([x, y]), radius, ...style })));
const painter = {
  ...real,
  text: (text) => drawn.texts.push(text),
  path: (lines, style) =>
    drawn.paths.push(...lines.map((line) => ({ line: line.map(frame.toData), ...style }))),
  circles: spots,
  squares: spots,
};
(await load("plot/figure.js")).drawScene(painter, (await load("core/scene.js")).scene.value, frame);
return drawn;
"""


def staged(playground, points, settings=HARD, layers=(), **state):
    switches = dict.fromkeys(layers, True)
    return playground.load(points, settings=settings, layers=switches, **{"view": VIEW, **state})


def show(playground, *scene, **state):
    staged(playground, *scene, **state)
    # A panel's parts move when its formulas are first typeset.
    expect(playground.page.locator("#panel .tex:empty")).to_have_count(0)
    return playground


def drawn(playground):
    return playground.settle().script(RECORD)


def texts(playground):
    return drawn(playground)["texts"]


def wait_for_text(playground, text):
    """For what a layer asks the server on its own."""
    playground.script(f"""
        const record = async () => {{ {RECORD} }};
        const deadline = performance.now() + 30000;
        while (!(await record()).texts.includes({text!r}) && performance.now() < deadline)
          await new Promise(requestAnimationFrame);
    """)
    assert text in texts(playground)


def arrows(playground, color):
    """The tail and tip of each arrow of a colour: a shaft, followed by its triangular head."""
    paths = drawn(playground)["paths"]
    return [
        np.array([shaft["line"][0], head["line"][0]])
        for shaft, head in itertools.pairwise(paths)
        if shaft.get("stroke") == color == head.get("fill")
        and len(head["line"]) == 3
        and not head.get("opacity")
    ]


def spots_at(playground, place):
    return [spot for spot in drawn(playground)["spots"] if math.dist(spot["at"], place) < 1e-6]


def cloud(size):
    labels = np.resize([1, -1], size)
    places = np.random.default_rng(3).normal(3 + labels[:, None], 0.9, (size, 2)).round(2)
    return [(x, y, label) for (x, y), label in zip(places.tolist(), labels.tolist(), strict=True)]


def number(text):
    return float(text.replace("−", "-").rstrip("%"))


def focus(playground, name):
    return playground.settle().signal("core/attention.js", name)
