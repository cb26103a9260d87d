import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.explain.driving import (
    EXAMPLE,
    EXERCISE,
    XOR,
    arrived,
    body_of,
    drawn_model,
    open_panel,
    overlapping,
    spotlit,
)


def progress(playground):
    return playground.signal("explain/solver/run.js", "smoProgress")


def test_stepping_and_scrubbing_move_the_pair_and_the_boundary(playground, live_client):
    steps = live_client.post("/steps", json=body_of(EXERCISE, C="inf")).json()["steps"]
    page = open_panel(playground, "solver", EXERCISE).page
    for act, shown in (
        (lambda: page.click("#smo-next"), 2),
        (lambda: page.fill("#smo-step", "5"), 5),
        (lambda: page.click("#smo-previous"), 4),
        (lambda: page.click("#smo-last"), len(steps)),
    ):
        act()
        step, model = steps[shown - 1], drawn_model(playground)
        assert (model["w"], model["b"], spotlit(playground)) == (step["w"], step["b"], step["pair"])
        assert [model["alpha"][i] for i in step["pair"]] == step["alpha"]
        expect(page.locator("#smo-step")).to_have_value(str(shown))
    assert model["w"] == pytest.approx([-1, 2], abs=1e-6)
    expect(page.locator("#smo-ending")).to_have_text(f"SMO reaches the optimum at step {len(steps)}.")

    page.fill("#smo-step", "0")
    assert (drawn_model(playground)["w"], spotlit(playground)) == (None, [])
    page.click("[data-panel=solver]")
    assert drawn_model(playground)["w"] == pytest.approx([-1, 2])


def test_play_runs_to_the_end_and_pause_stops_it(playground):
    page = playground.page
    open_panel(playground, "solver", overlapping(120), settings={"C": 1000})
    page.click("#smo-play")
    expect(page.locator("#smo-step")).not_to_have_value("1")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#smo-play")).to_have_attribute("aria-label", "Play")
    assert 1 < progress(playground)["step"] < 2000
    page.fill("#smo-step", "1900")
    page.click("#smo-play")
    expect(page.locator("#smo-step")).to_have_value("2000")
    expect(page.locator("#smo-play")).to_have_attribute("aria-label", "Play")
    expect(page.locator("#smo-ending")).to_contain_text("SMO has not arrived by step 2000")


def test_with_a_kernel_the_last_step_draws_the_fit(playground):
    page = open_panel(playground, "solver", XOR, settings={"kernel": "poly", "gamma": 1, "degree": 2}).page
    page.fill("#smo-step", "0")
    assert drawn_model(playground)["curves"] is None
    with page.expect_response("**/curves*"):
        page.click("#smo-last")
    while (curves := drawn_model(playground)["curves"]) is None:
        pass
    assert np.concatenate(curves["positive"]).prod(axis=1) == pytest.approx(4, abs=0.05)


def test_step_0_has_the_primal_of_w_0(playground):
    page = open_panel(playground, "solver", EXAMPLE, settings={"C": 10}).page
    page.fill("#smo-step", "0")
    expect(page.locator(".explain-key")).to_contain_text("Primal 20")


def test_an_edit_starts_the_walk_again(playground):
    open_panel(playground, "solver", EXERCISE).page.click("#smo-last")
    assert progress(playground)["step"] > 1
    assert progress(arrived(playground.click(-2, 3)))["step"] == 1


def test_perceptrons_stop_at_different_lines_and_none_is_as_wide(playground, live_client):
    page = arrived(playground.load(EXAMPLE).panel("perceptron")).page
    margins = page.locator("#perceptrons td:last-child")
    *theirs, widest = map(float, margins.all_inner_texts())
    assert max(theirs) < widest == 1.41
    assert len(theirs) == 6
    assert np.ptp(theirs) > 0.2

    own = live_client.post("/perceptrons", json=body_of(EXAMPLE)).json()["perceptrons"][1]
    on_diagonal = -own["b"] / sum(own["w"])
    page.locator("#perceptrons tbody tr").nth(1).hover()
    assert playground.shows("accent", on_diagonal, on_diagonal)

    page.click("#new-starts")
    arrived(playground)
    assert [*map(float, margins.all_inner_texts())][:6] != theirs
