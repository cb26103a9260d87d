import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from svm_playground.app.features import ENDPOINTS
from tests.app.problems import TEXTBOOK, VIEW, refusal


@pytest.mark.parametrize(
    ("change", "loc", "message"),
    [
        (
            {"X": [[3, 3], [4, None], [1, 1]]},
            ["X", 1, 1],
            "X[1][1] (row 1, column 1) must be a finite number.",
        ),
        ({"X": [[3, 3], [4, 3], [math.nan, 1]]}, ["X", 2, 0], "(row 2, column 0) must be a finite number"),
        ({"X": [[3, -math.inf], [4, 3], [1, 1]]}, ["X", 0, 1], "(row 0, column 1) must be a finite number"),
        ({"X": [3, 4, 1]}, ["X", 0], "X[0] must be a list."),
        ({"y": [1, None, -1]}, ["y", 1], "or text of at most 256 characters"),
        ({"C": 0}, ["C"], 'C must be a finite number that is > 0 or "inf".'),
        ({"C": math.inf}, ["C"], 'or "inf"'),
        ({"c": 100}, ["c"], 'There is no field "c". The fields are X, y, kernel'),
        ({"kernel": "cosine"}, ["kernel"], '"linear" or "poly" or "precomputed" or "rbf"'),
        ({"degree": 2.5}, ["degree"], "degree must be a whole number that is ≥ 1 and ≤ 10."),
        ({"sample_weight": [1, -1, 1]}, ["sample_weight", 1], "must be a finite number that is ≥ 0."),
        ({"view": {"x": [0, 1]}}, ["view", "y"], "The field view.y is missing."),
        ({"view": VIEW | {"x": [0]}}, ["view", "x"], "view.x must be a list of 2 values."),
        ({"view": VIEW | {"z": 1}}, ["view", "z"], "The fields are x, y, field, machine."),
    ],
)
def test_a_wrong_value_is_told_what_it_must_be(live_client, change, loc, message):
    reason = refusal(live_client.post("/fit", content=json.dumps(TEXTBOOK | change)))
    assert (reason["type"], reason["loc"]) == ("invalid_input", ["body", *loc])
    assert message in reason["msg"]


@pytest.mark.parametrize(
    ("change", "kind", "field"),
    [
        ({"y": [1, 1, 1]}, "one_class", "y"),
        ({"X": [[i] for i in range(101)], "y": list(range(101))}, "too_many_classes", "y"),
        ({"y": [1, 1, "1"]}, "invalid_input", "y"),
        ({"y": [1, True, 0]}, "invalid_input", "y"),
        ({"X": [[3, 3], [4], [1, 1]]}, "invalid_input", "X"),
        ({"X_test": [[1, 2, 3]]}, "invalid_input", "X_test"),
        ({"X_test": [[1e308, 1e308]], "kernel": "poly"}, "invalid_input", "X_test"),
        ({"X": [[3], [4], [1]], "view": VIEW}, "invalid_input", "view"),
        ({"view": VIEW | {"x": [5, 5]}}, "invalid_input", "view"),
        ({"view": VIEW | {"x": [-1e308, 1e308]}}, "invalid_input", "view"),
    ],
)
def test_the_solvers_refusals_name_their_field(live_client, change, kind, field):
    reason = refusal(live_client.post("/fit", json=TEXTBOOK | change))
    assert (reason["type"], reason["loc"][1]) == (kind, field)


def test_a_probe_of_the_wrong_width_names_its_field(live_client):
    assert refusal(live_client.post("/probe", json=TEXTBOOK | {"point": [1]}))["loc"][1] == "point"


def test_not_separable_carries_its_proof(live_client):
    reason = refusal(live_client.post("/fit", json={"X": [[0], [2], [1]], "y": [1, 1, -1], "C": "inf"}))
    assert reason["type"] == "not_separable"
    assert reason["ctx"] == {"weights": pytest.approx([0.5, 0.5, 1]), "point": pytest.approx([1])}


BROKEN_BODIES = {
    "empty": b"",
    "cut short": b'{"X":[[0,0],[1,',
    "not an object": b"[1,2]",
    "deep": b'{"X":' + b"[" * 100_000,
    "deep and large": b'{"X":' + b"[" * 2_000_000,
    "endless number": b'{"X":[[' + b"9" * 2_000_000 + b"]]}",
    "endless label": b'{"X":[[0]],"y":[' + b"9" * 100_000 + b"]}",
    "endless field": b'{"' + b"k" * 100_000 + b'":1}',
    "broken UTF-8": b'{"X":[[0],[1]],"y":["\xff\xfe","b"]}',
    "lone surrogate": b'{"X":[[0],[1]],"y":["\\ud800","b"]}',
    "UTF-16": json.dumps(TEXTBOOK).encode("utf-16"),
    "field that looks like a path": b'{"a` - at `$.view.x[7]":1}',
}


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize("name", BROKEN_BODIES)
def test_a_broken_body_gets_a_short_refusal_everywhere(live_client, path, name):
    response = live_client.post(path, content=BROKEN_BODIES[name])
    assert refusal(response)["type"] == "invalid_input"
    assert len(response.content) < 1000


def test_messages_follow_lang_and_nothing_else(live_client):
    def message(**options):
        return refusal(live_client.post(json=TEXTBOOK | {"C": 0}, **options))["msg"]

    assert message(url="/fit?lang=zh") == 'C 的取值必须是：> 0 的有限数 或 "inf"。'
    assert message(url="/fit", headers={"accept-language": "zh", "cookie": "lang=zh"}).startswith("C must")


def test_a_refusal_from_another_process_is_translated_too(live_client):
    body = json.dumps(TEXTBOOK | {"y": [1, 1, 1]})
    here, there = (refusal(live_client.post("/fit?lang=zh", content=body + " " * n)) for n in (0, 300_000))
    assert here == there
    assert "类" in here["msg"]


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["x", "y", "field"]), inner),
    max_leaves=8,
)
fields = st.sampled_from(
    ["X", "y", "C", "kernel", "gamma", "degree", "coef0", "sample_weight", "X_test", "view"]
)


@given(changes=st.dictionaries(fields | st.text(), values, min_size=1, max_size=2))
def test_any_value_in_any_field_is_answered_or_refused(live_client, changes):
    response = live_client.post("/fit", content=json.dumps(TEXTBOOK | changes))
    assert response.status_code == 200 or refusal(response)["msg"]


@given(start=st.integers(0, 60), length=st.integers(0, 4), noise=st.binary(max_size=4))
def test_any_damage_to_a_body_is_answered_or_refused(live_client, start, length, noise):
    body = json.dumps(TEXTBOOK).encode()
    response = live_client.post("/fit", content=body[:start] + noise + body[start + length :])
    assert response.status_code == 200 or refusal(response)["msg"]
