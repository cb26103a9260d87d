from contextlib import ExitStack
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import Error, Locator, Page, expect, sync_playwright

from tests.browser import chromium
from tests.browser.contexts import Contexts
from tests.browser.playground_page import PlaygroundPage
from tests.servers import skip_unless_ci

AXE = Path(__file__).parent / "vendor" / "axe.min.js"
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "locale": "en-US"}

expect.set_options(timeout=30_000)


# Playwright keeps an event loop running, which would break async tests if it outlived this folder's.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            launched = chromium.launch(playwright)
        except Error as error:
            skip_unless_ci(f"Chromium could not be started: {error.message.splitlines()[0]}")
        yield launched
        launched.close()


@pytest.fixture(scope="module", autouse=True)
def at_a_hand_s_pace():
    """The page redraws once a frame. Playwright waits for that before a click, but not before these."""

    def after_a_frame(action):
        def act(target, *arguments, **options):
            getattr(target, "page", target).evaluate("() => new Promise(requestAnimationFrame)")
            return action(target, *arguments, **options)

        return act

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in product([Page, Locator], ["select_option", "focus", "fill"]):
            patch.setattr(owner, name, after_a_frame(getattr(owner, name)))
        yield


@pytest.fixture
def page_errors():
    """Uncaught errors and CSP violations of this test's pages. Any left at the end fail the test."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture(scope="package")
def contexts(browser, live_server):
    return Contexts(browser, live_server)


@pytest.fixture
def new_page(contexts, live_server, page_errors):
    """Opens a blank page that has stored nothing; takes the options of Playwright's new_context.

    Say `own_context=True` to have an empty cache too, or to change the context and not only the page.
    """

    def note_error(event):
        page_errors.append(event.error.stack or event.error.message)

    def open_page(own_context=False, **options):
        options = {"base_url": live_server, **LAPTOP, **options}
        context = opened.enter_context(contexts.new(options) if own_context else contexts.lend(options))
        context.on("weberror", note_error)
        opened.callback(context.remove_listener, "weberror", note_error)
        return context.new_page()

    with ExitStack() as opened:
        yield open_page


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def playground(page):
    return PlaygroundPage(page).open()


@pytest.fixture
def insecure_server(live_server):
    """The live server under a name that browsers do not trust, as a class sees it."""
    return live_server.replace("127.0.0.1", chromium.INSECURE_HOST)


@pytest.fixture
def axe():
    """Lists a page's accessibility violations, one line for each element."""

    def violations(page):
        if not page.evaluate("() => 'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        # Every rule runs, but the elements that pass are not described.
        options = {"preload": False, "resultTypes": ["violations"]}
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        return [
            f"{rule['id']}: {node['target']}: {node['failureSummary']}"
            for rule in found
            for node in rule["nodes"]
        ]

    return violations
