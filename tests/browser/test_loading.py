"""How much a visit fetches, and what becomes of a part that cannot be fetched."""

import pytest
from playwright.sync_api import expect

from tests.browser.playground_page import PlaygroundPage

# Unlike Playwright's events, these tell what came from the browser's cache.
FETCHED = """() => ["navigation", "resource"]
  .flatMap((kind) => performance.getEntriesByType(kind))
  .filter((entry) => entry.transferSize > 0)
  .map((entry) => entry.name)"""
SHOW_A_PART = """
const { lazy } = await load("ui/lazy.js");
const part = lazy(() => load("../vendor/katex.js"));
globalThis.opened = 0;
await Promise.all([1, 2].map(() => part.run(() => (opened += 1))));
"""


def visit(page, path):
    page.goto("about:blank")
    PlaygroundPage(page).open(address=path)
    if "lessons" in path:
        expect(page.locator(".katex").first).to_be_attached()
        expect(page.locator("#panel .progress")).to_have_count(0)
        page.evaluate("() => document.fonts.ready")
    return page.evaluate(FETCHED)


@pytest.mark.parametrize("path", ["/", "/lessons/soft-margin#penalty", "/lessons/rbf?lang=zh"])
def test_a_visit_takes_few_requests_and_the_next_fewer(new_page, path):
    page = new_page(own_context=True)
    first, second = visit(page, path), visit(page, path)
    assert len(first) <= 15, first
    assert 2 <= len(second) <= 4, second
    assert any("katex" in address for address in first) == ("lessons" in path)


def test_a_part_that_did_not_arrive_can_be_asked_for_again(page, playground):
    page.route("**/katex.js?*", lambda route: route.abort(), times=1)
    playground.script(SHOW_A_PART)
    assert page.evaluate("() => opened") == 0
    page.get_by_role("button", name="Try again").click()
    page.wait_for_function("() => opened === 1")


def test_a_page_from_before_an_upgrade_asks_for_a_reload(page, playground, live_server):
    def as_after_an_upgrade(route):
        route.continue_(url=route.request.url.replace("/static-", "/static-0"))

    playground.script('await load("ui/lazy.js")')
    page.route(f"{live_server}/static-*/**", as_after_an_upgrade)
    playground.script(SHOW_A_PART)
    expect(page.locator("#notices")).to_contain_text("The playground has been updated.")
    assert page.evaluate("() => opened") == 0
