"""The syntax of queries, such as `kick dark -808 duration:<0.5 sounds:drum sort:-pitch`.

docs/search.md describes the language, and `searching` gives the terms their meaning.
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from timbrary.errors import QueryError, TimbraryError

LONGEST_QUERY = 1000

# A quote counts only where a name or a value starts, so that 12" is a word. One that is left open
# runs to the end, as it does while a person types.
_TERM = re.compile(
    r"""(?=\S) (?P<minus>-?)
        (?: (?: "(?P<quoted_key>[^"]+)" | (?P<key>[^\s":<>]+) ) (?: : | (?=[<>]=?[-+.\w]) ) )?
        (?: "(?P<quoted>[^"]*)"? | (?P<value>\S*) )""",
    re.VERBOSE,
)


class Term(NamedTuple):
    key: str | None  # None for plain words
    value: str
    is_negated: bool
    is_quoted: bool
    match: re.Match[str]

    def mistake(self, problem: object) -> QueryError:
        start, stop = self.match.span()
        message = f"In {self.match[0]}, at character {start + 1} of the query: {problem}"
        return QueryError(message, self.match.string, start, stop)


def parse(text: str) -> list[Term]:
    if len(text) > LONGEST_QUERY:
        raise TimbraryError(f"A query can have at most {LONGEST_QUERY:,} characters.")
    return [
        Term(
            match["quoted_key"] or match["key"],
            match["quoted"] or match["value"] or "",
            bool(match["minus"]),
            match["quoted"] is not None,
            match,
        )
        for match in _TERM.finditer(text)
    ]


def hint(name: str, known: Iterable[str], otherwise: str = ".") -> str:
    """The end of a sentence that says that there is no such name."""
    spellings = {each.casefold(): each for each in known}
    for nearest in get_close_matches(name.casefold(), spellings, 1, 0.55):
        spelling = spellings[nearest]
        return f'; did you mean "{spelling}"?' if " " in spelling else f"; did you mean {spelling}?"
    return otherwise
