"""Files become the state, and the exported CSV brings that state back."""

import numpy as np
import pytest

from svm_playground.app.data.words import words_of
from tests.app.data.files import NAMES, ROWS, SIGNS, X, mat, workbook
from tests.app.data.test_text import CHINESE, SENTENCES
from tests.browser.data.steps import HOSTILE, OVERLAPPING, PETS


@pytest.mark.parametrize(
    "content",
    [
        workbook({"Pets": [NAMES, *ROWS]}),
        mat({"X": X, "y": SIGNS}),
        "".join(f"{sign} 1:{a} 2:{b}\n" for (a, b), sign in zip(X, SIGNS, strict=True)),
        "".join(f"{a};{b};{'猫狗'[sign > 0]}\n" for (a, b), sign in zip(X, SIGNS, strict=True)).encode(
            "utf-16"
        ),
    ],
    ids=["xlsx", "mat", "libsvm", "utf-16"],
)
def test_every_format(logic, content):
    points = logic.import_files(content).points()
    assert [point[:2] for point in points] == [tuple(row) for row in X]
    assert abs(np.dot([point[2] for point in points], SIGNS)) == len(X)


def test_all_classes_are_kept_and_gamma_starts_at_scale(logic):
    state = logic.import_files("".join(f"{i}.5,{i % 5},k{i % 12:02}\n" for i in range(36))).state()
    assert (len(state["classes"]), len(state["rows"]), state["settings"]["gamma"]) == (12, 36, "scale")


SCENES = {
    "weights": lambda logic: logic.load(OVERLAPPING, settings={"C": 1}),
    "one class": lambda logic: logic.load([(1, 2, -1), (2, 1e-7, -1)]),
    "hostile names": lambda logic: logic.import_files(HOSTILE),
    "swapped": lambda logic: logic.import_files(PETS).click("#swap"),
}


@pytest.mark.parametrize("locale", ["en-US", "de-DE"])
@pytest.mark.parametrize("scene", SCENES)
def test_the_csv_imports_back_unchanged(logic, scene, locale):
    SCENES[scene](logic.write_numbers_as(locale))
    points, names = logic.plotted(), logic.signal("core/names.js", "shownNames")
    content = logic.export("csv")
    assert (";weight;" in content) == (locale == "de-DE")
    logic.preset("xor").import_files(content)
    assert (logic.plotted(), logic.signal("core/names.js", "shownNames")) == (points, names)
    assert logic.export("csv") == content


THREE = [(0, 0, 0), (1, 0, 0), (4, 4, 1), (5, 4, 1), (0, 5, 2), (1, 6, 2)]


TUNED = {"kernel": "rbf", "C": 3, "gamma": 0.7}


MODELS = {
    "names out of order": lambda own: own.load_rows(THREE, classes=["dog", "cat", "bird"], settings=TUNED),
    "an empty third class": lambda own: own.load_rows(THREE[:4], classes=["", "", ""], settings={"nu": 0.4}),
    "an empty first class": lambda own: own.load_rows(
        THREE[2:], classes=["a", "07", "1.50"], scaling="range"
    ),
    "one machine": lambda own: own.load_rows(THREE, classes=["", "", ""]).machine("1-2"),
    "Wave": lambda own: own.task("regress").preset("wave"),
}


@pytest.mark.parametrize("name", MODELS)
def test_the_csv_brings_back_the_classes_and_the_settings(logic, name):
    def model():
        state = logic.settle().state()
        return logic.plotted(), [state[key] for key in ("task", "classes", "settings", "scaling", "focus")]

    MODELS[name](logic)
    before, content, task = model(), logic.export("csv"), logic.state()["task"]
    logic.load(OVERLAPPING, settings={"C": 50}).import_files(content, task=task)
    assert model() == before


def test_the_page_splits_words_as_the_server_does(logic):
    odd = ["İstanbul'da ΟΔΟΣ ½ x²", "don’t 'tis a''b _c_", "ｶﾀｶﾅ ひらがな 한글 😀ok", "e\u0301a 好 12元 𠀀字"]
    samples = [*SENTENCES, *CHINESE, *odd]
    found = logic.script("return argument.map((await load('core/words.js')).wordsOf)", samples)
    assert found == [words_of(sample) for sample in samples]
