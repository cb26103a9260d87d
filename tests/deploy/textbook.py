"""The book's example 7.1, as a check that a deployed server really fits."""

import pytest

from tests.app.problems import TEXTBOOK


def assert_fits(client):
    response = client.post("/fit", json=TEXTBOOK)
    assert response.status_code == 200, response.text
    plane = response.json()["hyperplane"]
    assert [*plane["w"], plane["b"]] == pytest.approx([0.5, 0.5, -2])
