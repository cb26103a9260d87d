"""Rows of the database, as the rest of the package sees them. store/tables.py says what each field is."""

from typing import Any, Literal, NamedTuple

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
    vouched: int
    barred: list[str]

    @property
    def holds_marks(self) -> bool:
        """Marks that were never exported keep a room from expiring."""
        return self.marked > self.exported


class Source(NamedTuple):
    """Where a student joined from, as marks that mean nothing outside the room."""

    network: str
    browser: str

    @property
    def scopes(self) -> tuple[str, str]:
        """That browser at that address, and the whole address."""
        return f"{self.network}/{self.browser}", self.network


class Student(Struct):
    id: int
    name: str
    number: str | None
    token_digest: str
    network: str
    browser: str
    joined_ms: int
    pass_code: str | None
    revision: int

    @property
    def source(self) -> Source:
        return Source(self.network, self.browser)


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
