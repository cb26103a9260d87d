"""What a student sends."""

import msgspec
from fastapi import Response

from svm_playground.app.http.openapi import JSON
from svm_playground.app.practice.homework import plain_number, student_seed
from svm_playground.app.rooms import activities, homework, keys
from svm_playground.app.rooms.call import Call, RoomRouter
from svm_playground.app.rooms.errors import no_activity
from svm_playground.app.rooms.mirror import Mirror
from svm_playground.app.rooms.names import tidy
from svm_playground.app.rooms.records import Json
from svm_playground.app.rooms.requests import Answer, HandIn, NewStudent, Progress
from svm_playground.solver.errors import InvalidInput

BROWSER_COOKIE = "joined"

router = RoomRouter()


@router.endpoint("POST /rooms/{code}/students", takes=NewStudent, status=201)
async def join_room(call: Call) -> Response:
    """Join a room.

    Needs no token, and gives one.
    """
    await call.classroom.find_door(call.code, call.address)
    wanted, address = await call.body(NewStudent), call.address
    if wanted.id:
        call.classroom.requests.count(wanted.id)
    # In a computer room all browsers are alike. The cookie tells apart one that joins again and again.
    cookie = call.request.cookies.get(BROWSER_COOKIE)
    browser = cookie or call.request.headers.get("user-agent", "")
    token, name = await call.write(lambda change: change.roster.admit(wanted, address, browser))
    seat = {"token": token, "name": name, "code": call.code}
    response = Response(msgspec.json.encode(seat), 201, {"Cache-Control": "no-store"}, JSON)
    if not cookie:
        # With no path it goes to this room alone, wherever a proxy has put it.
        response.set_cookie(BROWSER_COOKIE, keys.new_secret(), path=None, httponly=True, samesite="strict")
    return response


@router.endpoint("PUT /rooms/{code}/answers/{item}", takes=Answer)
async def answer(call: Call) -> Json:
    """Answer a lesson's prediction or an activity.

    The newest answer counts until the reveal. One after it is kept, as `late`.
    """
    mirror, seat = await call.as_student()
    given, student = await call.body(Answer), seat.student.token_digest
    value = activities.read_answer(await _setup_of(call, mirror), given)
    return await call.write(lambda change: change.sheet(student, call.item).answer(value, given.order))


@router.endpoint("PUT /rooms/{code}/progress/{item}", takes=Progress)
async def reach_step(call: Call) -> None:
    """Say that a lesson's step is opened or finished."""
    _, seat = await call.as_student()
    progress, student = await call.body(Progress), seat.student.token_digest
    if call.item not in (await call.classroom.outline()).steps:
        raise no_activity(call.item)
    await call.write(lambda change: change.sheet(student, call.item).reach(done=progress.done))


@router.endpoint("PUT /rooms/{code}/hand-ins/{item}/{kind}", takes=HandIn)
async def hand_in(call: Call) -> Json | Response:
    """Hand in one exercise of an assignment, which the server marks."""
    mirror, seat = await call.as_student()
    given, kind = await call.body(HandIn), call.request.path_params["kind"]
    setup = await _setup_of(call, mirror)
    name, number = homework.entry_name(call.item, kind), plain_number(tidy(given.number))
    if kind not in setup.get("kinds", ()):
        raise no_activity(name)
    if not number:
        raise InvalidInput("The field {name} is missing.", loc=("number",), name="number")
    question = {"kind": kind, "seed": student_seed(setup["assignment"], number), "answer": given.answer}
    reply = await call.classroom.compute("/exercise/check", msgspec.json.encode(question))
    if reply.status != 200:
        return Response(reply.body, reply.status, media_type=JSON)
    marks = msgspec.json.decode(reply.body)
    work = {"number": number, "answer": given.answer, "score": marks["score"], "out_of": marks["out_of"]}
    student = seat.student.token_digest
    return await call.write(lambda change: change.sheet(student, name).hand_in(call.item, work, given.order))


async def _setup_of(call: Call, mirror: Mirror) -> Json:
    if call.item not in mirror.activities:
        if call.item in (await call.classroom.outline()).steps:
            return {"kind": "step"}
        mirror = await call.fresh()
    if call.item not in mirror.activities:
        raise no_activity(call.item)
    return mirror.activities[call.item].setup
