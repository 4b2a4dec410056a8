"""Reads `key=value` lines. Only the first `=` of a line separates, and nothing is an escape."""

import re
from collections.abc import Iterator

from wizard.core.jsontext import MAX_KEYS, JsonError
from wizard.core.paths import JsonPath
from wizard.core.values.base import STRAY

COMMENTS = ("#", "!", "//")
KEY = re.compile(r"[^\s\"'{}\[\]\\=]+")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for match in re.finditer(r"[^\r\n]+", text):
        line = match[0].strip(STRAY)
        if line and not line.startswith(COMMENTS):
            yield match.start() + match[0].index(line[0]), line


def could_be_lines(text: str, expected: bool) -> bool:
    """JSON in any wrapping starts with a bracket, a quote or a backslash. These lines never do."""
    first = next(_lines(text), (0, "{"))[1]
    return first[0] not in '{["\\`' and (expected or "=" in text or "＝" in text)


def read_lines(text: str) -> tuple[dict[str, str], dict[JsonPath, int]]:
    """The document, and where each key stands."""
    document: dict[str, str] = {}
    offsets: dict[JsonPath, int] = {}
    for at, line in _lines(text):
        key, equals, value = (part.strip(STRAY) for part in line.partition("="))
        if "＝" in key:
            raise JsonError("this is a full-width character; use =", text, at + key.index("＝"))
        if not equals or not KEY.fullmatch(key):
            raise JsonError("this line is not key=value; start a comment with #", text, at)
        if key in document:
            raise JsonError("this key is given twice", text, at, "duplicate")
        if len(document) == MAX_KEYS:
            raise JsonError("it has more than 5,000 keys", text, at, "too-large")
        document[key], offsets[key,] = value, at
    return document, offsets
