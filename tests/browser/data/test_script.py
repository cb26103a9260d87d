"""The exported script repeats the fit of every task, and ends."""

import runpy

import numpy as np
import pytest

from tests.browser.data.steps import fit_all
from tests.browser.tasks import CLOUD, LAPLACIAN, SIGMOID, THREE, TWO, WAVE, answer, load

RBF = {"kernel": "rbf", "gamma": 0.3}
FAR = [(x + 1000, y - 500, own) for x, y, own in TWO]
# With the class that the script should fit. `Model` and the like are the playground's own.
FITS = [
    (WAVE, {"C": 1, "epsilon": 0.5} | RBF, "SVR"),
    (WAVE, {"C": 1, "nu": 0.4} | RBF, "NuSVR"),
    (WAVE, {"C": 1, "epsilon": 0.2}, "SVR"),
    (WAVE, SIGMOID, "RegressionModel"),
    (CLOUD, {"nu": 0.3} | RBF, "OneClassSVM"),
    (CLOUD, {"nu": 1} | RBF, "NoveltyModel"),
    (TWO, {"nu": 0.6} | RBF, "NuSVC"),
    (TWO, LAPLACIAN, "SVC"),
    (TWO, {"C": 1, "loss": "squared_hinge"}, "Model"),
    (TWO, {"C": 10_000}, "Model"),
    (FAR, {"C": 1}, "SVC"),
    (THREE, {"C": 1}, "SVC"),
    (THREE, {"C": "inf"} | RBF, "SVC"),
    (THREE, {"C": 0.1, "multiclass": "ovr"}, "OneVsRestClassifier"),
    (THREE, {"C": 1, "loss": "squared_hinge"}, "MulticlassModel"),
]
WRITE = """
const { scriptOf } = await load("exporting/script/index.js");
return scriptOf((await load("core/fit.js")).anyFit.value);
"""


def run(playground, folder):
    script = folder / "fit.py"
    script.write_text(playground.settle().script(WRITE), "utf-8")
    return runpy.run_path(str(script))


def assert_repeats(found, result):
    if "machines" in result:
        assert list(found["labels"]) == result["labels"]
    else:
        assert found["decision"] == pytest.approx(result["decision"], abs=1e-3)
        assert found["b"] == pytest.approx(result["hyperplane"]["b"], rel=1e-4, abs=1e-4)
        assert found["slack"] == pytest.approx(result["slack"], abs=1e-3)
    assert list(found["support"]) == result["support_vectors"]


def test_every_task(playground, tmp_path):
    for rows, settings, name in FITS:
        found = run(load(playground, rows, settings=settings), tmp_path)
        assert type(found["model"]).__name__ == name, settings
        assert_repeats(found, answer(playground))


def test_a_chosen_pair(playground, tmp_path):
    load(
        playground,
        THREE,
        settings={"C": 1, "kernel": "rbf", "gamma": "scale"},
        focus={"positive": 2, "negative": 0},
    )
    found = run(playground, tmp_path)
    assert_repeats(found, answer(playground))
    assert not np.any(found["alpha"][6:12])


def test_unscaled_penguins(playground, tmp_path):
    found = run(playground.two_species("penguins"), tmp_path)
    assert (round(found["b"], 3), len(found["support"])) == (5.433, 3)
    assert_repeats(run(fit_all(playground), tmp_path), answer(playground))
