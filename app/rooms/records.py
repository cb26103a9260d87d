"""Rows of the database, as the rest of the package sees them. store/tables.py says what each field is."""

from typing import Any, Literal

from msgspec import Struct

Json = dict[str, Any]
EntryKind = Literal["answer", "late", "progress", "hand-in", "late hand-in"]


class Room(Struct):
    code: str
    secret: str
    network: str
    title: str
    open: bool
    paused: bool
    show_names: bool
    stage: Json
    staged_at: int
    created_at: int
    expires_at: int
    revision: int
    staged: int
    announced: int
    pruned: int
    marked: int
    exported: int

    @property
    def holds_marks(self) -> bool:
        """Marks that were never exported keep a room from expiring."""
        return self.marked > self.exported


class Student(Struct):
    id: int
    name: str
    number: str | None
    token_digest: str
    network: str
    pass_code: str | None
    revision: int


class Activity(Struct):
    item: str
    setup: Json
    phase: int
    started: int


class Entry(Struct):
    student: int
    kind: EntryKind
    item: str
    value: Json
    revision: int


class News(Struct):
    """What has changed in a room since some revision; everything, if it is `whole`."""

    room: Room
    whole: bool
    students: list[Student]
    activities: list[Activity]
    entries: list[Entry]
