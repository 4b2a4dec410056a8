"""Reads `key=value` lines. Only the first `=` of a line separates, and nothing is an escape."""

import re
from collections.abc import Iterator

from wizard.core.jsontext import MAX_KEYS, JsonError
from wizard.core.messages import Message
from wizard.core.paths import JsonPath
from wizard.core.readers.positions import Positions
from wizard.core.values.base import STRAY

COMMENTS = ("#", "!", "//")
KEY = re.compile(r"[^\s\"'{}\[\]\\=]+")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield where each line that says something starts, and its text."""
    for match in re.finditer(r"[^\r\n]+", text):
        line = match[0].strip(STRAY)
        if line and not line.startswith(COMMENTS):
            yield match.start() + match[0].index(line[0]), line


def keys_in(text: str) -> list[str]:
    """Return what stands before the equals sign on each line, whether or not the rest is valid."""
    keys = []
    for _, line in _lines(text):
        key, equals, _ = line.replace("＝", "=").partition("=")
        if equals:
            keys.append(key.strip(STRAY))
        if len(keys) > MAX_KEYS:
            break
    return keys


def read_lines(text: str) -> tuple[dict[str, str], Positions]:
    """Return the document, and where each key stands. It raises JsonError."""
    document: dict[str, str] = {}
    offsets: dict[JsonPath, int] = {}
    for at, line in _lines(text):
        key, equals, value = line.partition("=")
        key = key.strip(STRAY)
        if "＝" in key:
            cause = Message("this is a full-width character; use =")
            raise JsonError(cause, text, at + key.index("＝"))
        if not equals or not KEY.fullmatch(key):
            raise JsonError(Message("this line is not key=value; start a comment with #"), text, at)
        if key in document:
            raise JsonError(Message("this key is given twice"), text, at, "duplicate")
        if len(document) == MAX_KEYS:
            raise JsonError(Message("it has more than 5,000 keys"), text, at, "too-large")
        document[key] = value.strip(STRAY)
        offsets[(key,)] = at
    return document, Positions(text, offsets=offsets)
