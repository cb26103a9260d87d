"""POST /import and POST /import/match: a file in, points and labels out."""

from typing import Annotated, Any, Literal, cast

import numpy as np
from msgspec import Meta, Raw, Struct, json

from svm_playground.app.data.errors import LONGEST_QUOTE, shorten
from svm_playground.app.data.export import find_export
from svm_playground.app.data.features import Sparsity
from svm_playground.app.data.formats import read_table
from svm_playground.app.data.labels import Label
from svm_playground.app.data.locating.search import Search
from svm_playground.app.data.matching import Match, chosen_features, match, reading_by_names
from svm_playground.app.data.packing import pack, unpack_lazily
from svm_playground.app.data.reading import Reading, parse_reading, reading_of, write_reading
from svm_playground.app.data.selection import Choices, Selection, label_kind, select
from svm_playground.app.data.source import DecimalMark, Precedent, Source, Task
from svm_playground.app.data.table import Column, Floats, Kind, Table
from svm_playground.app.fields import Seed, Share
from svm_playground.app.http.arrays import Table as Rows
from svm_playground.app.http.forms import Upload
from svm_playground.app.http.sparse import SparseRows
from svm_playground.app.language import translate
from svm_playground.app.settings import settings
from svm_playground.solver.arrays import Matrix
from svm_playground.solver.budget import Budget
from svm_playground.solver.errors import InvalidInput

PREVIEW_ROWS = 5
LONGEST_SENTENCE = 80

Use = Literal["label", "feature", "text", "weight", "unused"]
Sentences = Annotated[list[str] | None, Meta(description="For text, what each row of X counts.")]
Finite = Annotated[float, Meta(ge=-1e308, le=1e308)]


class FileForm(Struct, forbid_unknown_fields=True):
    file: Upload
    task: Annotated[Task, Meta(description="To regress, the label holds numbers. Novelty has none.")] = (
        "classify"
    )
    header: Annotated[bool | None, Meta(description="Whether a row of the file names the columns.")] = None
    decimal: Annotated[DecimalMark | None, Meta(description="How to read numbers such as 1,250.")] = None
    sheet: Annotated[str | None, Meta(description="A workbook's sheet. By default, the largest.")] = None
    sparse: Annotated[
        Sparsity,
        Meta(
            description="Answer in CSR form, as for text. `auto` does so for 100 or more features "
            "with at most a tenth of their values not 0."
        ),
    ] = False

    def table(
        self, kind: Task, budget: Budget, precedent: Precedent | None = None, *, has_text: bool = False
    ) -> Table:
        name, content = self.file.name, self.file.content
        return read_table(
            Source(name, content, budget, self.header, self.decimal, self.sheet, kind, precedent, has_text)
        )


class ImportForm(FileForm):
    """A file, and answers to whatever would otherwise be inferred from it."""

    label: Annotated[str | None, Meta(description="The label's column, by name or by number from 1.")] = None
    features: Annotated[
        list[str],
        Meta(description="The features' columns: one field each, or one list with commas. Text is one-hot."),
    ] = []
    ignore: Annotated[
        list[str],
        Meta(
            description="Columns to leave out, even if `features` or `keep` names them. "
            "It can also drop an export's weights."
        ),
    ] = []
    keep: Annotated[
        list[str], Meta(description="Columns to add to the default features, or to those named.")
    ] = []
    text: Annotated[
        str | None, Meta(description="A column of sentences. Its commonest words become the features.")
    ] = None
    words: Annotated[
        Annotated[int, Meta(ge=1, le=settings.max_features)] | None,
        Meta(description="For sentences: the most words to keep. By default, the limit on features."),
    ] = None
    threshold: Annotated[
        Finite | Literal["median"] | None,
        Meta(description="Splits a label of numbers: y is 1 above this number or `median`, and else 0."),
    ] = None
    share: Annotated[
        Share | None,
        Meta(description="Draws test rows as /split does. Text is encoded by the other rows' values alone."),
    ] = None
    seed: Seed = 0


class MatchForm(FileForm):
    """A second file, and how the first was read."""

    reading: Annotated[str | None, Meta(description="The first answer's `reading`.")] = None
    labelled: Annotated[
        bool | None,
        Meta(
            description="With `reading`: true needs the label, and false skips it. By default it is optional."
        ),
    ] = None
    features: Annotated[
        list[str],
        Meta(description="Its `feature_names`, one field each. With `reading`, only some of them."),
    ] = []
    label: Annotated[
        str | None, Meta(description="Without `reading`: its `label_name`. Leave it out for rows to predict.")
    ] = None
    threshold: Annotated[Finite | None, Meta(description="Without `reading`: its `threshold`.")] = None
    label_at: Annotated[
        Annotated[int, Meta(ge=0)] | None,
        Meta(description="Where no name tells: the label's column, from 1, or 0 for none."),
    ] = None
    ignore: Annotated[list[str], Meta(description="In a file without a header: columns to leave out.")] = []
    first_index: Annotated[Literal[0, 1] | None, Meta(description="What a LIBSVM file counts from.")] = None
    cells: Annotated[bool, Meta(description="Also answer with every cell of the table.")] = False


