"""A goal ticks for the right move, and for no other."""

import pytest
from playwright.sync_api import expect

from svm_playground.app.lessons.course import read_course
from svm_playground.app.lessons.expressions import parse
from tests.app.lessons.test_files import EXAMPLE
from tests.browser.lessons.lesson_page import LessonPage
from tests.servers import running_server

COURSE = {entry.name: entry.lesson.content for entry in read_course(None)}
NO, YES = False, True
NEW = 99

# Each case is one edit of a fresh step: {point: its new values, or None to erase}, settings, and the ticks.
CASES = {
    "hard-margin#band": [
        ({1: (3, 5)}, {}, [NO]),
        ({1: (3, 5), 2: (4, 2.9)}, {}, [NO]),
        ({3: (4, 0)}, {}, [NO]),
        ({2: (1, 1)}, {}, [NO]),
        ({2: (0, 0)}, {}, [NO]),
        ({2: (2, 2.5)}, {}, [YES]),
    ],
    "hard-margin#width": [({5: (4, 7)}, {}, [NO]), ({5: (6, 6)}, {}, [NO])],
    "hard-margin#hulls": [({5: (5.4, 5.4)}, {}, [NO]), ({5: (9, 9)}, {}, [YES])],
    "support-vectors#remove-one": [
        ({3: None}, {}, [NO]),
        ({3: None, 7: (2, 2)}, {}, [NO]),
        *(({ringed: None}, {}, [YES]) for ringed in (1, 2, 7)),
    ],
    "support-vectors#add": [
        ({NEW: (1, 2, 1)}, {}, [NO, NO]),
        ({NEW: (7, 8, 1), 7: (3, 3)}, {}, [NO, NO]),
        ({NEW: (6, 6, 1), 1: (4, 9), 2: (9, 4)}, {}, [NO, NO]),
        ({NEW: (7, 8, 1)}, {}, [YES, NO]),
    ],
    "support-vectors#challenge": [({NEW: (6, 6.5, -1)}, {}, [YES, NO])],
    "dual#challenge": [
        ({2: (1, 1)}, {}, [NO]),
        ({2: (0, 0)}, {}, [NO]),
        ({2: (3, 3)}, {}, [NO]),
        ({3: (3, 3)}, {}, [NO]),
        ({2: (2, 4)}, {}, [YES]),
    ],
    "soft-margin#outlier": [({6: (5.5, 6)}, {}, [NO, NO]), ({6: (7, 5)}, {}, [NO, NO])],
    "soft-margin#penalty": [({}, {"C": "inf"}, [NO, YES]), ({}, {"C": 99}, [NO, NO])],
    "soft-margin#cases": [
        ({5: (7, 1), 6: (7, 6), 7: (7, 8)}, {}, [NO, NO, NO]),
        ({9: (4, 5)}, {}, [NO, NO, NO]),
    ],
    "soft-margin#challenge": [({9: (4, 5), 10: (6, 5), 4: (8, 6)}, {}, [NO, NO])],
    "hinge-loss#hinge": [({5: (7, 1), 6: (7, 6), 7: (7, 8)}, {}, [NO, NO]), ({9: (4, 4.5)}, {}, [NO, NO])],
    "hinge-loss#regularisation": [({}, {"C": "inf"}, [NO])],
    "hinge-loss#weight": [
        ({9: (3.5, 4.5, 1, 1.1), 5: (2, 1, -1, 0), 6: (2, 6, -1, 0), 7: (2, 8, -1, 0)}, {}, [NO]),
        ({9: (5, 4.5, 1, 2)}, {}, [NO]),
    ],
    "hinge-loss#challenge": [({3: (3, 3)}, {}, [NO]), ({3: (4, 3.5)}, {}, [NO])],
    "kernels#trick": [({}, {"kernel": "rbf"}, [NO])],
    "kernels#degree": [({}, {"degree": 3, "gamma": 2}, [NO]), ({}, {"degree": 4}, [NO])],
    "rbf#challenge": [({}, {"C": "inf"}, [YES, NO]), ({}, {"C": "inf", "gamma": 0.02}, [YES, YES])],
    "smo#slow": [({}, {"C": "inf"}, [YES]), ({}, {"C": 1}, [NO])],
    "smo#challenge": [({2: (1, 2), 3: (1, 2), 4: (1, 2), 5: (1, 2)}, {}, [NO, NO])],
    "losses#squared": [({9: (-1, 6)}, {"loss": "squared_hinge"}, [NO, YES]), ({7: (9, 7)}, {}, [NO, NO])],
    "losses#no-bound": [({}, {"C": "inf"}, [NO])],
    "losses#challenge": [
        ({9: (2.5, 6)}, {"loss": "squared_hinge"}, [NO, YES]),
        ({9: (0, 6), 4: (9, 3)}, {"loss": "squared_hinge"}, [YES, NO]),
    ],
    "more-classes#one-machine": [({7: (-2, 1)}, {}, [NO, NO])],
    "more-classes#challenge": [({2: (-3, -3)}, {}, [NO, YES]), ({3: (-4, -1), 6: (4, -1)}, {}, [YES, NO])],
    "regression#tube": [({1: (0.5, 6.5)}, {}, [NO, NO])],
    "regression#multipliers": [({10: (0, 8)}, {}, [NO]), ({10: (5, 0)}, {}, [NO])],
    "regression#challenge": [({}, {"epsilon": 3}, [NO, YES]), ({}, {"epsilon": 0.4}, [YES, NO])],
    "nu#challenge": [({}, {"gamma": 0.05}, [NO, YES]), ({}, {"gamma": 0.05, "nu": 0.5}, [YES, NO])],
}


