import pytest
from playwright.sync_api import expect

from tests.browser.symbols.drawing import (
    EVERY_CASE,
    EXAMPLE,
    EXERCISE,
    HARD,
    RBF,
    XOR,
    cloud,
    focus,
    show,
    texts,
)


def expect_texts(page, wanted):
    for selector, text in wanted.items():
        expect(page.locator(selector)).to_have_text(text)


def test_the_books_example_in_numbers(playground):
    page = show(playground, EXAMPLE).panel("problem").page
    wanted = {"#primal-value": "0.25", "#dual-value": "0.25", "#alpha-term": "0.5", "#quadratic-term": "0.25"}
    expect_texts(page, {**wanted, "#kkt-w .numbers": "(0.5, 0.5)", "#intercept .numbers": "= 1 − 3 = −2"})
    expect(page.locator("#gap")).to_contain_text("= 0,")
    expect(page.locator("#slack-term, #kkt-slack")).to_have_count(0)


def test_weights_enter_the_slack_term(playground):
    page = show(playground, EVERY_CASE, {"C": 2}, panel="problem").page
    expect_texts(page, {"#norm-term": "0.5", "#slack-term": "2 × 0.3", "#primal-value": "1.1"})
    expect(page.locator("#panel")).to_contain_text("sᵢ is the weight")


def test_b_is_an_interval_when_no_point_fixes_it(playground):
    page = show(playground, [(4, 3, 1), (2, 3, -1)], {"C": 0.25}, panel="problem").page
    expect(page.locator("#intercept")).to_contain_text("every b from −2 to −1 is optimal")
    show(playground, EXAMPLE, {"C": 0.25}, panel="problem")
    expect(page.locator("#intercept")).to_contain_text("leave only b = −2")


def test_every_condition_holds_for_every_kind_of_answer(playground):
    far_away = [(1e4 + 100 * x, 100 * y, label) for x, y, label in cloud(60)]
    for points, settings in [
        (EXERCISE, HARD),
        (EVERY_CASE, HARD),
        (EVERY_CASE, {"C": 1}),
        (XOR, {"C": 1}),
        (XOR, {**RBF, **HARD}),
        (XOR, {"C": 1, "kernel": "poly", "degree": 1, "gamma": 1}),
        ([(4, 1, 1), (4, 5, 1), (2, 3, -1)], HARD),
        ([(4, 0, 1), (2, 0, -1), (3, 0, 1), (3.5, 0, -1)], {"C": 10}),
        (cloud(200), {"C": 10000}),
        (cloud(200), {"C": 0.001}),
        (cloud(200), {"C": 100, "kernel": "poly", "degree": 4, "gamma": 1, "coef0": 1}),
        (far_away, {"C": 100}),
    ]:
        page = show(playground, points, settings, panel="problem").page
        assert page.locator(".conditions .holds").count() >= 5, settings
        assert page.locator(".conditions .fails").count() == 0, settings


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
