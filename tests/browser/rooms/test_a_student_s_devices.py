"""A student is a person, who may have several devices, or share one."""

from playwright.sync_api import expect

from tests.app.rooms.client import STEP
from tests.browser.playground_page import PHONE
from tests.browser.rooms.people import join, open_projector, open_room, press


def me(page):
    return page.locator("#room-bar .room-me")


def next_tab(page, address):
    """What the next one at the computer gets, once the tab has been closed."""
    tab = page.context.new_page()
    page.close()
    tab.goto(address)
    return tab


def come_back(page, room, personal_code):
    page.goto(f"/room/{room.code}")
    press(page, "I have a personal code")
    page.keyboard.type(personal_code)
    page.keyboard.press("Enter")


def test_the_personal_code_adds_a_device_and_signing_out_ends_only_that_one(room, new_page, axe):
    phone = join(new_page(**PHONE), f"/room/{room.code}", "Ann")
    personal_code = phone.inner_text(".code-to-note .personal-code")
    assert axe(phone) == []
    press(phone, "I have it")
    phone.reload()
    expect(me(phone)).to_contain_text("Ann")
    expect(phone.locator(".code-to-note")).to_have_count(0)

    laptop = new_page()
    come_back(laptop, room, personal_code.lower())
    me(laptop).filter(has_text="Ann").click()
    expect(laptop.locator(".personal-code")).to_have_text(personal_code)
    assert room.students()["Ann"]["devices"] == 2
    press(laptop, "Sign out")
    expect(laptop.locator("#room-bar")).to_have_count(0)
    assert room.students()["Ann"]["devices"] == 1
    assert [key for key in laptop.evaluate("Object.keys(localStorage)") if "seat" in key] == []


def test_with_a_class_list_the_door_asks_for_the_personal_code_alone(room, new_page):
    [ann] = room.do("PUT", "class-list", {"students": [{"number": "007", "name": "Ann"}]})["students"]
    page = new_page()
    page.goto(f"/room/{room.code}")
    expect(page.locator("[name=pass]")).to_be_focused()
    expect(page.locator("[name=name]")).to_have_count(0)

    page.goto("/room")
    page.fill("[name=code]", room.code)
    page.fill("[name=name]", "Ann")
    page.keyboard.press("Enter")
    expect(page.locator("[name=pass]")).to_be_focused()
    page.keyboard.type(ann["pass_code"])
    page.keyboard.press("Enter")
    expect(me(page)).to_contain_text("Ann")

    # Another Ann on the list must not take this one for herself.
    for address in "/room", "/hand-in":
        page = next_tab(page, address)
        expect(page.get_by_role("button", name="I am Ann (007)")).to_be_visible()


def test_the_next_at_a_shared_computer_is_themselves(room, new_page):
    page = join(new_page(), f"/room/{room.code}", "Ann")
    page.route("**/answers/*", lambda route: route.abort())
    page.goto("/lessons/hard-margin#width")
    expect(me(page)).to_contain_text("Ann")
    page.click("[data-step=width] [data-choice='1']")

    # In her very tab, with her answer still unsent.
    page.goto("/room")
    expect(page.locator("#earlier")).to_contain_text("Ann is signed in")
    page.unroute_all()
    join(page, "/room", "Bob", code=room.code)
    page.goto("/lessons/hard-margin#width")
    expect(me(page)).to_contain_text("Bob")
    expect(page.locator("[data-step=width] .step-why")).to_be_hidden()
    ann, bob = room.students().values()
    assert (ann["devices"], list(ann["answers"]), bob["answers"]) == (0, [STEP], {})


def test_a_new_tab_asks_who_is_there_unless_the_device_is_one_s_own(room, new_page, axe):
    page = next_tab(join(new_page(), f"/room/{room.code}", "Ann"), "/hand-in")
    expect(page.locator("#who-is-there")).to_contain_text("Ann is signed in")
    expect(page.locator(".personal-code")).to_have_count(0)
    assert axe(page) == []
    press(page, "I am someone else")
    expect(page.locator("[name=name]")).to_be_focused()
    page.fill("[name=name]", "Ann")
    page.keyboard.press("Enter")
    expect(page.locator(".complaint")).to_contain_text("has this name")

    page = next_tab(join(page, page.url, "Bob"), "/lessons")
    page.get_by_label("Only I use this device").check()
    press(page, "I am Bob")
    page = next_tab(page, f"/room/{room.code}")
    expect(me(page)).to_contain_text("Bob")
    expect(page.locator("#room-cover")).to_be_hidden()


def test_no_address_that_the_teacher_s_screens_visited_opens_the_room(new_page):
    teacher = new_page(permissions=["clipboard-read", "clipboard-write"])
    open_room(teacher, "/")
    teacher.evaluate(
        "() => { const real = open; window.visited = []; open = (to) => visited.push(to) && real(to); }"
    )
    expect(open_projector(teacher).locator(".wall-foot")).to_be_visible()
    visited = teacher.evaluate("visited")
    for offer in "Project from another computer", "Teach from another device":
        press(teacher, offer)
        press(teacher, "Copy link")
        visited.append(teacher.evaluate("navigator.clipboard.readText()"))
        teacher.keyboard.press("Escape")
        other = new_page()
        other.goto(visited[-1])
        expect(other.locator(".wall-foot, .desk")).to_be_visible()
        other.reload()
        expect(other.locator(".wall-foot, .desk")).to_be_visible()

    assert len(visited) == 3
    for address in visited:
        stranger = new_page()
        stranger.goto(address)
        expect(stranger.locator(".room-form")).to_be_visible()
        expect(stranger.locator(".wall-foot, .desk")).to_have_count(0)
