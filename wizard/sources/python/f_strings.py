"""Finds the fields of an f-string in its source, since Python 3.11 gives them no true places."""

import re
from collections.abc import Iterator

# All up to the next field. `{{` is a brace, and `\N{...}` a character.
BEFORE_FIELD = re.compile(r"(?:[^{\\]++|\{\{|\\\\|\\N\{[A-Za-z0-9 -]{1,90}\}|\\)*+")
# All up to the next brace of a field, over any string in it.
BEFORE_BRACE = re.compile(r"""(?:[^{}'"]++|'[^'\n]{0,200}+'|"[^"\n]{0,200}+"|['"])*+""")
MAX_BRACES = 100


def fields_in(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield where each field starts and ends, with its braces."""
    while (before := BEFORE_FIELD.match(text, start, end)) and before.end() < end:
        start = field_end(text, before.end(), end)
        yield before.end(), start


def field_end(text: str, start: int, end: int) -> int:
    """Return the offset after the brace that closes the one at `start`, or `end` if none does."""
    depth = 0
    at = start
    for _ in range(MAX_BRACES):
        depth += 1 if text[at] == "{" else -1
        if depth == 0:
            return at + 1
        before = BEFORE_BRACE.match(text, at + 1, end)
        if before is None or before.end() == end:
            break
        at = before.end()
    return end
