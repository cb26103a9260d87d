"""The exported script repeats the lab's procedure, and gives the page's scores."""

import re

import pytest

from tests.browser.lab.driving import LABELS, TEST, TRAIN, printed_beside_the_page, table

SMALL_MAP = {"columns": [0.2, 0.4], "gammas": [0.1, 1], "folds": 3}


CASES = {
    "two classes": ("two", None, {"kernel": "rbf"}, "binary rbf C"),
    "three classes": ("three", None, {"kernel": "poly"}, "multiclass poly C"),
    "ν": ("two", None, {"nu": 0.4, "kernel": "rbf"}, "binary rbf nu"),
    "regression": ("amounts", "regress", {"kernel": "rbf"}, "regress rbf C"),
    "novelty": ("two", "novelty", {"kernel": "rbf"}, "novelty rbf nu"),
    "what scikit-learn lacks": (
        "three",
        None,
        {"kernel": "laplacian", "multiclass": "ovr"},
        "multiclass laplacian C",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_pipeline_gives_the_same_scores(logic, name):
    labels, task, settings, machine = CASES[name]
    files = (table(LABELS[labels], part) for part in (TRAIN, TEST))
    logic.import_files(*files, task=task, scaling="range").script(
        """
        const { setSettings } = await load("core/settings.js");
        const { adjust } = await load("core/state.js");
        setSettings(argument.settings);
        adjust((await load("lab/slots.js")).tuningSlot.patch(argument.map));
        adjust({ panel: "generalising" });
        const { isFinished } = await load("lab/tuning/search.js");
        await until(() => isFinished.value);
        adjust({ panel: "scores" });
        """,
        {"settings": settings, "map": SMALL_MAP | {"of": machine}},
    )
    script = logic.export("py")
    ours, page = printed_beside_the_page(script)
    assert {"train score", "test score"} <= page.keys()
    assert ("best validation score" in page) == (name != "novelty")
    assert ours == pytest.approx(page, rel=1e-6)

    swapped, count = re.subn(r"^from svm_playground.* # (from sklearn.*)$", r"\1", script, flags=re.MULTILINE)
    assert count == (name != "what scikit-learn lacks")
    assert printed_beside_the_page(swapped)[0]["test score"] == pytest.approx(page["test score"], abs=0.03)
