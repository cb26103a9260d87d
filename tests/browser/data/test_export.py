"""The figure, the points and the code that leave the page."""

import csv
import io
import json
import math
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.data.steps import (
    HOSTILE,
    OVERLAPPING,
    PETS,
    export,
    import_file,
    run_script,
)
from tests.browser.lab.driving import hold_out
from tests.browser.playground_page import PlaygroundPage
from tests.servers import require_program


def texts_of(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_figure_is_the_picture_on_the_screen(playground, kernel):
    playground.load(OVERLAPPING, settings={"C": 1, "kernel": kernel})
    screen = Image.open(io.BytesIO(playground.page.locator("#plot canvas").first.screenshot())).convert("RGB")
    figure = Image.open(io.BytesIO(export(playground, "png"))).convert("RGB")
    assert figure.height >= 1080
    svg = ElementTree.fromstring(export(playground, "svg"))
    clip = svg.find(".//{*}clipPath/{*}rect")
    scale = figure.width / float(svg.get("width"))
    plot = figure.crop((0, 0, scale * float(clip.get("width")), scale * float(clip.get("height"))))

    def coarse(image):
        # The right edge is left out, where the zoom buttons lie over the screen's canvas.
        return np.asarray(image.resize((40, 30), Image.Resampling.BOX), float)[:, :36]

    assert abs(coarse(plot) - coarse(screen)).mean() < 0.1 * abs(255 - coarse(screen)).mean()
    frame = playground.script('return (await load("plot/frame.js")).screenFrame.value.bounds')
    (left, right), (bottom, top) = frame["x"], frame["y"]
    for x, y, name in [(3, 3, "positive"), (1, 1, "negative")]:
        at = plot.width * (x - left) / (right - left) + 9, plot.height * (top - y) / (top - bottom) + 9
        assert math.dist(plot.getpixel(at), playground.color(name)) < 10


def test_the_figure_carries_the_names_the_result_and_the_legend(playground):
    texts = texts_of(export(import_file(playground, PETS), "svg"))
    assert {"length", "height", "cat", "dog", "Support vector"} <= set(texts)
    assert playground.page.inner_text("#equation").replace("\xa0", " ") in " ".join(texts).replace(
        "\xa0", " "
    )


def test_the_csv_holds_the_answer(playground):
    result = playground.load(OVERLAPPING, settings={"C": 1}).result()
    content = export(playground, "csv")
    assert content.startswith("\ufeffx1,x2,label,weight,α,ξ,role,model\r\n3,3,1,1,".encode())
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [float(row["α"]) for row in rows] == result["alpha"]
    assert [float(row["ξ"]) for row in rows] == result["slack"]
    assert [row["role"] for row in rows] == result["roles"]


def test_the_csv_names_the_points_that_are_held_out(playground):
    playground.preset("overlapping").panel("scores").page.click("#hold-out")
    playground.page.wait_for_selector("#test-score")
    content = export(playground, "csv")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    weights = playground.signal("core/fit.js", "request")["sample_weight"]
    assert 0 in weights
    assert [row["role"] == "held_out" for row in rows] == [weight == 0 for weight in weights]
    assert {row["weight"] for row in rows} == {"1"}


def test_names_stay_text_everywhere(playground, tmp_path):
    page = import_file(playground, HOSTILE).page
    expect(page.locator("#legend")).to_contain_text("<b>")
    assert page.locator("#legend b, #equation b").count() == 0
    assert {"<b>", "=1+1"} <= set(texts_of(export(playground, "svg")))
    table = export(playground, "csv").decode("utf-8-sig")
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(table), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.startswith(("=", "@"))] == []
    assert run_script(playground, tmp_path)["features"] == ["@a\",;=b');print(1)#", "height"]


def test_the_command_is_saved_and_runs(playground):
    require_program("curl")
    answer = subprocess.run(["sh"], input=export(playground, "sh"), capture_output=True, check=True).stdout
    assert json.loads(answer)["alpha"] == playground.result()["alpha"]


def test_the_chinese_script_runs_too(page, tmp_path):
    playground = PlaygroundPage(page).open("?lang=zh").preset("example-7-1")
    np.testing.assert_allclose(run_script(playground, tmp_path)["alpha"], [0.25, 0, 0.25], atol=1e-6)


TASK_PRESETS = {"classify": "moons", "regress": "wave", "novelty": "strays"}


@pytest.mark.parametrize("task", TASK_PRESETS)
def test_the_csv_imports_back_in_its_own_task_from_any_other(playground, task):
    points = playground.task(task).preset(TASK_PRESETS[task]).points()
    content = export(playground, "csv")
    for other in TASK_PRESETS.keys() - {task}:
        import_file(playground.task(other), content)
        assert (playground.state()["task"], playground.points()) == (task, points)


def test_the_figure_gives_the_test_score_and_a_threshold_that_was_moved(playground):
    page = hold_out(playground.preset("overlapping").panel("scores")).page
    texts = texts_of(export(playground, "svg"))
    assert f"Test accuracy: {page.inner_text('#test-score')}" in texts
    assert [text for text in texts if "Threshold" in text] == []
    assert "Threshold, f = 0.6" in texts_of(export(playground.type("threshold-value", 0.6), "svg"))
