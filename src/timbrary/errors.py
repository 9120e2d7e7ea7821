"""What Timbrary raises and warns. Every message is a sentence meant for the user."""


class TimbraryError(Exception):
    """A request that cannot be carried out."""


class AudioError(TimbraryError):
    """A file or array that holds no sound to analyse."""


class NotFoundError(TimbraryError):
    """Something that was asked for by its id, and is not there."""


class QueryError(TimbraryError):
    """A search with a mistake in `query[start:stop]`."""

    def __init__(self, message: str, query: str = "", start: int = 0, stop: int = 0) -> None:
        super().__init__(message)
        self.query, self.start, self.stop = query, start, stop


class TimbraryWarning(UserWarning):
    """Something went wrong, and the run went on."""
