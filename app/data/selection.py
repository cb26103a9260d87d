"""Picks the label, the features and the complete rows of a table, and says what it left out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svm_playground.app.data import cells
from svm_playground.app.data.errors import NeedsChoice, UnreadableFile, shorten
from svm_playground.app.data.labels import Labels, read_labels
from svm_playground.app.data.limits import check_points
from svm_playground.app.data.roles import Export, codes, find_export, guess_label, is_row_number
from svm_playground.app.data.table import Column, Floats, Table, name_lines
from svm_playground.app.language import translate

MOST_NAMES = 12


@dataclass(frozen=True)
class Selection:
    label: Column
    features: list[Column]
    X: Floats
    y: Labels
    weight: Floats | None
    positive: int | None
    """A row of the class that our own export had as +1."""
    notes: list[str]


def select(
    table: Table, label_name: str | None, feature_names: Sequence[str], ignored: Sequence[str]
) -> Selection:
    export = find_export(table)
    label = _label(table, label_name, export)
    if feature_names:
        features, notes = _named_features(table, label, _columns(table, feature_names, "features"))
    else:
        features, notes = _default_features(table, label, export, _columns(table, ignored, "ignore"))
    results = export.results if export else {}
    weight = results.get("weight")
    numeric = [*features, weight] if weight and weight.kind == "number" else features
    _refuse_strays(table, numeric)

    rows, row_notes = _complete_rows(table, [label, *numeric])
    check_points(len(rows), len(features))
    y, label_notes = read_labels(label, rows, table.lines)
    signs = results["sign"].numbers[rows] if "sign" in results else np.zeros(1)
    return Selection(
        label,
        features,
        X=np.column_stack([column.numbers for column in features])[rows],
        y=y,
        weight=weight.numbers[rows] if weight and weight.kind == "number" else None,
        positive=int(np.argmax(signs > 0)) if (signs > 0).any() else None,
        notes=[*row_notes, *label_notes, *table.notes, *notes],
    )


def _columns(table: Table, names: Sequence[str], option: str) -> list[Column]:
    """Each by its name, in any case, or by its number. A lone name may be a list with commas."""
    known = {str(number): column for number, column in enumerate(table.columns, 1)}
    known |= {column.name.casefold(): column for column in table.columns}
    known |= {column.name: column for column in table.columns}

    def find(name: str) -> Column | None:
        return known.get(name.strip()) or known.get(name.strip().casefold())

    if len(names) == 1 and option != "label" and not find(names[0]):
        names = names[0].split(",")
    found = {}
    for name in names:
        if (column := find(name)) is None:
            raise NeedsChoice(
                "The file has no column “{name}”. Its columns are: {columns}.",
                name=shorten(name),
                columns=", ".join(map(shorten, table.names[:MOST_NAMES]))
                + (", …" if table.names[MOST_NAMES:] else ""),
            ).offering(option, table.names)
        found[column.name] = column
    return list(found.values())


def _label(table: Table, name: str | None, export: Export | None) -> Column:
    if name is not None:
        return _columns(table, [name], "label")[0]
    if label := table.label or (export.label if export else guess_label(table)):
        return label
    raise NeedsChoice(
        "No column looks like a label, with a few values that repeat. Choose one, or add such a column.",
    ).offering("label", table.names)


def _named_features(table: Table, label: Column, features: list[Column]) -> tuple[list[Column], list[str]]:
    for column in features:
        if column is label or column.kind != "number":
            raise NeedsChoice(
                "Column “{name}” cannot be a feature: a feature holds numbers, and is not the label.",
                name=shorten(column.name),
            ).offering("features", table.names)
    used = {label, *features}
    others = [
        shorten(column.name) for column in table.columns if column not in used and column.kind != "empty"
    ]
    notes = [translate("Columns that were not chosen: {names}.", names=", ".join(others))] if others else []
    return features, notes


def _default_features(
    table: Table, label: Column, export: Export | None, ignored: list[Column]
) -> tuple[list[Column], list[str]]:
    features, notes = [], []
    for position, column in enumerate(table.columns, 1):
        if column is label or (column.kind == "empty" and column.name == f"({position})"):
            continue
        reason = (
            translate("you asked for that")
            if column in ignored
            else _why_no_feature(column, label, table, export)
        )
        if reason:
            notes.append(
                translate("Column “{name}” was left out: {reason}.", name=shorten(column.name), reason=reason)
            )
        else:
            features.append(column)
    if not features:
        raise UnreadableFile(
            "Apart from the label “{name}”, no column holds numbers to use as features.",
            name=shorten(label.name),
        )
    return features, notes


def _why_no_feature(column: Column, label: Column, table: Table, export: Export | None) -> str | None:
    if export and column in export.results.values():
        return translate("it is a result of an earlier fit")
    if column.kind == "empty":
        return translate("it is empty")
    if column.kind == "text":
        example = next(filter(cells.is_text, column.texts or ()), column.cell(int(column.missing.argmin())))
        return translate("it holds text, such as “{value}”", value=shorten(example))
    if not export and is_row_number(column, table):
        return translate("it numbers the rows")
    if not (export or table.label) and len(table.columns) > 3 and codes(column, label):
        return translate("it is the label again, as numbers")
    if column.missing.mean() > 0.5:
        return translate("most of its values are missing")
    return None


def _refuse_strays(table: Table, columns: list[Column]) -> None:
    for column in columns:
        if column.first_stray is not None:
            raise NeedsChoice(
                "Line {line}, column “{column}”: “{value}” is not a finite number. "
                "Correct it, empty the cell to leave the row out, or leave out the column.",
                line=table.lines[column.first_stray],
                column=shorten(column.name),
                value=shorten(column.cell(column.first_stray)),
            ).offering("ignore", [str(table.columns.index(column) + 1)])


def _complete_rows(table: Table, columns: list[Column]) -> tuple[list[int], list[str]]:
    complete = np.ones(len(table.lines), dtype=bool)
    notes = []
    for column in columns:
        lacking = np.flatnonzero(complete & column.missing)
        if len(lacking):
            complete[lacking] = False
            notes.append(
                translate(
                    "Left out for a missing value in “{column}”: {lines}.",
                    column=shorten(column.name),
                    lines=name_lines([table.lines[row] for row in lacking.tolist()]),
                )
            )
    if not complete.any():
        raise UnreadableFile("Every row lacks the label or one of the features. Choose other columns.")
    return np.flatnonzero(complete).tolist(), notes
