"""Reads a table with no numbers in it, such as the mushrooms: every column holds categories."""

from collections.abc import Sequence

from svm_playground.app.data.columns import text_column
from svm_playground.app.data.guessing import name_plainly
from svm_playground.app.data.header import Line, column_names
from svm_playground.app.data.limits import check_table
from svm_playground.app.data.source import Source
from svm_playground.app.data.table import Table

FEWEST_ROWS = 8


def read_words(lines: Sequence[Line], source: Source) -> Table | None:
    """None unless the rows are even and most columns repeat their values, as prose does not."""
    if len(lines) <= FEWEST_ROWS or len({len(row) for _, row in lines}) > 1 or len(lines[0][1]) < 2:
        return None
    first = lines[0][1]
    check_table(len(lines), len(first))
    below = list(zip(*(row for _, row in lines[1:]), strict=True))
    novel = sum(cell not in column for cell, column in zip(first, below, strict=True))
    has_header = 2 * novel > len(first) if source.header is None else source.header
    body = lines[has_header:]
    names = column_names(first if has_header else [""], len(first))
    cells = zip(*(row for _, row in body), strict=True)
    columns = [text_column(name, written) for name, written in zip(names, cells, strict=True)]
    if 2 * sum(column.has_categories for column in columns) <= len(columns):
        return None
    table = Table(columns, [number for number, _ in body], has_header=has_header, is_named=has_header)
    if not has_header:
        name_plainly(table, source.task)
    return table
