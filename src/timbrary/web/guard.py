"""Keep other sites out. Any page in the same browser can send requests to 127.0.0.1."""

import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from timbrary.web.replies import refusal

LARGEST_UPLOAD, _LARGEST_JSON = 100_000_000, 16_000_000  # bytes
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")  # another name may be rebound to us
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # under no-referrer, a page's own requests lose their Origin
    "X-Content-Type-Options": "nosniff",
}
_NO_TOKEN = (
    "Open the whole address that `timbrary serve` printed. Its token is new every time it starts."
)


class Guard:
    """The token is never a cookie, which would go to every other server on this computer too."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_public = scope["path"].startswith("/static/")  # the program, without any data

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-cache" if is_public else "no-store"}
                MutableHeaders(scope=message).update(_HEADERS | caching)
            await send(message)

        answer = self._refusal(HTTPConnection(scope), is_public) or self._app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection, is_public: bool) -> Response | None:
        headers, path = request.headers, request.scope["path"]
        if not _OWN_HOST.fullmatch(host := headers.get("host", "")):
            return refusal(403, "Timbrary answers only at 127.0.0.1 and localhost.")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(403, "Other sites may not use Timbrary.")
        given = headers.get("authorization", "").removeprefix("Bearer ")
        given = given or request.query_params.get("token", "")
        if not (is_public or secrets.compare_digest(given.encode(), self._token)):
            return PlainTextResponse(_NO_TOKEN, 403) if path == "/" else refusal(403, _NO_TOKEN)
        if "transfer-encoding" in headers:
            return refusal(411, "A request must state its length.")
        largest = LARGEST_UPLOAD if path == "/api/uploads" else _LARGEST_JSON
        if int(headers.get("content-length", 0)) > largest:
            return refusal(413, f"That is larger than the limit of {largest / 1e6:g} MB.")
        return None
