"""Time `fit` beside scikit-learn's SVC on one core, and show both solvers' duality gaps.

python -m benchmarks.solver [--seed N] [--only TEXT] [--growth]
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.preprocessing import scale
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from svm_playground.solver import fit, warm_up
from svm_playground.solver.arrays import Floats, Ints

Data = tuple[Floats, Ints]
GOALS = {"playground": 5, "beyond": 2, "large linear": 50}
Settings = dict[str, Any]
LINEAR: Settings = {"kernel": "linear"}
RBF: Settings = {"kernel": "rbf"}
QUADRATIC: Settings = {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}
CUBIC = QUADRATIC | {"degree": 3}


class Row(NamedTuple):
    group: str
    name: str
    data: Data
    settings: Settings


def blobs(n: int, seed: int, apart: float = 1.0) -> Data:
    y = np.arange(n) % 2
    return np.random.default_rng(seed).normal(size=(n, 2)) + apart * np.outer(2 * y - 1, [0.8, 0.6]), y


def moons(n: int, seed: int) -> Data:
    X, y = datasets.make_moons(n, noise=0.25, random_state=seed)
    return X, y


def rings(n: int, seed: int) -> Data:
    X, y = datasets.make_circles(n, noise=0.12, factor=0.5, random_state=seed)
    return X, y


def rows(seed: int) -> Iterator[Row]:
    for n, C in product((20, 200, 2000), (0.1, 1, 30, 1000)):
        shapes = {"blobs": blobs(n, seed), "far blobs": blobs(n, seed, 4), "moons": moons(n, seed)}
        shapes["rings"] = rings(n, seed)
        kernels = [("blobs", LINEAR), ("far blobs", LINEAR), ("rings", QUADRATIC), ("moons", CUBIC)]
        kernels += [
            (shape, RBF | {"gamma": g}) for shape in ("moons", "rings", "blobs") for g in (0.1, 1, 10)
        ]
        for shape, kernel in kernels:
            yield Row("playground", shape, shapes[shape], kernel | {"C": C})
    for n, C in product((200, 2000), (1, 100)):
        yield Row("beyond", "moons", moons(n, seed), RBF | {"gamma": 100, "C": C})
    for gamma in (1, 10):
        yield Row("beyond", "moons", moons(10_000, seed), RBF | {"gamma": gamma, "C": 1})
    for name in ("breast_cancer", "wine", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        for (form, values), kernel in product((("raw", X), ("scaled", scale(X))), (LINEAR, RBF)):
            yield Row("beyond", f"{name}, {form}", (values, y % 2), kernel | {"C": 1})
    for kernel in (LINEAR, RBF):
        X, y = datasets.make_classification(3000, 40, n_informative=20, random_state=seed)
        yield Row("beyond", "synthetic", (scale(X), y), kernel | {"C": 1})
    yield Row("large linear", "blobs", blobs(20_000, seed), LINEAR | {"C": 1})


def best_times(*calls: Callable[[], object]) -> list[float]:
    """Each call's best time. They take turns, so that a busy moment hurts all alike."""
    best, start, turns = [float("inf")] * len(calls), time.perf_counter(), 0
    while time.perf_counter() - start < (0.15 if turns >= 5 else 2):
        for i, call in enumerate(calls):
            turn = time.perf_counter()
            while (before := time.perf_counter()) - turn < 0.005:
                call()
                best[i] = min(best[i], time.perf_counter() - before)
        turns += 1
    return best


def gap_of(peer: SVC, X: Floats, y: Ints) -> float:
    f, beta = peer.decision_function(X), peer.dual_coef_[0]
    squared_norm = beta @ (f[peer.support_] - peer.intercept_[0])
    primal = squared_norm / 2 + peer.C * np.maximum(0, 1 - (2 * y - 1) * f).sum()
    return float((primal - np.abs(beta).sum() + squared_norm / 2) / primal)


def compare(row: Row) -> float:
    (X, y), peer = row.data, SVC(**row.settings)
    theirs, ours = best_times(lambda: peer.fit(X, y), lambda: fit(X, y, **row.settings))
    print(
        f"{title(row):72}{theirs * 1e3:10.2f}{ours * 1e3:9.3f}{theirs / ours:9.1f}×"
        f"{gap_of(peer, X, y):9.0e}{fit(X, y, **row.settings).certificate.gap:9.0e}"
        + ("  short" if theirs / ours < GOALS[row.group] else ""),
        flush=True,
    )
    return theirs / ours


def title(row: Row) -> str:
    settings = " ".join(
        f"{key}={value}" for key, value in row.settings.items() if key not in ("kernel", "coef0")
    )
    return f"{row.name}, {' × '.join(map(str, row.data[0].shape))}, {row.settings['kernel']} {settings}"


def growth(seed: int) -> None:
    for make, kernel, n in (
        (blobs, LINEAR, 200_000),
        (moons, CUBIC, 20_000),
        (moons, RBF | {"gamma": 1}, 20_000),
    ):
        for size in (n // 10, n):
            row = Row("growth", make.__name__, make(size, seed), kernel)
            (seconds,) = best_times(partial(fit, *row.data, **row.settings))
            tracemalloc.start()
            fit(*row.data, **row.settings)
            print(
                f"{title(row):72}{seconds * 1e3:10.1f} ms{tracemalloc.get_traced_memory()[1] / 2**20:8.0f} MB"
            )
            tracemalloc.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=31, help="for the generated data")
    parser.add_argument("--only", default="", help="run the rows whose title has this text")
    parser.add_argument("--growth", action="store_true", help="time and memory at ten times the size instead")
    options = parser.parse_args()
    warm_up()
    with threadpool_limits(1):
        if options.growth:
            growth(options.seed)
            return
        print(f"{'workload':72}{'SVC, ms':>10}{'fit, ms':>9}{'ratio':>10}{'SVC gap':>9}{'our gap':>9}")
        ratios = [(row.group, compare(row)) for row in rows(options.seed) if options.only in title(row)]
    for group, goal in GOALS.items():
        if own := np.array([ratio for name, ratio in ratios if name == group]).tolist():
            print(
                f"{group}: {sum(ratio >= goal for ratio in own)} of {len(own)} rows reach {goal}×; "
                f"worst {min(own):.1f}×, median {np.median(own):.1f}×, best {max(own):.0f}×"
            )


if __name__ == "__main__":
    main()
