"""Turn a caller's values into checked ones, or say exactly what is wrong. Rows count from 0."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, issparse

from svm_playground.solver.arrays import LARGEST, Floats, Matrix
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.numerics.vectors import largest_entry

# A sparse matrix is made dense where that takes at most so many numbers for each value, row and in all.
_DENSE_PER_VALUE, _DENSE_PER_ROW, _DENSE_ANYWAY = 4, 16, 2**16
_MASKED = {np.ma.MaskedArray, type(np.ma.masked)}


def brief(value: object) -> str:
    """A value as a message quotes it, however long it is."""
    if isinstance(value, int) and abs(value) > LARGEST:
        return "∞"
    text = repr(value.item() if isinstance(value, np.generic) else value)
    return text if len(text) <= 30 else text[:29] + "…"


def is_number(value: object) -> bool:
    return type(value) in (float, int) or (isinstance(value, Real) and not isinstance(value, bool))


def is_usable(value: Any) -> bool:
    if type(value) in (float, int):  # the test for `Real` takes a microsecond
        return bool(abs(value) <= LARGEST)
    is_real = isinstance(value, Real | np.bool_)
    return bool(is_real and abs(value.item() if isinstance(value, np.generic) else value) <= LARGEST)


def _is_list(value: Any) -> bool:
    return (isinstance(value, Sequence) and not isinstance(value, str | bytes)) or np.ndim(value) > 0


def _unmasked(values: Any) -> NDArray[Any]:
    """numpy's own conversion would use what lies under a mask, of the whole or of a row."""
    if type(values) is np.ndarray:
        return values
    if isinstance(values, np.ma.MaskedArray):
        return np.array(values.tolist())
    if isinstance(values, list | tuple) and _MASKED & set(map(type, values)):
        return np.array([each.tolist() if type(each) in _MASKED else each for each in values])
    return np.asarray(values)


def _as_floats(values: ArrayLike, dimensions: int) -> Floats | None:
    """A copy, if this is a non-empty array of usable numbers."""
    try:
        array = _unmasked(values)
    except ValueError:  # ragged
        return None
    if array.ndim != dimensions or not array.size:
        return None
    if array.dtype.kind not in "fiub" and not all(map(is_usable, array.flat)):
        return None
    floats = np.array(array, np.float64, order="C")
    return floats if largest_entry(floats.ravel()) <= LARGEST else None


def matrix(values: Any, name: str, columns: int | None = None) -> Matrix:
    """A copy of an array-like or of a SciPy sparse matrix."""
    is_sparse = type(values) is not np.ndarray and issparse(values)
    checked = _sparse(values, name) if is_sparse else _as_floats(values, 2)
    if checked is None:
        raise _fault_in_matrix(values, name)
    if columns not in (None, checked.shape[1]):
        raise InvalidInput(
            "The rows of {name} have {found} numbers, but those of X have {wanted}.",
            loc=(name,), name=name, found=checked.shape[1], wanted=columns,
        )  # fmt: skip
    return checked


def _fault_in_matrix(values: Any, name: str) -> InvalidInput:
    rows = values if isinstance(values, Sequence) else _unmasked(values)
    for i, row in enumerate(rows if _is_list(rows) else ()):
        if not _is_list(row) or not len(row):
            return InvalidInput(
                "Row {row} of {name} must be a list of one or more numbers, such as [3, 4].",
                loc=(name, i), row=i, name=name,
            )  # fmt: skip
        if len(row) != len(rows[0]):
            return InvalidInput(
                "Row {row} of {name} has {found} numbers, but row 0 has {wanted}. Give each row as many.",
                loc=(name, i), row=i, name=name, found=len(row), wanted=len(rows[0]),
            )  # fmt: skip
        for j, value in enumerate(() if _as_floats(row, 1) is not None else _listed(row)):
            if not is_usable(value):
                return _unusable(name, i, j, value)
    return _no_rows(name)


def _no_rows(name: str) -> InvalidInput:
    return InvalidInput("{name} must be a list of one or more rows of numbers.", loc=(name,), name=name)


def _unusable(name: str, row: int, column: int, value: object) -> InvalidInput:
    return InvalidInput(
        "Row {row}, column {column} of {name} is {value}. Use a number between -1e100 and 1e100.",
        loc=(name, row, column), row=row, column=column, name=name, value=brief(value),
    )  # fmt: skip


def _sparse(values: Any, name: str) -> Matrix:
    if values.ndim != 2 or 0 in values.shape or values.dtype.kind not in "fiub":
        raise _no_rows(name)
    X = csr_array(values, dtype=np.float64, copy=True)
    X.sum_duplicates()
    X.eliminate_zeros()
    if not largest_entry(X.data) <= LARGEST:
        place = int(np.argmin(np.abs(X.data) <= LARGEST))
        raise _unusable(
            name, int(X.indptr.searchsorted(place, "right")) - 1, int(X.indices[place]), X.data[place]
        )
    n, d = X.shape
    return X.toarray() if n * d <= _DENSE_PER_VALUE * X.nnz + _DENSE_PER_ROW * n + _DENSE_ANYWAY else X


def _listed(values: Any) -> Any:
    return values if isinstance(values, list | tuple) else _unmasked(values).tolist()


def flat(values: Any) -> Any:
    """An array or a table of one column stands for that column."""
    return _unmasked(values).reshape(-1) if getattr(values, "shape", ())[1:] == (1,) else values


def one_for_each_row(values: Any, name: str, rows: int) -> Sequence[Any]:
    listed = _listed(values)
    if not isinstance(listed, list | tuple):
        raise InvalidInput("{name} must be a list, with one entry for each row of X.", loc=(name,), name=name)
    if len(listed) != rows:
        raise InvalidInput(
            "{name} has {found} entries, but X has {wanted} rows. Give one for each row.",
            loc=(name,), name=name, found=len(listed), wanted=rows,
        )  # fmt: skip
    return listed


def weights(values: ArrayLike, rows: int) -> Floats:
    values = flat(values)
    checked = _as_floats(values, 1)
    if checked is not None and len(checked) == rows and not np.any((checked != 0) & (checked < 1 / LARGEST)):
        return checked
    listed = enumerate(one_for_each_row(values, "sample_weight", rows))
    i, value = next((i, v) for i, v in listed if not (is_usable(v) and (v == 0 or v >= 1 / LARGEST)))
    raise InvalidInput(
        "The weight of row {row} is {value}. Use 0, or a number from 1e-100 to 1e100.",
        loc=("sample_weight", i), row=i, value=brief(value),
    )  # fmt: skip


def targets(values: ArrayLike, rows: int) -> Floats:
    values = flat(values)
    checked = _as_floats(values, 1)
    if checked is not None and len(checked) == rows:
        return checked
    i, value = next((i, v) for i, v in enumerate(one_for_each_row(values, "y", rows)) if not is_usable(v))
    raise InvalidInput(
        "The y of row {row} is {value}. To regress, use a number between -1e100 and 1e100.",
        loc=("y", i), row=i, value=brief(value),
    )  # fmt: skip
