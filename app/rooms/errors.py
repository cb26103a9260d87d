"""The refusals of rooms."""

from svm_playground.app.http.refusals import HttpRefusal, NotFound


class WrongToken(HttpRefusal):
    type = "wrong_token"
    status = 401


class Forbidden(HttpRefusal):
    type = "forbidden"
    status = 403


class DoorClosed(HttpRefusal):
    type = "door_closed"
    status = 403


class NameTaken(HttpRefusal):
    type = "name_taken"
    status = 409


class RoomFull(HttpRefusal):
    type = "room_full"
    status = 409


class TooMany(HttpRefusal):
    type = "too_many"
    status = 429


class RoomsOff(HttpRefusal):
    type = "rooms_off"
    status = 503


class NoRoom(NotFound):
    type = "no_room"


def no_room() -> NoRoom:
    return NoRoom("There is no room with this code. It may be mistyped, or the room deleted or expired.")


def wrong_token() -> WrongToken:
    return WrongToken("The token is missing, or is not one of this room's.")


def no_activity(item: str) -> NotFound:
    return NotFound('There is no lesson step or activity "{item}".', item=item)


def no_student() -> NotFound:
    return NotFound("There is no such student in the room.")
