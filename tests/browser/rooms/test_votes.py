"""An open vote can be changed and shows no answer, on any screen; the reveal shows it to all."""

import re

import pytest
from playwright.sync_api import expect

from svm_playground.app.rooms.outline import Outline
from tests.app.rooms.client import STEP
from tests.browser.playground_page import PHONE
from tests.browser.rooms.people import join, open_projector, open_room, press, row_of

SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
# Their questions cannot be asked without a panel, and these panels do not answer them.
PANEL_WHILE_ASKING = {
    "kernels.gram",
    "smo.box",
    "rbf.overfitting",
    "valid-kernels.building",
    "why-the-margin.warning",
    "digits.pixels",
    "programme.half-planes",
    "programme.corner",
    "programme.soft",
}


def send_class(room, item=STEP):
    room.do("PUT", "stage", {"kind": "step", "item": item})


def choice(page, index):
    return page.locator(f"[data-step]:not([hidden]) [data-choice='{index}']")


def why(page):
    return page.locator("[data-step]:not([hidden]) .step-why")


def expect_open_vote(page, room, changed_to):
    expect(why(page)).to_be_hidden()
    choice(page, changed_to).click()
    expect(choice(page, changed_to)).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".receipt")).to_contain_text("You can change it")
    expect(why(page)).to_be_hidden()
    assert room.view()["activity"]["tally"] == [0] * changed_to + [1]


def test_walking_ahead_and_taking_answers_again_leave_the_vote_open(room, new_page):
    ann = join(new_page(), f"/room/{room.code}", "Ann")
    ann.goto("/lessons/hard-margin#width")
    expect(ann.locator(".room-me")).to_contain_text("Ann")
    choice(ann, 0).click()
    expect(why(ann)).to_contain_text("Not quite.")
    send_class(room)
    expect_open_vote(ann, room, 1)

    room.reveal()
    expect(why(ann)).to_contain_text("Right.")
    room.reveal(phase=0)
    expect_open_vote(ann, room, 0)


def test_of_two_predictions_the_first_counts_even_if_neither_could_be_sent(room, new_page):
    ann = join(new_page(), f"/room/{room.code}", "Ann")
    ann.goto("/lessons/hard-margin#width")
    expect(ann.locator(".room-me")).to_contain_text("Ann")
    ann.route("**/answers/*", lambda route: route.abort())
    choice(ann, 0).click()
    press(ann, "Restart step")
    choice(ann, 1).click()
    expect(why(ann)).to_contain_text("Right.")
    with ann.expect_response("**/answers/*"):
        ann.unroute_all()
    assert room.students()["Ann"]["right"] == {STEP: False}


def test_a_tap_before_the_room_has_answered_gives_nothing_away(room, new_page):
    send_class(room)
    ann = join(new_page(), f"/room/{room.code}", "Ann")
    expect(ann.locator(".voting")).to_be_visible()
    ann.route("**/feed?*", lambda route: route.abort())
    ann.route("**/rooms/student/client.js*", lambda route: route.abort())
    ann.reload()
    choice(ann, 0).click(force=True)
    expect(why(ann)).to_be_hidden()
    ann.unroute("**/rooms/student/client.js*")
    choice(ann, 0).click()
    expect(choice(ann, 0)).to_have_attribute("aria-pressed", "true")
    expect(why(ann)).to_be_hidden()
    ann.unroute("**/feed?*")
    expect_open_vote(ann, room, 1)

    # Where the class turns out not to be voting, the lesson answers that tap.
    ann.route("**/feed?*", lambda route: route.abort())
    ann.goto("/lessons/line#swap")
    choice(ann, 2).click()
    ann.unroute("**/feed?*")
    expect(why(ann)).to_contain_text("Right.")


def test_a_proxy_s_404_loses_neither_the_vote_nor_the_seat(room, new_page):
    send_class(room)
    ann = join(new_page(), f"/room/{room.code}", "Ann")
    expect(ann.locator(".voting")).to_be_visible()
    ann.route("**/rooms/*/{feed*,answers/*}", lambda route: route.fulfill(status=404, body="Not Found"))
    with ann.expect_response(lambda reply: "answers" in reply.url and reply.status == 404):
        choice(ann, 1).click()
    expect(ann.locator("#room-bar")).to_contain_text("No connection")
    ann.unroute_all()
    expect(ann.locator(".receipt")).to_contain_text("Sent.")
    assert room.view()["activity"]["tally"] == [0, 1]


