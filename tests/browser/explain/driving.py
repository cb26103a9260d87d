"""Points and gestures that the tests of the working share."""

import math

import numpy as np
from playwright.sync_api import expect

EXAMPLE = [(3, 3, 1), (4, 3, 1), (1, 1, -1)]
EXERCISE = [(1, 2, 1), (2, 3, 1), (3, 3, 1), (2, 1, -1), (3, 2, -1)]
XOR = [(2, 2, 1), (-2, -2, 1), (2, -2, -1), (-2, 2, -1)]
RINGS = [
    (radius * math.cos(k * math.pi / 6), radius * math.sin(k * math.pi / 6), label)
    for radius, label in ((1, 1), (3, -1))
    for k in range(12)
]
VIEWS = [
    ("solution", {}),
    ("solver", {}),
    ("solver", {"solver": {"view": "perceptrons"}}),
    ("solver", {"solver": {"view": "perceptron-steps"}}),
    ("descent", {}),
    ("margin", {}),
    ("path", {}),
    ("lift", {"lift": {"view": "decision"}}),
    ("lift", {"lift": {"view": "gram"}}),
    ("generalising", {}),
]


def overlapping(n):
    labels = np.resize([1, -1], n)
    X = (1.1 * np.random.default_rng(5).normal(size=(n, 2)) + 0.8 * labels[:, None]).round(2)
    return [(*x, label) for x, label in zip(X.tolist(), labels.tolist(), strict=True)]


def body_of(points, **settings):
    return {"X": [point[:2] for point in points], "y": [point[2] for point in points], **settings}


def arrived(playground):
    """Waits until the open panel shows the answer to the present state."""
    playground.settle()
    expect(playground.page.locator(".explain-answer[data-status=done]").first).to_be_attached()
    expect(playground.page.locator(".explain-answer[data-status=busy]")).to_have_count(0)
    return playground.settle()


def open_panel(playground, panel, points, **state):
    """As a link or a lesson opens it."""
    return arrived(playground.load(points, panel=panel, **state))


def choose_view(playground, name):
    playground.page.click(f"#panel .segmented [data-value={name}]")
    return arrived(playground)


def drawn_model(playground):
    return playground.settle().script('return (await load("core/scene.js")).scene.value.model')


def spotlit(playground):
    return playground.settle().signal("core/attention.js", "spotlight")
