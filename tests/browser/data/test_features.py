"""More than two features, and standardising."""

import re

import numpy as np
from playwright.sync_api import expect
from sklearn.datasets import load_iris
from sklearn.preprocessing import StandardScaler

from svm_playground.solver import fit
from tests.browser.data.steps import fit_all, import_file, shown_points, standardise
from tests.browser.symbols.drawing import texts

IRIS = load_iris()
X, Y = IRIS.data[50:], IRIS.target[50:]
UNEVEN = "size,mass,kind\n1.1,1000,a\n1.3,4000,a\n2.1,2000,b\n2.9,5000,b\n"


def test_any_two_features_can_be_fitted(playground):
    playground.two_species("iris").page.select_option("#dataset [name=across]", label="sepal width (cm)")
    assert shown_points(playground.settle()) == X[:, [1, 3]].tolist()
    expect(playground.page.locator("#equation")).to_contain_text("sepal width (cm)")


def test_all_features_give_a_true_picture(playground):
    fit_all(playground.two_species("iris"))
    model = fit(X, Y, C=10)
    np.testing.assert_allclose(playground.result()["hyperplane"]["w"], model.w, rtol=1e-9)
    across, up = np.transpose(shown_points(playground))
    np.testing.assert_allclose(across, model.decision * model.width / 2, atol=1e-9)

    view = playground.signal("core/state.js", "view")
    assert view["equal"]
    assert view["x"][0] < across.min() < across.max() < view["x"][1]
    assert playground.shows("ink", 0, up.max())
    assert playground.shows("positive", model.width / 2, up.min() - 0.1, radius=6)
    worst = model.slack.argmax()
    edge = model.problem.y[worst] * model.width / 2
    assert playground.shows("slack", edge, up[worst], radius=6)
    expect(playground.page.locator("#equation")).to_contain_text("sepal length (cm)")


def test_a_picture_cannot_be_edited_and_survives_a_reload(playground):
    before = fit_all(playground.two_species("iris")).state()
    playground.click(1, 1.2).press("n", "Delete")
    expect(playground.page.locator("#notices")).to_contain_text("To edit points, fit two features")
    picture = shown_points(playground)
    assert playground.reload().state() == before
    assert shown_points(playground) == picture


def test_a_tag_does_not_give_a_place_in_the_picture_as_the_point(playground):
    fit_all(playground.two_species("iris"))
    assert "x₁   α = 0" in texts(playground.hover(*shown_points(playground)[0]))


def test_my_line_and_the_probe_do_not_keep_their_places_in_other_units(playground):
    playground.two_species("penguins").tool("probe").click(18, 5000)
    placed = playground.tool("my-line").drag((14, 3200), (20, 6000)).state()["slots"]
    assert set(placed) == {"preset", "source", "probe", "myLine"}
    assert set(standardise(playground).state()["slots"]) == {"preset", "source"}
    playground.page.click("#undo")
    assert playground.state()["slots"] == placed


def test_every_panel_and_layer_copes_with_all_features(playground):
    page = fit_all(playground.two_species("iris")).page
    refused = []
    page.on("response", lambda response: response.status >= 400 and refused.append(response.url))
    for kernel in ("linear", "rbf"):
        playground.kernel(kernel)
        for switch in page.locator("[data-layer]").evaluate_all(
            "(all) => all.map((one) => one.dataset.layer)"
        ):
            playground.layer(switch)
        for panel in page.locator("[data-panel]").evaluate_all(
            "(all) => all.map((one) => one.dataset.panel)"
        ):
            playground.panel(panel)
            expect(page.locator("#panel")).not_to_contain_text(re.compile("NaN|undefined"))
    # The hard margin is refused for these classes and by descent, and the solution for so many points.
    assert [url for url in refused if not re.search("/fit|/solution|/descent", url)] == []


def test_standardising_is_offered_and_reversible(playground):
    page = import_file(playground, UNEVEN).page
    original = playground.points()
    expect(page.locator("#dataset")).to_contain_text("The ranges differ widely")
    assert not playground.state()["view"]["equal"]

    standardise(playground)
    rows = np.array(original)[:, :2]
    np.testing.assert_allclose(shown_points(playground), StandardScaler().fit_transform(rows))
    assert playground.state()["view"]["equal"]
    expect(page.locator("#equation")).to_contain_text("z(size)")

    text = " ".join(page.inner_text("#original-equation").split())
    text = text.replace("−", "-").replace("- ", "-").replace("×10⁻⁵", "e-5")
    w0, w1, b = map(float, re.fullmatch(r"(\S+) size (?:\+ )?(\S+) mass (?:\+ )?(\S+) = 0", text).groups())
    np.testing.assert_allclose(rows @ [w0, w1] + b, playground.result()["decision"], atol=1e-3)
    assert standardise(playground, on=False).points() == original


def test_a_point_moved_in_standard_units_lands_in_the_file_s(playground):
    standardise(import_file(playground, UNEVEN))
    playground.drag(playground.points()[0][:2], (-1.5, 0))
    np.testing.assert_allclose(np.mean(playground.points(), axis=0)[:2], 0, atol=1e-12)
    size, mass, _ = standardise(playground, on=False).points()[0]
    sizes, masses = [1.1, 1.3, 2.1, 2.9], [1000, 4000, 2000, 5000]
    expected = [np.mean(sizes) - 1.5 * np.std(sizes), np.mean(masses)]
    np.testing.assert_allclose([size, mass], expected, rtol=0.01)


def test_an_added_point_has_no_other_features_and_is_left_out_where_they_are_needed(playground):
    fit_all(playground.two_species("iris").click(6.5, 1))
    assert playground.state()["rows"][-1]["values"][:2] == [None, None]
    np.testing.assert_allclose(playground.result()["hyperplane"]["w"], fit(X, Y, C=10).w, rtol=1e-9)
    expect(playground.page.locator("#left-out")).to_contain_text("1")
    playground.page.click("#dataset [data-value=false]")
    assert len(playground.settle().points()) == 101


def test_the_names_of_a_preset_follow_the_language(playground):
    playground.two_species("iris").open("?lang=zh")
    expect(playground.page.locator("#equation")).to_contain_text("花瓣")
