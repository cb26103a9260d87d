"""Requests that several tests send."""

import numpy as np

TEXTBOOK = {"X": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, -1], "C": "inf"}
VIEW = {"x": [-1, 5], "y": [-1, 5]}


def clouds(n, seed=0):
    rng = np.random.default_rng(seed)
    y = np.resize([1, -1], n)
    return {"X": (rng.normal(size=(n, 2)) + y[:, None]).round(2).tolist(), "y": y.tolist()}


def endless():
    """Minutes of work: random labels make every point a support vector, and each row is far to predict."""
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(6000, 8)).round(2), rng.choice([-1, 1], 6000)
    X_test = rng.normal(size=(200_000, 8)).round(1)
    return {"X": X.tolist(), "y": y.tolist(), "kernel": "rbf", "C": 1000, "X_test": X_test.tolist()}


def refusal(response, status=422):
    """The one reason of a refusal, whose shape this checks."""
    assert response.status_code == status, response.text[:300]
    assert response.headers["content-type"] == "application/json"
    [reason] = response.json()["detail"]
    assert reason.keys() == {"loc", "msg", "type", "ctx"}
    return reason
