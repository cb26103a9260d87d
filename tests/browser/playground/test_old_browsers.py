"""What Chromium can stand in for. `npm run floor` holds the code to the oldest browsers."""

from playwright.sync_api import expect

from tests.browser.playground_page import PlaygroundPage

COPIES = """() => {
    const list = Object.freeze([3, 1, 2]);
    return [list.toSorted(), list.toSorted((a, b) => b - a), list.toReversed(), list.with(-1, 0),
            list.toSpliced(1), list.toSpliced(1, 1), list.toSpliced(1, 0, 7, 8)];
}"""


def test_the_page_brings_the_array_methods_that_chrome_109_lacks(page):
    native = page.evaluate(COPIES)
    page.add_init_script(
        "for (const name of ['toSorted', 'toReversed', 'toSpliced', 'with']) delete Array.prototype[name]"
    )
    playground = PlaygroundPage(page).open().load([(2, 2, 1), (-2, -2, -1)]).drag((2, 2), (2, 1))
    assert page.evaluate(COPIES) == native
    assert playground.shows("positive", 2, 1, radius=6)


def test_an_older_browser_is_told_so(playground):
    message = playground.page.locator("#old-browser")
    expect(message).to_be_hidden()
    # An older browser skips the rule that hides it.
    playground.page.evaluate("""() => {
        const [sheet] = document.styleSheets;
        sheet.deleteRule([...sheet.cssRules].findIndex(({ cssText }) => cssText.includes("height: 1lh")));
    }""")
    expect(message).to_be_visible()
    expect(message).to_contain_text("Safari 16.4, Chrome 109, Firefox 115")
