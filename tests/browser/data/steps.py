"""What a user does in the import, export and share dialogs."""

import base64
import json
import runpy
import zlib
from pathlib import Path

PETS = """\
length,height,animal
1.5,-2.25,cat
3,4.125,dog
-0.5,0.75,cat
10.5,2,dog
7.25,-1.5,dog
0.25,2.5,cat
"""
PET_POINTS = [
    (1.5, -2.25, -1),
    (3, 4.125, 1),
    (-0.5, 0.75, -1),
    (10.5, 2, 1),
    (7.25, -1.5, 1),
    (0.25, 2.5, -1),
]
HOSTILE = PETS.replace("cat", "=1+1").replace("dog", "<b>").replace("length", '"@a"",;=b\');print(1)#"')
COLUMNS = {"x": [1], "y": [2], "label": [1], "weight": [1], "features": []}
OVERLAPPING = [(3, 3, 1), (4, 3, 1, 2), (1.5, 0.5, 1), (1, 1, -1), (0, 2.5, -1), (2.5, 2, -1), (9, 9, -1, 0)]


def as_file(content, name):
    return {"name": name, "mimeType": "", "buffer": content.encode() if isinstance(content, str) else content}


def choose_file(playground, content, name="pets.csv"):
    playground.page.click("[data-action=import]")
    playground.page.set_input_files("dialog input[type=file]", as_file(content, name))


def add_second(playground, content, name="more.csv"):
    playground.page.set_input_files("#second-file", as_file(content, name))


def accept(playground):
    playground.page.click("dialog [aria-busy=false] #accept-import")
    playground.page.wait_for_selector("dialog", state="detached")
    return playground.settle()


def import_file(playground, content, name="pets.csv"):
    choose_file(playground, content, name)
    return accept(playground)


def close_dialog(playground):
    playground.page.evaluate("document.querySelector('dialog')?.close()")
    playground.page.wait_for_selector("dialog", state="detached")
    return playground.settle()


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return Path(download.value.path()).read_bytes()


def export(playground, extension):
    pane = {"svg": "figure", "png": "figure", "csv": "points", "py": "python", "sh": "curl"}[extension]
    playground.settle().page.click("[data-action=export]")
    playground.page.click(f"dialog [data-value={pane}]")
    content = downloaded(playground.page, f"[data-save={extension}]")
    close_dialog(playground)
    return content


def run_script(playground, folder):
    script = folder / "fit.py"
    script.write_bytes(export(playground, "py"))
    return runpy.run_path(str(script))


def shown_points(playground):
    return playground.script('return (await load("core/scene.js")).scene.value.points.map((p) => [p.x, p.y])')


def fit_all(playground):
    playground.page.click("#dataset [data-value=true]")
    return playground.settle()


def standardise(playground, on=True):
    playground.page.locator("#dataset").locator(f"[data-value={'standard' if on else 'none'}]").click()
    return playground.settle()


def packed(text):
    return "#v1=" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def state_with(**fields):
    return packed(json.dumps({"version": 1, "points": COLUMNS, **fields}))


def link_to(*places):
    x, y = zip(*places, strict=True)
    labels = [(-1) ** i for i in range(len(x))]
    return "/" + state_with(points={"x": x, "y": y, "label": labels, "weight": [1] * len(x), "features": []})


def visit(playground, link, count):
    playground.page.goto(link)
    return playground.wait_for_state(f"(state) => state.rows.length === {count}")


def add_test_file(playground, content, name="more.csv"):
    playground.panel("scores").page.set_input_files("#test-file", as_file(content, name))
    return playground


def untick(playground, column):
    playground.page.click("#revise-import")
    playground.page.get_by_label(f"Use {column} as a feature").uncheck()
    return accept(playground)


def held_rows(state):
    return [(row["values"], row["class"]) for row in state["rows"] if row.get("test")]
