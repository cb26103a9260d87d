"""Rows become arrays, and arrays JSON, with every bit kept."""

import json

import numpy as np
import pytest

from svm_playground.app.http.arrays import as_array
from svm_playground.app.http.endpoint import encode

EXTREMES = [0.0, -0.0, 1.0, 5e-324, 1e-7, 1e16, 1 / 3, -1.7976931348623157e308]


# MessagePack's header for a list grows at 16 items, and at 65,536.
@pytest.mark.parametrize(
    "shape", [(1, 1), (15, 15), (16, 15), (15, 16), (203, 203), (65_535, 1), (65_536, 1), (2, 65_536)]
)
def test_rows_of_any_shape_keep_their_numbers(shape):
    X = np.random.default_rng(0).normal(size=shape)
    X.flat[: len(EXTREMES)] = EXTREMES
    assert np.array(as_array(X.tolist()), float).tobytes() == X.tobytes()


@pytest.mark.parametrize("rows", [[], [[]], [[1.0], [2.0, 3.0, 4.0], [5.0, 6.0]]])
def test_other_shapes_are_left_for_the_solver_to_refuse(rows):
    assert as_array(rows) is rows


def test_whole_numbers_that_skipped_decoding_are_not_misread():
    with pytest.raises(AssertionError):
        as_array([[1.0, 2.0], [3, 4.0]])


def test_arrays_of_any_layout_are_written_as_their_lists():
    table = np.reshape(EXTREMES, (4, 2))
    values = [table, table.T, table[:, 1], table[:0], np.arange(3), np.float64(0.1), np.int64(2), np.True_]
    assert repr(json.loads(encode(values))) == repr([value.tolist() for value in values])