class ColumnPreview(Struct):
    """What one column holds."""

    kind: Kind
    distinct: int
    cells: list[str]
    use: Use


class ImportAnswer(Struct):
    """`X`, `y`, `sample_weight` and `X_test` go to /fit as they are."""

    X: Rows | SparseRows
    y: Annotated[list[Label] | None, Meta(description="Null for novelty.")]
    X_test: Annotated[Rows | SparseRows | None, Meta(description="A .mat or .npz file's `Xtest` or `Xval`.")]
    y_test: list[Label] | None
    sample_weight: Annotated[list[float] | None, Meta(description="From the playground's own CSV export.")]
    positive: Annotated[Label | None, Meta(description="The class that was +1 in that export.")]
    held_out: Annotated[list[int], Meta(description="The test rows of X: those drawn, or that export's.")]
    validation: Annotated[list[int], Meta(description="That export's validation rows.")]
    exported_model: Annotated[str | None, Meta(description="Its cell `model`: the settings and the classes.")]
    exported_task: Annotated[Task | None, Meta(description="The task that the export was made in.")]
    threshold: Annotated[float | None, Meta(description="Where the label was split.")]
    feature_names: list[str]
    sentences: Sentences
    max_features: Annotated[int, Meta(description="The most that /fit takes.")]
    label_name: str | None
    columns: Annotated[list[str], Meta(description="One without a name is called by its number, as `(1)`.")]
    notes: Annotated[list[str], Meta(description="Each row and column that was left out, and why.")]
    preview: Annotated[list[ColumnPreview], Meta(description="For each of `columns`, its first cells.")]
    header: Annotated[bool | None, Meta(description="Whether a row was read as the columns' names.")]
    sheet: str | None
    sheets: list[str]
    reading: Annotated[str, Meta(description="Every decision about this file, for /import/match.")]


class MatchAnswer(Struct):
    """The complete rows, with the first file's features in its order."""

    X: Rows | SparseRows
    sentences: Sentences
    y: list[Label] | None
    new_classes: Annotated[
        list[Label] | None, Meta(description="With `reading`: labels that the first file lacked.")
    ]
    rows: Annotated[list[int], Meta(description="For each row of X, its row of the table, from 0.")]
    columns: list[str]
    cells: Annotated[list[list[str]] | None, Meta(description="The table, with its incomplete rows.")]
    notes: Annotated[list[str], Meta(description="What was left out, and what the model does not know.")]


def import_file(form: ImportForm, budget: Budget) -> ImportAnswer:
    """Read points and labels from a file.

    Takes delimited text, Excel workbooks, and ARFF, Orange, LIBSVM, MATLAB and NumPy files.
    Nothing is stored.
    """
    _refuse_unused(form)
    if form.text and (form.features or form.keep):
        name = "features" if form.features else "keep"
        raise InvalidInput("With text, its words are the features. Leave out {name}.", loc=(name,), name=name)
    table = form.table(label_kind(form.task, form.threshold), budget, has_text=bool(form.text))
    chosen = select(
        table,
        Choices(
            form.task,
            form.label,
            form.features,
            form.ignore,
            form.keep,
            form.threshold,
            form.share,
            form.seed,
            form.text,
            form.words,
            form.sparse,
        ),
    )
    names = [feature.name for feature in chosen.features]
    label_name = chosen.label.name if chosen.label else None
    reading = reading_of(table, form.task, chosen.label, chosen.features, chosen.y, chosen.threshold)
    is_sparse = not isinstance(chosen.X, np.ndarray)
    search = Search(reading.features, labelled=None)
    test = match(table.test, reading, search, is_sparse) if table.test else None
    export = find_export(table)
    return ImportAnswer(
        X=_as_rows(chosen.X),
        y=None if chosen.y is None else list(chosen.y),
        X_test=_as_rows(test.X) if test else None,
        y_test=list(test.y) if test and test.y else None,
        sample_weight=None if chosen.weight is None else chosen.weight.tolist(),
        positive=chosen.y[chosen.positive] if chosen.y and chosen.positive is not None else None,
        held_out=chosen.held_out,
        validation=chosen.validation,
        exported_model=export.model if export else None,
        exported_task=export.task if export else None,
        threshold=chosen.threshold,
        feature_names=names,
        sentences=chosen.sentences,
        max_features=settings.max_features,
        label_name=label_name,
        columns=table.names,
        notes=[*chosen.notes, *_test_notes(table, test)],
        preview=_preview(table, chosen),
        header=table.has_header,
        sheet=table.sheet,
        sheets=table.sheets,
        reading=write_reading(reading),
    )


