"""The course as one chapter to print."""

import re

from playwright.sync_api import expect

from svm_playground.app.lessons.course import read_course

# The My α tool shows no progress bar, and its numbers must be waited for all the same.
DELAY_CHECKS = """
const fetchNow = fetch;
fetch = async (address, options) => {
  if (String(address).includes("/check")) await new Promise((done) => setTimeout(done, 200));
  return fetchNow(address, options);
};
"""


def test_every_derivation_is_unfolded_and_every_number_is_worked_out(page, live_server):
    page.add_init_script(DELAY_CHECKS)
    page.goto(f"{live_server}/chapter")
    expect(page.locator("#print-chapter")).to_be_enabled(timeout=240_000)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 660, "height": 900})  # A4 within its margins
    lessons = [entry.lesson.content for entry in read_course(None)]
    expect(page.locator("article")).to_have_count(len(lessons))
    expect(page.locator("h4:visible")).to_have_count(
        sum(len(step.folds) for each in lessons for step in each.steps)
    )
    expect(page.locator("article:not(:has(img:visible))")).to_have_count(0)
    expect(
        page.locator(".katex-error, #chapter-mistake:visible, button:visible, .math:not(:has(.katex))")
    ).to_have_count(0)
    unknown = page.locator("section", has=page.locator(".live", has_text=re.compile("^–$")))
    assert unknown.locator("h3").all_inner_texts() == []
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 660
    # The book's example 7.1 has the widest band 2√2.
    expect(page.locator("#hard-margin .katex-html .live", has_text="2.83").first).to_be_visible()
