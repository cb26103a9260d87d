"""What the teacher does."""

from fastapi import Response

from svm_playground.app.rooms import activities, homework
from svm_playground.app.rooms.call import Call, RoomRouter
from svm_playground.app.rooms.errors import no_activity, no_student
from svm_playground.app.rooms.export import progress_csv
from svm_playground.app.rooms.records import Json
from svm_playground.app.rooms.requests import (
    ActivityStage,
    NewActivity,
    NewPass,
    NewRoom,
    Phase,
    Picture,
    Removal,
    RoomChanges,
    Stage,
    StepStage,
)

router = RoomRouter()


@router.endpoint("POST /rooms", takes=NewRoom, status=201)
async def open_room(call: Call) -> Json:
    """Open a room.

    Needs the teacher's key, and gives the room's code and token.
    """
    await call.classroom.check_key(call.token)
    room = await (await call.classroom.database()).create_room(await call.body(NewRoom), call.address)
    return {"code": room.code, "token": await call.classroom.token_of(room, "teacher")}


@router.endpoint("GET /rooms")
async def list_rooms(call: Call) -> Json:
    """List the rooms, each with its token.

    Needs the teacher's key.
    """
    await call.classroom.check_key(call.token)
    found = [
        {name: getattr(room, name) for name in ("code", "title", "created_at", "expires_at", "holds_marks")}
        | {"size": size, "token": await call.classroom.token_of(room, "teacher")}
        for room, size in await (await call.classroom.database()).all_rooms()
    ]
    return {"rooms": found}


@router.endpoint("PATCH /rooms/{code}", takes=RoomChanges)
async def change_room(call: Call) -> None:
    """Pause the class, close the door, show names, or keep the room longer."""
    await call.as_teacher()
    changes = await call.body(RoomChanges)
    await call.write(lambda change: change.controls.change(changes))


@router.endpoint("DELETE /rooms/{code}")
async def delete_room(call: Call) -> None:
    """Delete a room and all that was sent to it."""
    await call.as_teacher()
    await call.write(lambda change: change.controls.delete_room())


@router.endpoint("PUT /rooms/{code}/stage", takes=Stage)
async def send_class(call: Call) -> None:
    """Send the class to a step, an activity or a picture, or set it free."""
    await call.as_teacher()
    stage: Stage = await call.body_of_a_kind(Stage)
    if isinstance(stage, StepStage) and stage.item not in (await call.classroom.outline()).steps:
        raise no_activity(stage.item)
    if isinstance(stage, ActivityStage) and not activities.NAME.fullmatch(stage.item):
        raise no_activity(stage.item)
    await call.write(lambda change: change.controls.send_class(stage))


@router.endpoint("PUT /rooms/{code}/picture", takes=Picture)
async def move_picture(call: Call) -> None:
    """Change the picture that the class follows live."""
    await call.as_teacher()
    picture = await call.body(Picture)
    await call.write(lambda change: change.controls.move_picture(picture.link))


@router.endpoint("PUT /rooms/{code}/activities/{item}", takes=NewActivity)
async def add_activity(call: Call) -> None:
    """Prepare a poll, Everyone's line or Everyone's points, under a new name."""
    await call.as_teacher()
    setup = await activities.prepare(
        call.item, await call.body_of_a_kind(NewActivity), call.classroom.compute
    )
    await call.write(lambda change: change.controls.add_activity(call.item, setup))


@router.endpoint("PUT /rooms/{code}/phases/{item}", takes=Phase)
async def reveal(call: Call) -> None:
    """Reveal a step's vote or an activity."""
    await call.as_teacher()
    phase, is_step = (await call.body(Phase)).phase, call.item in (await call.classroom.outline()).steps
    if not is_step and not activities.NAME.fullmatch(call.item):
        raise no_activity(call.item)
    await call.write(lambda change: change.controls.set_phase(call.item, phase, is_step=is_step))


@router.endpoint("POST /rooms/{code}/students/{student}/pass")
async def readmit_student(call: Call) -> Json:
    """Make a pass with which a student who lost their token gets their name back."""
    await call.as_teacher()
    student = _student(call)
    return {"pass_code": await call.write(lambda change: change.roster.issue_pass(student))}


@router.endpoint("DELETE /rooms/{code}/students/{student}")
async def remove_student(call: Call) -> None:
    """Remove a student and all that they sent."""
    await call.as_teacher()
    student = _student(call)
    await call.write(lambda change: change.roster.remove([student]))


@router.endpoint("POST /rooms/{code}/removals", takes=Removal)
async def remove_students(call: Call) -> None:
    """Remove many students, such as a crowd, and all that they sent."""
    await call.as_teacher()
    removal = await call.body(Removal)
    await call.write(lambda change: change.roster.remove(removal.ids, bar=removal.bar))


@router.endpoint("POST /rooms/{code}/passes", takes=NewPass)
async def invite_student(call: Call) -> Json:
    """Make a pass for a new name, with which a student gets in however full or shut the room is."""
    await call.as_teacher()
    wanted = await call.body(NewPass)
    return {"pass_code": await call.write(lambda change: change.roster.invite(wanted.name))}


@router.endpoint("GET /rooms/{code}/progress.csv")
async def export_progress(call: Call) -> Response:
    """Export the progress and the answers."""
    await call.as_teacher()
    return _csv(progress_csv(await call.fresh(), await call.classroom.outline()))


@router.endpoint("POST /rooms/{code}/marks.csv")
async def export_marks(call: Call) -> Response:
    """Export the homework's marks.

    Until then the room does not expire.
    """
    await call.as_teacher()
    mirror = await call.fresh()
    table, revision = homework.marks_csv(mirror), mirror.room.revision
    await call.write(lambda change: change.controls.note_export(revision))
    return _csv(table)


def _csv(table: bytes) -> Response:
    return Response(table, headers={"Cache-Control": "no-store"}, media_type="text/csv")


def _student(call: Call) -> int:
    number: str = call.request.path_params["student"]
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        raise no_student()
    return int(number)
