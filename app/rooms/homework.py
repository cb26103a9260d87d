"""Homework in a room: students hand in under their number, and the server marks."""

from collections.abc import Iterator
from functools import partial

from svm_playground.app.language import translate
from svm_playground.app.rooms.export import Column, spreadsheet
from svm_playground.app.rooms.mirror import Mirror, Seat
from svm_playground.app.rooms.records import Activity, EntryKind, Json


def entry_name(item: str, kind: str) -> str:
    """Each exercise of an assignment is handed in by itself."""
    return f"{item}/{kind}"


def for_a_student(mirror: Mirror, seat: Seat) -> list[Json]:
    """Marks show once the teacher has closed the assignment."""

    def handed(assignment: Activity, kind: str) -> Json | None:
        name = entry_name(assignment.item, kind)
        work = seat.sent["hand-in"].get(name) or seat.sent["late hand-in"].get(name)
        shown = ("number", "answer", "score", "out_of") if assignment.phase else ("number", "answer")
        return work and {field: work[field] for field in shown} | {"late": name in seat.late_items}

    return [
        {"item": each.item, "phase": each.phase, **each.setup}
        | {"handed": {kind: handed(each, kind) for kind in each.setup["kinds"]}}
        for each in mirror.assignments
    ]


def marks_csv(mirror: Mirror) -> bytes:
    columns: list[Column] = [
        (translate("Student number"), lambda seat: seat.student.number or ""),
        (translate("Student"), lambda seat: seat.student.name),
    ]
    for assignment in mirror.assignments:
        columns += _columns_of(assignment, list(mirror.seats.values()))
    return spreadsheet(mirror, columns)


def _columns_of(assignment: Activity, seats: list[Seat]) -> Iterator[Column]:
    title = assignment.setup["assignment"]
    names = {kind: entry_name(assignment.item, kind) for kind in assignment.setup["kinds"]}
    yield translate("{title}: total", title=title), partial(_score, "hand-in", list(names.values()))
    for kind, name in names.items():
        out_of = max((seat.sent["hand-in"].get(name, {}).get("out_of", 0) for seat in seats), default=0)
        heading = f"{title}: {kind}" + (f" /{out_of}" if out_of else "")
        yield heading, partial(_score, "hand-in", [name])
        if any(name in seat.sent["late hand-in"] for seat in seats):
            yield translate("{title}: late answer", title=heading), partial(_score, "late hand-in", [name])


def _score(when: EntryKind, names: list[str], seat: Seat) -> int | str:
    """Blank, and not 0, where nothing was handed in."""
    scores: list[int] = [seat.sent[when][name]["score"] for name in names if name in seat.sent[when]]
    return sum(scores) if scores else ""
