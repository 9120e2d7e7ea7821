"""What Timbrary agrees to read."""

from timbrary.errors import AudioError, TimbraryError

LOWEST_RATE, HIGHEST_RATE = 1_000, 768_000
MOST_CHANNELS = 1024  # libsndfile's own limit
DEFAULT_MAX_SECONDS = 30.0
LONGEST_MAX_SECONDS = 300.0
BLOCK_SAMPLES = 1 << 19  # decoded at a time


def check_channels(channels: int) -> None:
    if channels > MOST_CHANNELS:
        raise AudioError(f"It has more than {MOST_CHANNELS:,} channels.")


def check_max_seconds(seconds: float) -> None:
    if not 0 < seconds <= LONGEST_MAX_SECONDS:
        raise TimbraryError(
            f"The span to analyse must be above 0 and at most {LONGEST_MAX_SECONDS:g} seconds, "
            f"not {seconds:g}."
        )