def test_a_phone_has_the_vote_in_sight_and_gets_the_answer_without_voting(room, new_page):
    ann = new_page(**SHORT_PHONE)
    ann.goto("/")
    door = ann.get_by_role("link", name="Join", exact=True)
    expect(door).to_be_in_viewport(ratio=1)
    join(ann, door.get_attribute("href"), "Ann", code=room.code)
    for item in "soft-margin.penalty", "smo.box", STEP:
        send_class(room, item)
        expect(ann.locator(f"[data-step={item.partition('.')[2]}].voting .katex").first).to_be_attached()
        ann.wait_for_function(
            """() => [...document.querySelectorAll(".voting [data-choice]")].every((button) => {
                const { x, y, width, height } = button.getBoundingClientRect();
                return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            })"""
        )
    room.reveal()
    expect(why(ann)).to_be_visible()
    expect(ann.locator("[data-step=width] .step-verdict")).to_have_text("")
    expect(ann.locator("[data-step=width] [data-choice].right")).to_have_text("It gets longer")


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_the_wall_shows_each_question_whole_and_without_its_answer(room, new_page, locale):
    wall = new_page(locale=locale, reduced_motion="reduce")
    wall.goto(f"/projector#{room.code}.{room.projector().token}")
    # Each step's styles are the same in both languages, so Chinese takes a sample.
    for item in list(Outline().right_choices)[:: 1 if locale == "en-US" else 6]:
        send_class(room, item)
        step = item.partition(".")[2]
        frame = wall.frame_locator("iframe:not(.unready)")
        section = frame.locator(f"[data-step={step}]:not([hidden])")
        expect(section.locator("> .prose")).to_be_in_viewport(ratio=1)
        expect(section.locator(".step-question")).to_be_in_viewport(ratio=1)
        expect(section.locator(".step-why:visible, .step-after:visible, .right")).to_have_count(0)
        expect(frame.locator("#panel:visible")).to_have_count(int(item in PANEL_WHILE_ASKING))


def test_the_teacher_s_page_has_every_question(page):
    open_room(page, "/")
    outline, offered = Outline(), set()
    for index, lesson in enumerate(outline.lessons):
        page.select_option("#lesson-choice", index=index)
        steps = page.locator(f"[data-item^='{lesson}.']:enabled")
        expect(steps.first).to_be_visible()
        offered.update(steps.evaluate_all("(all) => all.map(({ dataset }) => dataset.item)"))
    assert offered >= outline.right_choices.keys()


def test_a_panel_that_waits_for_the_reveal_still_draws_and_then_fits_the_wall(room, new_page):
    wall = new_page()
    wall.goto(f"/projector#{room.code}.{room.projector().token}")
    frame = wall.frame_locator("iframe:not(.unready)")
    send_class(room, "smo.stopping")
    expect(frame.locator("[data-step=stopping] > .prose")).to_contain_text(re.compile(r"takes\s+8"))
    send_class(room, "margins.perceptrons")
    expect(frame.locator("[data-region=legend]")).to_contain_text("Perceptrons")
    expect(frame.get_by_role("button", name=re.compile(r"B\s*The SVM"))).to_be_visible()
    expect(frame.locator("#perceptrons-verdict")).to_be_hidden()
    room.reveal("margins.perceptrons")
    expect(frame.locator("#perceptrons")).to_be_in_viewport(ratio=1)


def test_the_wall_forgets_a_rehearsal_and_fits_a_long_question(new_page):
    teacher = new_page()
    code = open_room(teacher, "/")
    teacher.goto("/lessons/hard-margin#challenge")
    teacher.click("[data-step=challenge] .step-hint summary")
    press(teacher, "Show a solution")
    expect(teacher.locator("[data-step=challenge] .step-after")).to_be_visible()
    press(teacher, "Send the class here")
    expect(teacher.locator("#teaching-bar")).to_contain_text("The class is here.")
    teacher.goto(f"/teach?room={code}")
    wall = open_projector(teacher)
    challenge = wall.frame_locator("iframe:not(.unready)").locator("[data-step=challenge]")
    expect(challenge.locator(".step-task")).to_be_visible()
    expect(challenge.locator(".step-after")).to_be_hidden()

    press(teacher, "Ask a question")
    teacher.fill("[name=question]", "Which of these holds at the optimum? " * 8)
    for _ in range(4):
        press(teacher, "Another choice")
    for letter in "ABCDEFGH":
        teacher.get_by_label(f"Choice {letter}").fill("A choice that runs on and on. " * 4)
    press(teacher, "Ask the class")
    expect(wall.locator(".question-scene")).to_be_in_viewport(ratio=0.99)


def test_a_press_too_many_does_no_harm(new_page):
    teacher = new_page()
    open_room(teacher, "/")
    teacher.click("[data-item='line.two-classes']")
    place = teacher.get_by_role("button", name="Next step").bounding_box()["x"]
    press(teacher, "Next step")
    expect(teacher.locator("#move-on")).to_have_text("Reveal")
    assert teacher.get_by_role("button", name="Next step").bounding_box()["x"] == place

    teacher.get_by_role("button", name="Everyone's line", exact=True).dblclick()
    teacher.get_by_role("button", name="Show the lines").dblclick(delay=150)
    press(teacher, "Pause the class")
    expect(teacher.get_by_role("button", name="End the pause")).to_be_visible()
    expect(teacher.locator("#move-on")).to_have_text("Show the margins")
    expect(teacher.locator("[data-item^=line-]")).to_have_count(1)


def test_a_teacher_who_joins_their_own_room_still_teaches(new_page):
    teacher = new_page()
    code = open_room(teacher, "/")
    as_student = join(teacher.context.new_page(), f"/room/{code}", "Me")
    expect(as_student.locator("#teaching-bar")).to_be_visible()
    expect(row_of(teacher, "Me")).to_be_visible()
    teacher.goto("/")
    press(teacher, "Pause the class")
    expect(as_student.locator(".room-pause")).to_be_visible()
    press(teacher, "End the pause")
    expect(as_student.locator(".room-pause")).to_be_hidden()
