import numpy as np
import pytest


@pytest.mark.parametrize("classes", [2, 3])
def test_the_range_of_nu_is_where_fit_answers(live_client, classes):
    y = np.resize([0, *range(classes)], 40)
    X = np.random.default_rng(3).normal(size=(40, 2)) + 1.5 * y[:, None]
    body = {"X": X.tolist(), "y": y.tolist()}
    low, high = live_client.post("/nu-range", json=body).json().values()
    tried = [0.99 * low, 1.01 * low, high, 1.01 * high]
    assert [live_client.post("/fit", json=body | {"nu": nu}).status_code for nu in tried] == [
        422,
        200,
        200,
        422,
    ]


@pytest.mark.parametrize("extra", [{"task": "regress"}, {"kernel": "sigmoid"}, {"C": 1}])
def test_only_a_classifier_that_takes_nu_has_a_range(live_client, extra):
    assert live_client.post("/nu-range", json={"X": [[0], [1]], "y": [0, 1], **extra}).status_code == 422
