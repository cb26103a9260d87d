"""From a request's lists to arrays, and from an answer's arrays to JSON."""

from typing import TYPE_CHECKING, Any

import numpy as np
import orjson
from msgspec import Raw, msgpack
from numpy.typing import ArrayLike, NDArray

from svm_playground.solver.arrays import Floats, Ints

# An answer holds these as arrays. The schema, and whoever decodes the answer, see lists.
if TYPE_CHECKING:
    Numbers = Floats
    Table = Floats
    Points = Floats
    Places = Ints
else:
    Numbers, Table, Points, Places = list[float], list[list[float]], list[tuple[float, float]], list[int]

# MessagePack writes a float as this byte and a big-endian double, and a list as a header and its items.
_FLOAT_MARK, _FLOAT_BYTES = 0xCB, 9
_pack = msgpack.Encoder().encode


def as_array(rows: list[list[float]]) -> ArrayLike:
    """The entries must be floats, as a decoded request's are. Other shapes are the solver's to refuse.

    msgspec packs them six times faster than numpy reads them, and at even steps that numpy can view.
    """
    widths = set(map(len, rows))
    if len(widths) != 1 or 0 in widths:
        return rows
    count, width = len(rows), len(rows[0])
    packed, row_bytes = _pack(rows), len(_pack([0.0] * width))
    first = len(packed) - (count - 1) * row_bytes - width * _FLOAT_BYTES
    assert packed[max(first, 0)] == _FLOAT_MARK
    return np.ndarray((count, width), ">f8", packed, first + 1, (row_bytes, _FLOAT_BYTES))


def as_json(value: NDArray[Any] | np.generic) -> Raw:
    """msgspec's hook for numpy. orjson writes an array in half the time that its list would take.

    The solver's compiled functions return Python's numbers, but numpy's while they are interpreted.
    """
    return Raw(orjson.dumps(value, default=np.ndarray.copy, option=orjson.OPT_SERIALIZE_NUMPY))
