"""uvicorn's fast HTTP protocol, with a limit on headers, and keeping the body of an offered upgrade."""

import sys

from httptools import HttpParserUpgrade
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 64 * 1024


class BoundedProtocol(HttpToolsProtocol):
    # Bytes that have arrived since the parser last got to the end of a head, or to a piece of body.
    _pending = 0
    _received = b""

    def data_received(self, data: bytes) -> None:
        self._pending += len(data)
        self._received = data
        super().data_received(data)
        self._received = b""
        if self._pending > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The address and headers are longer than {MAX_HEAD} bytes.")

    def on_headers_complete(self) -> None:
        # What arrived may be mostly body, so it only says whether the head is worth measuring.
        if self._pending > MAX_HEAD and self._head_size() > MAX_HEAD:
            raise ValueError("The parser's caller answers this with 400.")
        self._pending = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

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
        super().on_body(body)

    def _head_size(self) -> int:
        return len(self.url) + sum(len(name) + len(value) + len(": \r\n") for name, value in self.headers)
