"""What the teacher changes."""

import time

import msgspec
from sqlalchemy import Connection, delete, func, insert, select, update

from svm_playground.app.rooms import keys
from svm_playground.app.rooms.errors import RoomFull, no_activity
from svm_playground.app.rooms.mirror import live_stage
from svm_playground.app.rooms.names import tidy
from svm_playground.app.rooms.records import Json, Room
from svm_playground.app.rooms.requests import MOST_ACTIVITIES, ActivityStage, NewRoom, RoomChanges, Stage
from svm_playground.app.rooms.store.locked import LockedRoom, days_from_now
from svm_playground.app.rooms.store.opening import delete_expired
from svm_playground.app.rooms.store.reads import fetch
from svm_playground.app.rooms.store.tables import activities, rooms
from svm_playground.app.settings import settings
from svm_playground.solver.errors import InvalidInput


def create_room(connection: Connection, wanted: NewRoom, address: str) -> Room:
    delete_expired(connection)
    request_digest = keys.digest(wanted.id or keys.new_secret())
    if made := fetch(connection, Room, rooms, rooms.c.request_digest == request_digest):
        return made[0]
    code, secret, now = keys.new_code(), keys.new_secret(), int(time.time())
    while connection.scalar(select(rooms.c.code).filter_by(code=code)):
        code = keys.new_code()
    room = Room(
        code=code,
        secret=secret,
        network=keys.network_mark(secret, address),
        title=tidy(wanted.title),
        open=True,
        paused=False,
        show_names=False,
        stage={"kind": "free"},
        staged_at=now,
        created_at=now,
        expires_at=days_from_now(settings.room_days),
        revision=1,
        staged=1,
        announced=1,
        pruned=1,
        marked=0,
        exported=0,
        vouched=0,
        barred=[],
    )
    connection.execute(insert(rooms).values(**msgspec.structs.asdict(room), request_digest=request_digest))
    return room


class Controls:
    def __init__(self, locked: LockedRoom) -> None:
        self._locked = locked

    def change(self, changes: RoomChanges) -> None:
        given = {name: value for name, value in msgspec.structs.asdict(changes).items() if value is not None}
        self._locked.keep_until(given.pop("keep_until", 0))
        if "title" in given:
            given["title"] = tidy(given["title"])
        if changes.open:
            given["barred"] = []
        if changes.paused:
            given |= {"stage": live_stage(self._locked.room), "staged_at": int(time.time())}
        self._locked.announce(**given)

    def send_class(self, stage: Stage) -> None:
        locked = self._locked
        if isinstance(stage, ActivityStage):
            if not (activity := locked.activity(stage.item)):
                raise no_activity(stage.item)
            if activity.setup["kind"] == "homework":
                raise InvalidInput("Homework is not a stage. Students open it from the room's strip.")
        now = int(time.time())
        locked.announce(stage=msgspec.to_builtins(stage), staged=locked.revision, staged_at=now, paused=False)

    def move_picture(self, link: str) -> None:
        """Only while the class follows, so that a forgotten tab cannot pull it back."""
        stage = self._locked.room.stage
        if stage.get("live") and stage["link"] != link:
            self._locked.announce(stage=stage | {"link": link}, staged_at=int(time.time()))

    def add_activity(self, item: str, setup: Json) -> None:
        """An activity never changes, since answers refer to it."""
        locked = self._locked
        if locked.activity(item):
            return
        count = locked.connection.execute(select(func.count()).where(activities.c.room == locked.code))
        if count.scalar_one() >= MOST_ACTIVITIES:
            raise RoomFull("A room holds {limit} activities. Open another room.", limit=MOST_ACTIVITIES)
        stamps = {"started": locked.revision, "revision": locked.revision}
        locked.write(insert(activities).values(room=locked.code, item=item, setup=setup, phase=0, **stamps))
        locked.announce()

    def set_phase(self, item: str, phase: int, *, is_step: bool) -> None:
        locked = self._locked
        if is_step:
            self.add_activity(item, {"kind": "step"})
        elif not locked.activity(item):
            raise no_activity(item)
        moving = update(activities).filter_by(room=locked.code, item=item)
        locked.write(moving.values(phase=phase, revision=locked.revision))
        locked.announce()

    def note_export(self, revision: int) -> None:
        self._locked.set(exported=max(revision, self._locked.room.exported))

    def delete_room(self) -> None:
        self._locked.write(delete(rooms).filter_by(code=self._locked.code))
