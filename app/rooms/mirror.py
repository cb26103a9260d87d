"""A worker's copy of a room. The database is the truth, and this spares it a read for each listener."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

from svm_playground.app.rooms.crowds import Crowd, crowds_among
from svm_playground.app.rooms.records import Activity, EntryKind, Json, News, Room, Student

# A class that was not set free at the end of the hour does not stay paused until next week.
STAGE_SECONDS = 4 * 3600
LATE_KINDS = {"late", "late hand-in"}


def _in_session(room: Room) -> bool:
    return time.time() < room.staged_at + STAGE_SECONDS


def live_stage(room: Room) -> Json:
    return room.stage if _in_session(room) else {"kind": "free"}


@dataclass
class Seat:
    """A student, with what they have sent for each step or activity."""

    student: Student
    revision: int = 0
    sent: dict[EntryKind, dict[str, Json]] = field(default_factory=lambda: defaultdict(dict))
    # The items whose newest answer came late. Once the teacher takes answers again, a newer one is in time.
    late_items: set[str] = field(default_factory=set)


class Mirror:
    def __init__(self, news: News) -> None:
        self.room: Room = news.room
        self.seats: dict[int, Seat] = {}
        self.by_token: dict[str, Seat] = {}
        self.activities: dict[str, Activity] = {}
        self._answered: dict[str, int] = {}
        self.take(news)

    def take(self, news: News) -> None:
        self.room = news.room
        if news.whole:
            self.seats, self.by_token, self.activities, self._answered = {}, {}, {}, {}
        for student in sorted(news.students, key=lambda each: each.id):
            seat = self.seats.setdefault(student.id, Seat(student))
            self.by_token.pop(seat.student.token_digest, None)
            self.by_token[student.token_digest] = seat
            seat.student, seat.revision = student, student.revision
        self.activities |= {activity.item: activity for activity in news.activities}
        for entry in sorted(news.entries, key=lambda each: (each.revision, each.kind in LATE_KINDS)):
            seat = self.seats[entry.student]
            seat.sent[entry.kind][entry.item] = entry.value
            seat.revision = max(seat.revision, entry.revision)
            if entry.kind in LATE_KINDS:
                seat.late_items.add(entry.item)
            elif entry.kind != "progress":
                seat.late_items.discard(entry.item)
            if entry.kind == "answer":
                self._answered[entry.item] = max(self._answered.get(entry.item, 0), entry.revision)

    @property
    def paused(self) -> bool:
        return self.room.paused and _in_session(self.room)

    @property
    def stage(self) -> Json:
        return live_stage(self.room)

    @property
    def on_stage(self) -> Activity | None:
        """The lesson step or activity that the class has been sent to."""
        item = self.stage.get("item")
        return None if item is None else self.activities.get(item) or Activity(item, {"kind": "step"}, 0, 0)

    @property
    def started(self) -> list[Activity]:
        return sorted(self.activities.values(), key=lambda each: each.started)

    @property
    def assignments(self) -> list[Activity]:
        return [each for each in self.started if each.setup["kind"] == "homework"]

    @property
    def crowds(self) -> list[Crowd]:
        """Among those whom the teacher has neither vouched for nor invited."""
        everyone = (seat.student for seat in self.seats.values())
        return crowds_among(each for each in everyone if each.id > self.room.vouched and each.joined_ms)

    def answers_to(self, item: str) -> list[tuple[Student, Json]]:
        """Those that count, in the order of joining."""
        sheets = ((seat.student, seat.sent["answer"]) for seat in self.seats.values())
        return [(student, answers[item]) for student, answers in sheets if item in answers]

    def answers_revision(self, item: str) -> int:
        return max(self._answered.get(item, 0), self.room.pruned)

    def has_seen(self, network: str) -> bool:
        return network == self.room.network or any(
            network == seat.student.network for seat in self.seats.values()
        )
