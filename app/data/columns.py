"""Turns columns of cells into numbers and text, and settles whether "1,250" is large or small."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from svm_playground.app.data import cells
from svm_playground.app.data.errors import NeedsChoice, shorten
from svm_playground.app.data.source import DecimalMark, Source
from svm_playground.app.data.table import Column

SAMPLE = 50
GAPS = dict.fromkeys(["", "NA", "N/A", "?"], "nan")


@dataclass
class _Draft:
    column: Column
    written: Sequence[str]
    marks: set[DecimalMark] = field(default_factory=set)
    """The decimal marks that some cell can only be read with."""
    doubtful: dict[str, cells.Readings] = field(default_factory=dict)
    """The cells that the two marks read differently."""


def read_columns(
    names: Sequence[str], columns: Sequence[Sequence[str]], lines: Sequence[int], source: Source
) -> list[Column]:
    drafts = []
    for name, written in zip(names, columns, strict=True):
        source.budget.check()
        drafts.append(_plain_numbers(name, written) or _cell_by_cell(name, written))
    marks_of_file = {mark for draft in drafts for mark in draft.marks}
    for draft in drafts:
        if draft.doubtful:
            _settle(draft, {source.decimal} if source.decimal else draft.marks, marks_of_file, lines)
    return [draft.column for draft in drafts]


def _plain_numbers(name: str, written: Sequence[str]) -> _Draft | None:
    """The fast way, for a column as a program writes it: bare numbers with one decimal mark, and gaps."""
    joined = "\n".join(written)
    has_commas = "," in joined
    if "_" in joined or (has_commas and "." in joined):  # Python reads 1_2 as 12
        return None
    spellings = [cell.replace(",", ".") for cell in written] if has_commas else written
    try:
        numbers = np.fromiter(map(float, map(GAPS.get, spellings, spellings)), np.float64, len(written))
    except ValueError:
        return None
    draft = _Draft(Column.of_numbers(name, numbers), written)
    for cell in written:
        if ("," in cell or "." in cell) and cell not in draft.doubtful:
            found = cells.readings(cell)
            if None in found:
                return _Draft(draft.column, written, {"comma" if has_commas else "point"})
            draft.doubtful[cell] = found
    return draft


def _cell_by_cell(name: str, written: Sequence[str]) -> _Draft:
    present = [cell for cell in written if cell]
    # An odd step, so that rows which alternate are all seen.
    sample = [cell for cell in present[:: len(present) // SAMPLE | 1] if not cells.is_missing_number(cell)]
    if sample and 2 * sum(map(cells.is_number, sample)) <= len(sample):
        return _Draft(text_column(name, written), written)

    draft = _Draft(Column(name, np.empty(0)), written)
    number_of: dict[str, float] = {}
    strays = set()
    for cell in dict.fromkeys(written):
        point, comma = found = cells.readings(cell)
        if point is not None and comma is not None:
            number_of[cell] = point
            if point != comma:
                draft.doubtful[cell] = found
        elif point is not None:
            number_of[cell] = point
            draft.marks.add("point")
        elif comma is not None:
            number_of[cell] = comma
            draft.marks.add("comma")
        elif not cells.is_missing_number(cell):
            strays.add(cell)
    if not number_of:
        return _Draft(text_column(name, written), written)
    draft.column.numbers = np.array([number_of.get(cell, math.nan) for cell in written])
    if strays:
        draft.column.texts = text_column(name, written).texts
        draft.column.first_stray = next(row for row, cell in enumerate(written) if cell in strays)
    return draft


def text_column(name: str, written: Sequence[str]) -> Column:
    text_of = {cell: cells.as_text(cell) for cell in set(written)}
    text_of = {cell: "" if cells.MISSING.fullmatch(text) else text for cell, text in text_of.items()}
    texts = [text_of[cell] for cell in written]
    return Column(name, np.full(len(written), np.nan), texts, "text" if any(text_of.values()) else "empty")


def _settle(
    draft: _Draft, marks: set[DecimalMark], marks_of_file: set[DecimalMark], lines: Sequence[int]
) -> None:
    """The column's other cells decide, then the other columns. Failing both, a point is decimal."""
    marks = marks or marks_of_file
    with_comma = next((cell for cell in draft.doubtful if "," in cell), None)
    if len(marks) == 2 or (with_comma and not marks):
        cell = with_comma or next(iter(draft.doubtful))
        raise NeedsChoice(
            "Line {line}, column “{column}”: “{value}” could be a decimal or a number in the thousands. "
            "Say whether the decimal mark is a point or a comma.",
            line=lines[draft.written.index(cell)],
            column=shorten(draft.column.name),
            value=shorten(cell),
        ).offering("decimal", ["point", "comma"])
    for row, cell in enumerate(draft.written):
        if found := draft.doubtful.get(cell):
            draft.column.numbers[row] = found.comma if marks == {"comma"} else found.point
