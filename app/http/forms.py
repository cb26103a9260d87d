"""Read a multipart form into its request type, in memory."""

import logging
import math
from collections import defaultdict
from typing import TypeVar

import msgspec
from msgspec import inspect as types
from python_multipart.multipart import Field, File, create_form_parser

from svm_playground.app.http.validation import alternatives, explain
from svm_playground.app.settings import settings
from svm_playground.solver.errors import InvalidInput

FormType = TypeVar("FormType")

FORM = "multipart/form-data"
# A form may name every feature, and has a few other fields.
PARSER_CONFIG = {"MAX_MEMORY_FILE_SIZE": math.inf, "MAX_FIELDS": settings.max_features + 100}

# Its warnings quote what was sent.
logging.getLogger("python_multipart").setLevel(logging.CRITICAL)


class Upload:
    """A file sent in a form."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self.content = content


def read_form(body: bytes, content_type: bytes, form_type: type[FormType]) -> FormType:
    lists = _list_fields(form_type)
    parts = _parts(body, content_type)
    values = {name: sent if name in lists or len(sent) > 1 else sent[0] for name, sent in parts.items()}
    try:
        return msgspec.convert(values, form_type, strict=False)
    except msgspec.ValidationError as error:
        raise explain(error, form_type) from None


def _list_fields(form_type: type) -> set[str]:
    form = types.type_info(form_type)
    assert isinstance(form, types.StructType)
    return {
        field.encode_name
        for field in form.fields
        if any(isinstance(choice, types.ListType) for choice in alternatives(field.type))
    }


def _parts(body: bytes, content_type: bytes) -> dict[str, list[str | Upload]]:
    parts: dict[str, list[str | Upload]] = defaultdict(list)

    def add_field(field: Field) -> None:
        if field.value:
            parts[(field.field_name or b"").decode()].append(field.value.decode())

    def add_file(file: File) -> None:
        file.file_object.seek(0)
        upload = Upload((file.file_name or b"").decode(errors="replace"), file.file_object.read())
        parts[(file.field_name or b"").decode()].append(upload)

    unreadable = InvalidInput("The request is not a multipart form with its fields in UTF-8.")
    if not content_type.lower().startswith(FORM.encode()):
        raise unreadable
    try:
        parser = create_form_parser({"Content-Type": content_type}, add_field, add_file, PARSER_CONFIG)
        parser.write(body)
        parser.finalize()
    except ValueError:
        raise unreadable from None
    return parts
