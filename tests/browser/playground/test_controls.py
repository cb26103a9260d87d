"""The side bar's controls, by mouse and keyboard."""

from playwright.sync_api import expect

from tests.browser.data.steps import close_dialog


def test_each_kernel_keeps_its_gamma(playground):
    playground.kernel("rbf").type("gamma-value", 8).kernel("linear").kernel("poly").kernel("rbf")
    assert playground.result()["params"]["gamma"] == 8
    expect(playground.page.locator("#sigma")).to_have_text("σ = 0.25")


def test_a_preset_keeps_its_sliders_through_a_reload(playground):
    playground.preset("moons").page.fill("#preset-noise", "0.8")
    points = playground.settle().points()
    expect(playground.reload().page.locator("#preset-noise")).to_have_value("0.8")
    playground.page.click("#preset-seed")
    assert playground.settle().points() != points


def test_clear_is_near_and_keeps_the_focus(playground):
    page = playground.page
    page.focus("#task")
    playground.press("Tab", "ArrowRight")
    expect(page.locator("[data-preset=exercise-7-2]")).to_be_focused()
    playground.press("Tab", "Tab", "Tab", "Tab", "Enter")
    assert playground.points() == []
    expect(page.locator("#clear")).to_be_focused()
    assert playground.press("Control+z").points() != []
    assert playground.press("Shift+Delete").points() == []


def test_a_textbook_exercise_is_typed_as_a_table(playground, axe):
    page = playground.page
    page.click("#type-points")
    page.click("#clear-table")
    page.focus("#cell-0-0")
    for typed in ("3", "3", "40/3", "3", "1", "1"):
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
    page.select_option("#cell-2-class", "1")
    page.fill("#class-name-0", "<b>cat</b>")
    page.fill("#cell-3-0", "one")
    page.keyboard.press("Tab")
    expect(page.locator("#notices")).to_contain_text("must be a number")
    expect(page.locator("#cell-1-0")).to_have_value("40/3")
    assert axe(page) == []
    assert close_dialog(playground).points() == [(3, 3, 1), (40 / 3, 3, 1), (1, 1, -1)]
    assert playground.state()["view"]["x"][1] > 40 / 3
    expect(page.locator("#equation")).to_have_text("0.5 x⁽¹⁾ + 0.5 x⁽²⁾ − 2 = 0")
    expect(page.locator("[data-tool=positive]")).to_have_text("<b>cat</b>")


def test_the_first_screen_leads_to_the_first_lesson(playground):
    playground.page.click("#first-lesson")
    expect(playground.page.locator("h1")).to_contain_text("A line that decides")


def test_clicked_points_do_not_inherit_a_file_s_gamma(playground):
    playground.preset("iris").kernel("rbf").page.check("#gamma-scale")
    assert playground.result()["params"]["gamma"] != 0.5
    assert playground.preset("moons").result()["params"]["gamma"] == 0.5
