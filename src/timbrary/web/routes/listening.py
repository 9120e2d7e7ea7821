"""One file: its sound, its pictures and why it has its class."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query
from starlette.responses import Response, StreamingResponse

from timbrary.audio.excerpts import read_blocks, read_opening
from timbrary.audio.playback import wave_stream
from timbrary.descriptors.audition import matching_gain
from timbrary.descriptors.portrait import TRACKS, Portrait, portray
from timbrary.errors import AudioError
from timbrary.library import store
from timbrary.library.browsing import details
from timbrary.library.names import BUILT_IN
from timbrary.web.replies import Route
from timbrary.web.requests import IdInPath, TaxonomyName
from timbrary.web.services import Given

router = APIRouter(route_class=Route)
_Rate = Annotated[int, Query(ge=8000, le=384_000)]
_WAVE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"audio/wav": {}}}},
}


@dataclass(frozen=True)
class Unreadable:
    reason: str


@router.get("/files/{file}/details")
def facts(file: IdInPath, services: Given, taxonomy: TaxonomyName = BUILT_IN) -> details.Details:
    """Its plainest descriptors, its likeliest classes and the evidence for them."""
    with services.connect() as db:
        return details.details(db, file, taxonomy)


@router.get("/files/{file}/portrait")
def portrait(
    file: IdInPath,
    services: Given,
    track: Annotated[tuple[str, ...], Query(min_length=1, max_length=8)] = ("loudness",),
) -> Portrait | Unreadable:
    """Its spectrogram, and the curves of some tracks."""
    with services.connect() as db:
        (path, onset, _), max_seconds = details.audition(db, file), store.max_seconds(db)
    try:
        return portray(read_opening(path, onset, max_seconds), track)
    except AudioError as error:
        return Unreadable(str(error))


@router.get("/tracks")
def tracks() -> list[str]:
    """The descriptors that have a curve."""
    return list(TRACKS)


@router.get("/files/{file}/audio", **_WAVE)
def audio(
    file: IdInPath,
    services: Given,
    start: Annotated[float | None, Query(ge=0, le=1e7)] = None,
    rate: _Rate = 48000,
) -> Response:
    """As 16-bit stereo at a matched loudness, from `start` seconds or else from its onset."""
    with services.connect() as db:
        path, onset, gain = details.audition(db, file)
    return _streamed(wave_stream(read_blocks(path, onset if start is None else start), gain, rate))


@router.get("/uploads/{key}/audio", **_WAVE)
def upload_audio(key: str, services: Given, rate: _Rate = 48000) -> Response:
    """The part of an upload that was analysed."""
    sound, example = services.uploads.get(key)
    gain = matching_gain(example.values, sound.outline.peak)
    return _streamed(wave_stream([(sound.samples[:, None], sound.rate)], gain, rate))


def _streamed(pieces: Iterator[bytes]) -> Response:
    first = next(pieces)  # now, while a file that cannot be read can still be refused

    def whole() -> Iterator[bytes]:
        yield first
        with suppress(AudioError):  # its drive was unplugged
            yield from pieces

    return StreamingResponse(whole(), media_type="audio/wav")
