"""From a caller's labels to classes, and back."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground.solver.arrays import Floats
from svm_playground.solver.errors import InvalidInput, OneClass, TooManyClasses
from svm_playground.solver.inputs.checks import brief, flat, is_number, one_for_each_row
from svm_playground.solver.numerics.vectors import to_signs

Label = bool | int | float | str
Classes = tuple[Label, ...]


def read_labels(values: ArrayLike, rows: int, most: float) -> tuple[Classes, Floats]:
    """The classes in order. With two, each row's sign; with more, the place of its class."""
    labels = flat(values)
    if type(labels) is np.ndarray and labels.shape == (rows,) and labels.dtype.kind in "fiub":
        found = _of_numbers(labels)
        if found:
            _check_count(found[0], most)
            return found
    listed = one_for_each_row(labels, "y", rows)
    # A set alone would take True for 1, so look at one label of each type as well.
    is_mixed = len(set(map(type, listed))) > 1
    samples = dict(zip(map(type, listed), listed, strict=True)).values() if is_mixed else []
    kind = _kind_of(listed[0])
    distinct = set(listed) if kind and all(_kind_of(label) is kind for label in samples) else None
    if distinct is None or not all(map(_kind_of, distinct)):
        i = next(i for i, label in enumerate(listed) if not kind or _kind_of(label) is not kind)
        raise InvalidInput(
            "The label of row {row} is {value}. Labels must be all finite numbers, all text or all booleans.",
            loc=("y", i), row=i, value=brief(listed[i]),
        )  # fmt: skip
    classes = tuple(sorted(label.item() if isinstance(label, np.generic) else label for label in distinct))
    _check_count(classes, most)
    code_of = dict(zip(classes, (-1, 1) if len(classes) == 2 else range(len(classes)), strict=True))
    return classes, np.fromiter(map(code_of.__getitem__, listed), np.float64, rows)


def _of_numbers(labels: NDArray[Any]) -> tuple[Classes, Floats] | None:
    """The quick ways: for two numbers, and for small whole ones."""
    low, high = labels[labels.argmin()].item(), labels[labels.argmax()].item()
    if not -(2**53) < low < high < 2**53:
        return None
    signs = labels.astype(np.float64)
    if to_signs(signs, float(low), float(high)):
        return (low, high), signs
    if labels.dtype.kind != "i" or low < 0 or high > len(labels):
        return None
    present = np.bincount(labels).nonzero()[0]
    places = labels if len(present) == high + 1 else present.searchsorted(labels)
    return tuple(present.tolist()), places.astype(np.float64)


def _kind_of(label: Any) -> type | None:
    if isinstance(label, bool | np.bool_):
        return bool
    if isinstance(label, str):
        return str
    return float if is_number(label) and abs(label) < math.inf else None


def _check_count(classes: Classes, most: float) -> None:
    if len(classes) == 1:
        raise OneClass(
            "Every point has the label {label}. Add a point of another class.",
            loc=("y",), label=brief(classes[0]),
        )  # fmt: skip
    if len(classes) <= most:
        return
    some = ", ".join(map(brief, classes[:4])) + ", …" * (len(classes) > 4)
    if most == 2:
        raise TooManyClasses(
            "y has {count} different labels ({labels}). Choose two classes, or one against the rest.",
            loc=("y",), ctx={"limit": most}, count=len(classes), labels=some,
        )  # fmt: skip
    raise TooManyClasses(
        "y has {count} different labels ({labels}), and the limit is {limit} classes. "
        'Merge some, or if y is a quantity, set task to "regress".',
        loc=("y",), ctx={"limit": most}, count=len(classes), labels=some, limit=most,
    )  # fmt: skip


def with_weight(classes: Classes, y: Floats, weight: Floats) -> tuple[Classes, Floats]:
    """Leave out each class whose rows all have weight 0. Their place becomes −1."""
    places = (y > 0 if len(classes) == 2 else y).astype(np.int64)
    is_kept = np.bincount(places, weight, len(classes)) > 0
    if is_kept.all():
        return classes, y
    if np.count_nonzero(is_kept) < 2:
        raise OneClass(
            "Every point of class {label} has weight 0. Give one of them a weight above 0.",
            loc=("sample_weight",), label=brief(classes[is_kept.argmin()]),
        )  # fmt: skip
    kept = tuple(classes[place] for place in is_kept.nonzero()[0])
    return kept, np.where(is_kept, is_kept.cumsum() - 1.0, -1.0)[places]


def as_array(classes: Classes) -> NDArray[Any]:
    array = np.array(classes)
    is_changed = repr(array.tolist()) != repr(list(classes))  # numpy would turn 1 beside 2.5 into 1.0
    return np.array(classes, object) if is_changed else array
