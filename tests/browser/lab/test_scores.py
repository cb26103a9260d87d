"""Test rows, their scores, and predictions for a file."""

import contextlib
import csv
import io
import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tests.app.data.files import mat
from tests.browser.data.steps import as_file, export, import_file, standardise
from tests.browser.explain.driving import body_of, overlapping, spotlit
from tests.browser.lab.driving import (
    LABELS,
    TRAIN,
    X,
    held,
    hold_out,
    import_with_test_file,
    open_panel,
    percent,
    uncover,
)
from tests.browser.playground_page import PHONE, PlaygroundPage

POINTS = overlapping(60)


def test_hollow_points_are_kept_from_the_fit_and_scored(playground, live_client):
    page = hold_out(open_panel(playground, "scores", POINTS, settings={"C": 1})).page
    rows = held(playground)
    assert [POINTS[i][2] for i in rows].count(1) == 9 == len(rows) / 2
    training = [point for i, point in enumerate(POINTS) if i not in rows]
    test = body_of([POINTS[i] for i in rows])
    fit = live_client.post("/fit", json=body_of(training, C=1, X_test=test["X"])).json()
    assert playground.result()["hyperplane"]["w"] == pytest.approx(fit["hyperplane"]["w"])

    outcomes = list(zip(test["y"], fit["test"]["labels"], strict=True))
    counts = [outcomes.count((actual, predicted)) for actual in (1, -1) for predicted in (1, -1)]
    cells = page.locator("#confusion .count")
    expect(cells).to_have_text([*map(str, counts)])
    expect(page.locator("#test-score")).to_have_text(percent((counts[0] + counts[3]) / 18))
    right = np.mean([role != "misclassified" for role in fit["roles"]])
    expect(page.locator("#train-score")).to_have_text(percent(right))
    cells.nth(0).hover()
    assert spotlit(playground) == [i for i, own in zip(rows, outcomes, strict=True) if own == (1, 1)]


def test_the_split_is_seeded_and_is_part_of_the_data(playground):
    page = hold_out(open_panel(playground, "scores", POINTS)).page
    first = held(playground)
    page.click("#holdout-shuffle")
    second = held(playground)
    page.fill("#holdout-share", "0.5")
    third = held(playground)
    assert first != second
    assert set(second) < set(third)

    model = playground.result()["hyperplane"]
    playground.script('(await load("core/state.js")).adjust({ panel: null })')
    assert (held(playground.reload()), playground.result()["hyperplane"]) == (third, model)
    expect(page.locator("#test-score")).to_be_visible()

    gone = min(set(range(60)) - set(third))
    playground.script('(await load("editing/points.js")).removePoint(argument)', gone)
    assert held(playground) == [i - (i > gone) for i in third]


def test_the_threshold_is_dragged_on_the_plot_and_leaves_the_model(playground):
    points = [(-3, 2, -1), (-1, -2, -1), (-1, 2, -1), (1, 2, 1), (1, -2, 1), (3, 2, 1)]
    page = open_panel(playground, "scores", points).page
    expect(page.locator("#confusion .count")).to_have_text(["3", "0", "0", "3"])
    playground.drag((0, 0), (2, 0))
    assert float(page.input_value("#threshold-value")) == pytest.approx(2, abs=0.05)
    expect(page.locator("#confusion .count")).to_have_text(["1", "2", "0", "3"])
    assert (playground.points(), playground.result()["hyperplane"]["b"]) == (points, pytest.approx(0))

    chart = page.locator("#roc svg.chart")
    chart.click(position={"x": chart.bounding_box()["width"] - 30, "y": 30})
    expect(page.locator("#confusion .count")).to_have_text(["3", "0", "3", "0"])


def test_a_file_is_predicted_and_handed_back_whole(playground):
    y = LABELS["two"]
    page = import_with_test_file(playground, y).panel("scores").page
    page.set_input_files("#predict-file", as_file("u,w\n1,3\n", "new.csv"))
    expect(page.locator("#predicted")).to_contain_text("no column “v”")

    with page.expect_download() as download:
        page.set_input_files(
            "#predict-file", as_file("id,w,v,u\n007,3,900,0.5\n=1+1,3,,1\n009,3,100,-0.5\n", "new.csv")
        )
    rows = list(csv.reader(io.StringIO(Path(download.value.path()).read_text("utf-8-sig"))))
    assert [row[:5] for row in rows] == [
        ["id", "w", "v", "u", "prediction"],
        ["007", "3", "900", "0.5", "high"],
        ["'=1+1", "3", "", "1", ""],
        ["009", "3", "100", "-0.5", "low"],
    ]
    peer = make_pipeline(StandardScaler(), SVC(kernel="linear", tol=1e-9)).fit(X[TRAIN], y[TRAIN])
    assert float(rows[1][5]) == pytest.approx(peer.decision_function([[0.5, 900, 3]])[0], rel=1e-4)
    expect(page.locator("#predicted")).to_contain_text("does not use: id")


def test_the_panels_are_accessible_and_fit_a_phone_in_chinese(new_page, axe):
    playground = PlaygroundPage(new_page(color_scheme="dark", **PHONE)).open("?lang=zh")
    page = hold_out(open_panel(playground, "compare", POINTS, settings={"C": 1})).page
    page.click("#pin-fit")
    page.check("#logistic-rival")
    playground.kernel("rbf")
    for name, last in (("compare", "#comparison"), ("scores", "#roc"), ("generalising", "#use-best")):
        playground.panel(name).page.wait_for_selector(last)
        page.wait_for_selector(".lab .stale", state="detached")
        assert axe(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_wide_table_travels_unscaled_and_gives_the_same_fit(playground):
    counts = np.random.default_rng(1).integers(0, 4, (60, 2000))
    y = np.arange(60) % 2
    import_file(playground, mat({"X": counts[:50], "y": y[:50], "Xtest": counts[50:], "ytest": y[50:]}))
    with playground.page.expect_request("**/fit*") as asked:
        standardise(playground)
    assert asked.value.post_data_json["X"] == counts.tolist()
    peer = make_pipeline(StandardScaler(), SVC(kernel="linear", C=1e3, tol=1e-9)).fit(counts[:50], y[:50])
    np.testing.assert_allclose(playground.result()["decision"], peer.decision_function(counts), atol=1e-5)


def test_sigma_can_be_typed(playground):
    playground.kernel("rbf").page.click("[data-type=sigma]")
    playground.page.keyboard.type("0.1")
    assert playground.press("Enter").state()["settings"]["gamma"] == 50


def test_the_script_s_confusion_matrix_is_the_page_s_at_a_moved_threshold(playground):
    counts = (
        uncover(import_with_test_file(playground, LABELS["two"], "range", None))
        .panel("scores")
        .page.locator(".count")
    )
    at_zero = counts.all_inner_texts()
    playground.type("threshold-value", 1.5)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(export(playground, "py").decode(), {})
    [matrix] = re.findall(r"\[\[.*\]\]", output.getvalue(), re.DOTALL)
    assert re.findall(r"\d+", matrix) == counts.all_inner_texts() != at_zero
