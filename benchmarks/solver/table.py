"""The rows. They were chosen before the solver was tuned; add to them, and take none away."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn import datasets, svm
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import minmax_scale, scale

from benchmarks.solver.files import read
from benchmarks.solver.generated import blobs, clusters, moons, rings, text, wave, wide
from benchmarks.solver.workload import Call, Data, Group, Settings, Workload, fitting, predicting, title_of
from svm_playground.solver.estimators import SVC

REAL = Group("two classes, real", 3)
PLAYGROUND = Group("playground, two classes", 5)
MANY = Group("playground, more classes", 5)
REGRESSION = Group("playground, regression", 5)
NOVELTY = Group("playground, novelty", 5)
SQUARED = Group("squared slack", 2)
REAL_OTHERS = Group("other machines, real", 3)
NU = Group("nu", 2)
PREDICTING = Group("predicting", 5)
SEARCH = Group("grid search", 3)
SPARSE = Group("sparse", 10)
LIBLINEAR = Group("sparse, beside LinearSVC", None)
BEYOND = Group("beyond the playground", 2)

SIZES = (20, 200, 2000)
LINEAR: Settings = {"kernel": "linear"}
RBF: Settings = {"kernel": "rbf"}
POLY: Settings = {"kernel": "poly"}
QUADRATIC: Settings = POLY | {"degree": 2, "gamma": 1, "coef0": 1}
CUBIC = QUADRATIC | {"degree": 3}
REGRESS: Settings = {"task": "regress"}


def workloads(seed: int, folder: Path | None) -> Iterator[Workload]:
    yield from _two_classes(seed)
    yield from _other_machines(seed)
    yield from _larger(seed)
    if folder:
        yield from _real_two_classes(folder)
        yield from _real_other_machines(folder)


def _two_classes(seed: int) -> Iterator[Workload]:
    for n, C in product(SIZES, (0.1, 1, 30, 1000)):
        shapes = {"blobs": blobs(n, seed), "far blobs": blobs(n, seed, 4), "moons": moons(n, seed)}
        shapes["rings"] = rings(n, seed)
        kernels = [("blobs", LINEAR), ("far blobs", LINEAR), ("rings", QUADRATIC), ("moons", CUBIC)]
        kernels += [
            (shape, RBF | {"gamma": g}) for shape in ("moons", "rings", "blobs") for g in (0.1, 1, 10)
        ]
        for shape, kernel in kernels:
            yield fitting(PLAYGROUND, shape, shapes[shape], kernel | {"C": C})


def _other_machines(seed: int) -> Iterator[Workload]:
    kernels = (LINEAR, QUADRATIC, RBF | {"gamma": 1}, RBF | {"gamma": 10})
    for n, kernel in product(SIZES, kernels):
        for classes, C in product((3, 5), (1, 30)):
            yield fitting(MANY, f"{classes} clusters", clusters(n, seed, classes), kernel | {"C": C})
        for price in (1, 30):
            yield fitting(REGRESSION, "wave", wave(n, seed), REGRESS | kernel | {"C": price})
        for nu in (0.1, 0.5):
            yield fitting(NOVELTY, "moons", moons(n, seed), {"task": "novelty", "nu": nu} | kernel)
        yield fitting(NU, "moons", moons(n, seed), kernel | {"nu": 0.5})
        yield fitting(NU, "wave", wave(n, seed), REGRESS | kernel | {"nu": 0.5})
    for n, apart, penalty in product(SIZES, (1, 4), (0.1, 1, 1000)):
        name = "blobs" if apart == 1 else "far blobs"
        yield fitting(SQUARED, name, blobs(n, seed, apart), {"loss": "squared_hinge", "C": penalty})


def _larger(seed: int) -> Iterator[Workload]:
    for kernel in (LINEAR, RBF):
        yield fitting(REAL, "generated", wide(80, 2308, seed), kernel)
    yield fitting(REAL, "generated", wide(3000, 784, seed), RBF | {"C": 10})
    for n, C in product((200, 2000), (1, 100)):
        yield fitting(BEYOND, "moons", moons(n, seed), RBF | {"gamma": 100, "C": C})
    for gamma in (1, 10):
        yield fitting(BEYOND, "moons", moons(10_000, seed), RBF | {"gamma": gamma})
    yield fitting(BEYOND, "blobs", blobs(20_000, seed), LINEAR)
    for name, kernel in product(("breast_cancer", "wine", "digits"), (LINEAR, RBF)):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield fitting(BEYOND, f"{name}, raw", (X, y % 2), kernel)
        yield fitting(BEYOND, f"{name}, scaled", (scale(X), y % 2), kernel)
    digits = datasets.load_digits(return_X_y=True)
    for kernel in (LINEAR, RBF):
        yield fitting(BEYOND, "generated", wide(3000, 40, seed), kernel)
        yield fitting(REAL_OTHERS, "digits", digits, kernel)
    yield fitting(NU, "digits", digits, RBF | {"nu": 0.2})
    for kernel in (LINEAR, CUBIC, RBF):
        yield predicting(PREDICTING, "moons", moons(200, seed), kernel, moons(10_000, seed + 1)[0])
    yield predicting(PREDICTING, "wave", wave(200, seed), REGRESS | RBF, wave(10_000, seed + 1)[0])
    yield predicting(PREDICTING, "digits", digits, RBF, np.resize(digits[0], (10_000, 64)))
    yield _searching("moons", moons(1000, seed), {"C": [0.1, 1, 10, 100], "gamma": [0.1, 1, 10]})
    yield _searching("digits", digits, {"C": [1, 10], "gamma": [1e-4, 1e-3]})
    yield from _sparse("text", text(20_000, 50_000, seed), C=1, peer_steps=500)


def _real_two_classes(folder: Path) -> Iterator[Workload]:
    letters, wine, guide = (
        read(folder, name) for name in ("letterdata.csv", "winequality-white.csv", "svmguide1")
    )
    vowels = np.isin(letters[1], [0, 4, 8, 14, 20])
    rows: list[tuple[str, Data, list[Settings]]] = [
        ("OJ", read(folder, "OJ.csv"), [POLY | {"degree": 2}, LINEAR | {"C": 0.01}, RBF]),
        (
            "letters, A–M",
            (letters[0][:10_000], letters[1][:10_000] < 13),
            [RBF | {"gamma": 0.5, "C": 10}, RBF],
        ),
        ("letters, vowels", (letters[0][-6000:], vowels[-6000:]), [RBF | {"gamma": 0.2, "C": 100}, POLY]),
        ("wine above 5", (wine[0], wine[1] > 5), [RBF | {"gamma": 1, "C": 10}, RBF, LINEAR]),
        ("wine above 6", (wine[0], wine[1] > 6), [RBF | {"gamma": 0.3, "C": 3}]),
        ("Caravan", read(folder, "Caravan.csv"), [LINEAR | {"C": 0.01}, POLY, RBF]),
        ("svmguide1", guide, [RBF | {"gamma": 0.25}]),
        ("svmguide1, scaled", (minmax_scale(guide[0], (-1, 1)), guide[1]), [RBF | {"gamma": 2, "C": 2}]),
        ("spam, dense", read(folder, "spamTrain.mat"), [LINEAR | {"C": 0.1}]),
        ("mammography", read(folder, "mammography.csv"), [RBF]),
        ("banana", read(folder, "banana.csv"), [RBF | {"gamma": 1, "C": 10}]),
        ("wdbc", read(folder, "wdbc.data"), [LINEAR, RBF]),
        ("heart", read(folder, "heart_scale"), [LINEAR, RBF]),
    ]
    for name, data, choices in rows:
        yield from (fitting(REAL, name, data, settings) for settings in choices)


def _real_other_machines(folder: Path) -> Iterator[Workload]:
    letters, wine, auto = (
        read(folder, name) for name in ("letterdata.csv", "winequality-white.csv", "Auto.data")
    )
    first = letters[0][:10_000], letters[1][:10_000]
    yield fitting(REAL_OTHERS, "26 letters", letters, RBF | {"C": 10})
    for (name, data), kernel in product((("wine", wine), ("Auto", auto)), (LINEAR, RBF, RBF | {"C": 10})):
        yield fitting(REAL_OTHERS, name, data, REGRESS | kernel)
    yield fitting(NU, "wine above 5", (wine[0], wine[1] > 5), RBF | {"nu": 0.5})
    yield fitting(NU, "wdbc", read(folder, "wdbc.data"), RBF | {"nu": 0.2})
    for name, data in (("wine", wine), ("Auto", auto)):
        yield fitting(NU, name, data, REGRESS | RBF | {"nu": 0.5})
    yield predicting(PREDICTING, "letters, A–M", (first[0], first[1] < 13), RBF, letters[0][10_000:])
    yield predicting(PREDICTING, "26 letters", first, RBF, letters[0][10_000:])
    yield _searching("OJ", read(folder, "OJ.csv"), {"C": [0.1, 1, 10], "gamma": [0.01, 0.1]})
    X, y = read(folder, "spamTrain.mat")
    yield from _sparse("spam", (csr_matrix(X), y), C=0.1)


def _sparse(name: str, data: Data, C: float, peer_steps: int = -1) -> Iterator[Workload]:
    """Where SVC would take minutes it is stopped after `peer_steps`, so the true ratio is greater."""
    title = name if peer_steps < 0 else f"{name}, SVC stopped early"
    yield fitting(SPARSE, title, data, LINEAR | {"C": C}, svm.SVC(kernel="linear", C=C, max_iter=peer_steps))
    yield fitting(LIBLINEAR, name, data, LINEAR | {"C": C}, svm.LinearSVC(C=C, loss="hinge"))


def _searching(name: str, data: Data, grid: Settings) -> Workload:
    def prepare() -> tuple[Call, Call]:
        return partial(GridSearchCV(svm.SVC(), grid).fit, *data), partial(
            GridSearchCV(SVC(), grid).fit, *data
        )

    return Workload(
        SEARCH, title_of(name, data, RBF | {key: len(values) for key, values in grid.items()}), prepare
    )


def growing(seed: int) -> Iterator[tuple[str, Data, Settings]]:
    """Each workload at one size, and at ten times that."""
    for name, make, settings, n in (
        ("blobs", blobs, LINEAR, 200_000),
        ("blobs", blobs, {"loss": "squared_hinge"}, 200_000),
        ("moons", moons, CUBIC, 20_000),
        ("moons", moons, RBF | {"gamma": 1}, 20_000),
        ("moons", moons, RBF | {"gamma": 100}, 20_000),
        ("moons", moons, RBF | {"gamma": 1, "nu": 0.5}, 20_000),
        ("moons", moons, RBF | {"gamma": 1, "task": "novelty", "nu": 0.1}, 20_000),
        ("5 clusters", partial(clusters, classes=5), RBF | {"gamma": 1}, 20_000),
        ("wave", wave, REGRESS | RBF | {"gamma": 1}, 20_000),
        ("text", lambda n, seed: text(n, 50_000, seed), LINEAR, 20_000),
    ):
        yield from ((name, make(size, seed), settings) for size in (n // 10, n))
