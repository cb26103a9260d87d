"""Each student adds a few points, and all see one fit of them."""

import asyncio
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import msgspec

from svm_playground.app.rooms.fitting import Compute, fit
from svm_playground.app.rooms.mirror import Mirror
from svm_playground.app.rooms.records import Activity, Json
from svm_playground.app.rooms.requests import Point
from svm_playground.solver.errors import InvalidInput

REACH = 5
VIEW = {"x": [-REACH, REACH], "y": [-REACH, REACH]}
GAMMA = 0.5
FIELD_NODES = 24
# Hundreds of phones get each picture, so it has only the digits that show.
DECIMALS = 2


def check(setup: Json, points: list[Point]) -> Json:
    if len(points) > setup["each"]:
        raise InvalidInput("Each student may add {limit} points.", loc=("points",), limit=setup["each"])
    if any(max(abs(x), abs(y)) > REACH for x, y, _ in points):
        raise InvalidInput("Coordinates must lie between −{limit} and {limit}.", loc=("points",), limit=REACH)
    return {"points": [[round(x, DECIMALS), round(y, DECIMALS), label] for x, y, label in points]}


@dataclass
class SharedFit:
    item: str
    revision: int
    picture: msgspec.Raw
    # Where each student's points begin and end among all of them.
    spans: dict[int, tuple[int, int]]


class SharedFits:
    """One fit of a room at a time, which all who wait for it share."""

    def __init__(self, compute: Compute) -> None:
        self._compute = compute
        self._newest: WeakKeyDictionary[Mirror, SharedFit] = WeakKeyDictionary()
        self._turns: WeakKeyDictionary[Mirror, asyncio.Lock] = WeakKeyDictionary()

    async def of(self, mirror: Mirror, activity: Activity) -> SharedFit:
        wanted = mirror.answers_revision(activity.item)
        async with self._turns.setdefault(mirror, asyncio.Lock()):
            newest = self._newest.get(mirror)
            if not newest or newest.item != activity.item or newest.revision < wanted:
                newest = self._newest[mirror] = await self._fit(mirror, activity)
            return newest

    async def _fit(self, mirror: Mirror, activity: Activity) -> SharedFit:
        revision, setup = mirror.answers_revision(activity.item), activity.setup
        points: list[list[float]] = []
        spans = {}
        for student, answer in mirror.answers_to(activity.item):
            spans[student.id] = (len(points), len(points) + len(answer["points"]))
            points += answer["points"]
        kernel = {"kernel": "rbf", "gamma": GAMMA} if setup["kernel"] == "rbf" else {}
        model = await fit(self._compute, points, C=setup["C"], view=VIEW | {"field": FIELD_NODES}, **kernel)
        picture = {"points": points, "view": VIEW, "fit": model and _outline(model)}
        return SharedFit(activity.item, revision, msgspec.Raw(msgspec.json.encode(picture)), spans)


def _outline(model: Json) -> Json:
    curves = {
        level: [[[round(x, DECIMALS), round(y, DECIMALS)] for x, y in line] for line in lines]
        for level, lines in model["curves"].items()
    }
    return {
        "curves": curves,
        "field": [[round(value, 1) for value in row] for row in model["field"]],
        "support_vectors": model["support_vectors"],
        "errors": model["roles"].count("misclassified"),
    }
