"""The order in which waiting jobs get a runner.

A class may share one address, so a client cannot be told from the others. But its requests are alike.
So jobs are grouped by what is known before they run, and the group that has had the least time goes next.
"""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from svm_playground.app.http.refusals import Busy

Resource = TypeVar("Resource")


class Likeness(NamedTuple):
    size_class: int
    path: str
    address: str

    @classmethod
    def of(cls, size: int, path: str, address: str) -> "Likeness":
        return cls(size.bit_length(), path, address)


@dataclass
class Group(Generic[Resource]):
    waiting: deque[asyncio.Future[Resource]] = field(default_factory=deque)
    members: int = 0
    seconds: float = 0


class FairQueue(Generic[Resource]):
    def __init__(self, resources: list[Resource], most_waiting: int) -> None:
        self.idle = list(resources)
        self._most_waiting = most_waiting
        self._groups: dict[Likeness, Group[Resource]] = {}

    async def acquire(self, likeness: Likeness) -> Resource:
        """Raises Busy, now or later, if the queue overflows and this job's group is the largest."""
        group = self._groups.setdefault(likeness, Group())
        group.members += 1
        if self.idle:
            return self.idle.pop()
        turn: asyncio.Future[Resource] = asyncio.get_running_loop().create_future()
        group.waiting.append(turn)
        if sum(len(each.waiting) for each in self._groups.values()) > self._most_waiting:
            self._refuse_one(likeness)
        try:
            return await turn
        except BaseException:
            if turn in group.waiting:
                group.waiting.remove(turn)
            if turn.done() and not turn.cancelled() and not turn.exception():
                self._hand_on(turn.result())  # Its turn came just as it was cancelled.
            self._leave(likeness)
            raise

    def release(self, likeness: Likeness, resource: Resource, seconds: float) -> None:
        self._groups[likeness].seconds += seconds
        self._leave(likeness)
        self._hand_on(resource)

    def _refuse_one(self, newcomer: Likeness) -> None:
        crowded = [key for key, each in self._groups.items() if each.waiting]
        largest = max([newcomer, *crowded], key=lambda key: (self._groups[key].members, key.size_class))
        if not (last := self._groups[largest].waiting.pop()).done():
            last.set_exception(Busy("The server is busy with other heavy work. Try again in a moment."))

    def _leave(self, likeness: Likeness) -> None:
        self._groups[likeness].members -= 1
        if not self._groups[likeness].members:
            del self._groups[likeness]

    def _hand_on(self, resource: Resource) -> None:
        # Of groups that have had no time yet, the smallest requests go first.
        while ranks := [(each.seconds, key) for key, each in self._groups.items() if each.waiting]:
            turn = self._groups[min(ranks)[1]].waiting.popleft()
            if not turn.done():
                turn.set_result(resource)
                return
        self.idle.append(resource)
