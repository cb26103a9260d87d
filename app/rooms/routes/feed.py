"""Reading a room, at once or when it next changes."""

import asyncio
from contextlib import suppress

from svm_playground.app.rooms import keys, views
from svm_playground.app.rooms.call import Call, RoomRouter
from svm_playground.app.rooms.classroom import Screen
from svm_playground.app.rooms.errors import no_room, wrong_token
from svm_playground.app.rooms.everyones_points import SharedFit
from svm_playground.app.rooms.mirror import Mirror, Seat
from svm_playground.app.rooms.records import Json
from svm_playground.solver.errors import InvalidInput

# A page takes a longer silence for a lost connection: see static/js/rooms/feed.js.
HOLD_SECONDS = 8

router = RoomRouter()


@router.endpoint("GET /rooms/{code}/feed")
async def follow_room(call: Call) -> Json:
    """Wait for what this token may see of a room to change.

    With `?after=` the `revision` of the last answer, it answers at the next change, or after 8 seconds.
    """
    after = call.request.query_params.get("after", "0")
    if not (after.isascii() and after.isdigit() and len(after) < 19):
        raise InvalidInput("after must be the revision of an earlier answer.")
    mirror, who = await call.identify()
    known, token_digest = int(after), keys.digest(call.token)

    def has_news(room: Mirror) -> bool:
        if not isinstance(who, Seat):
            return room.room.revision > known
        seat = room.by_token.get(token_digest)
        return seat is None or views.student_revision(room, seat) > known

    if not known:
        mirror = await call.fresh()
    elif not has_news(mirror):
        with suppress(TimeoutError):
            async with asyncio.timeout(HOLD_SECONDS):
                if not await call.classroom.watcher.until(call.code, has_news):
                    raise no_room()
    return await _view(call, mirror, who, known)


@router.endpoint("GET /rooms/{code}")
async def read_room(call: Call) -> Json:
    """Read a room's students and their answers.

    Needs the room's token.
    """
    await call.as_teacher()
    return await _view(call, await call.fresh(), "teacher", 0)


async def _view(call: Call, mirror: Mirror, who: Seat | Screen, known: int) -> Json:
    outline = await call.classroom.outline()
    revision = mirror.room.revision
    shared = await _shared_fit(call, mirror)
    if who == "teacher":
        view = views.for_the_teacher(mirror, outline, shared, known)
        view["projector_token"] = await call.classroom.token_of(mirror.room, "projector")
    elif who == "projector":
        view = views.for_the_projector(mirror, outline, shared)
    elif seat := mirror.by_token.get(keys.digest(call.token)):
        view = views.for_a_student(mirror, seat, outline, shared)
    else:
        raise wrong_token()
    # Points that came during the fit are still news.
    return view | {"revision": revision}


async def _shared_fit(call: Call, mirror: Mirror) -> SharedFit | None:
    """None unless the class is at Everyone's points."""
    while (activity := mirror.on_stage) and activity.setup["kind"] == "points":
        shared = await call.classroom.shared_fits.of(mirror, activity)
        # The class may have been sent elsewhere while the fit ran.
        if mirror.stage.get("item") == shared.item:
            return shared
    return None
