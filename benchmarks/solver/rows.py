"""Work on generated data: clicked points, predictions, searches, sparse text, and growth."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn import datasets, svm
from sklearn.model_selection import GridSearchCV

from benchmarks.solver.generated import Data, blobs, clusters, moons, rings, text, wave, wide
from svm_playground.solver import fit
from svm_playground.solver.estimators import SVC

Settings = dict[str, Any]
Call = Callable[[], Any]

RBF: Settings = {"kernel": "rbf"}
CUBIC: Settings = {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}


class Row(NamedTuple):
    title: str
    theirs: Call
    ours: Call


def title_of(name: str, data: Data, settings: Settings) -> str:
    shown = " ".join(f"{key}={value}" for key, value in settings.items())
    return f"{name}, {' × '.join(map(str, data[0].shape))}, {shown}"


def our_fit(data: Data, settings: Settings) -> Call:
    X, y = data
    return partial(fit, X, None if settings.get("task") == "novelty" else y, **settings)


def _peer_of(settings: Settings) -> Any:
    """scikit-learn's class for this machine, at its default tolerance."""
    kind = {"classify": svm.SVC, "regress": svm.SVR, "novelty": svm.OneClassSVM}[
        settings.get("task", "classify")
    ]
    return kind(**{"kernel": "linear"} | {key: value for key, value in settings.items() if key != "task"})


def clicked(seed: int, count: int) -> Iterator[Row]:
    """Drawn at random from what the playground offers."""
    shapes: dict[str, tuple[Callable[[int, int], Data], Settings]] = {
        "blobs": (blobs, {}),
        "far blobs": (partial(blobs, apart=4), {}),
        "moons": (moons, {}),
        "rings": (rings, {}),
        "3 clusters": (partial(clusters, classes=3), {}),
        "5 clusters": (partial(clusters, classes=5), {}),
        "wave": (wave, {"task": "regress"}),
        "moons for novelty": (moons, {"task": "novelty"}),
    }
    kernels: list[Settings] = [{}, CUBIC | {"degree": 2}, *(RBF | {"gamma": gamma} for gamma in (0.1, 1, 10))]
    rng = np.random.default_rng(seed)
    for _ in range(count):
        make, settings = shapes[name := str(rng.choice(list(shapes)))]
        data = make(int(rng.choice([20, 200, 2000])), int(rng.integers(2**31)))
        penalty, values = ("nu", [0.1, 0.5]) if "novelty" in name else ("C", [0.1, 1, 30, 1000])
        settings = settings | kernels[rng.integers(len(kernels))] | {penalty: float(rng.choice(values))}
        yield Row(
            title_of(name, data, settings), partial(_peer_of(settings).fit, *data), our_fit(data, settings)
        )


def others(seed: int) -> Iterator[Row]:
    """Where `SVC` would take minutes it is stopped early, so the true ratio is greater."""
    digits, new = datasets.load_digits(return_X_y=True), moons(10_000, seed + 1)[0]
    for name, data, rows in (
        ("moons", moons(200, seed), new),
        ("digits", digits, np.resize(digits[0], (10_000, 64))),
    ):
        peer, model = _peer_of(RBF).fit(*data), our_fit(data, RBF)()
        yield Row(f"predict 10,000 rows of {name}", partial(peer.predict, rows), partial(model.predict, rows))
    for name, data, grid in (
        ("moons", moons(1000, seed), {"C": [0.1, 1, 10, 100], "gamma": [0.1, 1, 10]}),
        ("digits", digits, {"C": [1, 10], "gamma": [1e-4, 1e-3]}),
    ):
        searches = (partial(GridSearchCV(each(), grid).fit, *data) for each in (svm.SVC, SVC))
        yield Row(f"GridSearchCV on {name}", *searches)
    data = text(20_000, 50_000, seed)
    for name, peer in (
        ("SVC, stopped early", svm.SVC(kernel="linear", max_iter=500)),
        ("LinearSVC", svm.LinearSVC(loss="hinge")),
    ):
        yield Row(f"sparse text beside {name}", partial(peer.fit, *data), our_fit(data, {}))


def for_threads(seed: int) -> Iterator[tuple[str, Data, Settings]]:
    X, y = datasets.make_classification(12_000, 30, n_informative=20, n_classes=10, random_state=seed)
    yield "10 classes", (X, y), RBF | {"C": 10}
    yield "wide rows", wide(5000, 784, seed), RBF


def growing(seed: int) -> Iterator[tuple[str, Data, Settings]]:
    """Each workload at one size, and at ten times that."""
    for name, make, settings, n in (
        ("blobs", blobs, {}, 200_000),
        ("blobs", blobs, {"loss": "squared_hinge"}, 200_000),
        ("moons", moons, CUBIC, 20_000),
        ("moons", moons, RBF | {"gamma": 1}, 20_000),
        ("moons", moons, RBF | {"gamma": 100}, 20_000),
        ("moons", moons, RBF | {"gamma": 1, "nu": 0.5}, 20_000),
        ("moons", moons, RBF | {"gamma": 1, "task": "novelty", "nu": 0.1}, 20_000),
        ("5 clusters", partial(clusters, classes=5), RBF | {"gamma": 1}, 20_000),
        ("wave", wave, RBF | {"gamma": 1, "task": "regress"}, 20_000),
        ("text", lambda n, seed: text(n, 50_000, seed), {}, 20_000),
    ):
        yield from ((name, make(size, seed), settings) for size in (n // 10, n))
