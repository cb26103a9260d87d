"""The working, for each machine beyond the plain two-class one."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.data.steps import export
from tests.browser.explain.driving import EXAMPLE, arrived
from tests.browser.symbols.drawing import number
from tests.browser.tasks import CLOUD, SIGMOID, SLOPE, THREE, TWO, answer, load


def test_regression_in_fractions(playground):
    page = arrived(load(playground, SLOPE, settings={"C": 10, "epsilon": 0.5}, panel="solution")).page
    parts = [r"w = \frac{1}{2}", r"b = \frac{1}{2}", r"(0,\ 0,\ \frac{1}{4}", r"(\frac{1}{4},\ 0,\ 0"]
    expect(page.locator("#solution-summary annotation")).to_contain_text(parts)
    expect(page.locator(".katex-error")).to_have_count(0)


def test_a_chosen_pair_is_worked_with_its_own_numbers(playground):
    load(playground, THREE, settings={"C": 1}, focus={"positive": 2, "negative": 1}, panel="solution")
    rows = arrived(playground).page.locator("[data-section=check] tbody tr")
    expect(rows).to_have_count(12)
    rows.first.hover()
    assert playground.signal("core/attention.js", "hovered") == 6
    playground.page.mouse.move(0, 0)
    heat = arrived(playground.panel("gram")).page.locator(".gram-map")
    heat.press("ArrowRight")
    expect(playground.page.locator("#gram-reading")).to_have_text(
        f"K(x₁₃, x₁₃) = {np.dot(THREE[12][:2], THREE[12][:2]):.4g}"
    )


def test_the_gram_map_parts_the_signs_and_shows_a_negative_eigenvalue(playground):
    page = arrived(load(playground, CLOUD, settings=SIGMOID | {"nu": 0.3}).panel("gram")).page
    least = np.linalg.eigvalsh(np.tanh(0.3 * np.array(CLOUD) @ np.transpose(CLOUD) - 1))[0]
    assert number(page.inner_text("#gram-facts").split()[4].rstrip(",")) == pytest.approx(least, rel=5e-3)
    assert page.get_attribute(".stroke-opposite", "d")

    arrived(load(playground, [(1, 0, 0), (-1, 0, 1)]).panel("gram"))
    colours = page.locator(".gram-map").evaluate(
        """(canvas) => [0.2, 0.9].map((across) => [
            ...canvas.getContext("2d").getImageData(across * canvas.width, 0.2 * canvas.height, 1, 1).data,
        ])"""
    )
    wanted = [playground.color(name) for name in ("accent", "opposite")]
    assert np.array(colours)[:, :3] == pytest.approx(np.array(wanted), abs=30)
    assert np.linalg.norm(np.subtract(*wanted)) > 120


def test_each_view_takes_the_stage_and_is_exported(playground):
    page = playground.page
    words = {
        "points": "Role",
        "problem": "KKT",
        "loss": "Functional margin",
        "solver": "Best objectives",
        "path": "Each point",
        "lift": "z = f(x)",
        "gram": "Gram matrix",
    }
    for tab, text in words.items():
        model = answer(load(playground, TWO, settings={"C": 1}).panel(tab))
        page.locator("#panel [data-enlarge]").first.click()
        assert page.locator("#enlarged-view > *").first.bounding_box()["width"] > 450, tab
        assert text in export(playground, "svg").decode(), tab
        assert answer(playground) == model
        page.click("#leave-enlarged")


@pytest.mark.parametrize("converged", [True, False])
def test_with_the_sigmoid_smo_calls_nothing_exact_or_optimal(playground, converged):
    page = playground.page
    page.route("**/steps*", lambda route: route.fulfill(json=route.fetch().json() | {"converged": converged}))
    arrived(load(playground, TWO, settings=SIGMOID | {"C": 1}).panel("solver"))
    page.click("#smo-next")
    expect(page.locator("#smo-ending")).to_contain_text("only a local maximum")
    expect(page.locator("#legend")).to_contain_text("The SVM's answer")
    assert not re.search("exact|optim", page.inner_text("#panel") + page.inner_text("#legend"), re.IGNORECASE)


@pytest.mark.parametrize("panel", ["gram", "lift", "solution", "solver", "path"])
def test_an_enlarged_view_outlives_its_answer(playground, panel):
    page = arrived(playground.load(EXAMPLE).panel(panel)).page
    page.locator("#panel .enlarge").first.click()
    playground.script("""
        const { edit, rows } = await load("core/state.js");
        edit({ rows: rows.value.slice(0, 1) });
    """)
    expect(page.locator("#panel")).to_contain_text("Add a point of each class")
    expect(page.locator("#plot")).to_be_visible()
