import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.playground_page import PlaygroundPage

TEXTBOOK = [(3, 3, 1), (4, 3, 1), (1, 1, -1)]
TEXTBOOK_LINE = "0.5 x⁽¹⁾ + 0.5 x⁽²⁾ − 2 = 0"
NOTE_STORAGE = """
window.touched = [];
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get: () => void touched.push(name) });
}
"""


@contextmanager
def another_site(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def embed_code(playground):
    playground.load(TEXTBOOK).page.click("[data-action=share]")
    return playground.page.input_value("#embed-code")


def test_another_site_can_frame_the_embed_and_nothing_else(playground, new_page, live_server, tmp_path):
    others = "".join(f'<iframe src="{live_server}/{path}"></iframe>' for path in ["", "teach", "lessons"])
    (tmp_path / "index.html").write_text(embed_code(playground) + others)
    slides = new_page()
    with another_site(tmp_path) as address:
        slides.goto(address)
        expect(slides.frame_locator("iframe >> nth=0").locator("#equation")).to_have_text(TEXTBOOK_LINE)
    assert [frame.locator(".site-header").count() for frame in slides.frames[1:]] == [1, 0, 0, 0]


def test_it_is_live_and_never_touches_the_visitor_s_storage(playground, new_page, axe):
    link = embed_code(playground).split('"')[1]
    page = new_page(viewport={"width": 640, "height": 400})
    page.add_init_script(NOTE_STORAGE)
    page.goto(link.replace("#", "?lang=en#"))
    expect(page.locator("#equation")).to_have_text(TEXTBOOK_LINE)
    PlaygroundPage(page).drag((1, 1), (2, 1.5))
    expect(page.locator("#equation")).not_to_have_text(TEXTBOOK_LINE)
    page.get_by_role("button", name="Put it back").click()
    expect(page.locator("#equation")).to_have_text(TEXTBOOK_LINE)
    assert (page.evaluate("touched"), page.context.cookies()) == ([], [])
    assert page.locator("#plot").bounding_box()["height"] > 280
    assert axe(page) == []

    page.goto(link[:-9])
    expect(page.locator("#embed-foot")).to_contain_text("damaged")
