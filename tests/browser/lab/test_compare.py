"""Pinned fits and logistic regression beside the present one."""

import numpy as np
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from tests.app.data.files import text
from tests.browser.data.steps import import_file, standardise
from tests.browser.explain.driving import overlapping
from tests.browser.lab.driving import open_panel

POINTS = overlapping(24)
PLACES, SIGNS = np.array(POINTS)[:, :2], np.array(POINTS)[:, 2]


def overlay(playground):
    playground.page.wait_for_selector("#comparison .stale", state="detached")
    [shown] = playground.settle().script('return (await load("core/scene.js")).scene.value.overlays')
    return np.concatenate(shown["model"]["curves"]["boundary"])


def test_two_kernels_share_some_support_vectors(playground):
    page = open_panel(playground, "compare", POINTS, settings={"C": 1}).page
    line = playground.result()
    page.click("#pin-fit")
    curve = playground.kernel("rbf").result()
    shared = sorted(set(line["support_vectors"]) & set(curve["support_vectors"]))
    expect(page.locator("#comparison .support")).to_have_text(
        [str(len(own["support_vectors"])) for own in (line, curve)]
    )
    expect(page.locator("#comparison .present .remark b")).to_have_text([str(i + 1) for i in shared])
    np.testing.assert_allclose(
        overlay(playground) @ line["hyperplane"]["w"], -line["hyperplane"]["b"], atol=1e-3
    )

    playground.reload().page.click("#comparison .model-name")
    assert playground.result()["params"] == line["params"]
    page.click("#comparison .button")
    assert playground.state()["pins"] == []
    assert len(playground.press("Control+z").state()["pins"]) == 1


def test_a_fit_with_another_scaling_is_drawn_in_the_plot_s_units(playground):
    rows = PLACES * [1, 30] + [5, 0]
    import_file(playground, text([*row, sign] for row, sign in zip(rows, SIGNS, strict=True))).panel(
        "compare"
    )
    plane = playground.result()["hyperplane"]
    playground.page.click("#pin-fit")
    places = StandardScaler().fit(rows).inverse_transform(overlay(standardise(playground)))
    np.testing.assert_allclose(places @ plane["w"], -plane["b"], atol=1e-2)


def test_logistic_regression_feels_a_far_point_that_the_svm_ignores(playground):
    page = open_panel(playground, "compare", POINTS, settings={"C": 1}).page
    page.check("#logistic-rival")
    expect(page.locator("#comparison .support").last).to_have_text("all")
    peer = LogisticRegression(tol=1e-10).fit(PLACES, SIGNS)
    before, svm = overlay(playground), playground.result()
    np.testing.assert_allclose(peer.decision_function(before), 0, atol=1e-3)

    playground.script(
        '(await load("editing/points.js")).removePoint(argument)', svm["roles"].index("outside")
    )
    np.testing.assert_allclose(playground.result()["hyperplane"]["w"], svm["hyperplane"]["w"])
    assert abs(overlay(playground) - before).max() > 1e-3


def test_the_rings_of_shared_support_vectors_hide_no_point(playground):
    crowd = [(0.04 * k, 0, (-1) ** k) for k in range(12)]
    page = open_panel(playground, "compare", [*crowd, (-4, -4, -1), (4, 4, 1)], settings={"C": 1}).page
    before = [playground.pixel(x, y) for x, y, _ in crowd]
    page.click("#pin-fit")
    expect(playground.type("C-value", 2).page.locator("#legend")).to_contain_text("of every fit")
    np.testing.assert_allclose([playground.pixel(x, y) for x, y, _ in crowd], before, atol=10)


def test_fits_whose_names_round_alike_are_still_two_fits(playground):
    page = open_panel(playground, "compare", POINTS, settings={"C": 1}).page
    page.click("#pin-fit")
    expect(page.locator("#pin-fit")).to_be_disabled()
    playground.script('(await load("core/settings.js")).setSettings({C: 1.001})')
    expect(page.locator("#pin-fit")).to_be_enabled()
    expect(page.locator("#comparison tbody")).to_have_count(2)
