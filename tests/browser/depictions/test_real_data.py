"""What the page shows of a table with more features than the plot has axes."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.depictions.test_pictures import rows_in
from tests.browser.wandering.legibility import check_legible

NAMES = [f"<b>{letter}" for letter in "abcdefghijklmn"]


def load_wide(playground, **state):
    """Two overlapping classes, and a few points very far from both."""
    random = np.random.default_rng(1)
    X = random.normal(size=(240, len(NAMES))).round(2)
    y = X @ np.linspace(-1, 1, len(NAMES)) + random.normal(size=240) / 2 < 0
    X[:3] *= 40
    rows = [{"values": values, "class": int(own)} for values, own in zip(X.tolist(), y, strict=True)]
    columns = {"features": NAMES, "all": True}
    view = {"x": [-1, 1], "y": [-1, 1], "auto": True}
    whole = {"version": 2, "rows": rows, "classes": ["ham", "spam"], "columns": columns, "view": view}
    playground.reset(whole | {"settings": {"C": 1}} | state)
    return X


def test_far_points_do_not_squeeze_the_band(playground):
    load_wide(playground)
    width, across = (
        playground.result()["margin"]["width"],
        np.array(playground.result()["projection"]["points"])[:, 0],
    )
    low, high = playground.signal("core/state.js", "view")["x"]
    assert np.ptp(across) > 50 * width
    assert high - low < 15 * width
    assert np.mean((low < across) & (across < high)) >= 0.9
    expect(playground.page.locator("#legend")).to_contain_text("out of view")


def test_a_point_shows_its_row_by_the_features_that_count_most(playground):
    X, result = load_wide(playground), playground.result()
    largest = np.argmax(np.abs(result["hyperplane"]["w"]))
    playground.hover(*result["projection"]["points"][20])
    row = playground.signal("core/attention.js", "hovered")
    expect(playground.page.locator("#row-card strong")).to_have_text(f"Row {row + 1}")
    value = f"{X[row, largest]:g}".replace("-", "−")
    expect(playground.page.locator("#row-card .named-value").first).to_have_text(f"{NAMES[largest]} {value}")


def test_each_task_has_its_galleries(playground, axe):
    load_wide(playground, panel="mistakes")
    for task, missed in {
        "classify": "misclassified",
        "novelty": "outlier",
        "regress": "outside_tube",
    }.items():
        if playground.task(task).page.query_selector("#gamma-value"):
            playground.type("gamma-value", 0.01)
        roles = np.array(playground.panel("mistakes").result()["roles"])
        shown = rows_in(playground.page, "#mistake-gallery")
        assert len(shown) == min(12, np.sum(roles == missed)) > 0
        assert set(roles[shown]) == {missed}
        support = rows_in(playground.panel("support").page, "#support-gallery")
        assert set() < set(support) <= set(playground.result()["support_vectors"])
        check_legible(playground)
    assert axe(playground.page) == []
