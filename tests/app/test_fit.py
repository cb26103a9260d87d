import codecs
import json
import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013 (it is in most lines)

from svm_playground.solver import fit
from tests.app.problems import TEXTBOOK, VIEW, clouds


def answer(client, request, path="/fit"):
    response = client.post(path, json=request)
    assert response.status_code == 200, response.text
    return response.json()


def test_the_textbook_example(live_client):
    found = answer(live_client, TEXTBOOK)
    assert found["classes"] == [-1, 1]
    assert found["hyperplane"] == {"w": approx([0.5, 0.5]), "b": approx(-2), "b_range": None}
    assert found["margin"] == {
        "width": approx(2 * math.sqrt(2)),
        "positive": {"w": approx([0.5, 0.5]), "b": approx(-3)},
        "negative": {"w": approx([0.5, 0.5]), "b": approx(-1)},
    }
    assert found["squared_norm"] == approx(0.5)
    assert found["support_vectors"] == [0, 2]
    assert found["alpha"] == approx([0.25, 0, 0.25])
    assert found["slack"] == [0, 0, 0]
    assert found["decision"] == approx([1, 1.5, -1])
    assert found["roles"] == ["on_margin", "outside", "on_margin"]
    assert found["certificate"] == approx(
        {"primal": 0.25, "dual": 0.25, "gap": 0, "kkt_violation": 0, "convex": True}
    )
    assert found["params"] == {"C": "inf", "kernel": "linear"}
    assert (found["test"], found["curves"], found["field"]) == (None, None, None)


@pytest.mark.parametrize("labels", [["猫", "狗"], [False, True], [0.5, 2.5], [2**53, 2**53 + 1]])
def test_labels_come_back_as_they_were_sent(live_client, labels):
    low, high = sorted(labels)
    found = answer(live_client, TEXTBOOK | {"y": [high, high, low], "X_test": [[0, 0], [9, 9]]})
    assert json.dumps(found["classes"]) == json.dumps(found["test"]["labels"]) == json.dumps([low, high])
    assert found["test"]["decision"] == approx([-2, 7])


def test_no_rows_to_predict(live_client):
    assert answer(live_client, TEXTBOOK | {"X_test": []})["test"] == {"decision": [], "labels": []}


def test_a_flat_model_has_no_band_and_no_distance(live_client):
    xor = {"X": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "y": [1, 1, -1, -1]}
    assert answer(live_client, xor)["margin"] == {"width": None, "positive": None, "negative": None}
    assert answer(live_client, xor | {"point": [1, 2]}, "/probe")["distance"] is None


def test_a_view_gets_curves_and_a_field_that_starts_at_the_lowest_y(live_client):
    found = answer(live_client, TEXTBOOK | {"view": {"x": [0, 6], "y": [-1, 5], "field": 3}})
    assert found["field"] == [[-2.5, -1, 0.5], [-1, 0.5, 2], [0.5, 2, 3.5]]
    for name, level in (("boundary", 0), ("positive", 1), ("negative", -1)):
        [line] = found["curves"][name]
        assert np.array(line) @ [0.5, 0.5] - 2 == approx(level, abs=1e-3)


@pytest.mark.parametrize("unit", [1e-20, 1e-3, 1, 1e7])
def test_curves_are_true_and_inside_the_view_in_any_unit(live_client, unit):
    X, half = np.array([[1, 2], [-1, -2]]) * unit, math.pi * unit
    request = {"X": X.tolist(), "y": [1, -1], "kernel": "rbf", "gamma": 0.2 / unit**2, "C": 10}
    curves = answer(live_client, request | {"view": {"x": [-half, half], "y": [-half, half]}})["curves"]
    vertices = np.vstack([line for lines in curves.values() for line in lines])
    assert abs(vertices).max() == approx(half)
    assert abs(vertices).max() <= half * (1 + 1e-15)
    model = fit(**request)
    for name, level in (("boundary", 0), ("positive", 1), ("negative", -1)):
        for line in curves[name]:
            assert model.decision_function(line) == approx(level, abs=1e-3)


@pytest.mark.parametrize("n", [40, 2000, 30_000], ids=["on the loop", "small body", "large body"])
def test_the_answer_is_the_solvers_wherever_it_runs(live_client, n):
    request = clouds(n)
    model = fit(request["X"], request["y"])
    found = answer(live_client, request)
    assert found["alpha"] == approx(model.alpha.tolist(), abs=1e-9)
    assert found["hyperplane"]["w"] == approx(model.w.tolist(), abs=1e-9)


def test_the_same_request_gets_the_same_bytes_on_the_loop_and_in_a_process(live_client):
    body = json.dumps(clouds(60) | {"kernel": "rbf", "view": VIEW})
    padded = body + " " * 300_000
    assert live_client.post("/fit", content=body).content == live_client.post("/fit", content=padded).content


def test_json_is_read_as_people_send_it(live_client):
    """With a byte order mark, in pieces, under curl's default content type, and with 2.0 for 2."""
    request = TEXTBOOK | {"kernel": "poly", "degree": 2}
    body = codecs.BOM_UTF8 + json.dumps(request | {"degree": 2.0}).encode()
    headers = {"content-type": "application/x-www-form-urlencoded"}
    response = live_client.post("/fit", content=iter([body[:20], body[20:]]), headers=headers)
    assert response.json() == answer(live_client, request)


def test_the_probe_gives_a_signed_distance(live_client):
    found = answer(live_client, TEXTBOOK | {"point": [0, 0]}, "/probe")
    assert (found["decision"], found["label"]) == (approx(-2), -1)
    assert found["distance"] == approx(-2 * math.sqrt(2))


def test_the_pulls_and_b_sum_to_the_decision(live_client):
    request, point = clouds(30) | {"kernel": "rbf", "gamma": 0.5}, [0.3, -0.2]
    fitted = answer(live_client, request | {"X_test": [point]})
    probed = answer(live_client, request | {"point": point}, "/probe")
    support = fitted["support_vectors"]
    kernel = np.exp(-0.5 * ((np.array(request["X"]) - point) ** 2).sum(1))
    assert probed["support_vectors"] == support
    assert probed["pulls"] == approx((kernel * fitted["alpha"] * request["y"])[support])
    assert sum(probed["pulls"]) + fitted["hyperplane"]["b"] == approx(probed["decision"])
    assert [probed["decision"]] == approx(fitted["test"]["decision"])


@pytest.mark.parametrize("copies", [1, 20_000])
def test_an_offer_of_http_2_is_declined_and_the_body_kept(live_client, copies):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": "AAMAAABk"}
    request = {"X": [[3, 3], [1, 1]] * copies, "y": [1, -1] * copies}
    for headers in (offer, {}, offer):
        reply = live_client.post("/fit", json=request, headers=headers)
        assert reply.json()["hyperplane"]["w"] == pytest.approx([0.5, 0.5])
