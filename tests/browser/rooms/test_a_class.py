"""A whole class: over plain HTTP, under a prefix, behind a real nginx with two replicas."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import INSECURE_HOST
from tests.browser.playground_page import PHONE, PlaygroundPage
from tests.browser.qr_codes import scan
from tests.browser.rooms.people import join, on_board, open_projector, open_room, press, row_of, stroke
from tests.deploy.nginx import nginx_before
from tests.servers import running_server

TEXTBOOK = [(3, 3, 1), (4, 3, 1), (1, 1, -1)]
TEXTBOOK_LINE = "0.5 x⁽¹⁾ + 0.5 x⁽²⁾ − 2 = 0"
OWN_POINTS = [(-2, 0, 1), (2, 1, -1)]
MARKUP = "=<b>Bo</b>"


@pytest.fixture
def hall(live_server, tmp_path):
    with (
        running_server() as replica,
        nginx_before([replica.url, live_server], tmp_path, prefix="/svm") as proxy,
    ):
        yield proxy.url.replace("127.0.0.1", INSECURE_HOST) + "/", replica


def test_a_class_from_joining_to_the_export(hall, new_page, axe):
    root, replica = hall
    teacher = new_page(reduced_motion="reduce")
    code = open_room(teacher, root, "Week 7")
    wall = open_projector(teacher)
    door = scan(wall.locator(".welcome img"))
    assert (door, wall.url, teacher.url) == (
        f"{root}room/{code}",
        f"{root}projector",
        f"{root}teach?room={code}",
    )

    ann = new_page()
    PlaygroundPage(ann).open(address=root).load(OWN_POINTS)
    assert not ann.evaluate("isSecureContext")
    join(ann, door, "Ann")
    bo = join(
        new_page(**PHONE, own_context=True), f"{root}room", MARKUP, code=f"{code[:3]}-{code[3:]}".lower()
    )
    expect(wall.locator("#joined")).to_contain_text("2")
    expect(wall.locator("main")).not_to_contain_text("Ann")

    teacher.select_option("#lesson-choice", label="3. The widest band")
    teacher.click("[data-item='hard-margin.width']")
    li = join(new_page(locale="zh-CN"), door, "李华")
    vote(teacher, wall, ann, bo, li, replica)
    assert axe(teacher) == []
    ask(teacher, wall, ann, bo)
    desk = lead(teacher, ann, root)
    draw_lines(desk, teacher, wall, ann, bo, li)
    assert axe(wall) == axe(bo) == []
    add_points(teacher, wall, ann, bo)

    press(teacher, "Set them free")
    expect(ann.locator("#room-cover")).to_be_hidden()
    assert PlaygroundPage(ann).open(address=root).points() == OWN_POINTS
    with teacher.expect_download() as export:
        press(teacher, "Export CSV")
    with Path(export.value.path()).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    [right] = [heading for heading in rows[0] if heading.endswith("How wide is the band?: right")]
    marks = {row["Student"]: row[right] for row in rows}
    assert marks == {"Ann": "1", f"'{MARKUP}": "0", "李华": "1"}


def vote(teacher, wall, ann, bo, li, replica):
    def choice(page, index):
        return page.locator(f"[data-step=width] [data-choice='{index}']")

    choice(ann, 0).click()
    expect(ann.locator(".receipt")).to_contain_text("Sent.")
    second_tab = ann.context.new_page()
    second_tab.goto(ann.url)
    expect(choice(second_tab, 0)).to_have_attribute("aria-pressed", "true")
    choice(second_tab, 1).click()
    expect(choice(ann, 1)).to_have_attribute("aria-pressed", "true")
    second_tab.close()
    expect(ann.locator("[data-step=width] .step-why")).to_be_hidden()

    expect(bo.locator(".receipt")).to_be_attached()
    bo.context.set_offline(True)
    choice(bo, 0).tap()
    expect(bo.locator("#room-bar")).to_contain_text("No connection")
    expect(bo.locator(".receipt")).to_contain_text("when the connection is back")
    replica.process.terminate()
    bo.context.set_offline(False)
    expect(li.locator(".receipt")).to_be_attached()
    choice(li, 1).click()
    expect(wall.locator(".turnout strong")).to_have_text("3")
    projected = wall.frame_locator("iframe")
    expect(projected.locator("[data-votes]")).to_have_count(0)

    press(teacher, "Reveal")
    expect(choice(projected, 1)).to_have_attribute("data-votes", "2")
    expect(choice(projected, 1)).to_have_class(re.compile("right"))
    expect(ann.locator("[data-step=width] .step-verdict")).to_have_text("Right.")
    expect(bo.locator("[data-step=width] .step-verdict")).to_have_text("Not quite.")
    expect(row_of(teacher, MARKUP).locator(".said.wrong")).to_have_text("A")


def ask(teacher, wall, ann, bo):
    press(teacher, "Ask a question")
    teacher.fill("[name=question]", "Is <i>C</i> large?")
    teacher.get_by_label("Choice A").fill("Yes")
    teacher.get_by_label("Choice B").fill("Maybe")
    teacher.get_by_label("Choice D").fill("No")
    teacher.check("[name=answer][value='3']")
    press(teacher, "Ask the class")
    ann.click(".ballot-row:has-text('No')")
    expect(wall.locator(".turnout strong")).to_have_text("1")
    expect(wall.locator("h2")).to_have_text("Is <i>C</i> large?")
    press(teacher, "Reveal")
    expect(wall.locator(".ballot-row.right")).to_have_text(re.compile(r"C\s*No\s*✓\s*1"))
    bo.tap(".ballot-row:has-text('Yes')")
    expect(bo.locator("#room-cover .receipt")).to_contain_text("late")

    press(teacher, "Pause the class")
    expect(ann.locator(".room-pause")).to_be_visible()
    ann.keyboard.press("Escape")
    ann.keyboard.press("Escape")
    expect(ann.locator(".room-pause")).to_be_visible()


def lead(teacher, ann, root):
    desk = PlaygroundPage(teacher.context.new_page()).open(address=root).load(TEXTBOOK[1:])
    press(desk.page, "Lead live")
    equation = ann.frame_locator("#room-cover iframe").locator("#equation")
    expect(equation).to_have_text(desk.page.inner_text("#equation"))
    desk.load(TEXTBOOK)
    expect(equation).to_have_text(TEXTBOOK_LINE)
    return desk.page


def draw_lines(desk, teacher, wall, ann, bo, li):
    press(desk, "Everyone's line on these points")
    # The board shows x from 0.58 to 4.42 and y from 0.08 to 3.92, so its middle is y = 2.
    stroke(ann, (0.05, 0.9), (0.7, 0.1))
    expect(ann.locator("#line-verdict")).to_have_text("Your line separates the classes.")
    bo.locator(".handle").first.press("ArrowUp")
    stroke(li, (0.1, 0.9), (0.9, 0.9))
    expect(wall.locator(".turnout strong")).to_have_text("3")
    expect(teacher.locator(".turnout strong")).to_have_text("3")
    expect(wall.locator(".stroke")).to_have_count(0)

    press(teacher, "Show the lines")
    expect(wall.locator(".big-figure strong")).to_have_text(["2", "1"])
    press(teacher, "Show the margins")
    expect(wall.locator(".margin-chart circle")).to_have_count(2)
    press(teacher, "Show the widest")
    expect(ann.locator("#room-cover h2")).to_have_text("Yours is the widest of the class!")
    expect(wall.locator(".big-figure span")).to_have_text("its margin")
    teacher.get_by_label("Names on the projector").click()
    expect(wall.locator(".big-figure span")).to_have_text("Ann")
    press(teacher, "Show the SVM")
    expect(wall.locator(".big-figure strong").first).to_have_text("1.41")
    expect(wall.locator(".ring.of-svm")).to_have_count(2)


def add_points(teacher, wall, ann, bo):
    press(teacher, "Everyone's points")
    press(teacher, "Start")
    press(ann, "Class +1")
    ann.mouse.click(*on_board(ann, 0.9, 0.5))
    press(bo, "Class −1")
    bo.touchscreen.tap(*on_board(bo, 0.2, 0.5))
    expect(ann.locator("#room-cover h2")).to_have_text("One of your points is a support vector!")
    press(bo, "Class +1")
    bo.touchscreen.tap(*on_board(bo, 0.6, 0.5))
    expect(ann.locator("#room-cover h2")).to_have_text("None of your points is a support vector.")
    expect(wall.locator(".big-figure strong")).to_have_text(["3", "2"])
