import pytest
from playwright.sync_api import expect

from tests.browser.symbols.drawing import (
    EVERY_CASE,
    EXAMPLE,
    focus,
    show,
    texts,
)


def expect_texts(page, wanted):
    for selector, text in wanted.items():
        expect(page.locator(selector)).to_have_text(text)


@pytest.mark.parametrize(
    ("field", "index", "value", "broken"),
    [
        ("alpha", 1, 0.1, ["w", "balance", "tight"]),
        ("alpha", 0, 1.5, ["w", "balance", "box"]),
        ("decision", 1, 0.5, ["margin"]),
        ("slack", 1, 0.5, ["slack"]),
    ],
)
def test_a_wrong_answer_is_not_ticked(playground, field, index, value, broken):
    def spoil(route):
        answer = route.fetch().json()
        answer[field][index] = value
        route.fulfill(json=answer)

    playground.page.route("**/fit?*", spoil)
    page = show(playground, EXAMPLE, {"C": 1}, panel="problem").page
    failing = page.eval_on_selector_all(".conditions .fails", "(rows) => rows.map((row) => row.id)")
    assert failing == [f"kkt-{name}" for name in broken]


def test_the_point_under_the_pointer_fills_in_the_conditions(playground):
    page = show(playground, EVERY_CASE, {"C": 1}, panel="problem").hover(2.5, 4).page
    expect_texts(page, {"#kkt-margin .numbers": "−0.5 ≥ 1 − 1.5", "#kkt-slack .numbers": "0 × 1.5"})
    playground.hover(5.5, 3)
    expect_texts(page, {"#kkt-point": "Point 5", "#kkt-tight .numbers": "0 × 1.5"})


def test_the_stepper_selects_points_on_the_plot(playground):
    page = show(playground, EXAMPLE, panel="problem").page
    for button, index in [("next", 0), ("next", 1), ("previous", 0)]:
        page.click(f"#kkt-{button}")
        assert focus(playground, "selected") == index


def test_a_term_lights_its_symbol_by_pointer_and_by_focus(playground):
    page = show(playground, EXAMPLE, panel="problem").page
    page.hover("#norm-term")
    assert "w = (0.5, 0.5)" in texts(playground)
    page.mouse.move(0, 0)
    assert focus(playground, "highlight") is None
    page.focus("#kkt-w button")
    assert "+α₁x₁" in texts(playground)


def test_a_term_that_goes_away_under_the_pointer_puts_its_light_out(playground):
    show(playground, EXAMPLE, panel="problem").page.hover("#norm-term")
    assert focus(playground, "highlight") == "w"
    assert focus(playground.press("m"), "highlight") is None


def test_a_drag_changes_the_numbers_and_typesets_nothing(playground):
    page = show(playground, EXAMPLE, {"C": 1}, panel="problem").page
    expect(page.locator("#intercept .katex")).to_be_visible()
    formulas = page.evaluate_handle("() => [...document.querySelectorAll('#panel .katex')]")
    playground.drag((1, 1), (0, 0))
    expect(page.locator("#primal-value")).to_contain_text("0.11")
    assert formulas.evaluate("(all) => all.length > 10 && all.every((formula) => formula.isConnected)")
