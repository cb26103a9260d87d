import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("preset", "equation"),
    [("example-7-1", "0.5 x⁽¹⁾ + 0.5 x⁽²⁾ − 2 = 0"), ("exercise-7-2", "−x⁽¹⁾ + 2 x⁽²⁾ − 2 = 0")],
)
def test_the_books_problems_give_the_books_answers(playground, preset, equation):
    playground.kernel("rbf").preset(preset)
    expect(playground.page.locator("#equation")).to_have_text(equation)


def test_each_shape_is_separable_by_the_kernel_that_it_is_meant_for(playground):
    def separable(preset):
        return playground.preset(preset).result()["params"]["C"] == "inf"

    shapes = ["separable", "outlier", "overlapping", "unequal", "xor", "rings", "moons", "spiral"]
    assert [shape for shape in shapes if separable(shape)] == ["separable", "outlier"]
    playground.kernel("poly")
    assert separable("xor")
    assert separable("rings")
    playground.kernel("rbf")
    assert separable("moons")
    assert separable("spiral")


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


def test_undoing_a_preset_brings_back_the_points_and_the_view(playground):
    before = playground.state()
    assert playground.preset("example-7-1").press("Control+z").state() == before
