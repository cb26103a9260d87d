"""From a request's lists of floats to an array."""

import numpy as np
from msgspec import msgpack
from numpy.typing import ArrayLike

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
    assert first > 0 and packed[first] == _FLOAT_MARK
    return np.ndarray((count, width), ">f8", packed, first + 1, (row_bytes, _FLOAT_BYTES))
