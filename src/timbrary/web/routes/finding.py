"""Lists, facets and the map."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Depends, Request
from pydantic import Field

from timbrary.errors import QueryError, TimbraryError
from timbrary.library import store
from timbrary.library.browsing import chart, facets, pages
from timbrary.library.browsing.listing import Listing
from timbrary.web.replies import Route
from timbrary.web.requests import MOST_FILES, Id, InView
from timbrary.web.services import Given, Services

router = APIRouter(route_class=Route)
_Answer = TypeVar("_Answer")
_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class Span(InView):
    offset: Id = 0
    limit: int = Field(default=MOST_FILES, ge=1, le=MOST_FILES)


class PageBody(InView):
    offset: Id = 0
    limit: int = Field(default=100, ge=1, le=1000)
    follow: Id | None = Field(default=None, description="A file whose place to give")


class ChartBody(InView):
    axes: Literal["similarity", "taxonomy"] = "similarity"


@dataclass(frozen=True)
class Mistake:
    mistake: str
    span: tuple[int, int] | None  # of the query's characters, if it lies there


@dataclass(frozen=True)
class Uploaded:
    key: str


def answer(
    body: InView, services: Services, ask: Callable[[Listing], _Answer]
) -> _Answer | Mistake:
    """A half-typed query is no failure, so it gets an answer too."""
    try:
        with body.view.listing(services) as listing:
            return ask(listing)
    except TimbraryError as error:
        span = (error.start, error.stop) if isinstance(error, QueryError) else None
        return Mistake(str(error), span)


@router.post("/page")
def page(body: PageBody, services: Given) -> pages.Page | Mistake:
    """Some rows of a view."""
    return answer(body, services, lambda it: pages.page(it, body.offset, body.limit, body.follow))


@router.post("/ids")
def ids(body: Span, services: Given) -> list[int]:
    """The ids of a view's files, in order."""
    with body.view.listing(services) as listing:
        files: list[int] = pages.files_between(listing, body.offset, body.limit).tolist()
    return files


@router.post("/facets")
def count_facets(body: InView, services: Given) -> facets.Facets | Mistake:
    """How many files each class, source, folder and trait would leave."""
    return answer(body, services, facets.facets)


@router.post("/map")
def draw_map(body: ChartBody, services: Given) -> chart.Chart | Mistake:
    """A view's files as points."""
    return answer(body, services, lambda it: chart.chart(it, body.axes == "taxonomy"))


async def _contents(request: Request) -> bytes:
    return await request.body()


@router.post("/uploads", openapi_extra={"requestBody": {"content": _BYTES}})
def upload(contents: Annotated[bytes, Depends(_contents)], services: Given) -> Uploaded:
    """Analyse a sound file of up to 100 MB, for a view to compare with. It joins no library."""
    with services.connect() as db:
        max_seconds = store.max_seconds(db)
    return Uploaded(services.uploads.add(contents, max_seconds))
