"""Workbooks, LIBSVM and MATLAB files."""

import io
import struct
import tracemalloc
import zipfile

import numpy as np
import pytest
import scipy.sparse
from sklearn.datasets import dump_svmlight_file

from svm_playground.app.data.errors import NeedsChoice, UnreadableFile
from svm_playground.app.data.importing import ImportForm, import_file
from svm_playground.app.http.forms import Upload
from svm_playground.solver.budget import Budget
from tests.app.data.files import NAMES, ROWS, SIGNS, X, Y, imported, mat, question, text, workbook

SHEET = [NAMES, *ROWS]


@pytest.mark.parametrize(
    "content",
    [
        workbook({"Pets": SHEET}),
        workbook({"Pets": [["Our pets"], [], *SHEET]}, top=2, left=3),
        workbook({"Read me": [["Version", 2]], "Pets": SHEET, "Empty": []}),
        workbook({"Pets": [[str(cell).replace(".", ",") for cell in row] for row in SHEET]}),
        workbook({"Pets": [NAMES, *([str(a).replace(".", ","), b, c] for a, b, c in ROWS)]}),
    ],
    ids=["plain", "offset under a title", "among other sheets", "numbers as text", "one column as text"],
)
def test_workbooks(content):
    answer = imported(content)
    assert (answer.X, answer.y, answer.feature_names) == (X, Y, NAMES[:2])


def test_a_stored_number_is_never_read_as_thousands():
    assert imported(workbook({"S": [["0,5", 1.125, "a"], ["1,5", 2.375, "b"]]})).X == [
        [0.5, 1.125],
        [1.5, 2.375],
    ]


def test_rows_are_named_as_the_spreadsheet_numbers_them():
    answer = imported(workbook({"Pets": [*SHEET, [1, None, "cat"]]}, top=4))
    assert answer.notes == ["Left out for a missing value in “height”: line 12."]


def test_another_sheet_can_be_chosen():
    content = workbook({"Some": SHEET[:3], "All": SHEET})
    assert imported(content).notes == ["Sheet “All” was read. Left out: Some."]
    assert X[:2] == imported(content, sheet="Some").X
    with pytest.raises(NeedsChoice, match="no sheet “None”"):
        imported(content, sheet="None")


def test_damaged_workbooks_and_other_archives():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.writestr("data.csv", "1,2,a")
    for content in (workbook({"Pets": SHEET})[:-200], archive.getvalue()):
        with pytest.raises(UnreadableFile, match="workbook cannot be opened"):
            imported(content)


@pytest.mark.parametrize("zero_based", [False, True])
def test_libsvm_as_scikit_learn_writes_it(zero_based):
    points = [[0, 0, 0], [1.5, 0, -2], [0, 3e-7, 0], [4, 5, 6]]
    file = io.BytesIO()
    dump_svmlight_file(points, [1, -1, 1, 2], file, zero_based=zero_based, comment="pets", query_id=[1] * 4)
    answer = imported(file.getvalue())
    assert (answer.X, answer.y, answer.feature_names) == (points, [1, -1, 1, 2], ["x1", "x2", "x3"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("+1 1:0.5 2:high", "Line 4: “2:high” should be"),
        ("+1 1:0.5 7", "Line 4: “7” should be"),
        ("+1 1:0.5 1:0.7", "Line 4 gives feature 1 twice"),
        ("1:0.5 2:0.7", "Line 4 does not start with a label"),
    ],
)
def test_damaged_libsvm(line, message):
    with pytest.raises(UnreadableFile, match=message):
        imported("+1 1:1 2:2\n-1 2:3\n-1 1:4\n" + line)


def test_times_of_day_are_not_libsvm():
    assert imported("a 10:30 1.5 2.5\nb 11:45 3.5 4.5\na 12:00 5.5 6.5\n").X[0] == [1.5, 2.5]


@pytest.mark.parametrize(
    ("variables", "labels"),
    [
        ({"X": X, "y": SIGNS}, SIGNS),
        ({"X": np.transpose(X), "y": np.int8(SIGNS)[:, None]}, SIGNS),
        ({"X": scipy.sparse.csc_array(X), "y": SIGNS}, SIGNS),
        ({"data": np.column_stack([X, SIGNS])}, SIGNS),
        ({"meas": X, "species": np.array(Y, dtype=object)}, Y),
        ({"meas": X, "species": np.array(Y)}, Y),
    ],
    ids=["X and y", "one point a column", "sparse", "one matrix", "cell array", "characters"],
)
@pytest.mark.parametrize("compressed", [False, True])
def test_matlab(variables, labels, compressed):
    answer = imported(mat(variables, do_compression=compressed))
    assert (answer.X, answer.y) == (X, labels)


