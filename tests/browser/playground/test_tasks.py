"""Each task's controls."""

import csv
import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.svm import SVR, NuSVC

from tests.browser.data.steps import export, fit_all
from tests.browser.playground_page import PlaygroundPage
from tests.browser.tasks import assert_nu_between_its_shares, data_of, figure


def three_clouds(playground):
    playground.page.click("#add-class")
    return playground.preset("three-clouds")


def test_switching_tasks_loses_no_points_and_no_settings(playground):
    before = playground.preset("moons").kernel("poly").state()
    for task in ("regress", "novelty", "classify"):
        assert playground.task(task).result() is not None
        assert playground.state()["rows"] == before["rows"]
    assert playground.state()["settings"] == before["settings"]
    playground.page.press("#task", "Control+z")
    expect(playground.page.locator("#task")).to_have_value("novelty")


def test_a_class_is_added_by_one_button_up_to_ten(playground):
    page = playground.page
    page.click("#add-class")
    assert playground.result()["classes"] == [-1, 1]
    assert playground.click(4, -3).result()["classes"] == [0, 1, 2]
    expect(page.locator("#machine-count")).to_have_text("3")
    expect(page.locator("#spoken-result")).to_contain_text("3 classes")
    assert playground.press("1", "3").click(3, -4).state()["rows"][-1]["class"] == 2
    for _ in range(7):
        page.click("#add-class")
    expect(page.locator(".class-button")).to_have_count(10)
    expect(page.locator("#add-class")).to_have_count(0)


def test_regression_from_clicks(playground):
    page = playground.task("regress").page
    page.click("#clear")
    playground.click(-2, -1).click(2, 2)
    expect(page.locator("#equation")).to_have_text("f(x) = 0.5 x + 0.5")
    expect(page.locator("#spoken-result")).to_contain_text("Tube 0.5, 2 support vectors")
    playground.type("epsilon-value", 2)
    expect(page.locator("#status")).to_contain_text("f is flat")


def test_the_slider_of_nu_covers_only_what_is_feasible(playground):
    page = playground.preset("unequal").unfold().page
    page.check("#use-nu")
    X, y = data_of(playground.settle())
    expect(page.locator(".setting:has(#nu) + .slider-ends")).not_to_contain_text("0.01")
    for key in ("Home", "End"):
        page.press("#nu", key)
        assert_nu_between_its_shares(playground, playground.settle().state()["settings"]["nu"])
    assert playground.state()["settings"]["nu"] == pytest.approx(2 * np.mean(y == 0))
    w = NuSVC(nu=0.25, kernel="linear", tol=1e-9).fit(X, y == 0).coef_[0]
    np.testing.assert_allclose(playground.type("nu-value", 0.25).result()["hyperplane"]["w"], w, rtol=1e-3)
    playground.type("nu-value", 0.9).page.click("#status-offer")
    assert playground.result() is not None


def test_squared_slack(playground):
    playground.preset("overlapping").type("C-value", "1/3").unfold().page.click("[data-value=squared_hinge]")
    result = playground.result()
    np.testing.assert_allclose(result["alpha"], 2 / 3 * np.array(result["slack"]), atol=1e-9)
    assert figure(playground, "total-slack") == pytest.approx(np.square(result["slack"]).sum(), rel=0.01)
    expect(playground.page.locator("#model-detail")).to_have_text("Squared slack, C = 1/3")
    expect(playground.page.locator("#C-value")).to_have_value("1/3")


def test_the_sigmoid_is_never_called_optimal(playground):
    page = playground.preset("moons").kernel("laplacian").page
    expect(page.locator("#verdict")).to_have_text("Optimal")
    playground.kernel("sigmoid")
    expect(page.locator("#verdict")).to_have_text("May be only local")
    expect(page.locator("#status")).to_contain_text("not positive definite")
    expect(page.locator("#C-value")).to_have_value("10")
    expect(page.locator("#loss, #use-nu")).to_have_count(0)
    page.get_by_role("button", name="Show why").click()
    expect(page.locator("#panel")).to_contain_text(re.compile("negative|below 0"))


@pytest.mark.parametrize("task", ["classify", "regress", "novelty"])
def test_each_task_has_a_picture_of_many_features_from_one_fit(playground, task):
    playground.preset("iris").task(task).type("nu-value" if task == "novelty" else "C-value", 0.5)
    asked = []
    playground.page.on("request", lambda request: request.method == "POST" and asked.append(request.url))
    result = fit_all(playground).result()
    assert len(asked) == 1
    drawn = playground.script('return (await load("core/scene.js")).scene.value.points')
    across = result["decision"] if task == "regress" else [x for x, _ in result["projection"]["points"]]
    assert [point["x"] for point in drawn] == across
    low, high = playground.signal("core/state.js", "view")["x"]
    assert low < min(across) < max(across) < high


SCENES = {
    "classes": (three_clouds, ["x1", "x2", "label", "weight", "α", "ξ", "role"]),
    "regress": (lambda own: own.task("regress").preset("wave"), ["x1", "y", "weight", "α−α*", "ξ", "role"]),
    "novelty": (lambda own: own.task("novelty").preset("ring"), ["x1", "x2", "weight", "α", "ξ", "role"]),
}


@pytest.mark.parametrize("scene", SCENES)
def test_each_task_travels_by_link_and_csv_and_is_accessible(playground, new_page, axe, scene):
    arrange, header = SCENES[scene]
    result = arrange(playground).result()
    assert axe(playground.page) == []
    rows = list(csv.reader(io.StringIO(export(playground, "csv").decode("utf-8-sig"))))
    assert rows[0] == [*header, "model"]
    assert [i for i, row in enumerate(rows[1:]) if float(row[-4])] == result["support_vectors"]

    playground.page.click("[data-action=share]")
    visitor = PlaygroundPage(new_page(locale="zh-CN"))
    visitor.page.goto(playground.page.input_value("#share-link"))
    assert visitor.wait_for_state("(state) => state.rows.length === 60").state() == playground.state()
    assert visitor.result()["support_vectors"] == result["support_vectors"]


def test_regression_agrees_with_scikit_learn_and_takes_nu(playground):
    X, _ = data_of(playground.task("regress").preset("wave"))
    peer = SVR(C=10, gamma=0.5, epsilon=0.5, tol=1e-9).fit(X[:, :1], X[:, 1])
    np.testing.assert_allclose(playground.result()["decision"], peer.predict(X[:, :1]), atol=1e-4)
    assert figure(playground, "error-count") == (abs(peer.predict(X[:, :1]) - X[:, 1]) > 0.501).sum()
    playground.unfold().page.check("#use-nu")
    assert_nu_between_its_shares(playground.type("nu-value", 0.4), 0.4)
    expect(playground.page.locator("#epsilon")).to_have_count(0)
    assert figure(playground, "tube") == pytest.approx(playground.result()["params"]["epsilon"], rel=0.01)
