"""What a student, the projector and the teacher each see of a room. Nothing else leaves the server."""

from svm_playground.app.rooms import activities, everyones_line, homework
from svm_playground.app.rooms.everyones_points import SharedFit
from svm_playground.app.rooms.mirror import Mirror, Seat
from svm_playground.app.rooms.outline import Outline
from svm_playground.app.rooms.records import Activity, Json

# How long a page waits before it asks again. Each student's wait grows with the class, so that a picture
# which changes all the time costs the server and the Wi-Fi the same in a hall as in a seminar.
SCREEN_REST_MS = 100
REST_MS_FOR_EACH_STUDENT = 4


def student_revision(mirror: Mirror, seat: Seat) -> int:
    """When this student's view last changed. A classmate's vote does not change it."""
    activity = mirror.on_stage
    shared = mirror.answers_revision(activity.item) if activity and activity.setup["kind"] == "points" else 0
    return max(mirror.room.announced, seat.revision, shared)


def for_a_student(mirror: Mirror, seat: Seat, outline: Outline, shared: SharedFit | None) -> Json:
    view = _for_all(mirror) | {"name": seat.student.name, "number": seat.student.number}
    view["homework"] = homework.for_a_student(mirror, seat)
    if mirror.stage.get("live") or shared:
        view["rest_ms"] = max(SCREEN_REST_MS, REST_MS_FOR_EACH_STUDENT * len(mirror.seats))
    if activity := mirror.on_stage:
        own = seat.sent["answer"].get(activity.item)
        shown = activities.describe(activity) | {"mine": own, "late": activity.item in seat.late_items}
        if shared:
            shown |= {"shared": shared.picture, "own": shared.spans.get(seat.student.id, (0, 0))}
        elif activity.setup["kind"] == "line":
            answers = mirror.answers_to(activity.item) if activity.phase else []
            shown |= everyones_line.for_a_student(activity, answers, own) | {"count": len(answers)}
        elif activity.phase:
            shown |= activities.tally(mirror, activity, outline)
        view["activity"] = shown
    return view


def for_the_projector(mirror: Mirror, outline: Outline, shared: SharedFit | None) -> Json:
    named = mirror.room.show_names
    view = _for_all(mirror) | {"open": mirror.room.open, "size": len(mirror.seats)}
    view["crowded"] = bool(mirror.crowds)
    view["names"] = [seat.student.name for seat in mirror.seats.values()] if named else None
    if activity := mirror.on_stage:
        view["activity"] = _results(mirror, activity, outline, shared, is_private=False)
    return view


def for_the_teacher(mirror: Mirror, outline: Outline, shared: SharedFit | None, since: int) -> Json:
    """`students` has those who changed after `since`, and `roster` has everyone's id."""
    room, right = mirror.room, activities.right_choices(mirror, outline)
    since = since if since <= room.revision else 0
    stageable = [each for each in mirror.started if each.setup["kind"] not in {"step", "homework"}]
    view = _for_all(mirror) | {
        "open": room.open,
        "show_names": room.show_names,
        "expires_at": room.expires_at,
        "size": len(mirror.seats),
        "roster": list(mirror.seats),
        "crowds": [
            {"ids": [student.id for student in students], "shares": shares, "rush": is_rush}
            for students, shares, is_rush in mirror.crowds
        ],
        "vouched": room.vouched,
        "barred": bool(room.barred),
        "students": [_student(seat, right) for seat in mirror.seats.values() if seat.revision > since],
        "activities": [activities.describe(each) for each in stageable],
        "homework": [activities.describe(each) for each in mirror.assignments],
        "holds_marks": room.holds_marks,
    }
    if activity := mirror.on_stage:
        view["activity"] = _results(mirror, activity, outline, shared, is_private=True)
    return view


def _for_all(mirror: Mirror) -> Json:
    room = mirror.room
    return {
        "code": room.code,
        "title": room.title,
        "revision": room.revision,
        "rest_ms": SCREEN_REST_MS,
        "paused": mirror.paused,
        "stage": mirror.stage | {"serial": room.staged},
        "activity": None,
    }


def _results(
    mirror: Mirror, activity: Activity, outline: Outline, shared: SharedFit | None, *, is_private: bool
) -> Json:
    answers = mirror.answers_to(activity.item)
    shown = activities.describe(activity) | {"count": len(answers)}
    if shared:
        return shown | {"shared": shared.picture}
    if activity.setup["kind"] == "line":
        return shown | everyones_line.for_the_class(
            activity, answers, named=is_private or mirror.room.show_names
        )
    if activity.setup["kind"] == "step":
        reached = (seat.sent["progress"].get(activity.item, {}) for seat in mirror.seats.values())
        shown["done"] = sum(each.get("done", False) for each in reached)
    return shown | (activities.tally(mirror, activity, outline) if is_private or activity.phase else {})


def _student(seat: Seat, right: dict[str, int]) -> Json:
    answers = seat.sent["answer"]
    return {
        "id": seat.student.id,
        "name": seat.student.name,
        "number": seat.student.number,
        "hand_ins": seat.sent["hand-in"],
        "late_hand_ins": seat.sent["late hand-in"],
        "answers": answers,
        "late": seat.sent["late"],
        "right": {
            item: answer.get("choice") == right[item] for item, answer in answers.items() if item in right
        },
        "done": {item: reached["done"] for item, reached in seat.sent["progress"].items()},
    }