@pytest.fixture
def lesson(page):
    return LessonPage(page)


def edited(rows, changes):
    rows = dict(enumerate(rows, start=1))
    for number, values in changes.items():
        if values is None:
            del rows[number]
            continue
        given = dict(zip(("class", "weight"), values[2:], strict=False))
        if "class" in given:
            given["class"] = int(given["class"] < 0)
        rows[number] = {"weight": 1, **rows.get(number, {}), "values": values[:2], **given}
    return list(rows.values())


def ticks_after(lesson, step, changes, settings):
    lesson.push("#step-restart")
    if step.question:
        lesson.push("[data-choice]")
    state = lesson.state()
    patch = {"rows": edited(state["rows"], changes), "settings": state["settings"] | settings}
    lesson.script('(await load("core/state.js")).edit(argument)', patch)
    if COURSE["smo"].steps.count(step):  # SMO's steps arrive after the fit.
        expect(lesson.settle().step.locator(".live", has_text="–")).to_have_count(0)
    return lesson.goals()


@pytest.mark.parametrize("name", sorted({address.split("#")[0] for address in CASES}))
def test_sideways_moves_degenerate_fits_and_an_infinite_C(lesson, name):
    got, expected = {}, {}
    for step in COURSE[name].steps:
        for changes, settings, ticks in CASES.get(address := f"{name}#{step.id}", []):
            case = f"{address} {changes} {settings}"
            got[case], expected[case] = ticks_after(lesson.visit(address), step, changes, settings), ticks
    assert got == expected


@pytest.mark.parametrize("address", ["soft-margin#penalty", "smo#slow"])
def test_the_text_quotes_the_infinite_C_that_was_chosen(lesson, address):
    assert lesson.visit(address).set("C", 5).push("#C").press("End").numbers()[0] == "∞"


def test_a_point_on_the_boundary_counts_as_positive(lesson):
    lesson.visit("soft-margin#challenge").drag((8, 5), (4, 5)).drag((1, 5), (4, 4))
    values = lesson.script(
        """
        const { quantity } = await load("lessons/quantities.js");
        const { evaluate } = await load("lessons/evaluate.js");
        return argument.map((tree) => evaluate(tree, quantity));
        """,
        [parse(source) for source in ("role[9]", "role[10]", "correct[9]", "correct[10]", "errors")],
    )
    assert values == ["on_boundary", "on_boundary", True, False, 1]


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
