import pytest
from playwright.sync_api import expect

from tests.browser.playground_page import PHONE, PlaygroundPage
from tests.browser.symbols.drawing import EVERY_CASE, EXAMPLE, EXERCISE, RBF, XOR, cloud, focus, show

ROWS = "#points-table tr[data-index]"


def cells(page, index):
    return page.locator(f"#point-row-{index} td")


def listed(playground):
    return playground.settle().page.eval_on_selector_all(
        ROWS, "(rows) => rows.map((row) => +row.dataset.index)"
    )


def test_a_hard_margin_has_no_mu_and_no_slack(playground):
    page = show(playground, EXAMPLE).panel("points").page
    expect(page.locator("#points-table th")).to_have_text(["i", "y", "α", "yf", "yf/‖w‖", "Role"])
    expect(cells(page, 1)).to_have_text(["2", "+1", "0", "1.50", "2.12", "outside"])
    expect(cells(page, 2)).to_have_text(["3", "−1", "0.25", "1.00", "1.41", "on edge"])


def test_a_weight_scales_the_bound_that_mu_is_left_of(playground):
    page = show(playground, EVERY_CASE, {"C": 2}, panel="points").page
    expect(cells(page, 4)).to_have_text(["5", "+1", "1", "0", "2.00", "0", "2.50", "2.50", "outside"])
    expect(cells(page, 7)).to_have_text(["8", "+1", "0.1", "0.20", "0", "1.50", "−0.50", "−0.50", "wrong"])
    expect(cells(page, 8).last).to_have_text("left out")


@pytest.mark.parametrize(
    ("points", "settings", "sentences"),
    [
        (
            EVERY_CASE,
            {"C": 1},
            {
                2: "< C × 10 = 10, so μ > 0 forces ξ = 0",
                4: "y·f(x) = 2.5 > 1 forces α = 0",
                5: "0 < ξ = 0.5 < 1 forces μ = 0, so α = C × 0.1 = 0.1",
                6: "exactly on the boundary. It is ξ/‖w‖ = 1 from",
                7: "misclassified. It is ξ/‖w‖ = 1.5 from",
                8: "left out of the fit",
            },
        ),
        ([*EXAMPLE, (4, 2, 1)], {"C": "inf"}, {0: "α = 0.25 > 0 forces y·f(x) = 1", 3: "= 1 and yet α = 0"}),
        (EXAMPLE, {"C": 0.25}, {0: "α has reached its bound C = 0.25"}),
        ([*EXAMPLE, (3, 3.0002, 1)], {"C": "inf"}, {3: "y·f(x) = 1.0001 > 1"}),
        (XOR, {"C": 1}, {0: "With w = 0 there is no band"}),
        (XOR, {**RBF, "C": 0.5}, {0: "In feature space it is ξ/‖w‖"}),
    ],
)
def test_a_selected_point_is_told_its_case(playground, points, settings, sentences):
    page = show(playground, points, settings, panel="points").page
    for index, sentence in sentences.items():
        page.click(f"#point-row-{index}")
        expect(page.locator("#point-case")).to_contain_text(sentence)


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
