"""The whole product as a class may get it: over plain HTTP, under a path prefix, behind a real nginx."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import INSECURE_HOST
from tests.browser.playground_page import PlaygroundPage
from tests.browser.qr_codes import scan
from tests.deploy.nginx import nginx_before

TEXTBOOK = [(3, 3, 1), (4, 3, 1), (1, 1, -1)]
TEXTBOOK_LINE = "0.5 x⁽¹⁾ + 0.5 x⁽²⁾ − 2 = 0"


@pytest.fixture(scope="module")
def root(live_server, tmp_path_factory):
    with nginx_before([live_server], tmp_path_factory.mktemp("nginx"), prefix="/ml/svm") as proxy:
        yield proxy.url.replace("127.0.0.1", INSECURE_HOST) + "/"


@pytest.fixture
def page(new_page, root):
    """Fails the test on any request that leaves the prefix or finds nothing."""
    page = new_page()
    strays = []

    def note_request(request):
        if request.url.startswith("http") and not f"{request.url}/".startswith(root):
            strays.append(request.url)

    page.on("request", note_request)
    page.on("response", lambda response: response.status == 404 and strays.append(response.url))
    yield page
    assert strays == []


@pytest.fixture
def playground(page, root):
    return PlaygroundPage(page).open(address=root.rstrip("/"))


def pasted_text(page):
    page.evaluate("() => document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+v")
    return page.evaluate("() => document.activeElement.value")


def test_clicks_give_the_line_and_every_panel_opens(page, playground):
    assert not page.evaluate("() => isSecureContext")
    playground.load([]).click(3, 3).click(4, 3).click(1, 1, shift=True)
    assert playground.result()["support_vectors"] == [0, 2]

    answered = set()
    page.on("response", lambda response: response.ok and answered.add(Path(urlsplit(response.url).path).name))
    for panel in page.locator("[data-panel]").evaluate_all("(tabs) => tabs.map((tab) => tab.dataset.panel)"):
        playground.panel(panel)
        expect(page.locator("#panel .progress")).to_have_count(0)
    assert {"path", "steps", "solution", "katex.js"} <= answered
    assert len(playground.preset("iris").points()) >= 100


def test_a_copied_link_opens_on_another_device(page, playground, new_page, root):
    playground.load(TEXTBOOK)
    page.click("[data-action=share]")
    scanned = scan(page.locator("#share-code"))
    page.click("#copy-link")
    page.keyboard.press("Escape")
    assert pasted_text(page) == scanned
    assert scanned.startswith(root)

    classmate = new_page()
    classmate.goto(scanned)
    expect(classmate.locator("#equation")).to_have_text(TEXTBOOK_LINE)


def test_a_file_is_imported(page, playground):
    page.click("[data-action=import]")
    file = {"name": "book.csv", "mimeType": "text/csv", "buffer": b"a,b,label\n3,3,1\n4,3,1\n1,1,-1\n"}
    page.set_input_files("dialog input[type=file]", file)
    page.get_by_role("button", name="Import 3 points").click()
    assert playground.wait_for_state("(state) => state.rows.length === 3").points() == TEXTBOOK


def test_a_lesson_opens_in_chinese_and_the_language_stays(page, root):
    page.goto(f"{root}lessons/")
    page.click("#language")
    page.locator("main a[href*='lessons/']").first.click()
    assert PlaygroundPage(page).result()["support_vectors"]
    expect(page.locator(".katex").first).to_be_attached()
    page.click("a.brand")
    expect(page).to_have_url(root)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")


def test_the_example_in_the_api_docs_runs(page, root):
    page.goto(f"{root}docs")
    fit = page.locator(".opblock:has([data-path='/fit'])")
    fit.locator(".opblock-summary-control").click()
    with page.expect_response(f"{root}fit?*") as answer:
        fit.get_by_role("button", name="Execute").click()
    assert answer.value.json()["hyperplane"]["b"] == pytest.approx(-2)


def test_the_projector_screen_gives_the_prefix(page, root):
    page.goto(f"{root}join")
    expect(page.locator("#address")).to_have_text(root)
    assert scan(page.get_by_alt_text(root)) == root
    page.get_by_role("button", name="Copy the address").click()
    assert pasted_text(page) == root