def match_file(form: MatchForm, budget: Budget) -> MatchAnswer:
    """Read a second file as a first was read.

    For rows to test on or to predict. Columns are matched by name, or else by their order.
    """
    table, reading = _by_reading(form, form.reading, budget) if form.reading else _by_names(form, budget)
    features = chosen_features(reading, form.features) if form.reading else reading.features
    labelled = form.labelled if form.reading else bool(form.label)
    search = Search(features, labelled, form.label_at, form.first_index, form.ignore)
    found = match(table, reading, search, form.sparse)
    return MatchAnswer(
        X=_as_rows(found.X),
        sentences=found.sentences,
        y=None if found.y is None else list(found.y),
        new_classes=found.new_classes,
        rows=found.rows,
        columns=table.names,
        cells=_cells(table) if form.cells else None,
        notes=found.notes,
    )


def _by_reading(form: MatchForm, text: str, budget: Budget) -> tuple[Table, Reading]:
    if form.label or form.threshold is not None:
        name = "label" if form.label else "threshold"
        raise InvalidInput(
            "reading already holds the first file's {name}. Leave it out.", loc=(name,), name=name
        )
    reading = parse_reading(text)
    return form.table(reading.task, budget, reading.precedent, has_text=reading.has_text), reading


def _by_names(form: MatchForm, budget: Budget) -> tuple[Table, Reading]:
    _refuse_unused(form)
    if not form.features:
        raise InvalidInput(
            "Send the first answer's reading, or name its features, each in a field of its own.",
            loc=("features",),
        )
    names = dict.fromkeys(name.partition("=")[0] for name in [*form.features, form.label or ""] if name)
    table = form.table(form.task, budget, Precedent(tuple(names)))
    return table, reading_by_names(table, form.features, form.label, form.task, form.threshold)


def _refuse_unused(form: ImportForm | MatchForm) -> None:
    unused = {
        "label": form.task == "novelty" and form.label,
        "threshold": form.task != "classify" and form.threshold is not None,
    }
    for name in filter(unused.get, unused):
        raise InvalidInput(
            "{name} does not apply to the task “{task}”.", loc=(name,), name=name, task=form.task
        )


def _as_rows(X: Matrix) -> Rows | SparseRows:
    if isinstance(X, np.ndarray):
        return cast(Rows, _compact(X))
    return SparseRows(X.shape, cast(list[int], X.indptr), cast(list[int], X.indices), _compact(X.data))


def _compact(X: Floats) -> Any:
    """Counts and flags are sent without a decimal point, which halves a table of word counts."""
    with np.errstate(invalid="ignore"):
        whole = X.astype(np.int32, order="C")
    return whole if (whole == X).all() else np.ascontiguousarray(X)


def _cells(table: Table) -> list[list[str]]:
    """As they were written, so that an id such as 007 comes back whole. Each row is JSON already."""
    columns = [unpack_lazily(column.written or pack(column.cells)) for column in table.columns]
    return cast(list[list[str]], [Raw(json.encode(row)) for row in zip(*columns, strict=True)])


def _test_notes(table: Table, test: Match | None) -> list[str]:
    if not (table.test and test) or len(test.rows) == len(table.test.lines):
        return []
    return [
        translate(
            "Test rows left out for a missing value: {count}.", count=len(table.test.lines) - len(test.rows)
        )
    ]


def _preview(table: Table, chosen: Selection) -> list[ColumnPreview]:
    rows = range(min(PREVIEW_ROWS, len(table.lines)))
    uses: dict[Column | None, Use] = {chosen.weight_column: "weight", chosen.label: "label"}
    uses.update((feature.column, "text" if feature.is_word else "feature") for feature in chosen.features)
    return [
        ColumnPreview(
            column.kind,
            column.distinct,
            [
                shorten(column.cell(row), LONGEST_SENTENCE if uses.get(column) == "text" else LONGEST_QUOTE)
                for row in rows
            ],
            uses.get(column, "unused"),
        )
        for column in table.columns
    ]
