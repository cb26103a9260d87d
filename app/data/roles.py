"""Guesses what each column is for: the label, a row number, or a result of our own CSV export."""

import re
from typing import NamedTuple

from svm_playground.app.data.table import Column, Table

LABEL_NAMES = {
    *("label", "labels", "class", "classes", "class label", "target", "species", "category", "outcome"),
    *("diagnosis", "标签", "类别", "分类", "类", "标记", "种类", "好瓜"),
}
ROW_NUMBER_NAME = re.compile(r"(.* )?id|index|idx|no|nr|row( ?(id|number|names?))?|#|编号|序号|学号")
UNNAMED = re.compile(r"\(1\)|unnamed: 0")
COORDINATE_NAME = re.compile(r"[xy] ?\d*|x⁽.*⁾")
MOST_CLASS_CODES = 30
SHORTEST_COUNT = 5
FEWEST_ROWS_TO_TRUST = 10
RESULT_NAMES = {"α": "α", "alpha": "α", "ξ": "ξ", "xi": "ξ", "slack": "ξ", "role": "role"}
RESULT_NAMES |= {"weight": "weight", "sign": "sign"}


class Export(NamedTuple):
    """Our own CSV: the features, the label, and then the results."""

    label: Column
    results: dict[str, Column]


def plain_name(name: str) -> str:
    return re.sub(r"[\s_.]+", " ", name.casefold()).strip()


def find_export(table: Table) -> Export | None:
    """Only all of α, ξ and role mark an export: in any other file, "weight" is a feature."""
    columns = [column for column in table.columns if column.kind != "empty" or _result_name(column)]
    results: dict[str, Column] = {}
    while len(columns) > 2 and (name := _result_name(columns[-1])) and name not in results:
        results[name] = columns.pop()
    return Export(columns[-1], results) if {"α", "ξ", "role"} <= results.keys() else None


def _result_name(column: Column) -> str | None:
    return RESULT_NAMES.get(re.sub(r" \(\d+\)$", "", plain_name(column.name)))


def guess_label(table: Table) -> Column | None:
    """By its name, or else by holding few values and standing at either end of the table."""
    columns = [
        column for column in table.columns if column.kind != "empty" and not is_row_number(column, table)
    ]
    names = {plain_name(column.name) for column in columns}

    def merit(position: int) -> tuple[bool, ...]:
        column = columns[position]
        name = plain_name(column.name)
        is_text = column.kind == "text"
        is_first, is_last = position == 0, position == len(columns) - 1
        clear = column.distinct > 1 and (is_text or _is_coded(column))
        return (
            name in LABEL_NAMES,
            clear and name == "y" and "x" not in names,
            clear and is_last and is_text,
            clear and is_last and not any(codes(column, other) for other in columns if other.kind == "text"),
            clear and is_first and is_text,
            clear and is_text,
            clear and is_first,
            column.distinct == 2,
            is_last,
            column.distinct > 1,
        )

    candidates = [position for position, column in enumerate(columns) if _holds_classes(column)]
    return columns[max(candidates, key=lambda position: (merit(position), position))] if candidates else None


def _holds_classes(column: Column) -> bool:
    if column.missing.mean() > 0.5 and plain_name(column.name) not in LABEL_NAMES:
        return False
    if column.distinct <= 2:
        return True
    if column.kind == "text":
        return column.distinct <= len(column.numbers) / 2 or plain_name(column.name) in LABEL_NAMES
    return column.is_whole and column.distinct <= min(MOST_CLASS_CODES, len(column.numbers) * 2 / 3)


def _is_coded(column: Column) -> bool:
    """Two values, or classes counted from −1, 0 or 1."""
    low, high = column.values.min(), column.values.max()
    return bool(column.distinct == 2 or (low in (-1, 0, 1) and high - low + 1 == column.distinct))


def codes(column: Column, label: Column) -> bool:
    """Whether a column only gives the label's classes as numbers, such as 1 for yes and 0 for no."""
    if not column.is_whole or column.distinct != label.distinct or len(column.values) < FEWEST_ROWS_TO_TRUST:
        return False
    classes = label.texts or label.numbers.tolist()
    return (
        _is_coded(column) and len(set(zip(classes, column.numbers.tolist(), strict=True))) == column.distinct
    )


def is_row_number(column: Column, table: Table) -> bool:
    rows = len(table.lines)
    if table.label or not column.is_whole or column.distinct < len(column.values):
        return False
    name = plain_name(column.name)
    if ROW_NUMBER_NAME.fullmatch(name) or (table.has_header and UNNAMED.fullmatch(name)):
        return True
    # Under any other name it must count the rows, and leave two features and a label.
    return bool(
        rows >= SHORTEST_COUNT
        and len(table.columns) > 3
        and not (table.has_header and COORDINATE_NAME.fullmatch(name))
        and column.values[0] in (0, 1)
        and (column.values[1:] == column.values[:-1] + 1).all()
    )


def name_plainly(table: Table) -> None:
    """Without a header the likeliest label is y, and the features are x1, x2, …"""
    label = guess_label(table)
    features = [
        column
        for column in table.columns
        if column is not label and column.kind == "number" and not is_row_number(column, table)
    ]
    for index, column in enumerate(features, 1):
        column.name = f"x{index}"
    if label:
        label.name = "y"
