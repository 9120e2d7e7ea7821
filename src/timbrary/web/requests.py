"""What several routes take."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from timbrary.descriptors.character import TRAITS
from timbrary.descriptors.declarations import ASPECTS
from timbrary.errors import TimbraryError
from timbrary.library.browsing import details
from timbrary.library.browsing.listing import Listing
from timbrary.library.browsing.view import ORDERS, SOURCES, View
from timbrary.library.names import BUILT_IN, tidy_name
from timbrary.web.replies import restored
from timbrary.web.services import Services

MOST_FILES = 1_500_000
_LARGEST_ID, _LONGEST_TEXT = 2**31 - 1, 5000


def _absolute(path: str) -> str:
    """A relative path would depend on where the server was started."""
    path = os.path.expanduser(path) if "\0" not in path else ""
    try:
        os.fsencode(path)
    except UnicodeError:
        path = ""
    if not os.path.isabs(path):
        raise TimbraryError("Give the whole path, from the top of the drive or from ~.")
    return path


def _one_of(*choices: str) -> object:
    return Field(pattern=f"^({'|'.join(choices)})$")


Text = Annotated[str, Field(max_length=_LONGEST_TEXT), AfterValidator(restored)]
AbsolutePath = Annotated[Text, AfterValidator(_absolute)]
TaxonomyName = Annotated[Text, AfterValidator(lambda name: tidy_name(name, "taxonomy"))]
Id = Annotated[int, Field(ge=0, le=_LARGEST_ID)]
IdInPath = Annotated[int, Path(ge=0, le=_LARGEST_ID)]
Ids = Annotated[list[Id], Field(max_length=MOST_FILES)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ViewBody(Body):
    """Which files to show. Each part narrows the others."""

    query: Text = Field(default="", description="In the library's query language")
    taxonomy: TaxonomyName = Field(default=BUILT_IN, description="Whose classes are meant")
    label: Text | None = Field(default=None, description="A class, with those below it")
    source: Annotated[str, _one_of(*SOURCES)] | None = None
    folder: Text | None = Field(default=None, description="A folder, with those below it")
    traits: list[Annotated[str, _one_of(*TRAITS)]] = []
    only: Ids | None = Field(default=None, description="These files, in this order")
    like: Id | None = Field(default=None, description="Only the 200 nearest to this file")
    upload: Text | None = Field(default=None, description="Or to the upload with this key")
    by: Annotated[str, _one_of(*ASPECTS, "taxonomy")] | None = None
    sort: Annotated[str, _one_of(*(f"-?{order}" for order in ORDERS))] | None = None

    @contextmanager
    def listing(self, services: Services) -> Iterator[Listing]:
        with services.connect() as db:
            like = None if self.like is None else details.example(db, self.like)
            if self.upload is not None:
                like = services.uploads.get(self.upload).example
            parts = {name: value for name, value in self if name not in ("like", "upload")}
            yield Listing(db, View(**parts, like=like))


class InView(Body):
    view: ViewBody = ViewBody()
