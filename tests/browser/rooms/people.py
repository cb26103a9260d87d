"""A teacher, a projector and students, each in a browser of their own."""

from playwright.sync_api import expect

from tests.servers import TEACHER_KEY


def open_room(page, root, title=""):
    page.goto(f"{root}teach#key={TEACHER_KEY}")
    page.fill("[name=title]", title)
    page.keyboard.press("Enter")
    return page.locator("#room-code").inner_text().replace(" ", "")


def open_projector(teacher):
    with teacher.expect_popup() as opened:
        teacher.click(".desk-head > .button")
    return opened.value


def join(page, address, name, **fields):
    page.goto(address)
    for field, text in {"name": name, **fields}.items():
        page.fill(f"[name={field}]", text)
    page.keyboard.press("Enter")
    expect(page.locator("#room-bar .room-me")).to_contain_text(name)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def on_board(page, x, y):
    """Where a place is in the window, given as fractions of the board from its lower left."""
    box = page.locator(".board svg").bounding_box()
    return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]


def stroke(page, start, end):
    page.mouse.move(*on_board(page, *start))
    page.mouse.down()
    page.mouse.move(*on_board(page, *end), steps=2)
    page.mouse.up()


def row_of(teacher, name):
    return teacher.locator("#progress tbody tr").filter(
        has=teacher.get_by_role("button", name=name, exact=True)
    )
