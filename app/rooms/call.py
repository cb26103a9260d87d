"""One request to a room's endpoint, and how such an endpoint is declared."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args

import msgspec
from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import ClientDisconnect

from svm_playground.app.http.endpoint import fault
from svm_playground.app.http.json_body import read_json
from svm_playground.app.http.openapi import JSON
from svm_playground.app.http.refusals import BodyTooLarge, Busy, SlowUpload, refuse
from svm_playground.app.http.router import Router
from svm_playground.app.language import ENGLISH, current_language, known_language
from svm_playground.app.rooms import keys
from svm_playground.app.rooms.classroom import Classroom, Screen
from svm_playground.app.rooms.errors import Forbidden, no_room
from svm_playground.app.rooms.mirror import Mirror, Seat
from svm_playground.app.settings import settings
from svm_playground.solver.errors import SvmError

if TYPE_CHECKING:
    from svm_playground.app.rooms.store.database import Change

Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])

LARGEST_BODY_KB = 32
# A refusal takes its time, so that a loop of wrong requests costs the server little.
REFUSAL_SECONDS = 0.2
BEARER = HTTPBearer(auto_error=False, description="The teacher's key, or a token of the room.")


class Call:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.classroom: Classroom = request.app.state.classroom
        self.code = keys.read_code(request.path_params.get("code", ""))
        self.item: str = request.path_params.get("item", "")
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        self.token = token.strip() if scheme.lower() == "bearer" else ""

    @property
    def address(self) -> str:
        forwarded = self.request.headers.get("x-forwarded-for") if settings.behind_proxy else None
        peer = self.request.client
        return forwarded.rpartition(",")[2].strip() if forwarded else peer.host if peer else ""

    async def identify(self) -> tuple[Mirror, Seat | Screen]:
        return await self.classroom.identify(self.code, self.token, self.address)

    async def as_teacher(self) -> Mirror:
        mirror, who = await self.identify()
        if who != "teacher":
            raise Forbidden("Only the teacher may do this.")
        return mirror

    async def as_student(self) -> tuple[Mirror, Seat]:
        mirror, who = await self.identify()
        if not isinstance(who, Seat):
            raise Forbidden("Only a student may do this.")
        return mirror, who

    async def fresh(self) -> Mirror:
        """The room with all that has been acknowledged. Only for a caller who has been identified."""
        if mirror := await self.classroom.watcher.fresh(self.code):
            return mirror
        raise no_room()

    async def write(self, write: Callable[["Change"], Result]) -> Result:
        return await (await self.classroom.database()).write(self.code, write)

    async def body(self, shape: type[Result]) -> Result:
        return read_json(await self._read(), shape)

    async def body_of_a_kind(self, union: Any) -> Any:
        """Its `kind` is read first, so that a refusal can speak of that kind's fields."""
        body, shapes = await self._read(), {shape.__struct_config__.tag: shape for shape in get_args(union)}
        return read_json(body, shapes[read_json(body, _one_of(*shapes)).kind])

    async def _read(self) -> bytes:
        body = b""
        try:
            async with asyncio.timeout(settings.max_transfer_seconds):
                async for chunk in self.request.stream():
                    body += chunk
                    if len(body) > LARGEST_BODY_KB * 1024:
                        raise BodyTooLarge("A request to a room may have {limit} kB.", limit=LARGEST_BODY_KB)
        except (TimeoutError, ClientDisconnect):
            raise SlowUpload("The request did not arrive whole. Try again.") from None
        return body


@cache
def _one_of(*kinds: str) -> type[Any]:
    return msgspec.defstruct("Kind", [("kind", Literal[kinds])])


class RoomRouter(Router):
    def endpoint(self, route: str, *, takes: Any = None, status: int = 200) -> Callable[[Handler], Handler]:
        """`route` is a method and a path. The handler gets a Call, and returns JSON or a Response."""
        method, path = route.split()

        def register(handler: Handler) -> Handler:
            async def serve(request: Request) -> Response:
                return await _respond(handler, request, status)

            summary, _, description = (handler.__doc__ or "").partition("\n")
            self.add_api_route(
                path,
                serve,
                methods=[method],
                status_code=status,
                operation_id=handler.__name__,
                summary=summary,
                description=" ".join(description.split()),
                tags=["rooms"],
                dependencies=[Depends(BEARER)],
                openapi_extra=_schema(path, takes),
            )
            return handler

        return register


async def _respond(handler: Callable[[Call], Awaitable[object]], request: Request, status: int) -> Response:
    current_language.set(known_language(request.query_params.get("lang")) or ENGLISH)
    headers = {"Cache-Control": "no-store"}
    try:
        answer = await handler(Call(request))
        if isinstance(answer, Response):
            return answer
        return Response(msgspec.json.encode({} if answer is None else answer), status, headers, JSON)
    except asyncio.CancelledError:
        reply = refuse(Busy("The server is stopping. Try again in a moment."))
    except SvmError as error:
        reply = refuse(error)
        await asyncio.sleep(REFUSAL_SECONDS)
    except Exception as error:  # noqa: BLE001 (fault logs it)
        reply = refuse(fault(error))
    headers |= {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(reply.status, {})
    return Response(reply.body, reply.status, headers, JSON)


def _schema(path: str, takes: Any) -> dict[str, Any]:
    names = re.findall(r"\{(\w+)", path)
    places = [{"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in names]
    refusal = {JSON: {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    schema = {
        "parameters": places,
        "responses": {"default": {"description": "A refusal.", "content": refusal}},
    }
    if takes is None:
        return schema
    _, shapes = msgspec.json.schema_components([takes])
    return schema | {
        "requestBody": {"required": True, "content": {JSON: {"schema": {"anyOf": list(shapes.values())}}}}
    }
