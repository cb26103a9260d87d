"""What a page says when there are no rooms."""

from fastapi import Request

from svm_playground.app.http.pages import language_of
from svm_playground.app.language import current_language, translate
from svm_playground.app.rooms.errors import RoomsOff


async def why_rooms_are_off(request: Request) -> str | None:
    try:
        await request.app.state.classroom.database()
    except RoomsOff as reason:
        current_language.set(language_of(request))
        return translate(reason.template, **reason.values)
    return None
