"""More than two features, and standardising."""

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler


def shown_points(logic):
    return [[point["x"], point["y"]] for point in logic.signal("core/scene.js", "scene")["points"]]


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
