"""A row of the table: the same work for us and for scikit-learn."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from sklearn import svm

from svm_playground.solver import fit

Data = tuple[Any, Any]
Settings = dict[str, Any]
Call = Callable[[], Any]


class Group(NamedTuple):
    name: str
    goal: float | None  # the least ratio that each of its rows should reach


class Workload(NamedTuple):
    group: Group
    title: str
    prepare: Callable[[], tuple[Call, Call]]  # gives the peer's call and ours


def title_of(name: str, data: Data, settings: Settings) -> str:
    shown = " ".join(
        f"{key}={value}" for key, value in settings.items() if key not in ("kernel", "coef0", "task")
    )
    return (
        f"{name}, {' × '.join(map(str, data[0].shape))}, {settings.get('kernel', 'linear')} {shown}".strip()
    )


def peer_of(settings: Settings) -> Any:
    """scikit-learn's class for this machine, at its default tolerance."""
    shared = {"kernel": "linear"} | {
        key: value for key, value in settings.items() if key not in ("task", "loss")
    }
    if settings.get("loss") == "squared_hinge":
        return svm.LinearSVC(C=settings["C"])
    if settings.get("task") == "novelty":
        return svm.OneClassSVM(**shared)
    if settings.get("task") == "regress":
        return (svm.NuSVR if "nu" in settings else svm.SVR)(**shared)
    return (svm.NuSVC if "nu" in settings else svm.SVC)(**shared)


def our_fit(data: Data, settings: Settings) -> Call:
    X, y = data
    return partial(fit, X, None if settings.get("task") == "novelty" else y, **settings)


def fitting(group: Group, name: str, data: Data, settings: Settings, peer: Any = None) -> Workload:
    calls = partial((peer_of(settings) if peer is None else peer).fit, *data), our_fit(data, settings)
    return Workload(group, title_of(name, data, settings), lambda: calls)


def predicting(group: Group, name: str, data: Data, settings: Settings, rows: Any) -> Workload:
    def prepare() -> tuple[Call, Call]:
        peer, model = peer_of(settings).fit(*data), our_fit(data, settings)()
        return partial(peer.predict, rows), partial(model.predict, rows)

    return Workload(group, title_of(name, data, settings), prepare)
