"""One worker's rooms: the database, the mirrors, and who may do what."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from svm_playground.app.http.refusals import HttpRefusal
from svm_playground.app.rooms import keys
from svm_playground.app.rooms.errors import WrongToken, no_room, wrong_token
from svm_playground.app.rooms.everyones_points import SharedFits
from svm_playground.app.rooms.fitting import Compute
from svm_playground.app.rooms.mirror import Mirror, Seat
from svm_playground.app.rooms.outline import Outline
from svm_playground.app.rooms.records import News, Room
from svm_playground.app.rooms.throttle import Guesses, Requests
from svm_playground.app.rooms.watcher import Watcher

if TYPE_CHECKING:
    from svm_playground.app.rooms.store.database import Database

Value = TypeVar("Value")
Screen = Literal["teacher", "projector"]

REMAKE_SECONDS = 5
SWEEP_SECONDS = 6 * 3600


class _Made(Generic[Value]):
    """Made on a thread when it is first wanted. A failure is tried again after a while."""

    def __init__(self, make: Callable[[], Value], *, lasts: bool) -> None:
        self._make, self._lasts = make, lasts
        self._making: asyncio.Task[Value] | None = None
        self._began = 0.0

    @property
    def value(self) -> Value | None:
        making = self._making
        is_made = making and making.done() and not making.cancelled() and not making.exception()
        return making.result() if making and is_made else None

    def __call__(self) -> Awaitable[Value]:
        is_old = time.monotonic() > self._began + REMAKE_SECONDS and not (self._lasts and self.value)
        if not self._making or (self._making.done() and is_old):
            self._making, self._began = asyncio.create_task(asyncio.to_thread(self._make)), time.monotonic()
        return asyncio.shield(self._making)


def _open_database() -> "Database":
    database: Database = import_module("svm_playground.app.rooms.store.database").Database()
    return database


class Classroom:
    def __init__(self, compute: Compute, stopping: asyncio.Event) -> None:
        self.compute = compute
        self.database = _Made(_open_database, lasts=True)
        self.outline = _Made(Outline, lasts=False)
        self.watcher = Watcher(self._news, stopping)
        self.shared_fits = SharedFits(compute)
        self.requests = Requests()
        self._guesses = Guesses()
        self._sweeper = asyncio.create_task(self._keep_sweeping())

    def close(self) -> None:
        self.watcher.close()
        self._sweeper.cancel()
        if database := self.database.value:
            database.close()

    async def check_key(self, key: str) -> None:
        if not keys.same(key, (await self.database()).teacher_key):
            raise WrongToken(
                "That is not the teacher's key. The command prints it, in a link, when it starts."
            )

    async def token_of(self, room: Room, screen: Screen) -> str:
        """A new teacher's key ends these too."""
        return keys.derive((await self.database()).teacher_key, room.secret, screen)

    async def find_door(self, code: str, address: str) -> None:
        """For a newcomer, who has only the code.

        An address that has guessed too often can reach only rooms that it is already in. So guessing tells
        it nothing, and one student's guesses do not lock out the classmates who share their address.
        """
        mirror = self.watcher.recent(code) or await self._fresh(code)
        is_spent = self._guesses.are_spent(address)
        if mirror is None or (
            is_spent and not mirror.has_seen(keys.network_mark(mirror.room.secret, address))
        ):
            self._guesses.count(address, code)
            raise no_room()

    async def identify(self, code: str, token: str, address: str) -> tuple[Mirror, Seat | Screen]:
        mirror = self.watcher.recent(code)
        # The token may be a moment old, and made by another worker.
        who = mirror and await self._holder(mirror, token)
        if not who:
            mirror = await self._fresh(code)
            who = mirror and await self._holder(mirror, token)
        if not mirror or not who:
            self._guesses.count(address, code)
            raise wrong_token() if mirror else no_room()
        if isinstance(who, Seat):
            self.requests.count(token)
        return mirror, who

    async def _holder(self, mirror: Mirror, token: str) -> Seat | Screen | None:
        if seat := mirror.by_token.get(keys.digest(token)):
            return seat
        screens: tuple[Screen, ...] = ("teacher", "projector")
        for screen in screens:
            if keys.same(token, await self.token_of(mirror.room, screen)):
                return screen
        return None

    async def _fresh(self, code: str) -> Mirror | None:
        return await self.watcher.fresh(code) if keys.CODE.fullmatch(code) else None

    async def _news(self, known: Mapping[str, int]) -> dict[str, News | None]:
        return await (await self.database()).news(known)

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            with suppress(HttpRefusal):
                await (await self.database()).delete_expired()
