from functools import cache

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from svm_playground.app.features import ENDPOINTS
from svm_playground.app.http.forms import Upload

pytestmark = pytest.mark.slow

# Not `positive_data_acceptance`: no schema can say that y is as long as X, or has two classes.
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
]
JSON_PATHS = [path for path, endpoint in ENDPOINTS.items() if not endpoint.takes_form]
quickly = settings(max_examples=40, suppress_health_check=list(HealthCheck))


@pytest.fixture(scope="module")
def schema(live_server, live_client):
    loaded = schemathesis.openapi.from_dict(live_client.get("/openapi.json").json())
    loaded.config.update(base_url=live_server)
    return loaded


def test_the_schema_is_valid_and_lists_every_endpoint(schema):
    schema.validate()
    assert schema.raw_schema["paths"].keys() >= ENDPOINTS.keys() | {"/health"}


def test_only_an_endpoint_that_takes_points_states_a_limit_on_them(schema):
    fit, split, qr = (
        schema.raw_schema["paths"][path]["post"]["description"] for path in ("/fit", "/split", "/qr")
    )
    assert fit.endswith("Takes up to 200,000 points with the linear kernel, and 20,000 with another.")
    assert split.endswith("Takes up to 200,000 points.")
    assert "Takes up to" not in qr


@pytest.mark.parametrize("path", ENDPOINTS)
def test_each_example_runs_and_its_answer_fits_the_schema(schema, live_client, path):
    example = ENDPOINTS[path].example
    if ENDPOINTS[path].takes_form:
        files = {key: (each.name, each.content) for key, each in example.items() if isinstance(each, Upload)}
        response = live_client.post(
            path, files=files, data={key: example[key] for key in example.keys() - files}
        )
    else:
        [media] = schema.raw_schema["paths"][path]["post"]["requestBody"]["content"].values()
        response = live_client.post(path, json=media["example"])
    assert response.status_code == 200, response.text
    response.request.read()
    schema[path]["POST"].validate_response(response)


@pytest.fixture(scope="module")
def cases(schema):
    """A strategy takes longer to build than to draw from."""
    return cache(
        lambda path, mode=GenerationMode.POSITIVE: schema[path]["POST"].as_strategy(generation_mode=mode)
    )


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize("mode", GenerationMode)
@quickly
@given(data=st.data())
def test_generated_requests_find_no_fault(cases, path, mode, data):
    data.draw(cases(path, mode)).call_and_validate(checks=CHECKS)


@pytest.mark.parametrize("path", JSON_PATHS)
@quickly
@given(data=st.data())
def test_generated_settings_on_real_points_find_no_fault(cases, path, data):
    """Generated points are seldom a problem at all, so on their own they would not get far."""
    case = data.draw(cases(path))
    example = ENDPOINTS[path].example
    kept = data.draw(st.sets(st.sampled_from(["X", *sorted(case.body)]), max_size=3)) - {"X", "y"}
    case.body = example | {name: case.body[name] for name in kept}
    case.call_and_validate(checks=CHECKS)
