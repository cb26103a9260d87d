"""Who is in a room."""

import time
from collections import Counter

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from svm_playground.app.rooms import keys
from svm_playground.app.rooms.crowds import common_scope, places_taken
from svm_playground.app.rooms.errors import DoorClosed, NameTaken, RoomFull, no_student
from svm_playground.app.rooms.names import name_key, tidy
from svm_playground.app.rooms.records import Source
from svm_playground.app.rooms.requests import NewStudent
from svm_playground.app.rooms.store.locked import LockedRoom
from svm_playground.app.rooms.store.tables import entries, students
from svm_playground.app.settings import settings


class Roster:
    def __init__(self, locked: LockedRoom) -> None:
        self._locked = locked
        self._here = students.c.room == locked.code

    def admit(self, wanted: NewStudent, address: str, browser: str) -> tuple[str, str]:
        """The student's token and name."""
        locked, run = self._locked, self._locked.connection.execute
        token = keys.derive(locked.room.secret, "student", wanted.id or keys.new_secret())
        source = Source(
            keys.network_mark(locked.room.secret, address), keys.browser_mark(locked.room.secret, browser)
        )
        seat = {
            "token_digest": keys.digest(token),
            **source._asdict(),
            "pass_code": None,
            "revision": locked.revision,
        }
        is_retry = students.c.token_digest == seat["token_digest"]
        if known := run(select(students.c.name).where(self._here, is_retry)).scalar():
            return token, known

        name = tidy(wanted.name)
        namesake = run(select(students).where(self._here, students.c.name_key == name_key(name))).first()
        if (
            namesake
            and namesake.pass_code
            and keys.same(keys.read_code(wanted.pass_code), namesake.pass_code)
        ):
            locked.write(update(students).filter_by(id=namesake.id).values(seat))
            # The new device has its own clock.
            locked.write(update(entries).filter_by(student=namesake.id).values(sent_order=0))
            return token, namesake.name

        self._check_place(wanted, source, is_taken=namesake is not None)
        self._add(name, **seat, joined_ms=time.time_ns() // 10**6)
        return token, name

    def _add(self, name: str, **seat: object) -> None:
        named = {"room": self._locked.code, "name": name, "name_key": name_key(name)}
        self._locked.write(insert(students), seat | named)

    def _sources(self, *where: ColumnElement[bool]) -> Counter[Source]:
        marks = students.c.network, students.c.browser
        rows = self._locked.connection.execute(
            select(*marks, func.count()).where(self._here, *where).group_by(*marks)
        )
        return Counter({Source(network, browser): count for network, browser, count in rows})

    def _check_place(self, wanted: NewStudent, source: Source, *, is_taken: bool) -> None:
        if wanted.pass_code:
            raise NameTaken(
                "That pass does not go with this name. Check both with your teacher.", loc=("name",)
            )
        if not self._locked.room.open:
            raise DoorClosed("The teacher has closed the door. Ask them to open it.")
        if any(scope in self._locked.room.barred for scope in source.scopes):
            raise DoorClosed("Too many names came from this network. Ask your teacher for a pass.")
        if is_taken:
            raise NameTaken(
                "Someone in the room has this name. Add to yours or, if that is you, get a teacher's pass.",
                loc=("name",),
            )
        size = self._locked.connection.execute(select(func.count()).where(self._here)).scalar_one()
        if size >= settings.max_students and places_taken(self._sources(), source) >= settings.max_students:
            raise RoomFull(
                "The room is full: it holds {limit} students. Tell your teacher, who can let you in.",
                limit=settings.max_students,
            )

    def invite(self, name: str) -> str:
        """A seat and a pass for a newcomer, however full or shut the room is."""
        name, run = tidy(name), self._locked.connection.execute
        finding = select(students).where(self._here, students.c.name_key == name_key(name))
        namesake = run(finding).first()
        if namesake and namesake.network:
            raise NameTaken(
                "Someone in the room has this name. To readmit them, press it in the list.", loc=("name",)
            )
        if not namesake:
            nobody = keys.digest(keys.new_secret())
            self._add(name, token_digest=nobody, network="", revision=self._locked.revision)
        return self.issue_pass(run(finding).one().id)

    def issue_pass(self, student: int) -> str:
        """It works once, with the student's name, and their old token ends then."""
        locked = self._locked
        found = locked.connection.execute(
            select(students).where(self._here, students.c.id == student)
        ).first()
        if not found:
            raise no_student()
        pass_code: str = found.pass_code or keys.new_code(keys.PASS_LENGTH)
        locked.write(
            update(students).filter_by(id=student).values(pass_code=pass_code, revision=locked.revision)
        )
        return pass_code

    def remove(self, ids: list[int], *, bar: bool = False) -> None:
        locked, chosen = self._locked, students.c.id.in_(ids)
        if bar and (sources := self._sources(chosen)):
            if scope := common_scope(list(sources)):
                locked.set(barred=sorted({*locked.room.barred, scope}))
            else:
                locked.set(open=False)
        locked.write(delete(students).where(self._here, chosen))
        locked.announce(pruned=locked.revision)
