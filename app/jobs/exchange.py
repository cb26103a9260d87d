"""One compute request and its reply, as ASGI messages."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from functools import lru_cache
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from svm_playground.app.http.refusals import BodyTooLarge, Busy, Reply, SlowUpload
from svm_playground.app.language import ENGLISH, known_language
from svm_playground.app.settings import MEGABYTE, settings

MAX_BODY = int(settings.max_body_mb * MEGABYTE)
# A long reply leaves in pieces, and other requests get their turns in between.
PIECE = 256 * 1024
RETRY_SECONDS = 2


class Exchange:
    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._receive = receive
        self._send = send
        headers = dict(scope["headers"])
        self.content_type: bytes = headers.get(b"content-type", b"")
        self.language = _language(scope["query_string"])
        self._declared_size = int(headers.get(b"content-length", 0))
        # Never joined here unless small: copying megabytes would hold up the event loop.
        self.chunks: list[bytes] = []
        self.size = 0
        self._complete = False

    async def read(self, up_to: int = MAX_BODY) -> bool:
        """Receive the body, but stop and return False as soon as it is known to be larger."""
        try:
            async with asyncio.timeout(settings.max_transfer_seconds):
                while (fits := self._expected_size() <= up_to) and not self._complete:
                    await self._receive_chunk()
        except TimeoutError:
            raise SlowUpload(
                "The request took longer than the limit of {seconds} s to arrive. Try again.",
                seconds=f"{settings.max_transfer_seconds:g}",
            ) from None
        return fits

    def _expected_size(self) -> int:
        expected = max(self.size, self._declared_size)
        if expected > MAX_BODY:
            raise BodyTooLarge(
                "The request is larger than the limit of {limit} MB. Send less data.",
                limit=f"{settings.max_body_mb:g}",
            )
        return expected

    async def _receive_chunk(self) -> None:
        message = await self._receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        self.chunks.append(message.get("body", b""))
        self.size += len(self.chunks[-1])
        self._complete = not message.get("more_body", False)

    async def while_connected(self, work: Coroutine[None, None, Reply]) -> Reply:
        """Cancel the work if the client leaves, which is the only message that can follow the body."""
        working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(self._receive())
        try:
            await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise ClientDisconnect
            return working.result()
        finally:
            working.cancel()
            leaving.cancel()

    async def send(self, reply: Reply) -> None:
        body = reply.body
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        if reply.status == Busy.status:
            headers.append((b"retry-after", b"%d" % RETRY_SECONDS))
        if reply.status == SlowUpload.status:
            headers.append((b"connection", b"close"))
        await self._send({"type": "http.response.start", "status": reply.status, "headers": headers})
        if len(body) <= PIECE:
            await self._send({"type": "http.response.body", "body": body})
            return
        # A client that does not read its reply must not keep its place for ever.
        with suppress(TimeoutError):
            async with asyncio.timeout(settings.max_transfer_seconds):
                for start in range(0, len(body), PIECE):
                    piece, more = body[start : start + PIECE], start + PIECE < len(body)
                    await self._send({"type": "http.response.body", "body": piece, "more_body": more})
                    await asyncio.sleep(0)


@lru_cache(maxsize=8)
def _language(query: bytes) -> str:
    """Only `?lang=` counts, so that a script gets English whatever its machine speaks."""
    return known_language(dict(parse_qsl(query.decode("latin-1"))).get("lang")) or ENGLISH
