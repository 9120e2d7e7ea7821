"""The application: its routes, the page, and what becomes of errors."""

import mimetypes
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

import timbrary
from timbrary.errors import NotFoundError, TimbraryError
from timbrary.web.guard import Guard
from timbrary.web.replies import Refusal, refusal
from timbrary.web.routes import finding, keeping, listening, taking, teaching
from timbrary.web.services import Services

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {  # Windows' registry may say otherwise
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def make_app(services: Services, token: str) -> ASGIApp:
    app = FastAPI(
        title="Timbrary",
        version=timbrary.__version__,
        description="Send the token from the page's address as a bearer token, or as `?token=`. "
        "Bytes are in Base64.",
        openapi_url="/api/openapi.json",
        docs_url=None,  # these two pages load from the network
        redoc_url=None,
        dependencies=[Depends(HTTPBearer(auto_error=False))],  # for the schema; the guard checks
        responses={"4XX": {"model": Refusal}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.services = services
    for module in (finding, listening, teaching, keeping, taking):
        app.include_router(module.router, prefix="/api", tags=[module.__name__.split(".")[-1]])
    for kind in (TimbraryError, OSError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)

    @app.get("/", include_in_schema=False)
    async def index() -> Response:
        return FileResponse(_STATIC / "index.html")

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))
    return Guard(app, token)


async def _refuse(_: Request, error: Exception) -> Response:
    match error:
        case RequestValidationError():
            first = error.errors()[0]
            return refusal(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.")
        case HTTPException():
            response = refusal(error.status_code, f"{error.detail}.")
            response.headers.update(error.headers or {})
            return response
        case OSError(filename=str(name)):
            return refusal(400, f"{name}: {error.strerror}.")
    return refusal(404 if isinstance(error, NotFoundError) else 400, str(error))
