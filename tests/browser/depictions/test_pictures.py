"""The digits, and other tables of pixels."""

import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from svm_playground.solver import fit
from tests.app.data.files import text
from tests.browser.data.steps import import_file, run_script
from tests.browser.depictions.drawing import ONE, THREE, draw
from tests.browser.playground_page import PHONE, PlaygroundPage

X, Y = load_digits(return_X_y=True)
SAMPLE = Path(__file__).with_name("samples") / "pictures.json"
COLORS = """(canvas, [width, height]) => {
  const context = canvas.getContext("2d");
  return Array.from({ length: width * height }, (_, k) => {
    const [x, y] = [((k % width) * canvas.width) / width, (Math.floor(k / width) * canvas.height) / height];
    return [...context.getImageData(x, y, 1, 1).data];
  });
}"""


def colors_in(page, selector, shape=(8, 8)):
    """Red, green, blue and opacity of each pixel of the first picture there."""
    return np.array(page.locator(f"{selector} .picture").first.evaluate(COLORS, shape))


def rows_in(page, gallery):
    titles = page.locator(f"{gallery} .exhibit").evaluate_all("(all) => all.map((one) => one.title)")
    return [int(title.split()[-1]) - 1 for title in titles]


def test_one_tap_on_a_phone_leads_to_a_digit_of_one_s_own(new_page, axe):
    playground = PlaygroundPage(new_page(**PHONE)).open()
    page = playground.page
    expect(page.locator(".thumbnails > *")).to_have_count(12)
    page.tap("[data-preset=digits]")
    expect(page.locator("#pad")).to_be_in_viewport(ratio=1)
    draw(playground.settle(), THREE)
    expect(page.locator("#draw-label")).to_have_text("3")
    expect(page.locator("#draw-votes .won span")).to_have_text("9")
    assert set(Y[rows_in(page, "#pulls-for")]) == {3}
    assert len(set(Y[rows_in(page, "#pulls-against")]) - {3}) == 1
    expect(page.locator("#pulls-for")).to_be_in_viewport(ratio=1)
    assert axe(page) == []

    page.tap("#wipe-pad")
    expect(page.locator("#draw-label")).to_have_count(0)
    expect(draw(playground, ONE).page.locator("#draw-label")).to_have_text("1")


def test_the_digits_galleries_weights_and_script_are_the_model_s(playground, tmp_path):
    page = playground.preset("digits").page
    is_test = np.array([point["test"] for point in playground.plotted()])
    model = fit(X, Y, C=1, sample_weight=1.0 * ~is_test)
    wrong = np.flatnonzero(is_test & (model.predictions != Y))

    support = rows_in(playground.panel("support").page, "#support-gallery")
    assert len(support) == 48
    assert set(support) <= set(model.support_vectors)
    page.hover("#support-gallery .exhibit")
    assert colors_in(page, "#row-card")[:, 3] == pytest.approx(255 * X[support[0]] / 16, abs=1)
    page.click("[data-class='7']")
    assert set(Y[rows_in(playground.settle().page, "#support-gallery")]) == {7}
    page.click("[data-class='7']")

    assert rows_in(playground.panel("mistakes").page, "#mistake-gallery") == []
    page.click("#show-test")
    assert sorted(rows_in(playground.settle().page, "#mistake-gallery")) == wrong.tolist()
    truth, called = Y[wrong[0]], model.predictions[wrong[0]]
    playground.panel("scores").page.click(f"[data-cell='{truth}-{called}']")
    in_cell = [row for row in wrong if (Y[row], model.predictions[row]) == (truth, called)]
    assert rows_in(page, "#cell-gallery") == in_cell
    assert run_script(playground, tmp_path)["predicted"].tolist() == model.predictions[is_test].tolist()

    expect(playground.panel("weights").page.locator("#weight-tiles .picture")).to_have_count(45)
    w = np.array(playground.machine("3-8").result()["hyperplane"]["w"])
    colors = colors_in(page, "#weight-tiles")
    strong = colors[:, 3] > 100
    is_eights = np.abs(colors[:, :3] - playground.color("positive")).max(axis=1) < 5
    assert strong.sum() > 10
    assert is_eights[strong].tolist() == (w[strong] > 0).tolist()


def test_a_table_of_unnamed_pixels_takes_the_shape_that_is_chosen(playground):
    """Dark on light, stored by columns, and not square."""
    pictures = X[Y < 2][:40].reshape(-1, 8, 8)[:, :, 1:7]
    rows = 255 - 15 * pictures.transpose(0, 2, 1).reshape(40, 48).astype(int)
    names = [f"v{k}" for k in range(48)]
    table = text(
        [[*names, "label"], *([*row, "OI"[y]] for row, y in zip(rows.tolist(), Y[Y < 2], strict=False))]
    )
    page = import_file(playground, table).panel("rows").page
    expect(page.locator("#row-gallery .named-value").first).to_be_visible()
    page.select_option("#picture-shape select", label="6 × 8, by columns")
    shown = colors_in(playground.reload().page, "#row-gallery", (6, 8))
    assert shown[:, 3] == pytest.approx(255 * pictures[0].ravel() / 16, abs=1)
    page.click("#try-a-row")
    expect(draw(playground, ONE).page.locator("#draw-label")).to_have_text("I")
    playground.press("Control+z")
    expect(page.locator("#pad, .picture")).to_have_count(0)


def test_a_stored_shape_opens(playground):
    page = playground.reset(json.loads(SAMPLE.read_bytes())).page
    assert np.flatnonzero(colors_in(page, "#row-gallery", (5, 7))[:, 3]).tolist() == list(range(2, 35, 5))
