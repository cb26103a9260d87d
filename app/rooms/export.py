"""The progress grid as a spreadsheet: a row for each student, and columns for what anyone has touched."""

import csv
import io
from collections.abc import Callable, Iterator

from svm_playground.app.language import translate
from svm_playground.app.rooms.activities import right_choices
from svm_playground.app.rooms.mirror import Mirror, Seat
from svm_playground.app.rooms.outline import Outline
from svm_playground.app.rooms.records import Json

Column = tuple[str, Callable[[Seat], object]]

FORMULA_STARTS = tuple("=+-@＝＋－＠")


def progress_csv(mirror: Mirror, outline: Outline) -> bytes:
    right = right_choices(mirror, outline)
    columns: list[Column] = [
        (translate("Student"), lambda seat: seat.student.name),
        (
            translate("Steps finished"),
            lambda seat: sum(each["done"] for each in seat.sent["progress"].values()),
        ),
        (
            translate("Right answers"),
            lambda seat: sum(_mark(seat, item, right) == 1 for item in seat.sent["answer"]),
        ),
        *_item_columns(mirror, outline, right),
    ]
    return spreadsheet(mirror, columns)


def spreadsheet(mirror: Mirror, columns: list[Column]) -> bytes:
    rows: list[list[object]] = [[title for title, _ in columns]]
    rows += [[cell(seat) for _, cell in columns] for seat in mirror.seats.values()]
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_as_text(cell) for cell in row] for row in rows)
    # Without the byte order mark Excel garbles Chinese names.
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def _item_columns(mirror: Mirror, outline: Outline, right: dict[str, int]) -> Iterator[Column]:
    touched = {
        (kind, item) for seat in mirror.seats.values() for kind, sent in seat.sent.items() for item in sent
    }
    # A step that has left the course since keeps its columns, at the end.
    items = dict.fromkeys(
        [*outline.steps, *(each.item for each in mirror.started), *sorted(item for _, item in touched)]
    )
    for item in items:
        activity = mirror.activities.get(item)
        title = activity.setup.get("question", item) if activity else item
        kinds = {kind for kind in ("progress", "answer", "late") if (kind, item) in touched}
        yield from _columns_of(item, title, kinds, right)


def _columns_of(item: str, title: str, kinds: set[str], right: dict[str, int]) -> Iterator[Column]:
    if "progress" in kinds:
        yield title, lambda seat: _reached(seat.sent["progress"].get(item))
    if "answer" in kinds:
        yield translate("{title}: answer", title=title), lambda seat: _said(seat.sent["answer"].get(item))
    if "answer" in kinds and item in right:
        yield translate("{title}: right", title=title), lambda seat: _mark(seat, item, right)
    if "late" in kinds:
        yield translate("{title}: late answer", title=title), lambda seat: _said(seat.sent["late"].get(item))


def _reached(progress: Json | None) -> str:
    return "" if progress is None else translate("finished") if progress["done"] else translate("opened")


def _mark(seat: Seat, item: str, right: dict[str, int]) -> int | str:
    answer = seat.sent["answer"].get(item)
    return int(answer["choice"] == right[item]) if answer and item in right else ""


def _said(answer: Json | None) -> object:
    """A choice's letter, a line's margin, or the number of points."""
    match answer:
        case {"choice": int(choice)}:
            return chr(ord("A") + choice)
        case {"margin": margin}:
            return round(margin, 4) if margin else translate("does not separate")
        case {"points": points}:
            return len(points)
    return ""
