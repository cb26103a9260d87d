import re
from urllib.parse import urljoin

import pytest

from svm_playground.app.language import preferred_language
from tests.app.problems import TEXTBOOK, refusal
from tests.servers import client_for, running_server

HTML = {"accept": "text/html"}


@pytest.fixture
def visitor(live_server):
    """With no cookies yet."""
    with client_for(live_server) as client:
        yield client


def language(response):
    return re.search(r'<html[^>]* lang="(\w+)', response.text)[1]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("en-GB,zh;q=0.9", "en"),
        ("de, ZH-TW;q=0.5, en;q=0.4", "zh"),
        ("en;q=0.1,zh", "zh"),
        ("zh;q=0", "en"),
        ("zh;q=high,fr", "en"),
        ("*", "en"),
        ("", "en"),
    ],
)
def test_the_browsers_preference(header, expected):
    assert preferred_language(header) == expected


def test_the_browser_chooses_until_the_visitor_does(visitor):
    visitor.headers["accept-language"] = "zh-CN"
    assert language(visitor.get("/")) == "zh"
    assert language(visitor.get("/?lang=klingon")) == "zh"
    assert not visitor.cookies
    assert language(visitor.get("/?lang=en")) == "en"
    assert language(visitor.get("/docs")) == "en"
    assert language(visitor.get("/?lang=zh")) == "zh"
    assert dict(visitor.cookies) == {"lang": "zh"}


@pytest.mark.parametrize(
    "path", ["/", "/docs", "/openapi.json", "/static/js/api-docs.js", "/fit", "/nowhere"]
)
def test_every_reply_has_the_strict_policy_and_no_cookie(visitor, path):
    for response in (visitor.get(path), visitor.post(path + "?lang=zh", json=TEXTBOOK)):
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert not re.search(r"unsafe|http|\*", policy)
        assert response.headers["x-content-type-options"] == "nosniff"
        assert "set-cookie" not in response.headers


@pytest.mark.parametrize("path", ["/", "/docs", "/no/such/page"])
def test_pages_refer_only_to_files_that_this_server_has_by_relative_addresses(visitor, path):
    page = visitor.get(path, headers=HTML)
    addresses = re.findall(r'(?:src|href)="(?!data:|#|\?)([^"]*)"', page.text)
    assert addresses
    for address in addresses:
        assert address.startswith(("./", "../"))
        assert visitor.get(urljoin(str(page.url), address), follow_redirects=True).status_code == 200, address


def test_static_files_are_revalidated(visitor):
    first = visitor.get("/static/js/api-docs.js")
    assert first.headers["content-type"].startswith("text/javascript")
    assert first.headers["cache-control"] == "no-cache"
    assert visitor.get(first.url, headers={"if-none-match": first.headers["etag"]}).status_code == 304


def test_wrong_addresses_and_methods(visitor):
    assert refusal(visitor.get("/nowhere"), 404)["type"] == "not_found"
    assert refusal(visitor.get("/static/%2e%2e/pyproject.toml"), 404)["type"] == "not_found"
    page = visitor.get("/nowhere?lang=zh", headers=HTML)
    assert (page.status_code, language(page)) == (404, "zh")
    assert refusal(visitor.get("/fit"), 405)["type"] == "wrong_method"
    assert visitor.get("/fit").headers["allow"] == "POST"
    assert refusal(visitor.post("/health"), 405)["type"] == "wrong_method"


def test_a_trailing_slash_redirects_without_losing_a_prefix(visitor):
    assert visitor.get("/docs/?lang=zh").headers["location"] == "../docs?lang=zh"


def test_a_prefix_that_the_proxy_leaves_on():
    with running_server(env={"SVM_PATH_PREFIX": "/ml/svm/"}) as server, client_for(server.url) as client:
        assert client.get("/ml/svm?lang=zh", follow_redirects=True).url == f"{server.url}/ml/svm/?lang=zh"
        assert '"./static-' in client.get("/ml/svm/").text
        assert client.get("/ml/svm/static/js/api-docs.js").status_code == 200
        assert client.post("/ml/svm/fit", json=TEXTBOOK).status_code == 200
