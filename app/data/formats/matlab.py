"""MATLAB's .mat files, up to version 7: a matrix of points, and usually a vector of their labels."""

import io
import math
import re
import warnings
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from svm_playground.app.data.columns import text_column
from svm_playground.app.data.errors import UnreadableFile, shorten
from svm_playground.app.data.guessing import name_plainly
from svm_playground.app.data.limits import check_cells, check_table
from svm_playground.app.data.names import LABEL_NAMES
from svm_playground.app.data.source import Source
from svm_playground.app.data.table import Column, Table, labelled_table
from svm_playground.app.language import translate
from svm_playground.solver.errors import SvmError

Variables = dict[str, NDArray[Any]]

MOST_NAMES = 20
TRAINING = re.compile(r"x_?train", re.IGNORECASE)


def recognises(source: Source) -> bool:
    # Version 4 has no signature.
    return source.content.startswith(b"MATLAB ") or source.name.lower().endswith(".mat")


def read(source: Source) -> Table:
    names, variables = _load(source.content)
    matrices = [name for name, array in variables.items() if array.ndim == 2 and array.dtype.kind in "biuf"]
    if not matrices:
        raise UnreadableFile("This MATLAB file holds no matrix of real numbers. Save the points as X and y.")
    points = max(
        matrices,
        key=lambda name: (
            name in ("X", "x"),
            bool(TRAINING.fullmatch(name)),
            variables[name].size,
            "train" in name.lower(),
        ),
    )
    X = variables.pop(points)
    labels = _label_variable(variables, X.shape)
    used = [points, labels]

    if labels is None:
        check_table(*X.shape)
        columns = [
            Column.of_numbers(f"({index})", values) for index, values in enumerate(X.T.astype(np.float64), 1)
        ]
        table = Table(columns, range(1, len(X) + 1))
        name_plainly(table, source.task)
    else:
        table = _labelled(X, shorten(labels), variables[labels])
        if pair := _test_variables(variables, len(table.columns) - 1):
            table.test = _labelled(variables[pair[0]], shorten(labels), variables[pair[1]])
            used += pair
            table.notes.append(
                translate(
                    "“{X}” and “{y}” were read as the test rows.", X=shorten(pair[0]), y=shorten(pair[1])
                )
            )
    if others := [shorten(name) for name in names if name not in used]:
        table.notes.append(translate("Variables left out: {names}.", names=", ".join(others[:MOST_NAMES])))
    return table


def _labelled(X: NDArray[Any], label_name: str, y: NDArray[Any]) -> Table:
    X = X if len(X) == y.size else X.T
    check_table(*X.shape)
    return labelled_table(X.astype(np.float64), _label_column(label_name, y.ravel()), range(1, len(X) + 1))


def _test_variables(variables: Variables, features: int) -> tuple[str, str] | None:
    """`Xtest` and `ytest`, or else `Xval` and `yval`, if they fit the points."""
    named = {name.lower().replace("_", ""): name for name in variables}
    for ending in ("test", "val"):
        if (points := named.get(f"x{ending}")) and (labels := named.get(f"y{ending}")):
            X, y = variables[points], variables[labels]
            if (
                X.dtype.kind in "biuf"
                and X.shape in ((y.size, features), (features, y.size))
                and _holds_labels(y)
            ):
                return points, labels
    return None


def _load(content: bytes) -> tuple[list[str], Variables]:
    file: Any = io.BytesIO(content)  # scipy takes an open file, though its type stubs allow only paths
    try:
        # The reader only warns of a variable that it cannot read.
        with warnings.catch_warnings(action="error"):
            listed = scipy.io.whosmat(file)
            sizes = {
                name: math.prod(shape) for name, shape, kind in listed if kind not in ("struct", "object")
            }
            check_cells(sum(sizes.values()))
            loaded = scipy.io.loadmat(file, variable_names=list(sizes), spmatrix=False)
        variables = {}
        for name in sizes:
            array = loaded[name]
            if isinstance(array, scipy.sparse.csc_array | scipy.sparse.coo_array):
                array = array.tocsc()
                array.check_format()
                array = array.toarray()
            variables[name] = np.asarray(array)
    except (SvmError, MemoryError):
        raise
    except Exception as error:  # scipy meets damage with a dozen kinds of error
        raise UnreadableFile(
            "This MATLAB file cannot be read: it is damaged, or in the format of version 7.3 or of Octave. "
            "Save it again with save -v7."
        ) from error
    return [name for name, _, _ in listed], {name: array for name, array in variables.items() if array.size}


def _label_variable(variables: Variables, shape: tuple[int, ...]) -> str | None:
    """A vector with one entry for each row of the points, or else for each column."""
    vectors = [
        name
        for name, array in variables.items()
        if array.size in shape and array.size in array.shape and array.size > 1 and _holds_labels(array)
    ]

    def merit(name: str) -> tuple[bool, bool, bool]:
        return name.lower() in {"y", *LABEL_NAMES}, variables[name].size == shape[0], "train" in name.lower()

    if best := max(vectors, key=merit, default=None):
        return best
    if named := next((name for name in variables if name.lower() == "y"), None):
        raise UnreadableFile(
            "The matrix has {rows} rows, but “{name}” is not a vector of as many labels.",
            rows=shape[0],
            name=named,
        )
    return None


def _holds_labels(array: NDArray[Any]) -> bool:
    if array.dtype.kind == "O":  # a cell array, here of strings
        return all(isinstance(cell, np.ndarray) and cell.dtype.kind == "U" for cell in array.flat)
    return array.dtype.kind in "biufU"


def _label_column(name: str, y: NDArray[Any]) -> Column:
    if y.dtype.kind in "biuf":
        return Column.of_numbers(name, y.astype(np.float64))
    return text_column(name, ["".join(np.ravel(cell)) for cell in y])
