import pytest

from svm_playground.app.practice.kinds import KINDS


@pytest.mark.parametrize("kind", ["hard-margin", "soft-margin"])
def test_an_exercise_is_solved_by_the_solution_endpoint(live_client, kind):
    name = {"kind": kind, "seed": "20270142"}
    question = live_client.post("/exercise", json=name).json()
    assert question["line"] is None
    solved = live_client.post("/solution", json={key: question[key] for key in ("X", "y", "C")}).json()
    answer = {key: solved[key] for key in ("w", "b", "alpha")}
    assert live_client.post("/exercise/check", json=name | {"answer": answer}).json()["correct"] is True


def test_an_unknown_kind_is_refused_with_the_known_ones(live_client):
    reply = live_client.post("/exercise", json={"kind": "easy", "seed": "1"})
    assert reply.status_code == 422
    assert all(kind in reply.json()["detail"][0]["msg"] for kind in KINDS)


def test_each_student_has_their_own_homework_and_the_key_comes_only_when_asked(live_client):
    request = {"assignment": "Week 3", "kinds": [*KINDS], "students": ["7", "8", "007"]}
    seven, eight, padded = live_client.post("/homework", json=request).json()["sheets"]
    assert seven["questions"] == padded["questions"]
    assert all(a["X"] != b["X"] for a, b in zip(seven["questions"], eight["questions"], strict=True))
    assert seven["key"] is None
    for question in seven["questions"]:
        assert (
            live_client.post("/exercise", json={"kind": question["kind"], "seed": "week 3/7"}).json()
            == question
        )
    key = live_client.post("/homework", json=request | {"key": True}).json()["sheets"][0]["key"]
    assert [*map(len, key)] == [
        sum(len(part["symbols"]) for part in each["parts"]) for each in seven["questions"]
    ]
