"""Results as JSON, and names that are not valid Unicode on their way out and back."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from fastapi.routing import APIRoute
from starlette.responses import Response

# A stray byte in a file's name is a lone surrogate in Python, which no address or UTF-8 can hold.
# It travels as a private character instead.
_STRAY = re.compile("[\ud800-\udfff]")
_STAND_IN = re.compile("[\U0010f800-\U0010ffff]")
_SHIFT = 0x10F800 - 0xD800


@dataclass(frozen=True)
class Refusal:
    message: str  # a sentence for the user


def restored(text: str) -> str:
    return _STAND_IN.sub(lambda found: chr(ord(found[0]) - _SHIFT), text)


def portable(text: str) -> str:
    return _STRAY.sub(lambda found: chr(ord(found[0]) + _SHIFT), text)


def reply(result: object, status: int = 200) -> Response:
    """Dataclasses become objects, and bytes Base64."""

    def plain(value: object) -> object:
        return b64encode(value).decode() if isinstance(value, bytes) else vars(value)

    text = json.dumps(result, default=plain, ensure_ascii=False, allow_nan=False)
    return Response(text if text.isascii() else portable(text), status, None, "application/json")


def refusal(status: int, message: str) -> Response:
    return reply(Refusal(message), status)


class Route(APIRoute):
    """Sends what its function returns through `reply`. The annotation still makes the schema."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        @wraps(endpoint)
        def replying(**arguments: Any) -> Response:
            result = endpoint(**arguments)
            return result if isinstance(result, Response) else reply(result)

        super().__init__(path, replying, **options)
