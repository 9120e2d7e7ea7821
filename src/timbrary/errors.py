"""What Timbrary raises and warns. Every message is a sentence meant for the user."""


class TimbraryError(Exception):
    """A request that cannot be carried out."""


class AudioError(TimbraryError):
    """A file or array that holds no sound to analyse."""


class TimbraryWarning(UserWarning):
    """Something went wrong, and the run went on."""
