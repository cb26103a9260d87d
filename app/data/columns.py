"""Turns columns of cells into numbers and text, and settles whether "1,250" is large or small."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from svm_playground.app.data import cells
from svm_playground.app.data.errors import NeedsChoice, shorten
from svm_playground.app.data.source import DecimalMark, Source
from svm_playground.app.data.table import Column

SAMPLE = 50
GAPS = dict.fromkeys(["", "NA", "N/A", "?"], "nan")
# A ticket or a part number. An O or an I before digits is rather a slip for 0 or 1.
CODE = re.compile(r"(?![IO]\d)[A-Z][\w./ -]*\d|\d{4,}[A-Z]")
AMOUNT = re.compile(r"\s*[-+−]?[\d.,]+( [^\d\s]{1,6}|[kcmµ]?[mgsl]|°[CF]?)\s*")
NUMBERING = re.compile(r"\s*\(\d+\)\s*")


@dataclass
class _Draft:
    column: Column
    written: Sequence[str]
    marks: set[DecimalMark] = field(default_factory=set)
    """The decimal marks that some cell can only be read with."""
    doubtful: dict[str, cells.Readings] = field(default_factory=dict)
    """The cells that the two marks read differently."""


def read_columns(
    names: Sequence[str],
    columns: Sequence[Sequence[str]],
    lines: Sequence[int],
    source: Source,
    semicolons: bool = False,
) -> list[Column]:
    drafts = []
    for name, written in zip(names, columns, strict=True):
        source.budget.check()
        drafts.append(
            _plain_numbers(name, written) or _amounts(name, written) or _cell_by_cell(name, written)
        )
    marks_of_file = {mark for draft in drafts for mark in draft.marks}
    doubtful = [draft for draft in drafts if draft.doubtful]
    for draft in doubtful:
        marks = {source.decimal} if source.decimal else draft.marks or marks_of_file
        _settle(draft, marks or _plausible_marks(draft, semicolons, is_alone=len(doubtful) == 1), lines)
    for draft, written in zip(drafts, columns, strict=True):
        draft.column.written = written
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


def _amounts(name: str, written: Sequence[str]) -> _Draft | None:
    """Numbers that all carry the same unit, as "39.1 mm". As a label they keep it."""
    present = {cell for cell in set(written) if not cells.is_missing_number(cell)}
    first = AMOUNT.fullmatch(min(present, default=""))
    if not first or len(present) <= 2 or not all(cell.rstrip().endswith(first[1]) for cell in present):
        return None
    draft = _cell_by_cell(name, [cell.rstrip().removesuffix(first[1]) for cell in written])
    if draft.column.kind != "number" or draft.column.first_stray is not None:
        return None
    texts = text_column(name, written).texts or ()
    draft.column.texts = [text if cell in present else "" for cell, text in zip(written, texts, strict=True)]
    return draft


def _cell_by_cell(name: str, written: Sequence[str]) -> _Draft:
    present = [cell for cell in written if cell]
    # An odd step, so that rows which alternate are all seen.
    sample = [cell for cell in present[:: len(present) // SAMPLE | 1] if not cells.is_missing_number(cell)]
    if (sample and 2 * sum(map(cells.is_number, sample)) <= len(sample)) or _numbers_the_rows(written):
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
    if not number_of or _are_codes(strays, number_of.values()):
        return _Draft(text_column(name, written), written)
    draft.column.numbers = np.array([number_of.get(cell, math.nan) for cell in written])
    if strays:
        draft.column.texts = text_column(name, written).texts
        draft.column.first_stray = next(row for row, cell in enumerate(written) if cell in strays)
    return draft


def _numbers_the_rows(written: Sequence[str]) -> bool:
    return all(map(NUMBERING.fullmatch, written)) and len(set(written)) == len(written)


def _are_codes(strays: set[str], numbers: Iterable[float]) -> bool:
    """Among "4411" and "3101", "PC 175" is no damage: the whole column is text."""
    codes = sum(1 for cell in strays if CODE.fullmatch(cells.as_text(cell)))
    return 2 * codes > len(strays) and all(number.is_integer() and number >= 0 for number in numbers)


def text_column(name: str, written: Sequence[str]) -> Column:
    text_of = {cell: cells.as_text(cell) for cell in set(written)}
    text_of = {cell: "" if cells.MISSING.fullmatch(text) else text for cell, text in text_of.items()}
    texts = [text_of[cell] for cell in written]
    return Column(name, np.full(len(written), np.nan), texts, "text" if any(text_of.values()) else "empty")


def _plausible_marks(draft: _Draft, semicolons: bool, *, is_alone: bool) -> set[DecimalMark]:
    """Where no cell of the file decides. "1,250" could be either; "1.250" is a decimal, but for a sign."""
    if any("," in cell for cell in draft.doubtful):
        return {"point", "comma"}
    is_dotted = np.array([cell in draft.doubtful for cell in draft.written])
    sizes = np.abs(draft.column.numbers)
    bare = sizes[~is_dotted & (sizes > 0)]
    padded = [cell.rstrip().endswith("0") for cell in draft.doubtful]
    # No program writes both 950 and 1.250 for decimals, and 950 is nearer to 1251 than to 1.251.
    beside_hundreds = len(bare) > 0 and np.median(bare) >= max(
        100, 0 if any(padded) else math.sqrt(1000) * np.median(sizes[is_dotted])
    )
    # Semicolons go with decimal commas. But several columns of three decimals are a program's format.
    among_semicolons = semicolons and (is_alone or all(padded))
    return {"point", "comma"} if beside_hundreds or among_semicolons else {"point"}


def _settle(draft: _Draft, marks: set[DecimalMark], lines: Sequence[int]) -> None:
    if len(marks) == 2:
        cell = next((cell for cell in draft.doubtful if "," in cell), next(iter(draft.doubtful)))
        raise NeedsChoice(
            "Line {line}, column “{column}”: “{value}” could be a decimal or a number in the thousands. "
            "Say whether the decimal mark is a point or a comma.",
            line=lines[draft.written.index(cell)],
            column=shorten(draft.column.name),
            value=shorten(cell),
        ).offering("decimal", ["point", "comma"] if "," in cell else ["comma", "point"])
    for row, cell in enumerate(draft.written):
        if found := draft.doubtful.get(cell):
            draft.column.numbers[row] = found.comma if marks == {"comma"} else found.point
