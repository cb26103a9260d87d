"""Who is in a room."""

from sqlalchemy import delete, func, insert, select, update

from svm_playground.app.rooms import keys
from svm_playground.app.rooms.errors import DoorClosed, NameTaken, RoomFull, no_student
from svm_playground.app.rooms.names import name_key, tidy
from svm_playground.app.rooms.requests import NewStudent
from svm_playground.app.rooms.store.locked import LockedRoom
from svm_playground.app.rooms.store.tables import entries, students
from svm_playground.app.settings import settings


class Roster:
    def __init__(self, locked: LockedRoom) -> None:
        self._locked = locked
        self._here = students.c.room == locked.code

    def admit(self, wanted: NewStudent, address: str) -> tuple[str, str]:
        """The student's token and name."""
        locked, run = self._locked, self._locked.connection.execute
        token = keys.derive(locked.room.secret, "student", wanted.id or keys.new_secret())
        seat = {
            "token_digest": keys.digest(token),
            "network": keys.network_mark(locked.room.secret, address),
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

        self._check_place(wanted, is_taken=namesake is not None)
        locked.write(insert(students), seat | {"room": locked.code, "name": name, "name_key": name_key(name)})
        return token, name

    def _check_place(self, wanted: NewStudent, *, is_taken: bool) -> None:
        if wanted.pass_code:
            raise NameTaken(
                "That pass does not go with this name. Check both with your teacher.", loc=("name",)
            )
        if not self._locked.room.open:
            raise DoorClosed("The teacher has closed the door. Ask them to open it.")
        if is_taken:
            raise NameTaken(
                "Someone in the room has this name. Add to yours or, if that is you, get a teacher's pass.",
                loc=("name",),
            )
        size = self._locked.connection.execute(select(func.count()).where(self._here)).scalar_one()
        if size >= settings.max_students:
            raise RoomFull("The room is full: it holds {limit} students.", limit=settings.max_students)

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

    def remove(self, student: int) -> None:
        self._locked.write(delete(students).where(self._here, students.c.id == student))
        self._locked.announce(pruned=self._locked.revision)
