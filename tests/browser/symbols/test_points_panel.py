from playwright.sync_api import expect

from tests.browser.playground_page import PHONE, PlaygroundPage
from tests.browser.symbols.drawing import EXAMPLE, EXERCISE, cloud, focus, show

ROWS = "#points-table tr[data-index]"


def cells(page, index):
    return page.locator(f"#point-row-{index} td")


def listed(playground):
    return playground.settle().page.eval_on_selector_all(
        ROWS, "(rows) => rows.map((row) => +row.dataset.index)"
    )


def test_headings_sort_both_ways(playground):
    page = show(playground, EXERCISE, panel="points").page
    page.click("[data-sort=alpha]")
    assert listed(playground) == [4, 2, 0, 1, 3]
    expect(page.locator("th.alpha")).to_have_attribute("aria-sort", "descending")
    page.keyboard.press("Enter")
    assert listed(playground) == [1, 3, 0, 2, 4]
    page.click("[data-sort=role]")
    assert listed(playground) == [1, 3, 0, 2, 4]


def test_the_table_points_at_the_plot(playground):
    page = show(playground, EXERCISE, panel="points").page
    page.hover("#point-row-3")
    assert focus(playground, "hovered") == 3
    page.click("#point-row-3")
    page.mouse.move(0, 0)
    assert (focus(playground, "hovered"), focus(playground, "selected")) == (None, 3)
    assert playground.shows("accent", 2, 1, radius=20)


def test_the_plot_points_at_the_table(playground):
    page = show(playground, EXERCISE, panel="points").hover(3, 2).page
    expect(page.locator("tr.hovered")).to_have_id("point-row-4")
    playground.click(1, 2)
    expect(page.locator("tr[aria-selected=true]")).to_have_id("point-row-0")
    expect(page.locator("#announcer")).to_contain_text("Point 1: α = 0.5 > 0")


def test_a_point_chosen_in_the_table_can_be_edited(playground):
    page = show(playground, EXAMPLE, panel="points").page
    page.click("#point-row-1")
    page.fill("#point-x", "5")
    page.keyboard.press("Enter")
    expect(cells(page, 1).nth(3)).to_have_text("2.00")


def test_thousands_of_points_make_few_rows_and_all_can_be_reached(playground):
    page = show(playground, [*cloud(5000), (6.9, -0.9, 1)], {"C": 1}, panel="points").page
    assert len(listed(playground)) < 50
    playground.hover(6.9, -0.9)
    expect(page.locator("#point-row-5000")).to_be_in_viewport(ratio=0.9)
    page.mouse.move(0, 0)
    page.focus("#points-table")
    playground.press("Home", "PageDown", "PageDown", "PageDown", "ArrowDown", "ArrowDown", "ArrowUp")
    assert focus(playground, "selected") == 31
    expect(page.locator("#point-row-31")).to_be_in_viewport(ratio=0.9)
    page.eval_on_selector(".points-scroller", "(box) => box.scrollTo(0, box.scrollHeight / 2)")
    expect(page.locator("#point-row-2505")).to_be_in_viewport()
    assert len(listed(playground)) < 50


def test_a_reopened_table_shows_the_selected_row(playground):
    show(playground, cloud(300), {"C": 1}, panel="loss").press("p").panel("points")
    expect(playground.page.locator("#point-row-299")).to_be_in_viewport(ratio=0.9)
    playground.panel("loss").press("Escape").panel("points")
    expect(playground.page.locator("#point-row-0")).to_be_in_viewport()


def test_by_touch(new_page):
    playground = show(PlaygroundPage(new_page(**PHONE)).open(), EXERCISE, panel="points")
    playground.page.tap("#point-row-2")
    assert focus(playground, "selected") == 2
    expect(playground.page.locator("#point-case")).to_contain_text("α = 2 > 0")