def test_other_matlab_variables_are_named():
    answer = imported(
        mat({"yval": SIGNS[::-1], "Xval": np.ones((6, 3)), "X": X, "y": SIGNS, "info": {"a": 1}})
    )
    assert (answer.X, answer.y, answer.notes) == (X, SIGNS, ["Variables left out: yval, Xval, info."])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (mat({"X": X, "y": SIGNS})[:200], "cannot be read"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM" + bytes(500), "version 7.3"),
        (mat({"X": X, "y": SIGNS[:4]}), "6 rows, but “y” is not"),
        (mat({"title": "pets"}), "no matrix"),
    ],
    ids=["cut short", "HDF5", "too few labels", "no numbers"],
)
def test_unusable_matlab_files(content, message):
    with pytest.raises(UnreadableFile, match=message):
        imported(content)


def test_labels_that_belong_to_other_points_are_not_taken():
    content = mat({"X": X, "Xval": np.ones((6, 2)), "yval": SIGNS})
    assert question(content) == {"option": "label", "choices": [], "tasks": ["novelty"]}
    answer = imported(content, task="novelty")
    assert (answer.X, answer.y, answer.X_test) == (X, None, [[1, 1]] * 6)


def in_a_cell(value):
    cell = np.empty((1, 1), object)
    cell[0, 0] = np.array(value)
    return cell


def test_matrices_alone_in_cells():
    answer = imported(mat({"X": in_a_cell(X), "y": in_a_cell(SIGNS)}))
    assert (answer.X, answer.y) == (X, SIGNS)


def with_a_table(variables):
    """MATLAB stores a table as an opaque variable, and says in the header where its contents begin."""

    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    names = b"".join(element(1, name) for name in (b"T", b"MCOS", b"table"))
    reference = mat({"r": np.uint32([[0xDD000000], [2], [1], [1], [1], [1]])})[128:]
    content = mat(variables) + element(14, element(6, struct.pack("<II", 17, 0)) + names + reference)
    return content[:116] + struct.pack("<Q", len(content)) + content[124:]


@pytest.mark.parametrize("variables", [{}, {"count": 6}])
def test_a_matlab_table_is_named_as_the_cause(variables):
    with pytest.raises(UnreadableFile, match="holds a table"):
        imported(with_a_table(variables))


def test_plain_arrays_beside_a_matlab_table_are_read():
    assert imported(with_a_table({"X": X, "y": SIGNS})).X == X


@pytest.mark.parametrize("separator", ",;\t ")
def test_a_workbook_with_whole_lines_in_its_first_column(separator):
    answer = imported(workbook({"Pets": [[line] for line in text(separator=separator).splitlines()]}, top=1))
    assert (answer.X, answer.y, answer.columns) == (X, Y, NAMES)


@pytest.mark.parametrize("shape", [(10_000, 38), (190, 2000)])
def test_memory_follows_the_size_of_the_numbers(shape):
    """A string for each cell would alone take seven times their eight bytes."""
    table = np.random.default_rng(0).integers(100, 1000, shape)
    content = text([*row, i % 2] for i, row in enumerate(table.tolist())).encode()
    imported(text())
    tracemalloc.start()
    try:
        answer = import_file(ImportForm(Upload("data", content)), Budget())
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert np.array_equal(answer.X, table)
    assert peak < 5 * table.nbytes


ARFF = """% Pets, measured by Ann, Bo
@RELATION pets

@attribute\t'body length'\tREAL
@attribute legs integer [0,8]
@attribute seen date "yyyy-MM-dd"
@attribute kind {a, 'b c'}
@data
"""


@pytest.mark.parametrize(
    "rows",
    [
        "1.250,4,2024-01-01,a\n% a remark\n0,2.5,2024-01-02,'b c'\n?,4,2024-01-03,a\n",
        "{0 1.250,1 4,2 x}\n\n{1 2.5,2 y,3 'b c'}\n{0 ?,2 z}\n",
    ],
    ids=["dense", "sparse"],
)
def test_arff(rows):
    answer = imported(ARFF + rows)
    assert (answer.X, answer.y) == ([[1.25, 4], [0, 2.5]], ["a", "b c"])
    assert (answer.feature_names, answer.label_name) == (["body length", "legs"], "kind")
    assert answer.notes[0] == "Left out for a missing value in “body length”: line 12."


@pytest.mark.parametrize("row", ["1,2,x", "1,2,x,c", "1,two,x,a", "{9 1}", "1,2,'x,a"])
def test_damaged_arff(row):
    with pytest.raises(UnreadableFile, match="Line 10 of this ARFF file"):
        imported(f"{ARFF}1,2,x,a\n{row}\n")


def test_orange_flags_its_class_and_what_is_no_feature():
    rows = [f"{i % 2}\t{i}.5\t{7 * i % 5}\t{'SC'[i // 3]}" for i in range(6)]
    answer = imported("\n".join(["lived\tage\tseat\tkind", "0 1\tc\tcontinuous\td", "class\t\tmeta", *rows]))
    assert (answer.label_name, answer.feature_names, answer.X[0]) == ("lived", ["age"], [0.5])
