"""Real data are tuned by a validation score, while the test score is covered."""

import pytest
from playwright.sync_api import expect
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tests.browser.data.steps import accept, choose_file, export, fit_all, import_file
from tests.browser.lab.driving import (
    LABELS,
    TRAIN,
    X,
    import_with_test_file,
    percent,
    printed_beside_the_page,
    searched,
    table,
    uncover,
)

y = LABELS["two"]


def peer(C):
    return make_pipeline(StandardScaler(), SVC(kernel="linear", C=C, tol=1e-9))


def test_the_test_score_is_covered_until_it_is_asked_for_and_again_for_another_model(playground):
    with playground.page.expect_response(lambda reply: "/cross-validation" in reply.url) as asked:
        page = import_with_test_file(playground, y).panel("scores").page
    folds = PredefinedSplit(asked.value.json()["folds"])
    expect(page.locator("#validation-score")).to_have_text(
        percent(cross_val_score(peer(1), X[TRAIN], y[TRAIN], cv=folds).mean())
    )
    for _ in range(2):
        expect(page.locator("#test-score")).to_have_count(0)
        expect(page.locator("#confusion-caption")).to_contain_text("80 training points")
        expect(page.get_by_text("Test mistake")).to_have_count(0)
        uncover(playground)
        expect(page.locator("#confusion-caption")).to_contain_text("40 test points")
        playground.type("C-value", 0.1 if playground.state()["settings"]["C"] == 1 else 1)


def test_a_validation_file_scores_the_search_and_survives_a_new_draw_a_reload_and_an_export(playground):
    first, second = slice(70), slice(70, None)
    choose_file(playground, table(y, first))
    playground.page.click("dialog [data-value=standard]")
    page = fit_all(accept(playground)).type("C-value", 1).panel("generalising").page
    page.set_input_files(
        "#validation-file", {"name": "v.csv", "mimeType": "text/csv", "buffer": table(y, second).encode()}
    )
    page.get_by_role("button", name="Add 50 validation points").click()
    score = percent(peer(1).fit(X[first], y[first]).score(X[second], y[second]))
    expect(page.locator("#validation-score")).to_have_text(score)
    expect(searched(playground).page.locator("#validation-reading")).to_contain_text(f"validation {score}")

    def marks():
        return [(row.get("test", False), row.get("validation", False)) for row in playground.state()["rows"]]

    page.click("#hold-out")
    page.wait_for_selector("#show-test")
    before = marks()
    assert (before[second], sum(test for test, _ in before[first])) == ([(True, True)] * 50, 21)
    ours, shown = printed_beside_the_page(export(searched(playground), "py").decode())
    assert shown.keys() == {"train score", "validation score", "best validation score", "test score"}
    assert ours == pytest.approx(shown)
    content = export(playground, "csv")
    page.reload()
    playground.settle()
    assert marks() == before
    import_file(playground.preset("overlapping"), content)
    assert marks() == before
