"""The OpenAPI schema of the compute endpoints, made from the same types that read and write them."""

import inspect
from collections.abc import Iterable
from typing import Any, get_args

import msgspec

from svm_playground.app.http.endpoint import Endpoint
from svm_playground.app.http.forms import FORM, Upload
from svm_playground.app.http.refusals import Refusal
from svm_playground.app.language import ENGLISH
from svm_playground.app.settings import settings

Schema = dict[str, Any]

JSON = "application/json"
LANGUAGE_PARAMETER = {
    "name": "lang",
    "in": "query",
    "description": "The language of messages: `zh` for Chinese, and otherwise English.",
    "schema": {"type": "string", "default": ENGLISH},
}
REFUSALS = {
    "408": "`slow_upload`: the body took too long to arrive.",
    "413": "`too_large`: the body is past its limit.",
    "422": "`invalid_input`, `one_class`, `too_many_classes`, `not_separable`, `nu_out_of_range`, "
    "`ill_conditioned`, `time_limit`, `too_large`, or an unreadable file.",
    "503": "`busy`: too much heavy work is waiting. Try again after `Retry-After` seconds.",
}


def add_endpoints(schema: Schema, endpoints: Iterable[Endpoint]) -> None:
    endpoints = list(endpoints)
    types = [Refusal, *(kind for each in endpoints for kind in (each.request_type, *_answer_types(each)))]
    references, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}", schema_hook=_file_schema
    )
    reference_to = dict(zip(types, references, strict=True))
    for each in endpoints:  # msgspec would want a tag in each answer to tell them apart
        reference_to.setdefault(
            each.answer_type, {"anyOf": [reference_to[kind] for kind in _answer_types(each)]}
        )
    operations = {each.path: {"post": _operation(each, reference_to)} for each in endpoints}
    for form in (each.request_type for each in endpoints if each.takes_form):
        _empty_for_null(components[form.__name__])
    schema["paths"] = operations | schema["paths"]
    schema.setdefault("components", {}).setdefault("schemas", {}).update(_plain_arrays(components))


def _answer_types(endpoint: Endpoint) -> tuple[type, ...]:
    return get_args(endpoint.answer_type) or (endpoint.answer_type,)


def _empty_for_null(form: Schema) -> None:
    """Show a form's optional fields as empty by default.

    A form has no null, and a client that saw it in the schema would send the word "null".
    """
    for field in form["properties"].values():
        if field.get("default", "") is None:
            kinds = [kind for kind in field.pop("anyOf") if kind != {"type": "null"}]
            field.update(kinds[0] if len(kinds) == 1 else {"type": "string"}, default="")


def _plain_arrays(node: Any) -> Any:
    """Write a tuple of one type as an array of fixed length, since many tools misread `prefixItems`."""
    if isinstance(node, list):
        return [_plain_arrays(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _plain_arrays(value) for key, value in node.items()}
    if (items := node.get("prefixItems")) and items.count(items[0]) == len(items):
        node["items"] = node.pop("prefixItems")[0]
    return node


def _file_schema(kind: type) -> Schema:
    if kind is not Upload:
        raise NotImplementedError(kind)
    return {"type": "string", "format": "binary"}


def _operation(endpoint: Endpoint, reference_to: dict[type, Schema]) -> Schema:
    def response(description: str, kind: type) -> Schema:
        return {"description": description, "content": {JSON: {"schema": reference_to[kind]}}}

    summary, _, description = (inspect.getdoc(endpoint.work) or "").partition("\n")
    request: Schema = {"schema": reference_to[endpoint.request_type]}
    if not endpoint.takes_form:
        request["example"] = endpoint.example
    return {
        "operationId": endpoint.path.strip("/").replace("/", "_"),
        "summary": summary,
        "description": f"{description.strip()}\n\n{_limit(endpoint)}".strip(),
        "parameters": [LANGUAGE_PARAMETER],
        "requestBody": {"required": True, "content": {FORM if endpoint.takes_form else JSON: request}},
        "responses": {"200": response("The answer.", endpoint.answer_type)}
        | {status: response(meaning, Refusal) for status, meaning in REFUSALS.items()},
    }


def _limit(endpoint: Endpoint) -> str:
    if not (endpoint.takes_form or hasattr(endpoint.request_type, "rows")):
        return ""
    points, with_kernel = min(endpoint.max_points, settings.max_points), settings.max_kernel_points
    if points <= with_kernel or not hasattr(endpoint.request_type, "check_size"):
        return f"Takes up to {points:,} points."
    return f"Takes up to {points:,} points with the linear kernel, and {with_kernel:,} with another."
