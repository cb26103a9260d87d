import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.qr_codes import scan
from tests.servers import running_server


def assert_invites_to(page, address):
    expect(page.locator("#address")).to_have_text(address.rstrip("/") if address.count("/") == 3 else address)
    assert scan(page.get_by_alt_text(address)) == address


def type_address(page, text):
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")


def with_offer(page, path="/join", **offer):
    """Tests listen on loopback alone, so this stands in for a server that has interfaces to offer."""

    def rewrite(route):
        response = route.fetch()
        body = re.sub(r'(id="offer">)[^<]*', lambda found: found[1] + json.dumps(offer), response.text())
        route.fulfill(response=response, body=body)

    page.route(path, rewrite)
    page.goto(path)


def test_it_shows_the_address_that_the_page_came_by(page, insecure_server, axe):
    page.goto(f"{insecure_server}/join")
    assert_invites_to(page, f"{insecure_server}/")
    assert page.locator("#address").evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)") >= 56
    assert page.evaluate("() => document.documentElement.scrollHeight <= innerHeight")
    assert axe(page) == []


def test_the_setting_comes_first(page):
    address = "https://school.test/svm/"
    with running_server("--public-url", address) as server:
        page.goto(f"{server.url}/join")
        assert_invites_to(page, address)


def test_the_teacher_picks_among_interfaces_and_never_gets_localhost(page):
    interfaces = ["http://192.0.2.20:8000/", "http://198.51.100.4:8000/"]
    with_offer(page, publicUrl="http://localhost:8000", interfaces=interfaces, loopbackOnly=False)
    assert_invites_to(page, interfaces[0])
    page.get_by_role("button", name="198.51.100.4:8000").click()
    assert_invites_to(page, interfaces[1])
    expect(page.locator("main")).not_to_contain_text("localhost")


def test_it_asks_when_it_cannot_know_and_keeps_the_answer(page, live_server, axe):
    page.goto("/join")
    expect(page.get_by_text("--host 0.0.0.0")).to_be_visible()
    expect(page.locator("#address")).to_have_count(0)
    assert axe(page) == []

    type_address(page, "192.0.2.20")
    address = live_server.replace("127.0.0.1", "192.0.2.20") + "/"
    assert_invites_to(page, address)
    page.reload()
    assert_invites_to(page, address)
    page.get_by_role("link", name="中文").click()
    expect(page.get_by_role("heading")).to_have_text("加入课堂")
    assert_invites_to(page, address)


def test_addresses_are_read_as_people_type_them(page):
    page.goto("/join")
    for typed, address in [
        (" 192.0.2.20:9000 ", "http://192.0.2.20:9000/"),
        ("１９２。０。２。２１：８０", "http://192.0.2.21/"),
        ("HTTPS://School.test/svm/", "https://school.test/svm/"),
        ("school.test/svm/?lang=zh", "http://school.test/svm/?lang=zh"),
        ("[2001:db8::5]:8000", "http://[2001:db8::5]:8000/"),
    ]:
        type_address(page, typed)
        assert_invites_to(page, address)
        page.get_by_role("button", name="Change the address").click()
        expect(page.get_by_role("textbox")).to_be_focused()


@pytest.mark.parametrize(
    ("complaint", "texts"),
    [
        ("means that device", ["localhost", "http://127.0.0.2:8000", "0.0.0.0:8000", "[::1]", "a.localhost"]),
        (
            "not a web address",
            ["192.0.2", "192.0.2.300", "my laptop", "ftp://school.test", "javascript:alert(1)"],
        ),
    ],
)
def test_useless_addresses_are_refused(page, complaint, texts):
    for text in texts:
        page.goto("/join")
        type_address(page, text)
        expect(page.locator("#complaint")).to_contain_text(complaint)
        expect(page.locator("#address")).to_have_count(0)


def test_a_qr_code_holds_any_text_up_to_its_capacity(page):
    page.goto("/join")
    show = """async (text) => {
      const source = await (await import("./static/js/join/qr.js")).qrImage(text);
      if (source) document.body.replaceChildren(Object.assign(new Image(740), { src: source }));
      return source !== null;
    }"""
    for text in ["http://school.test/#支持向量", "svm-" * 738 + "x"]:
        assert page.evaluate(show, text)
        assert scan(page.locator("img")) == text
    assert not page.evaluate(show, "svm-" * 738 + "é")


def test_share_has_the_address_that_this_screen_knows(page):
    with_offer(page, "/", publicUrl="", interfaces=["http://192.0.2.20:8000/"], loopbackOnly=False)
    page.click("[data-action=share]")
    assert scan(page.locator("#share-code")).startswith("http://192.0.2.20:8000/#v")

    page.goto("/join")
    type_address(page, "198.51.100.4:8000")
    page.goto("/")
    page.click("[data-action=share]")
    assert scan(page.locator("#share-code")).startswith("http://198.51.100.4:8000/#v")
    assert '"http://198.51.100.4:8000/embed#v' in page.input_value("#embed-code")
