"""Sentences and sparse rows, from the file to the script."""

import numpy as np
import pytest
from scipy import sparse

from tests.app.data.files import mat, text
from tests.app.data.test_text import CHINESE, NAMED
from tests.browser.data.steps import (
    accept,
    add_test_file,
    as_file,
    choose_file,
    export,
    import_file,
    run_script,
)

REVIEWS = text([("mood", "review"), *NAMED, *zip(["good", "bad"] * 3, CHINESE, strict=True)], "\t")
WIDE = sparse.random_array((60, 120), density=0.05, rng=0).tocsc()
NAMES = "".join(f"{k + 1}\tword{k}\n" for k in range(120))


def fitted_words(playground):
    return playground.signal("core/names.js", "variables")


def write(playground, message):
    playground.page.fill("#message", message)
    figures = playground.page.evaluate_handle(
        "async () => (await svmModules.load('js/depictions/sentences/message.js')).messageFigures"
    )
    playground.page.wait_for_function("(figures) => figures.value", arg=figures)
    return figures.evaluate("(figures) => figures.value")


def test_sentences_are_fitted_stored_exported_and_repeated_by_the_script(playground, tmp_path):
    result = import_file(playground, REVIEWS).result()
    found = run_script(playground, tmp_path)
    assert found["features"] == fitted_words(playground)
    assert found["decision"] == pytest.approx(result["decision"], abs=1e-3)

    accept(add_test_file(playground, "good\tGood soup, unheard of\nbad\t太咸了\n"))
    rows, words = playground.state()["rows"], fitted_words(playground)
    assert [row["text"] for row in rows if row.get("test")] == ["Good soup, unheard of", "太咸了"]
    assert "unheard" not in words
    found = run_script(playground, tmp_path)
    assert found["model"].decision_function(found["X"]) == pytest.approx(
        playground.result()["decision"], abs=1e-3
    )

    with playground.page.expect_download() as download:
        playground.page.set_input_files("#predict-file", as_file("Good soup, unheard of\n", "new.txt"))
    predicted = download.value.path().read_text("utf-8-sig").splitlines()[1]
    assert float(predicted.rpartition(",")[2]) == pytest.approx(playground.result()["decision"][-2])

    assert playground.reload().state()["rows"] == rows
    again = import_file(playground, export(playground, "csv")).state()["rows"]
    assert [(row["text"], row["class"], row.get("test")) for row in again] == [
        (row["text"], row["class"], row.get("test")) for row in rows
    ]
    assert fitted_words(playground) == words


def test_a_typed_message_gets_the_f_of_the_same_row_and_each_words_pull(playground, axe):
    page, result = playground.preset("messages").page, playground.result()
    assert "language model" in page.inner_text(".credit")
    playground.panel("weights").page.click("#try-a-row")
    page.wait_for_selector("#message:focus")
    row = playground.state()["rows"][0]
    figures = write(playground, f"<b>{row['text']}</b>")
    assert figures["decision"] == pytest.approx(result["decision"][0])
    assert page.inner_text(".message-echo") == f"<b>{row['text']}</b>"

    w = dict(zip(fitted_words(playground), result["hyperplane"]["w"], strict=True))
    write(playground, "Free, free lunch zzz")
    playground.reload()
    assert page.locator("#message-pulls .positive li").all_inner_texts() == [
        f"free × 2\n+{2 * w['free']:.2f}"
    ]
    assert page.inner_text(".message-echo s") == "zzz"
    assert "no pull: zzz" in page.inner_text(".writing")
    assert axe(page) == []

    playground.panel("weights")
    assert page.inner_text("#word-weights .positive li [title]") == max(w, key=w.get)


def test_with_a_kernel_or_more_classes_a_pull_is_what_f_loses_without_the_word(playground):
    rows = [*NAMED, *(("so-so", f"It was fine, {word}") for word in ("really", "maybe", "mostly"))]
    import_file(playground, text(rows, "\t")).panel("write")
    write(playground, "It was fine")
    assert playground.page.inner_text("#message-label") == "so-so"

    import_file(playground, text(NAMED, "\t")).kernel("rbf")
    whole = write(playground, "good soup")
    without_soup = write(playground, "good")
    assert whole["decision"] - whole["pulls"][0] == pytest.approx(without_soup["decision"])


def test_a_sparse_matrix_stays_sparse_and_is_named_from_a_list(playground, tmp_path):
    result = import_file(playground, mat({"X": WIDE, "y": np.arange(60) % 2}), "wide.mat").result()
    assert sum(len(row["values"]["data"]) for row in playground.state()["rows"]) == WIDE.nnz

    choose_file(playground, NAMES, "vocab.txt")
    playground.page.click("#use-names")
    first = f"word{np.argmax(result['hyperplane']['w'])}"
    assert playground.settle().page.inner_text("#largest-weights [data-side=positive] li").split()[0] == first
    found = run_script(playground, tmp_path)
    assert (found["X"] != WIDE).nnz == 0
    assert found["decision"] == pytest.approx(result["decision"], abs=1e-3)

    assert fitted_words(playground.reload())[0] == "word0"
    playground.page.set_input_files("#name-features", as_file("one\ntwo\n", "short.txt"))
    playground.page.get_by_text("The list has 2 names, but there are 120 features.").first.wait_for()
