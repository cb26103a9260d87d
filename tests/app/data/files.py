"""Small data files for the tests, and the importer called without a server."""

import io

import msgspec
import pytest
import scipy.io
import xlsxwriter

from svm_playground.app.data.errors import NeedsChoice
from svm_playground.app.data.importing import ImportForm, MatchForm, import_file, match_file
from svm_playground.app.http.endpoint import encode
from svm_playground.app.http.forms import Upload
from svm_playground.solver.budget import Budget

X = [[1.5, -2.25], [3.0, 4.125], [-0.5, 0.75], [10.5, 2.0], [7.25, -1.5], [0.25, 6.5]]
Y = ["cat", "dog", "cat", "dog", "dog", "cat"]
SIGNS = [1 if label == "dog" else -1 for label in Y]
NAMES = ["length", "height", "animal"]
ROWS = [[*row, label] for row, label in zip(X, Y, strict=True)]


def text(rows=(NAMES, *ROWS), separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


CLEAN = text()
BODY = text(ROWS)


def answered(work, form, content, name, options):
    """The answer as a client decodes it."""
    content = content.encode() if isinstance(content, str) else content
    answer = work(form(Upload(name, content), **options), Budget())
    return msgspec.json.decode(encode(answer), type=type(answer))


def imported(content, name="data", **options):
    return answered(import_file, ImportForm, content, name, options)


def written_out(X):
    return X if isinstance(X, list) else X.matrix("X").toarray().tolist()


def workbook(sheets, top=0, left=0):
    """`sheets` maps each sheet's name to its rows."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(top + index, left, row)
    return file.getvalue()


def mat(variables, **options):
    file = io.BytesIO()
    scipy.io.savemat(file, variables, **options)
    return file.getvalue()


def lines(written):
    return written.replace(" / ", "\n") + "\n"


def question(content, **options):
    with pytest.raises(NeedsChoice) as asked:
        imported(content, **options)
    return asked.value.ctx


def matched(content, features=(), **options):
    return answered(match_file, MatchForm, content, "data", {"features": list(features), **options})
