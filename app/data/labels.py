"""Reads a column as classes."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from svm_playground.app.data.errors import shorten
from svm_playground.app.data.table import Column, name_lines
from svm_playground.app.language import translate

Labels = list[int] | list[float] | list[str]

# "a" and "A" are two classes, unless one is this many times rarer than the other.
RARITY_OF_A_SLIP = 4
MOST_CLASSES_TO_MEND = 100


def read_labels(column: Column, rows: Sequence[int], lines: Sequence[int]) -> tuple[Labels, list[str]]:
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
            lines=name_lines([lines[row] for row in rows if column.texts[row] == slip]),
        )
        for slip, meant in slips.items()
    ]
    return [slips.get(text, text) for text in texts], notes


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
