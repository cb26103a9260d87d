"""What students send."""

from sqlalchemy import Row, bindparam, insert, select, update

from svm_playground.app.rooms.errors import NameTaken, wrong_token
from svm_playground.app.rooms.homework import entry_name
from svm_playground.app.rooms.records import EntryKind, Json
from svm_playground.app.rooms.store.locked import LockedRoom
from svm_playground.app.rooms.store.tables import entries, students

# Built once: a hall sends hundreds of answers in a second.
SENT_SO_FAR = (
    select(students.c.id, entries.c.kind, entries.c.value, entries.c.sent_order)
    .outerjoin(entries, (entries.c.student == students.c.id) & (entries.c.item == bindparam("item")))
    .where(students.c.room == bindparam("room"), students.c.token_digest == bindparam("token_digest"))
)


class Sheet:
    """One student's entries for one step or activity."""

    def __init__(self, locked: LockedRoom, token_digest: str, item: str) -> None:
        asking = {"room": locked.code, "token_digest": token_digest, "item": item}
        rows = locked.connection.execute(SENT_SO_FAR, asking).all()
        if not rows:
            raise wrong_token()
        self._locked = locked
        self._item = item
        self._student = rows[0].id
        self._sent: dict[str, Row[int, str, Json, int]] = {row.kind: row for row in rows if row.kind}

    def answer(self, value: Json, order: int) -> Json:
        """The newest answer counts until the reveal, and one after it is kept apart."""
        return self._give(value, order, self._item, "answer", "late")

    def hand_in(self, assignment: str, work: Json, order: int) -> Json:
        """The same for one exercise of an assignment, until it is closed."""
        locked = self._locked
        self._check_number(assignment, work["number"])
        receipt = self._give(work, order, assignment, "hand-in", "late hand-in")
        if locked.changed:
            numbering = update(students).filter_by(id=self._student)
            locked.write(numbering.values(number=work["number"], revision=locked.revision))
            locked.set(marked=locked.revision)
        return receipt

    def _check_number(self, assignment: str, number: str) -> None:
        run = self._locked.connection.execute
        others = select(students.c.id).filter_by(room=self._locked.code, number=number)
        if run(others.where(students.c.id != self._student)).first():
            raise NameTaken("Another student of the room has this number. Check yours, or tell your teacher.")
        own = select(entries.c.value).filter_by(student=self._student)
        earlier = run(own.where(entries.c.item.startswith(entry_name(assignment, "")))).scalar()
        if earlier and earlier["number"] != number:
            raise NameTaken("You began this assignment as number {number}.", number=earlier["number"])

    def _give(self, value: Json, order: int, to: str, in_time: EntryKind, late: EntryKind) -> Json:
        activity = self._locked.activity(to)
        counted = self._sent.get(in_time)
        is_repeat = counted is not None and counted.value == value
        is_late = activity is not None and activity.phase > 0 and not is_repeat
        if not any(0 < order < row.sent_order for row in self._sent.values()):
            self._put(late if is_late else in_time, value, order)
        # A transaction that changes nothing is rolled back, and its revision with it.
        revision = self._locked.revision if self._locked.changed else self._locked.revision - 1
        return {"late": is_late, "revision": revision}

    def reach(self, *, done: bool) -> None:
        """A finished step stays finished."""
        if done or "progress" not in self._sent:
            self._put("progress", {"done": done}, 0)

    def _put(self, kind: EntryKind, value: Json, order: int) -> None:
        locked, before = self._locked, self._sent.get(kind)
        place = {"student": self._student, "item": self._item, "kind": kind}
        content = {"value": value, "sent_order": order, "revision": locked.revision}
        if before is None:
            locked.write(insert(entries), place | content | {"room": locked.code})
        elif before.value != value or before.sent_order < order:
            locked.write(update(entries).filter_by(**place), content)
