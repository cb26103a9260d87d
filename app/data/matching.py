"""Reads a second table by the features of a first: rows to test on, or to predict."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svm_playground.app.data import cells
from svm_playground.app.data.errors import UnreadableFile, shorten
from svm_playground.app.data.features import Feature, matrix, name_columns
from svm_playground.app.data.guessing import guess_label, measurements
from svm_playground.app.data.labels import Labels
from svm_playground.app.data.selection import complete_rows, label_kind, no_such_column, read_y, refuse_strays
from svm_playground.app.data.source import Task
from svm_playground.app.data.table import Column, Floats, Table, name_lines
from svm_playground.app.language import translate

PLAIN_NAME = re.compile(r"x\d+")


@dataclass(frozen=True)
class Match:
    rows: list[int]
    X: Floats
    y: Labels | None
    notes: list[str]


def match(
    table: Table, feature_names: Sequence[str], label_name: str | None, task: Task, threshold: float | None
) -> Match:
    """Without `label_name`, the table needs no label."""
    known, notes = _known_columns(table, feature_names, label_name, task)
    found = {name: _feature(name, known) for name in feature_names}
    label = _column(label_name, known) or table.label if label_name else None
    lacking = [name.partition("=")[0] for name, feature in found.items() if feature is None]
    if lacking or (label_name and label is None):
        raise no_such_column(table, list(dict.fromkeys(lacking)) or [label_name or ""]).offering(
            "features" if lacking else "label", table.names
        )
    features = [feature for feature in found.values() if feature]
    numeric = [column for column, value in features if value is None]
    _refuse_text(numeric)
    refuse_strays(table, numeric)

    columns = list(dict.fromkeys(feature.column for feature in features))
    rows, row_notes = complete_rows(table, [label, *columns] if label else columns)
    y, label_notes = read_y(table, label, rows, label_kind(task, threshold), threshold)
    used = {label, *columns}
    if unknown := [c.name for c in table.columns if c not in used and c.kind != "empty"]:
        notes.append(translate("Columns that the model does not use: {names}.", names=name_columns(unknown)))
    notes += _new_values(features, rows, table)
    return Match(rows, matrix(features, rows), y, [*row_notes, *label_notes, *table.notes, *notes])


def _known_columns(
    table: Table, names: Sequence[str], label_name: str | None, task: Task
) -> tuple[dict[str, Column], list[str]]:
    """The columns by the first table's names. A table with no names of its own is matched by their order."""
    if table.is_named:
        return table.by_name, []
    are_plain = all(map(PLAIN_NAME.fullmatch, names))
    if table.is_sparse and are_plain:
        zeros = np.zeros(len(table.lines))
        return {name: Column(name, zeros) for name in names} | table.by_name, []
    guess = guess_label(table, task)
    label = table.label or (guess.label if guess else None)
    every = measurements(table)
    columns = (
        every
        if len(every) == len(names) and not (label_name or table.label)
        else [column for column in every if column is not label]
    )
    if len(columns) == len(names) and "y" not in names:
        order = sorted(names, key=lambda name: int(name[1:])) if are_plain else names
        known = dict(zip(order, columns, strict=True)) | ({label_name: label} if label_name and label else {})
        note = translate("The file names no columns, so they were matched by their order.")
        return known, [] if are_plain else [note]
    if (label_name or table.label) and all(_feature(name, table.by_name) for name in names):
        return table.by_name, []
    raise UnreadableFile(
        "The file has no header and {count} features, but the model has {wanted}: {names}. "
        "Add a header row that names the columns.",
        count=len(columns),
        wanted=len(names),
        names=name_columns(names),
    )


def _column(name: str, known: dict[str, Column]) -> Column | None:
    return known.get(name) or known.get(name.casefold())


def _feature(name: str, known: dict[str, Column]) -> Feature | None:
    if column := _column(name, known):
        return Feature(column)
    for sign in re.finditer("=", name):
        if column := _column(name[: sign.start()], known):
            return Feature(column, name[sign.end() :])
    return None


def _refuse_text(columns: Sequence[Column]) -> None:
    for column in columns:
        if column.kind == "text":
            raise UnreadableFile(
                "Column “{name}” holds text, such as “{value}”, where numbers are needed.",
                name=shorten(column.name),
                value=shorten(next(filter(cells.is_text, column.texts or ()), "")),
            )


def _new_values(features: Sequence[Feature], rows: Sequence[int], table: Table) -> list[str]:
    seen: dict[Column, set[str]] = {}
    for column, value in features:
        if value is not None:
            seen.setdefault(column, set()).add(value)
    notes = []
    for column, values in seen.items():
        if new := [row for row in rows if column.cell(row) not in values]:
            notes.append(
                translate(
                    "Column “{name}” has values that the model never saw, such as “{value}”. "
                    "They count as none of its known values: {lines}.",
                    name=shorten(column.name),
                    value=shorten(column.cell(new[0])),
                    lines=name_lines([table.lines[row] for row in new]),
                )
            )
    return notes
