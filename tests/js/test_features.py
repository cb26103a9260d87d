"""More than two features, and standardising."""

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from tests.browser.data.steps import shown_points
from tests.browser.depictions.test_real_data import NAMES, load_wide
from tests.browser.symbols.drawing import texts


def test_the_classes_of_a_picture_can_be_swapped_and_balanced(logic):
    w = logic.two_species("penguins").fit_all().result()["hyperplane"]["w"]
    logic.click("#swap")
    np.testing.assert_allclose(logic.result()["hyperplane"]["w"], np.negative(w), rtol=1e-6)
    logic.click("#balance")
    points = logic.settle().plotted()
    assert sum(point["weight"] * point["label"] for point in points) == pytest.approx(0, abs=1e-9)


def test_all_features_with_a_kernel(logic):
    result = logic.two_species("iris").fit_all().kernel("rbf").result()
    across = np.array(shown_points(logic))[:, 0]
    np.testing.assert_allclose(across, np.array(result["decision"]) * result["margin"]["width"] / 2)
    view = logic.signal("core/state.js", "view")
    assert view["x"][1] - view["x"][0] < 4 * np.ptp(shown_points(logic), axis=0).max()


def test_test_rows_do_not_inform_the_scaling(logic):
    rows = [{"values": [x, 10 * x * x], "class": x % 2, "test": x == 90} for x in (1, 2, 3, 4, 90)]
    logic.reset({"version": 2, "rows": rows, "scaling": "standard"})
    values = [row["values"] for row in rows]
    np.testing.assert_allclose(shown_points(logic), StandardScaler().fit(values[:4]).transform(values))


def test_two_features_that_remain_of_three_are_still_projected(logic):
    rows = [{"values": [0, i % 2, i], "class": int(i > 3)} for i in range(8)]
    columns = {"features": ["colour=mauve", "colour=red", "size"], "all": True}
    logic.reset({"version": 2, "rows": rows, "columns": columns})
    drawn = logic.signal("core/scene.js", "scene")["points"]
    assert [point["x"] > 0 for point in drawn] == [True] * 4 + [False] * 4


def test_the_tools_are_put_away_in_a_picture_and_come_back(logic):
    logic.two_species("penguins").click("[data-tool=probe]").fit_all()
    assert logic.all("[data-tool], #snap, #add-class, .suggestions, .probe-readout") == []
    assert "To edit points, fit two features" in logic.text("#status")
    logic.click("#dataset [data-value=false]")
    assert logic.all("[data-tool=probe][aria-pressed=true]")


def test_the_solver_panel_says_that_a_picture_does_not_follow_it(logic):
    assert "the plot keeps to" not in logic.two_species("iris").panel("solver").text("#panel")
    assert "the plot keeps to" in logic.fit_all().text("#panel")


@pytest.mark.parametrize(
    ("preset", "count", "first", "credit"),
    [("iris", 150, (1.4, 0.2, 1), "Fisher"), ("penguins", 342, (39.1, 18.7, 1), "CC0")],
)
def test_real_presets(logic, preset, count, first, credit):
    points = logic.preset(preset).points()
    assert (len(points), points[0], logic.result()["classes"]) == (count, first, [0, 1, 2])
    assert credit in logic.text("[data-region=data]")


def test_the_largest_weights_each_way_stand_for_the_equation(logic):
    load_wide(logic)
    order = np.argsort(logic.result()["hyperplane"]["w"])
    for side, name, places in (("positive", "ham", order[::-1]), ("negative", "spam", order)):
        assert logic.text(f"[data-side={side}] > b") == name
        assert logic.texts(f"[data-side={side}] li > [title]") == [NAMES[k] for k in places[:5]]
    assert logic.all("#equation") == []


@pytest.mark.parametrize("equal", [True, False])
def test_a_stretched_projection_says_so_in_a_title_and_not_across_the_points(logic, equal):
    load_wide(logic, view={"x": [-5, 5], "y": [-5, 5], "equal": equal})
    assert [text for text in texts(logic) if "scale" in text] == (
        [] if equal else ["main remaining direction, at another scale"]
    )
