"""The lab's scores, against scikit-learn and against the exported script."""

import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC, SVR

from tests.browser.explain.driving import EXAMPLE
from tests.browser.lab.driving import LABELS, TEST, TRAIN, X, percent, printed_beside_the_page, table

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


def import_with_test_file(logic, y, scaling="standard", task=None):
    return logic.import_files(table(y, TRAIN), table(y, TEST), task=task, scaling=scaling)


def searched(logic):
    return logic.until("lab/tuning/search.js", "isFinished")


@pytest.mark.parametrize("name", CASES)
def test_the_pipeline_gives_the_same_scores(logic, name):
    labels, task, settings, machine = CASES[name]
    import_with_test_file(logic, LABELS[labels], "range", task).set(**settings).script(
        '(await load("core/state.js")).adjust((await load("lab/slots.js")).tuningSlot.patch(argument))',
        SMALL_MAP | {"of": machine},
    )
    script = searched(logic.panel("generalising")).panel("scores").export("py")
    ours, page = printed_beside_the_page(script)
    assert {"train score", "test score"} <= page.keys()
    assert ("best validation score" in page) == (name != "novelty")
    assert ours == pytest.approx(page, rel=1e-6)

    swapped, count = re.subn(r"^from svm_playground.* # (from sklearn.*)$", r"\1", script, flags=re.MULTILINE)
    assert count == (name != "what scikit-learn lacks")
    assert printed_beside_the_page(swapped)[0]["test score"] == pytest.approx(page["test score"], abs=0.03)


@pytest.mark.parametrize(
    ("scaling", "scaler"), [("standard", StandardScaler()), ("range", MinMaxScaler((-1, 1)))]
)
def test_a_test_file_scores_as_in_a_pipeline(logic, scaling, scaler):
    y = LABELS["two"]
    import_with_test_file(logic, y, scaling).kernel("rbf").click("#show-test").panel("scores")
    peer = make_pipeline(scaler, SVC(C=1, tol=1e-9)).fit(X[TRAIN], y[TRAIN])
    assert logic.text("#test-detail") == f"{(peer.predict(X[TEST]) == y[TEST]).sum()}/40"
    for name, score in (("precision", metrics.precision_score), ("recall", metrics.recall_score)):
        shares = score(y[TEST], peer.predict(X[TEST]), average=None)[::-1]
        assert logic.texts(f"#confusion .{name}") == [*map(percent, shares)]
    area = metrics.roc_auc_score(y[TEST], peer.decision_function(X[TEST]))
    assert logic.text("#roc-area") == f"Area {area:.3g}"


def test_a_category_that_only_a_test_row_has_is_no_part_of_the_model(logic):
    def fit_with(colour):
        rows = [{"values": [i, i % 2, 1 - i % 2, 0], "class": int(i > 3)} for i in range(8)]
        rows.append({"values": [5, 0, 0, 1], "class": 1, "test": True})
        names = ["size", "colour=blue", "colour=red", *colour]
        state = {
            "version": 2,
            "rows": [row | {"values": row["values"][: len(names)]} for row in rows],
            "columns": {"features": names, "all": True},
            "settings": {"kernel": "rbf", "gamma": "scale", "C": 1},
        }
        result = logic.reset(state).result()
        return result["params"], result["decision"], logic.signal("core/names.js", "variables")

    assert fit_with([]) == fit_with(["colour=mauve"])
    assert "no training row has: 1." in logic.text("#unseen-values")


def test_three_classes_have_their_matrix(logic):
    y = LABELS["three"]
    import_with_test_file(logic, y).click("#show-test").panel("scores")
    peer = make_pipeline(StandardScaler(), SVC(kernel="linear", tol=1e-9, break_ties=True)).fit(
        X[TRAIN], y[TRAIN]
    )
    matrix = metrics.confusion_matrix(y[TEST], peer.predict(X[TEST]))
    assert logic.texts("#confusion .count") == [*map(str, matrix.ravel())]


def test_a_regression_has_its_errors_and_ranked_weights(logic):
    y = LABELS["amounts"]
    import_with_test_file(logic, y, task="regress").click("#show-test").panel("scores")
    C, epsilon = map(logic.state()["settings"].get, ("C", "epsilon"))
    peer = make_pipeline(StandardScaler(), SVR(kernel="linear", C=C, epsilon=epsilon, tol=1e-9)).fit(
        X[TRAIN], y[TRAIN]
    )
    scores = (metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score)
    expected = [f"{score(y[TEST], peer.predict(X[TEST])):.3g}".replace("-", "−") for score in scores]
    assert logic.texts("#score-table tr td:nth-child(3)") == expected
    assert logic.texts("#weights th") == ["uvw"[k] for k in np.argsort(-abs(peer[-1].coef_[0]))]


def test_the_matrix_stands_when_a_class_is_added_after_the_fit(logic):
    logic.preset("iris").panel("scores").click("#add-class")
    assert len(logic.settle().all("#confusion .count")) == 9


def test_models_of_many_features_are_compared_on_the_test_rows(logic):
    y = LABELS["two"]
    import_with_test_file(logic, y).panel("compare")
    for kernel in ("poly", "rbf"):
        logic.click("#pin-fit")
        logic.kernel(kernel)
    peers = [SVC(kernel=kernel, degree=2, coef0=1, tol=1e-9) for kernel in ("linear", "poly", "rbf")]
    scores = [
        make_pipeline(StandardScaler(), peer).fit(X[TRAIN], y[TRAIN]).score(X[TEST], y[TEST])
        for peer in peers
    ]
    assert [bool(re.fullmatch(r"\d.*%", text)) for text in logic.texts("#comparison .validation")] == [
        True
    ] * 3
    assert logic.all("#comparison .test") == []
    logic.click("#show-test-scores")
    assert logic.texts("#comparison .test") == [*map(percent, scores)]


def test_a_cell_that_a_larger_C_cures_underfits(logic):
    logic.preset("moons").panel("generalising").click("#hold-out")
    assert searched(logic).all("[data-c='0.1'][data-gamma='0.3']")[0]["class"] == ["under"]


def test_too_few_points_are_told_so(logic):
    logic.load(EXAMPLE).panel("generalising").until("lab/tuning/search.js", "failure")
    assert "needs at least 5 training points" in logic.text("#panel")


def test_changing_a_test_row_changes_no_scaling_no_search_and_no_model(logic):
    def learnt():
        cells = searched(logic).text("#validation-map")
        return cells, logic.signal("core/state.js", "scaler"), logic.result()["alpha"][:80]

    import_with_test_file(logic, LABELS["two"]).kernel("rbf").panel("generalising")
    before = learnt()
    change = """
        const { edit, rows } = await load("core/state.js");
        edit({ rows: rows.value.with(argument, { ...rows.value[argument], values: [90, -9000, 9] }) });
    """
    logic.script(change, 100)
    assert learnt() == before
    logic.script(change, 0)
    assert all(now != then for now, then in zip(learnt(), before, strict=True))


def test_a_test_file_can_become_the_validation_rows(logic):
    import_with_test_file(logic, LABELS["two"]).click("#show-test").panel("generalising")
    score = logic.text("#test-score")
    logic.click("#test-rows-validate")
    assert logic.text("#validation-score") == score
    assert logic.all("#test-score, #show-test") == []
    logic.click("#remove-validation-rows")
    assert len(logic.settle().state()["rows"]) == 80
