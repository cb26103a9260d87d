"""Data for the lab's tests, and what a user does in its panels."""

import contextlib
import io
import re

import numpy as np

from tests.app.data.files import text
from tests.browser.data.steps import accept, add_second, choose_file

RANDOM = np.random.default_rng(2)
X = (RANDOM.normal(size=(120, 3)) * [1, 100, 0.1] + [0, 500, 3]).round(3)
TARGET = (X[:, 0] ** 2 + X[:, 1] / 100 + RANDOM.normal(size=120) / 2).round(3)
LABELS = {
    "two": np.where(TARGET > 6, "high", "low"),
    "three": np.array(["a", "b", "c"])[np.digitize(TARGET, [5, 6.5])],
    "amounts": TARGET,
}
NAMES = ["u", "v", "w"]
TRAIN, TEST = slice(80), slice(80, None)


def table(y, part):
    return text([[*NAMES, "target"], *([*row, label] for row, label in zip(X[part], y[part], strict=True))])


def import_with_test_file(playground, y, scaling="standard", task=None):
    page = playground.page
    choose_file(playground, table(y, TRAIN))
    if task:
        page.locator("dialog").get_by_role("button", name=task).click()
    add_second(playground, table(y, TEST))
    page.wait_for_selector("dialog :text('rows train')")
    page.click(f"dialog [data-value={scaling}]")
    return accept(playground)


def uncover(playground):
    playground.settle().page.click("#show-test")
    return playground


def hold_out(playground):
    playground.page.click("#hold-out")
    playground.page.wait_for_selector("#train-score")
    return playground.settle()


def held(playground):
    playground.page.wait_for_selector(".holdout-split[aria-busy=true]", state="detached")
    return [i for i, point in enumerate(playground.settle().plotted()) if point["test"]]


def searched(playground):
    playground.settle().page.wait_for_selector("#search[data-status=done]")
    return playground


def percent(share):
    return f"{100 * share:.3g}%"


def open_panel(playground, panel, points, **state):
    """As a link of format 1 opens it, which for "generalising" holds points out."""
    playground.load(points, panel=panel, **state).page.wait_for_selector(".lab")
    return playground.settle()


def printed_beside_the_page(script):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script, {})
    found = re.findall(r"^(.+): (\S+) playground: (\S+)$", output.getvalue(), re.MULTILINE)
    return [{name: float(values[side]) for name, *values in found} for side in (0, 1)]
