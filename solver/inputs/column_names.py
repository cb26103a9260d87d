"""A table's column names are remembered, so that new rows cannot come in another order unnoticed."""

from collections.abc import Hashable
from typing import Any

from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.inputs.checks import brief

Names = tuple[Hashable, ...] | None


def column_names(table: Any) -> Names:
    """Those of a data frame. An array has none."""
    columns = getattr(table, "columns", None)
    return None if columns is None else tuple(columns)


def require_same_names(found: Names, wanted: Names, name: str) -> None:
    if found is None or wanted is None or found == wanted:
        return
    unnamed = tuple(range(len(wanted)))  # as pandas numbers the columns of an array
    if unnamed in (found, wanted) and set(found) != set(wanted):
        return
    column = next(j for j in range(len(wanted)) if found[j] != wanted[j])
    raise InvalidInput(
        "Column {column} of {name} is {found}, but that of X was {wanted}. "
        "Give the same columns in the same order.",
        loc=(name,), name=name, column=column, found=brief(found[column]), wanted=brief(wanted[column]),
    )  # fmt: skip
