import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("preset", "equation"),
    [("example-7-1", "0.5 x⁽¹⁾ + 0.5 x⁽²⁾ − 2 = 0"), ("exercise-7-2", "−x⁽¹⁾ + 2 x⁽²⁾ − 2 = 0")],
)
def test_the_books_problems_give_the_books_answers(playground, preset, equation):
    playground.kernel("rbf").preset(preset)
    expect(playground.page.locator("#equation")).to_have_text(equation)


def test_size_noise_and_seed(playground):
    page = playground.page
    first = playground.preset("rings").points()
    assert playground.preset("xor").preset("rings").points() == first
    page.click("#preset-seed")
    assert playground.points() != first

    page.press("#preset-size", "Home")
    page.press("#preset-noise", "Home")
    radii = sorted(round((x * x + y * y) ** 0.5, 1) for x, y, _ in playground.points())
    assert radii == [1.3] * 5 + [3.4] * 5


def test_size_and_noise_cannot_wipe_an_edit(playground):
    playground.preset("moons").click(4, 4)
    expect(playground.page.locator("#preset-size")).to_have_count(0)
