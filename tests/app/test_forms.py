import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from svm_playground.app.http.forms import Upload, read_form
from svm_playground.solver.errors import InvalidInput


class Form(Struct, forbid_unknown_fields=True):
    file: Upload
    label: str | None = None
    features: list[str] | None = None
    rows: int = 0


def encoded(data=None, content=b"1,2", field="file"):
    request = httpx.Request("POST", "http://test", data=data, files={field: ("西瓜.csv", content)})
    return request.read(), request.headers["content-type"].encode()


@given(content=st.binary(), features=st.lists(st.text(min_size=1), min_size=1, max_size=3))
def test_a_form_arrives_as_it_was_sent(content, features):
    form = read_form(*encoded({"features": features, "label": "", "rows": 7}, content), Form)
    assert (form.file.name, form.file.content) == ("西瓜.csv", content)
    assert (form.features, form.label, form.rows) == (features, None, 7)


def test_a_large_file_needs_no_disk(monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "/nonexistent")
    assert len(read_form(*encoded(content=bytes(5_000_000)), Form).file.content) == 5_000_000


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        (encoded(field="upload"), 'There is no field "upload"'),
        (encoded({"file": "text"}, field="label"), "file must be a file"),
        (encoded({"rows": "many"}), "rows must be a whole number"),
        (encoded({"label": ["a", "b"]}), "label must be text"),
        (encoded({"label": b"\xff"}), "UTF-8"),
        ((b"{}", b"application/json"), "not a multipart form"),
        ((b"", b"multipart/form-data"), "not a multipart form"),
    ],
)
def test_a_wrong_form_is_told_why(sent, message):
    with pytest.raises(InvalidInput, match=message):
        read_form(*sent, Form)


@given(cut=st.integers(5, 200))
def test_a_form_that_is_cut_short_is_never_half_read(cut):
    body, content_type = encoded({"label": "kind"})
    with pytest.raises(InvalidInput):
        read_form(body[:-cut], content_type, Form)
