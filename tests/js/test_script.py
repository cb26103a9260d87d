"""The exported script repeats the fit of every task, and ends."""

import json
import runpy
import subprocess

import numpy as np
import pytest

from tests.browser.data.steps import OVERLAPPING
from tests.browser.tasks import CLOUD, LAPLACIAN, SIGMOID, THREE, TWO, WAVE, answer, load
from tests.servers import require_program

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


def run(logic, folder):
    script = folder / "fit.py"
    script.write_text(logic.export("py"), "utf-8")
    return runpy.run_path(str(script))


def assert_repeats(found, result):
    if "machines" in result:
        assert list(found["labels"]) == result["labels"]
    else:
        assert found["decision"] == pytest.approx(result["decision"], abs=1e-3)
        assert found["b"] == pytest.approx(result["hyperplane"]["b"], rel=1e-4, abs=1e-4)
        assert found["slack"] == pytest.approx(result["slack"], abs=1e-3)
    assert list(found["support"]) == result["support_vectors"]


def test_every_task(logic, tmp_path):
    for rows, settings, name in FITS:
        found = run(load(logic, rows, settings=settings), tmp_path)
        assert type(found["model"]).__name__ == name, settings
        assert_repeats(found, answer(logic))


def test_a_chosen_pair(logic, tmp_path):
    load(
        logic,
        THREE,
        settings={"C": 1, "kernel": "rbf", "gamma": "scale"},
        focus={"positive": 2, "negative": 0},
    )
    found = run(logic, tmp_path)
    assert_repeats(found, answer(logic))
    assert not np.any(found["alpha"][6:12])


def test_unscaled_penguins(logic, tmp_path):
    found = run(logic.two_species("penguins"), tmp_path)
    assert (round(found["b"], 3), len(found["support"])) == (5.433, 3)
    assert_repeats(run(logic.fit_all(), tmp_path), answer(logic))


SCENES = {
    "hard margin": lambda logic: logic.preset("exercise-7-2"),
    "weights": lambda logic: logic.load(OVERLAPPING, settings={"C": 1}),
    "polynomial": lambda logic: logic.load(OVERLAPPING, settings={"C": 1, "kernel": "poly"}),
    "rbf": lambda logic: logic.load(OVERLAPPING, settings={"C": 5, "kernel": "rbf"}),
    "all features, standardised": lambda logic: logic.two_species("penguins").fit_all().scaling("standard"),
}


@pytest.mark.parametrize("name", SCENES)
def test_the_script_and_the_command_repeat_the_fit(logic, tmp_path, name):
    result = SCENES[name](logic).result()
    found = run(logic, tmp_path)
    # libsvm keeps its kernel values in single precision.
    np.testing.assert_allclose(found["model"].decision_function(found["X"]), result["decision"], atol=1e-3)
    np.testing.assert_allclose(found["alpha"], result["alpha"], atol=1e-3)

    require_program("curl")
    sent = subprocess.run(["sh"], input=logic.export("sh").encode(), capture_output=True, check=True)
    reply = json.loads(sent.stdout)
    assert (reply["hyperplane"], reply["alpha"]) == (result["hyperplane"], result["alpha"])
