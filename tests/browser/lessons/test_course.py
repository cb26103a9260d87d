"""Walks every lesson by a student's gestures: in English on a laptop, and in Chinese on a phone."""

import pytest
from playwright.sync_api import expect

from svm_playground.app.language import LANGUAGES
from svm_playground.app.lessons.course import read_course
from tests.browser.lessons.lesson_page import LessonPage, TouchedLessonPage
from tests.browser.lessons.moves import MISS, SOLVE
from tests.browser.playground_page import PHONE

COURSE = {entry.name: entry.lesson.content for entry in read_course(None)}
WORDS = {"en": {"right": "Right.", "solved": "Solved!"}, "zh": {"right": "对了。", "solved": "挑战成功！"}}
TOO_WIDE = """(formulas) => formulas
  .filter((formula) => formula.scrollWidth > formula.clientWidth + 2)
  .map((formula) => formula.querySelector("annotation").textContent)"""
NOTE_IF_EVER_SHOWN = """(note) =>
  new MutationObserver(() => (window.wasShown ||= !note.hidden)).observe(note, { attributes: true })"""


def check_formulas(lesson):
    for fold in lesson.step.locator("details:not(.step-hint) > summary").all():
        fold.click()
    expect(lesson.step.locator(".katex-error, .katex-html .live:has-text('–')")).to_have_count(0)
    assert "{{" not in lesson.step.text_content()
    assert lesson.step.locator("div.math").evaluate_all(TOO_WIDE) == []


@pytest.mark.parametrize(("lang", "device"), [("en", {}), ("zh", PHONE)], ids=["en-laptop", "zh-phone"])
@pytest.mark.parametrize("name", COURSE)
def test_a_student_finishes_the_lesson(new_page, name, lang, device):
    driver = TouchedLessonPage if device else LessonPage
    lesson = driver(new_page(**device, reduced_motion="reduce")).visit(name, lang)
    for step in COURSE[name].steps:
        lesson.ready(step.id)
        expect(lesson.step.locator("h2 > span")).to_have_attribute("lang", LANGUAGES[lang])
        assert not lesson.is_finished(), step.id
        if step.question:
            lesson.push(f"[data-choice='{step.question.answer - 1}']")
            expect(lesson.step.locator(".step-verdict")).to_have_text(WORDS[lang]["right"])
        if step.challenge:
            miss, ticked = MISS[name]
            miss(lesson)
            assert (lesson.goals(), lesson.is_finished()) == (ticked, False)
            lesson.push("#step-restart")
        if step.goals:
            assert not lesson.is_finished(), step.id
            SOLVE[f"{name}#{step.id}"](lesson)
        lesson.expect_finished()
        check_formulas(lesson)
        assert lesson.page.evaluate("document.body.scrollWidth") <= lesson.page.viewport_size["width"]
        if not step.challenge:
            lesson.push("#step-next")
    expect(lesson.step.locator(".step-solved")).to_have_text(WORDS[lang]["solved"])
    assert lesson.progress() == {"version": 1, "done": [f"{name}#{step.id}" for step in COURSE[name].steps]}


def test_the_solution_that_is_shown_works_but_earns_no_credit(page):
    """tests/js/test_judging.py tries every lesson's."""
    lesson = LessonPage(page).visit("smo#challenge")
    lesson.step.locator(".step-missed").evaluate(NOTE_IF_EVER_SHOWN)
    lesson.push(".step-hint summary").push("[data-solution]").expect_finished()
    expect(lesson.step.locator(".step-solved")).to_contain_text("That is one solution")
    assert not page.evaluate("window.wasShown")
    assert lesson.progress() is None
