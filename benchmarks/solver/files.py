"""Well-known course data, read from the user's folder. docs/benchmarks.md says where each file is from."""

import csv
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.io import loadmat
from sklearn.datasets import load_svmlight_file
from sklearn.preprocessing import scale

from benchmarks.solver.workload import Data


def _cells(path: Path, header: bool = True) -> NDArray[np.str_]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return np.array(list(csv.reader(file))[1 if header else 0 :])


def _labelled(path: Path, label: int, features: slice, header: bool = True) -> Data:
    """Standardised, with Yes and No as 1 and 0."""
    cells = _cells(path, header)
    values = np.select([cells == "Yes", cells == "No"], ["1", "0"], cells)[:, features]
    return scale(values.astype(float)), np.unique(cells[:, label], return_inverse=True)[1]


def _wine(path: Path) -> Data:
    values = _cells(path).astype(float)
    return scale(values[:, :-1]), values[:, -1]


def _auto(path: Path) -> Data:
    rows = [line.split()[:8] for line in path.read_text("utf-8").splitlines()[1:]]
    values = np.array([row for row in rows if row and "?" not in row], float)
    return scale(values[:, 1:]), values[:, 0]


def _libsvm(path: Path) -> Data:
    X, y = load_svmlight_file(str(path))
    return X.toarray(), y


def _spam(path: Path) -> Data:
    arrays = loadmat(path)
    return np.ascontiguousarray(arrays["X"], float), arrays["y"].ravel()


_READERS: dict[str, Callable[[Path], Data]] = {
    "OJ.csv": lambda path: _labelled(path, 0, slice(1, None)),
    "Caravan.csv": lambda path: _labelled(path, -1, slice(1, -1)),
    "letterdata.csv": lambda path: _labelled(path, 0, slice(1, None)),
    "mammography.csv": lambda path: _labelled(path, -1, slice(-1), header=False),
    "banana.csv": lambda path: _labelled(path, -1, slice(-1), header=False),
    "wdbc.data": lambda path: _labelled(path, 1, slice(2, None), header=False),
    "winequality-white.csv": _wine,
    "Auto.data": _auto,
    "svmguide1": _libsvm,
    "heart_scale": _libsvm,
    "spamTrain.mat": _spam,
}
NAMES = tuple(_READERS)


@cache
def read(folder: Path, name: str) -> Data:
    return _READERS[name](folder / name)
