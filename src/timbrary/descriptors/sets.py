"""The named sets of descriptors. `catalogue` says what is in each."""

from collections.abc import Sequence

SETS = {
    "all": "everything, in physical units",
    "timbre": "the part that ignores gain and padding, scaled for models",
    "cuidado": "the descriptors that Peeters and Rodet name, with one or two statistics each",
    "park": "Park and Cook's twelve, on the first 2 s at 22.05 kHz",
}

# A set's name, or a list of names from "all".
Selection = str | Sequence[str]
