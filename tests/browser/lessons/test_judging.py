"""When a gesture ticks a goal, and what a step then shows."""

import pytest
from playwright.sync_api import expect

from tests.app.lessons.test_files import EXAMPLE
from tests.browser.lessons.lesson_page import LessonPage
from tests.servers import running_server

NO, YES = False, True


@pytest.fixture
def lesson(page):
    return LessonPage(page)


@pytest.mark.parametrize("address", ["soft-margin#penalty", "smo#slow"])
def test_the_text_quotes_the_infinite_C_that_was_chosen(lesson, address):
    assert lesson.visit(address).set("C", 5).push("#C").press("End").numbers()[0] == "∞"


def test_an_arrow_key_held_past_the_answer_does_not_solve_a_challenge(lesson):
    lesson.visit("dual#challenge").drag((4, 3), (5, 2))
    lesson.page.focus("#plot")
    while lesson.signal("core/attention.js", "selected") != 1:
        lesson.press("n")
    passed = []
    for _ in range(3):
        lesson.page.keyboard.down("ArrowDown")
        passed += lesson.goals()
    lesson.page.keyboard.up("ArrowDown")
    assert (any(passed), lesson.is_finished()) == (True, False)


def test_the_map_and_the_test_score_wait_for_the_text(lesson):
    page = lesson.visit("rbf#overfitting").push("[data-choice]").page
    expect(page.locator("#test-score")).to_be_visible()
    lesson.set("gamma", 100).expect_finished()
    expect(page.locator("#validation-map")).to_have_count(0)

    lesson.push("#step-next").ready("choosing")
    expect(page.locator("#validation-map")).to_be_visible()
    expect(page.locator("#train-score")).to_be_visible()
    expect(page.locator("#test-score, #confusion")).to_have_count(0)
    lesson.push("#validation-map .best").expect_finished()
    expect(page.locator("#test-score")).to_be_visible()


def test_the_course_continues_in_the_lesson_last_worked_on(lesson):
    lesson.visit("support-vectors#remove-one").push("[data-choice]").click(3.5, 3.5).expect_finished()
    lesson.visit("support-vectors#add").click(7, 8).click(5, 5).expect_finished()
    lesson.page.goto("/lessons")
    expect(lesson.page.locator("#resume")).to_have_text("Continue the course")
    assert lesson.page.get_attribute("#resume", "href").endswith("/support-vectors#the-others")


def test_forgotten_steps_open_afresh_in_this_tab_and_in_others(lesson):
    page = lesson.page
    other = LessonPage(page.context.new_page())
    other.visit("line#swap").push("[data-choice]").push("[data-button]").expect_finished()
    lesson.visit("line").stroke((0.5, 7.5), (7.5, 0.5)).expect_finished()
    page.goto("/lessons")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#forget")
    page.click("#resume")
    assert lesson.ready("two-classes").goals() == [False]
    expect(other.step).not_to_have_attribute("data-finished", "")
    assert other.reload().ready("swap").goals() == [False]
    assert lesson.progress()["done"] == []

    lesson.stroke((0.5, 7.5), (7.5, 0.5)).expect_finished()
    assert lesson.reload().ready().is_finished()


def test_a_faint_point_counts_only_when_it_is_dragged_into_the_band(lesson):
    lesson.visit("more-classes#one-machine").push("[data-choice]").machine("0-1")
    assert lesson.drag((3.6, 1), (3.6, 4), steps=12).goals() == [YES, NO]
    assert lesson.drag((2, -1.8), (2, 1)).goals() == [YES, YES]


def test_the_goal_on_yf_shows_yf(lesson):
    goal = lesson.visit("losses#logistic").push("[data-choice]").step.locator("[data-goal] .katex-html .live")
    assert 1 < float(goal.inner_text()) < 2


def test_an_infinite_C_finds_as_many_penguins_as_the_largest_number(lesson):
    lesson.visit("real-data#accuracy").push("[data-choice]").set("C", "inf").expect_finished()
    # The hard margin finds all 45, at the edge of double precision. If refused, the largest C stands in.
    assert lesson.numbers()[-1] in ("45", "39")


def test_a_solution_that_misses_its_goal_is_named(new_page, tmp_path):
    (tmp_path / "mine.toml").write_text(EXAMPLE.replace("[2.5, 2.5, -1]", "[0, 0, -1]"), "utf-8")
    with running_server(env={"SVM_LESSONS_DIR": str(tmp_path)}) as server:
        lesson = LessonPage(new_page(base_url=server.url)).visit("mine#squeeze")
        missed = lesson.push(".step-hint summary").push("[data-solution]").step.locator(".step-missed")
        expect(missed).to_contain_text("The solution in mine.toml misses goal 1.")
        lesson.drag((0, 0), (1, 0))
        expect(missed).to_be_hidden()
