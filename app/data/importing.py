"""POST /import: a file in, points and labels out."""

from typing import Annotated

from msgspec import Meta, Struct

from svm_playground.app.data.errors import shorten
from svm_playground.app.data.formats import read_table
from svm_playground.app.data.selection import select
from svm_playground.app.data.source import DecimalMark, Source
from svm_playground.app.data.table import Kind, Table
from svm_playground.app.http.forms import Upload
from svm_playground.solver.budget import Budget

PREVIEW_ROWS = 5


class ImportForm(Struct, forbid_unknown_fields=True):
    """A file, and answers to whatever would otherwise be inferred from it."""

    file: Upload
    label: Annotated[str | None, Meta(description="The label's column, by name or by number from 1.")] = None
    features: Annotated[
        list[str], Meta(description="The features' columns: one field each, or one list with commas.")
    ] = []
    ignore: Annotated[list[str], Meta(description="Columns to leave out of the default features.")] = []
    header: Annotated[bool | None, Meta(description="Whether a row of the file names the columns.")] = None
    decimal: Annotated[DecimalMark | None, Meta(description="How to read numbers such as 1,250.")] = None
    sheet: Annotated[str | None, Meta(description="A workbook's sheet. By default, the largest.")] = None


class ColumnPreview(Struct):
    """What one column holds."""

    kind: Kind
    distinct: int
    cells: list[str]


class ImportAnswer(Struct):
    """`X`, `y` and `sample_weight` go to /fit as they are, once two classes are left."""

    X: list[list[float]]
    y: list[int | float | str]
    sample_weight: Annotated[list[float] | None, Meta(description="From the playground's own CSV export.")]
    positive: Annotated[int | float | str | None, Meta(description="The class that was +1 in that export.")]
    feature_names: list[str]
    label_name: str
    columns: list[str]
    notes: Annotated[list[str], Meta(description="Each row and column that was left out, and why.")]
    preview: Annotated[list[ColumnPreview], Meta(description="For each of `columns`, its first cells.")]
    header: Annotated[bool | None, Meta(description="Whether a row was read as the columns' names.")]
    sheet: str | None
    sheets: list[str]


def import_file(form: ImportForm, budget: Budget) -> ImportAnswer:
    """Read points and labels from a file.

    Takes delimited text, Excel workbooks, LIBSVM files and MATLAB's .mat. Nothing is stored.
    """
    table = read_table(
        Source(form.file.name, form.file.content, budget, form.header, form.decimal, form.sheet)
    )
    chosen = select(table, form.label, form.features, form.ignore)
    return ImportAnswer(
        X=chosen.X.tolist(),
        y=list(chosen.y),
        sample_weight=None if chosen.weight is None else chosen.weight.tolist(),
        positive=None if chosen.positive is None else chosen.y[chosen.positive],
        feature_names=[column.name for column in chosen.features],
        label_name=chosen.label.name,
        columns=table.names,
        notes=chosen.notes,
        preview=_preview(table),
        header=table.has_header,
        sheet=table.sheet,
        sheets=table.sheets,
    )


def _preview(table: Table) -> list[ColumnPreview]:
    rows = range(min(PREVIEW_ROWS, len(table.lines)))
    return [
        ColumnPreview(column.kind, column.distinct, [shorten(column.cell(row)) for row in rows])
        for column in table.columns
    ]
