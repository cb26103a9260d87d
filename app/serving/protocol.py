"""uvicorn's fast HTTP protocol, with limits on headers and on silence, shortcuts, and no upgrades.

uvicorn has no public way to add these, so pyproject.toml holds it to the versions that were tried.
"""

import asyncio
import sys
from typing import ClassVar, cast

from httptools import HttpParserUpgrade
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from svm_playground.app.http.shortcuts import HAS_ARRIVED, SEND_AT_ONCE
from svm_playground.app.serving.connections import Connections
from svm_playground.app.settings import settings

MAX_HEAD = 64 * 1024
# Longer than a proxy keeps an idle connection, so that it never reuses one that is closing.
KEEP_ALIVE_SECONDS = 75
# An endpoint refuses a slow body itself, with a message, and gets this long to do so first.
REFUSAL_SECONDS = 2


class BoundedProtocol(HttpToolsProtocol):
    clients: ClassVar[Connections]
    # Bytes that have arrived since the parser last got to the end of a head, or to a piece of body.
    _pending = 0
    _received = b""
    _has_served = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.clients.opened(transport, settings.max_transfer_seconds)

    def connection_lost(self, error: Exception | None) -> None:
        self.clients.closed(self.transport)
        super().connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._pending += len(data)
        self._received = data
        super().data_received(data)
        self._received = b""
        if self._pending > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The address and headers are longer than {MAX_HEAD} bytes.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        # A connection's first request is on the clock already.
        if self._has_served:
            self.clients.await_client(self.transport, settings.max_transfer_seconds)

    def on_headers_complete(self) -> None:
        # What arrived may be mostly body, so it only says whether the head is worth measuring.
        if self._pending > MAX_HEAD and self._head_size() > MAX_HEAD:
            raise ValueError("The parser's caller answers this with 400.")
        self._pending = 0
        if not self.parser.should_upgrade():
            self.clients.await_client(self.transport, settings.max_transfer_seconds + REFUSAL_SECONDS)
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()
            if not self.cycle.response_complete:
                self.clients.stop_awaiting(self.transport)
                scope = cast("dict[str, object]", self.scope)
                scope[HAS_ARRIVED], scope[SEND_AT_ONCE] = True, self._send_at_once

    def _send_at_once(self, header_lines: bytes, body: bytes) -> bool:
        cycle = self.cycle  # the caller's own, unless more requests are waiting
        if self.pipeline or self.flow.write_paused or cycle.disconnected or not cycle.keep_alive:
            return False
        head = [STATUS_LINE[200], *(b"%s: %s\r\n" % header for header in cycle.default_headers), header_lines]
        self.transport.write(b"".join([*head, b"content-length: %d\r\n\r\n" % len(body), body]))
        cycle.response_started = cycle.response_complete = True
        cycle.message_event.set()
        self.on_response_complete()
        return True

    def on_response_complete(self) -> None:
        self._has_served = True
        if self.pipeline:
            super().on_response_complete()
            return
        # uvicorn would set a timer on the idle connection, which `clients` watches already.
        if not self.transport.is_closing():
            self.flow.resume_reading()
        if not self.clients.is_awaited(self.transport):
            self.clients.await_client(self.transport, KEEP_ALIVE_SECONDS)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.clients.await_client(self.transport, settings.max_transfer_seconds)

    def _unsupported_upgrade_warning(self) -> None:
        """Java's client and `curl --http2` offer HTTP/2, and the parser then stops short of the body.

        Decline, by parsing the request again without the offer.
        """
        stop = sys.exception()
        headers = [name + b": " + value for name, value in self.headers if name != b"upgrade"]
        if not isinstance(stop, HttpParserUpgrade) or len(headers) == len(self.headers):
            self.send_400_response("This server does not open tunnels.")
            return
        start = b" ".join([self.parser.get_method(), self.url, b"HTTP/1.1"])
        self.data_received(b"\r\n".join([start, *headers, b"", self._received[stop.args[0] :]]))

    def on_body(self, body: bytes) -> None:
        self._pending = 0
        self.clients.heard_from(self.transport)
        super().on_body(body)

    def _head_size(self) -> int:
        return len(self.url) + sum(len(name) + len(value) + len(": \r\n") for name, value in self.headers)
