"""Valid requests at the ends of every range. Warnings are errors here, so an overflow shows as a fault."""

import json
from typing import get_args

import msgspec
import numpy as np
import pytest

from svm_playground.app.features import ENDPOINTS
from svm_playground.app.http.endpoint import Job
from svm_playground.solver import Budget

SIZES = [1e-308, 1e-160, 1e-100, 1e-30, 1e-8, 1e8, 1e30, 1e99, 1e100, 1e308]


def extreme_request(example, seed):
    rng = np.random.default_rng(seed)

    def size():
        return float(rng.choice(SIZES)) if rng.random() < 0.25 else 1.0

    def rows(count):
        scale, offset = min(size(), 1e300), size() * (rng.random() < 0.2)
        return (rng.integers(-2, 3, (count, len(example["X"][0]))) * scale + offset).tolist()

    n, half = int(rng.choice([2, 3, 6, 12])), size()
    request = {"X": rows(n), "y": np.resize([1, -1], n).tolist(), "gamma": size(), "coef0": size()}
    request |= {"kernel": str(rng.choice(["linear", "poly", "rbf"])), "degree": int(rng.choice([1, 2, 10]))}
    optional = {
        "gamma": "scale",
        "coef0": 0,
        "sample_weight": [size() * (rng.random() < 0.9) for _ in range(n)],
        "X_test": rows(2),
        "view": {"x": [-half, half], "y": [0, size()], "field": 3},
    }
    own = {"C": "inf" if rng.random() < 0.2 else size(), "point": rows(1)[0], "alpha": [size()] * n}
    request |= {name: value for name, value in optional.items() if rng.random() < 0.35}
    return example | request | {name: value for name, value in own.items() if name in example}


@pytest.mark.parametrize("path", [path for path, endpoint in ENDPOINTS.items() if "X" in endpoint.example])
def test_extreme_numbers_get_a_finite_answer_or_a_refusal(path):
    endpoint, answered = ENDPOINTS[path], 0
    two_class_answer, *_ = get_args(endpoint.answer_type) or [endpoint.answer_type]
    for seed in range(60):
        body = json.dumps(extreme_request(endpoint.example, seed))
        reply = Job(endpoint, b"", "en").reply(body.encode(), Budget(seconds=5))
        assert reply.status in (200, 422), body
        if reply.status == 200:
            # NaN and infinity are written as null, which a field of floats does not take.
            msgspec.json.decode(reply.body, type=two_class_answer)
            answered += 1
    assert answered >= 5
