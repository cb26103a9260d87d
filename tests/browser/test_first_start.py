import pytest
from playwright.sync_api import expect

from svm_playground.app.processes import FORKS
from tests.app.slow_start import slowly_starting_server
from tests.browser.playground_page import PlaygroundPage


@pytest.mark.skipif(not FORKS, reason="the stand-in is passed on by forking")
def test_the_line_is_drawn_under_a_progress_bar_that_then_goes(page, axe, tmp_path):
    with slowly_starting_server(tmp_path / "compiled") as server:
        playground = PlaygroundPage(page).open(address=server.url)
        assert playground.result()["support_vectors"]
        page.wait_for_function("() => document.querySelector('#starting progress').value > 0")
        assert page.evaluate("() => document.documentElement.scrollHeight <= innerHeight")
        assert axe(page) == []
        (tmp_path / "compiled").touch()
        expect(page.locator("#starting")).to_have_count(0)
