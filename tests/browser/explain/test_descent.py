import pytest
from playwright.sync_api import expect

from tests.browser.explain.driving import (
    EXAMPLE,
    EXERCISE,
    XOR,
    arrived,
    body_of,
    choose_view,
    drawn_model,
    open_panel,
    spotlit,
)


def test_a_student_steps_and_gets_the_rate_wrong(playground, live_client):
    page = playground.load(EXERCISE).panel("descent").page
    page.click("#way-out")
    assert drawn_model(arrived(playground))["w"] == playground.result()["hyperplane"]["w"]
    page.fill("#descent-step", "5")
    arrived(playground.type("descent-rate-value", 0.001))
    step = live_client.post("/descent", json=body_of(EXERCISE, C=1, rate=0.001)).json()["steps"][5]
    assert (drawn_model(playground)["w"], drawn_model(playground)["b"]) == (step["w"], step["b"])
    expect(page.locator("#descent-ending")).to_contain_text("too low")

    page.uncheck("#descent-falling")
    arrived(playground.type("descent-rate-value", 1000)).reload()
    expect(page.locator("#descent-ending")).to_contain_text("runs away")
    page.check("#descent-automatic")
    choose_view(playground, "one")
    expect(page.locator("#descent-ending")).to_contain_text("is within")
    page.click("#descent-rule summary")
    expect(page.locator("#descent-rule")).to_contain_text("x̄ = (2.2, 2.2)")
    [point] = spotlit(playground)
    expect(page.locator("#descent-sentence")).to_contain_text(f"Point {point + 1} had")


def test_with_a_kernel_a_step_is_drawn_as_curves(playground):
    page = open_panel(playground, "descent", XOR, settings={"kernel": "rbf", "C": 10}).page
    page.click("#descent-last")
    expect(page.locator("#equation")).to_contain_text("Σ")
    assert drawn_model(playground)["curves"]["boundary"]


def test_the_perceptron_steps_in_both_forms_and_has_no_margin(playground):
    page = choose_view(arrived(playground.load(EXAMPLE).panel("perceptron")), "perceptron-steps").page
    page.click("#perceptron-last")
    for text in ("w ← w − x₃", "α₃: 4 → 5", "2x₁ − 5x₃ = (1, 1)", "2 − 5 = −3"):
        expect(page.locator("#perceptron-forms")).to_contain_text(text)
    expect(page.locator("#verdict")).to_have_text("Stopped")
    expect(page.locator("#width")).to_have_text("–")
    page.click("#perceptron-leave")
    assert drawn_model(playground)["w"] == pytest.approx([0.5, 0.5])
