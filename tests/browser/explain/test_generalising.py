import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.explain.driving import EXAMPLE, arrived, body_of, overlapping, spotlit

POINTS = overlapping(60)


def open_with_test_rows(playground, **state):
    """Format 1 held 30% out for as long as the panel was open."""
    return arrived(playground.load(POINTS, panel="generalising", **state))


def hollow(playground):
    return sorted(playground.settle().script('return [...(await load("core/scene.js")).scene.value.hollow]'))


def test_hollow_points_are_kept_from_the_fit_and_scored(playground, live_client):
    page = open_with_test_rows(playground, settings={"C": 1}).page
    held = hollow(playground)
    assert [POINTS[i][2] for i in held].count(1) == 9 == len(held) / 2
    training = [point for i, point in enumerate(POINTS) if i not in held]
    test = body_of([POINTS[i] for i in held])
    fit = live_client.post("/fit", json=body_of(training, C=1, X_test=test["X"])).json()
    assert playground.result()["hyperplane"]["w"] == pytest.approx(fit["hyperplane"]["w"])

    outcomes = list(zip(test["y"], fit["test"]["labels"], strict=True))
    counts = [outcomes.count((actual, predicted)) for actual in (1, -1) for predicted in (1, -1)]
    cells = page.locator("#confusion td[tabindex]")
    expect(cells).to_have_text([*map(str, counts)])
    expect(page.locator("#test-accuracy")).to_have_text(f"{100 * (counts[0] + counts[3]) / 18:.3g}%")
    right = np.mean([role != "misclassified" for role in fit["roles"]])
    expect(page.locator("#train-accuracy")).to_have_text(f"{100 * right:.3g}%")
    cells.nth(0).hover()
    assert spotlit(playground) == [i for i, own in zip(held, outcomes, strict=True) if own == (1, 1)]


def test_the_split_is_seeded_and_outlasts_the_panel(playground):
    page = open_with_test_rows(playground).page
    first = hollow(playground)
    page.click("#holdout-shuffle")
    second = hollow(playground)
    page.fill("#holdout-share", "0.5")
    third = hollow(playground)
    assert first != second
    assert set(second) < set(third)
    assert hollow(playground.reload()) == third
    page.click("[data-panel=generalising]")
    assert hollow(playground) == third
    assert len(playground.points()) == 60


def test_deleting_a_training_point_leaves_the_test_points(playground):
    def tested():
        return [(point["x"], point["y"]) for point in playground.plotted() if point["test"]]

    open_with_test_rows(playground)
    before = tested()
    first = next(point for point in playground.plotted() if not point["test"])
    playground.script('(await load("editing/points.js")).removePoint(argument)', first["row"])
    assert len(playground.points()) == 59
    assert tested() == before != []


def test_the_map_shows_both_failures_and_a_click_picks_the_setting(playground, live_client):
    page = open_with_test_rows(playground).page
    weight = [int(i not in held) for held in [hollow(playground)] for i in range(60)]
    body = body_of(POINTS, kernel="rbf", sample_weight=weight, C_values=[1000], gamma_values=[100])
    [[accuracy]] = live_client.post("/cross-validation", json=body).json()["validation"]

    cell = page.locator("[data-c='1000'][data-gamma='100']")
    expect(cell).to_have_text(f"{100 * accuracy:.0f}")
    cell.click()
    expect(cell).to_have_attribute("aria-pressed", "true")
    assert playground.result()["params"] == {"C": 1000, "kernel": "rbf", "gamma": 100}
    expect(page.locator("#validation-reading")).to_contain_text("It overfits")
    expect(arrived(playground).page.locator("#train-accuracy")).to_have_text("100%")

    page.hover("[data-c='0.03'][data-gamma='0.01']")
    expect(page.locator("#validation-reading")).to_contain_text("It underfits")


def test_the_map_works_by_keyboard(playground):
    page = open_with_test_rows(playground).page
    page.focus("[data-c='1'][data-gamma='0.01']")
    playground.press("ArrowRight", "ArrowDown", "Enter")
    assert playground.result()["params"] == {"C": 3, "kernel": "linear"}


def test_too_few_points_are_told_so(playground):
    playground.load(EXAMPLE, panel="generalising")
    expect(playground.page.locator("#panel")).to_contain_text("needs at least 5 training points")
    expect(playground.page.locator("#test-accuracy")).to_be_visible()
