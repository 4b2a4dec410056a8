"""Finds where a value stands in the text that it was read from."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import Protocol

from wizard.core.findings import Place
from wizard.core.jsontext import TOKEN, key_of
from wizard.core.paths import JsonPath
from wizard.core.readers.escapes import ToWritten, through_escapes
from wizard.core.readers.lines import Lines

# Deep enough for a column's member, in a reverse task in a list of tasks.
MAX_LEVELS = 11


class Places(Protocol):
    """Says where the values of a task are written, be that in JSON or in code."""

    first_line: int

    def place_at(
        self, path: JsonPath, offset: int | None = None, *, is_about_value: bool = False
    ) -> Place:
        """Return the place of the member at `path` or, failing that, of the nearest around it.

        `offset` is a spot in the member's text. In code, a value can be written far from its key.
        """


class Positions:
    """The places in one text."""

    def __init__(
        self,
        text: str,
        *,
        first_line: int = 1,
        offsets: Mapping[JsonPath, int] | None = None,
        has_columns: bool = True,
    ) -> None:
        """`text` is valid JSON or empty, unless `offsets` says where each key stands in it.

        A text that had to be unquoted has the lines of its file, but not the columns.
        """
        self.text = text
        self.first_line = first_line
        self._given_offsets = offsets
        self._has_columns = has_columns
        self._lines = Lines(text)
        self._strings: dict[JsonPath, ToWritten | None] = {}

    def place_at(
        self, path: JsonPath, offset: int | None = None, *, is_about_value: bool = False
    ) -> Place:
        at = self.offset_at(path, offset)
        if at is None:
            return Place(self.first_line)
        place = self._lines.place_at(at)
        return place if self._has_columns else Place(place.line)

    def offset_at(self, path: JsonPath, offset: int | None = None) -> int | None:
        """Return where the member at `path` starts or, failing that, the nearest one around it.

        With `offset`, return where that character of the member's string is written.
        """
        if offset is not None and (to_written := self._string_at(path)):
            return to_written(offset)
        found = self._nearest(path)
        return self._offsets[found] if found else None

    def value_at(self, path: JsonPath) -> re.Match[str] | None:
        """Return the first token of the value at `path`, or of the nearest one around it."""
        found = self._nearest(path)
        if not found:
            return None
        # A member starts at its name, which a colon and the value follow.
        skipped = 0 if isinstance(found[-1], int) else 2
        tokens = TOKEN.finditer(self.text, self._offsets[found])
        return next(islice(tokens, skipped, None), None)

    def _nearest(self, path: JsonPath) -> JsonPath:
        while path and path not in self._offsets:
            path = path[:-1]
        return path

    def _string_at(self, path: JsonPath) -> ToWritten | None:
        if path not in self._strings:
            self._strings[path] = self._find_string(path)
        return self._strings[path]

    def _find_string(self, path: JsonPath) -> ToWritten | None:
        """Find the string at `path`. It may be inside another string that holds JSON."""
        value = self.value_at(path)
        if value is None or not value.group().startswith('"'):
            return None
        to_written = through_escapes(value)
        rest = path[len(self._nearest(path)) :]
        if not rest:
            return to_written
        try:
            held = json.loads(value.group())
            json.loads(held)  # Positions needs valid JSON
        except ValueError:
            return None
        to_held = Positions(held)._find_string(rest)
        if to_held is None:
            return None
        return lambda offset: to_written(to_held(offset))

    @cached_property
    def _offsets(self) -> Mapping[JsonPath, int]:
        if self._given_offsets is not None:
            return self._given_offsets
        return _json_offsets(self.text)


def _json_offsets(text: str) -> dict[JsonPath, int]:
    """Return where each member and each list item of valid JSON starts."""
    offsets: dict[JsonPath, int] = {}
    path: list[str | int] = []  # a name inside an object, and a position inside a list
    previous = None
    for match in TOKEN.finditer(text):
        word = match.group()
        in_list = bool(path) and isinstance(path[-1], int)
        start = None
        if word == ":" and previous:
            path[-1] = key_of(previous.group())
            start = previous.start()
        elif word in "]}":
            path.pop()
        elif word == ",":
            path[-1] = int(path[-1]) + 1 if in_list else ""
        elif in_list:
            start = match.start()
        if start is not None and len(path) <= MAX_LEVELS:
            offsets[tuple(path)] = start
        if word in "[{":
            path.append(0 if word == "[" else "")
        previous = match
    return offsets
