"""HTTP clients on loopback that cost far less than the server that they measure."""

import asyncio
import json
import re
import sys
import time
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar
from urllib.parse import urlsplit

import numpy as np

Result = TypeVar("Result")

CONTENT_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
PIECE = 2**18


def post(path: str, body: dict[str, Any] | bytes, content_type: str = "application/json") -> bytes:
    """A whole request, as it goes on the wire."""
    content = body if isinstance(body, bytes) else json.dumps(body, separators=(",", ":")).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: loopback\r\nContent-Type: {content_type}\r\n"
    return f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content


def run(main: Coroutine[Any, Any, Result]) -> Result:
    if sys.platform == "win32":
        return asyncio.run(main)
    import uvloop  # noqa: PLC0415 (there is none for Windows)

    return uvloop.run(main)


class Client:
    """One connection, which is opened again when the server ends it. It never retries."""

    def __init__(self, url: str) -> None:
        self._port = urlsplit(url).port
        # All of the last reply, if that was short.
        self.last_piece = b""
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, request: bytes) -> int:
        """The reply's status, or 0 if the connection failed."""
        try:
            self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
            reader, writer = self._streams
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            length = CONTENT_LENGTH.search(head)
            for remaining in range(int(length[1]) if length else 0, 0, -PIECE):
                self.last_piece = await reader.readexactly(min(remaining, PIECE))
        except (OSError, EOFError):
            self.close()
            return 0
        if b"connection: close" in head:
            self.close()
        return int(head[9:12])

    def close(self) -> None:
        if self._streams:
            self._streams[1].transport.abort()
            self._streams = None


@dataclass
class Tally:
    seconds: float
    answers: int = 0
    errors: int = 0
    waits: list[float] = field(default_factory=list)

    def count(self, status: int) -> None:
        self.answers += status == 200
        self.errors += status != 200

    @property
    def rate(self) -> float:
        return self.answers / self.seconds

    def milliseconds(self, percentile: float) -> float:
        return 1000 * float(np.percentile(self.waits, percentile))


async def flood(url: str, requests: Sequence[bytes], connections: int, seconds: float) -> Tally:
    """Each connection sends its next request as soon as it has an answer."""
    tally, start = Tally(seconds), time.perf_counter()

    async def keep_sending(first: int) -> None:
        client = Client(url)
        for index in count(first):
            if (sent := time.perf_counter()) > start + seconds:
                break
            tally.count(await client.send(requests[index % len(requests)]))
            tally.waits.append(time.perf_counter() - sent)
        client.close()

    await asyncio.gather(*map(keep_sending, range(connections)))
    # The last answers come after the end, and count with the time that they took.
    tally.seconds = time.perf_counter() - start
    return tally


async def drag(url: str, drags: Sequence[Sequence[bytes]], per_second: float, seconds: float) -> Tally:
    """Each student moves on a clock, and like the page has one request in flight.

    A move's wait runs from the move to the first answer that includes it, so that a slow server
    cannot look better by being sent fewer requests.
    """
    tally, start = Tally(seconds), time.perf_counter()

    async def student(index: int) -> None:
        client, requests, answered = Client(url), drags[index], 0
        moves = start + (np.arange(seconds * per_second) + index / len(drags)) / per_second
        while answered < len(moves):
            await asyncio.sleep(moves[answered] - time.perf_counter())
            made = max(answered + 1, int(moves.searchsorted(time.perf_counter())))
            tally.count(await client.send(requests[made % len(requests)]))
            tally.waits.extend((time.perf_counter() - moves[answered:made]).tolist())
            answered = made
        client.close()

    await asyncio.gather(*map(student, range(len(drags))))
    return tally
