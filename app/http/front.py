"""The first stop of every request."""

from collections.abc import Mapping

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from svm_playground.app.http.endpoint import Endpoint
from svm_playground.app.jobs.dispatcher import Dispatcher
from svm_playground.app.jobs.exchange import Exchange
from svm_playground.app.settings import settings


def policy(frame_ancestors: str = "'self'") -> str:
    """The content security policy. `frame_ancestors` says which sites may frame the page."""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
        f"frame-ancestors {frame_ancestors}"
    )


# A response that sets one of these itself keeps its own.
HEADERS = {
    b"content-security-policy": policy().encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    # A page names the version of its scripts, so browsers must ask for it afresh.
    b"cache-control": b"no-cache",
}


class Front:
    """Adds the safety headers, and takes compute requests past FastAPI, which costs more than a small fit."""

    def __init__(self, site: ASGIApp, dispatcher: Dispatcher, endpoints: Mapping[str, Endpoint]) -> None:
        self.site = site
        self.dispatcher = dispatcher
        self.endpoints = endpoints
        self.prefix = settings.path_prefix.rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.site(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                defaults = [header for header in HEADERS.items() if header[0] not in own]
                message["headers"] = [*message["headers"], *defaults]
            await send(message)

        if self.prefix and scope["path"].startswith(self.prefix + "/"):
            scope["path"] = scope["path"].removeprefix(self.prefix)
        elif self.prefix and scope["path"] == self.prefix:
            address = f"./{self.prefix.rpartition('/')[2]}/?{scope['query_string'].decode('latin-1')}"
            await RedirectResponse(address.removesuffix("?"))(scope, receive, send_with_headers)
            return

        endpoint = self.endpoints.get(scope["path"])
        if endpoint and scope["method"] == "POST":
            await self.dispatcher.serve(endpoint, Exchange(scope, receive, send_with_headers))
        else:
            await self.site(scope, receive, send_with_headers)
