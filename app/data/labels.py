"""Reads a column as classes, or as the targets of a regression."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from svm_playground.app.data import cells
from svm_playground.app.data.errors import NeedsChoice, UnreadableFile, shorten
from svm_playground.app.data.table import Column, Floats, Table, name_lines
from svm_playground.app.language import translate

Labels = list[int] | list[float] | list[str]

# "a" and "A" are two classes, unless one is this many times rarer than the other.
RARITY_OF_A_SLIP = 4
MOST_CLASSES_TO_MEND = 100


def read_targets(column: Column, rows: Sequence[int], table: Table) -> Floats:
    targets = column.numbers[list(rows)]
    if np.isnan(targets).any():
        row = rows[int(np.isnan(targets).argmax())]
        raise NeedsChoice(
            "Line {line}, column “{column}”: “{value}” is not a number. "
            "To regress or to split at a threshold, choose a label of numbers.",
            line=table.lines[row],
            column=shorten(column.name),
            value=shorten(column.cell(row)),
        ).offering(
            "label",
            [
                table.handle(other)
                for other in table.columns
                if other.kind == "number" and other is not column
            ],
        )
    return targets


def read_labels(column: Column, rows: Sequence[int], table: Table) -> tuple[Labels, list[str]]:
    """The labels of the given rows, and a note on each spelling that was mended."""
    if column.texts is None:
        numbers: list[float] = column.numbers[list(rows)].tolist()
        exact = column.is_whole and abs(column.values).max() < 2**53
        return ([int(number) for number in numbers] if exact else numbers), []
    texts = [column.texts[row] for row in rows]
    slips = _slips(Counter(texts))
    notes = [
        translate(
            "“{slip}” was read as “{meant}”: {lines}.",
            slip=shorten(slip),
            meant=shorten(meant),
            lines=name_lines([table.lines[row] for row in rows if column.texts[row] == slip]),
        )
        for slip, meant in slips.items()
    ]
    labels = [slips.get(text, text) for text in texts]
    return labels, [*notes, *_lone_labels(labels, [table.lines[row] for row in rows], column)]


def _lone_labels(labels: list[str], lines: list[int], column: Column) -> list[str]:
    """A label that only one row has, beside common ones, is named. If it looks like damage, it is refused."""
    counts = Counter(labels)
    common = [label for label, count in counts.items() if count >= RARITY_OF_A_SLIP]
    lone = [(label, line) for label, line in zip(labels, lines, strict=True) if counts[label] == 1]
    if len(common) < 2 or len(lone) > len(common):
        return []
    for label, line in lone:
        is_cut = line == lines[-1] and any(other.startswith(label) for other in common)
        if is_cut or (column.first_stray is not None and not cells.is_number(label)):
            raise UnreadableFile(
                "Line {line}: the label “{value}” is like no other. Correct it, or delete the line.",
                line=line,
                value=shorten(label),
            )
    return [
        translate("Only line {line} has the label “{value}”.", line=line, value=shorten(label))
        for label, line in lone
    ]


def _slips(counts: Counter[str]) -> dict[str, str]:
    """Rare spellings that differ from a common one only by case, width or a full stop."""
    if len(counts) > MOST_CLASSES_TO_MEND:
        return {}
    commonest: dict[str, str] = {}
    slips = {}
    for text, count in counts.most_common():
        meant = commonest.setdefault(unicodedata.normalize("NFKC", text).casefold().rstrip(".。"), text)
        if count * RARITY_OF_A_SLIP <= counts[meant]:
            slips[text] = meant
    return slips if len(counts) - len(slips) >= 2 else {}
