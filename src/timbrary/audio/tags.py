"""The text embedded in a sound file: its title, description, keywords and the like.

Taggers write all sorts of things, and the libraries that read them raise all sorts of errors. Any
such error costs only the text in the part that caused it.
"""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from timbrary.audio import riff

LONGEST_TEXT = 2000
_MOST_BYTES = 1 << 24  # of one tag, with room for a cover picture
_MOST_PARTS = 16
_DESCRIPTIVE = re.compile(
    r"title|name|comment|note$|descr|keyw|ikey|subj|isbj|categ|genre|mood|instrument|tags$"
    r"|album$|artist$|library|project|scene|^user$",
    re.IGNORECASE,
)


def embedded_text(path: str) -> str:
    """Each distinct field once, with semicolons between."""
    fields: list[str] = []
    with suppress(Exception), _Wary(io.FileIO(path)) as file:
        if file.read(4) in (b"RIFF", b"RF64"):
            # A chunk at a time, because the libraries lose their way in headers that need mending.
            parts = [c for c in riff.chunks(file) if c.name in _WAVE_READERS][:_MOST_PARTS]
            for chunk in parts:
                with suppress(Exception):
                    fields.extend(_WAVE_READERS[chunk.name](chunk.read(file, _MOST_BYTES)))
        else:
            fields.extend(_tags(file))
    tidy = (" ".join(field[:LONGEST_TEXT].replace("\0", " ").split()) for field in fields)
    text = "; ".join(dict.fromkeys(filter(None, tidy)))
    return text[:LONGEST_TEXT].encode(errors="replace").decode()


class _Wary(io.BufferedReader):
    """`read` allocates all that it is asked for, and tinytag asks for whatever a header says."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size if size is not None and 0 <= size < _MOST_BYTES else _MOST_BYTES)


def _tags(file: BinaryIO) -> Iterator[str]:
    from tinytag import TinyTag

    file.seek(0)
    for name, values in TinyTag.get(file_obj=file, duration=False).as_dict().items():
        if isinstance(values, list) and _DESCRIPTIVE.search(name):
            yield from values


def _broadcast(body: bytes) -> Iterator[str]:
    from wavinfo.wave_bext_reader import WavBextReader

    # Latin-1 cannot fail on a stray byte in any other field.
    yield WavBextReader(body, "latin-1").description.encode("latin-1").decode(errors="replace")


def _ixml(body: bytes) -> Iterator[str]:
    from wavinfo.wave_ixml_reader import WavIXMLFormat

    for element in WavIXMLFormat(body.rstrip(b"\0")).raw_xml.iter("{*}*"):
        # Steinberg's attributes hold a NAME and a VALUE, as opposed to being named.
        if element.tag == "ATTR":
            if _DESCRIPTIVE.search(element.findtext("NAME", "")):
                yield element.findtext("VALUE", "")
        elif _DESCRIPTIVE.search(element.tag) and element.getparent().tag != "ATTR":
            yield element.text or ""


def _info(body: bytes) -> Iterator[str]:
    return _tags(io.BytesIO(riff.wave_header((b"LIST", body))))


def _id3(body: bytes) -> Iterator[str]:
    return _tags(io.BytesIO(body))


_WAVE_READERS = {b"bext": _broadcast, b"iXML": _ixml, b"LIST": _info, b"id3 ": _id3, b"ID3 ": _id3}
