"""uvicorn's fast HTTP protocol, with the limit on headers that it lacks."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 64 * 1024


class BoundedProtocol(HttpToolsProtocol):
    # Bytes that have arrived since the parser last got to the end of a head, or to a piece of body.
    _pending = 0

    def data_received(self, data: bytes) -> None:
        self._pending += len(data)
        super().data_received(data)
        if self._pending > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The address and headers are longer than {MAX_HEAD} bytes.")

    def on_headers_complete(self) -> None:
        # What arrived may be mostly body, so it only says whether the head is worth measuring.
        if self._pending > MAX_HEAD and self._head_size() > MAX_HEAD:
            raise ValueError("The parser's caller answers this with 400.")
        self._pending = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._pending = 0
        super().on_body(body)

    def _head_size(self) -> int:
        return len(self.url) + sum(len(name) + len(value) + len(": \r\n") for name, value in self.headers)
