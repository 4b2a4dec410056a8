"""Reads JSON text as values with their spots.

Python's own parser checks the text. An object or a list is only taken apart when someone looks
into it, since a plan is large and little of it is wanted.
"""

import json
import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import Any

from wizard.core.catalog.model import Json
from wizard.core.jsontext import MAX_DIGITS, NOT_JSON, STRING, JsonError, count_keys, key_of, parse
from wizard.core.messages import Message
from wizard.core.readers.escapes import ESCAPE
from wizard.core.readers.opened import OpenError
from wizard.sources.files import SourceFile
from wizard.sources.values import Items, Map, Member, Piece, Scalar, Spot, String, Value

MAX_KEYS = 200_000  # a plan spends some 25 bytes on each, so this is past 4 MiB
MAX_DEPTH = 128
MAX_ENTRIES = 50_000  # of one object or list that is taken apart
LANDMARK_DISTANCE = 128  # in characters of a string's value

# These only ever meet valid JSON.
NEXT_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{STRING})*+([\[\]{{}}]|\Z)', re.DOTALL)
FIRST_TOKEN = rf'(?P<value>{STRING}|[\[{{]|[^\s,\]}}"]++)'
NEXT_ITEM = re.compile(rf"[\s,]*+{FIRST_TOKEN}?", re.DOTALL)
NEXT_MEMBER = re.compile(rf"[\s,]*+(?P<key>{STRING})?+[\s:]*+{FIRST_TOKEN}?", re.DOTALL)
CHARACTER = re.compile(rf"{ESCAPE.pattern}|.", re.DOTALL)
TO_NEXT_LANDMARK = re.compile(rf"(?:{CHARACTER.pattern}){{1,{LANDMARK_DISTANCE}}}+", re.DOTALL)

TOO_DEEP = Message("This is nested deeper than {limit} levels.", limit=MAX_DEPTH)
TOO_MANY = Message("This has more than {limit} keys or list items.", limit=f"{MAX_KEYS:,}")
TOO_MANY_ENTRIES = Message(
    "This object or list has more than {limit} keys or items.", limit=f"{MAX_ENTRIES:,}"
)


def tree_of(file: SourceFile, *, repeats_as_list: bool = False) -> Value:
    """Return all of a JSON file as one value, or raise OpenError."""
    return JsonFile(file, repeats_as_list=repeats_as_list).root


class JsonFile:
    """A file of JSON, as `plain` values and as a `root` with spots. It raises OpenError.

    Of a repeated key the last value counts. With `repeats_as_list`, the objects under a repeated
    key become one list, which is what they mean to Terraform.
    """

    def __init__(self, file: SourceFile, *, repeats_as_list: bool = False) -> None:
        self.file = file
        self.text = file.text
        self.repeats_as_list = repeats_as_list
        self.plain = _parsed(file)
        self._opening, self._closing = _brackets(file)

    @property
    def root(self) -> Value:
        return self.value_at(len(self.text) - len(self.text.lstrip()))

    def value_at(self, start: int) -> Value:
        spot = Spot(self.file, start)
        if self.text[start] == "{":
            return Map(_Members(self, start), spot)
        if self.text[start] == "[":
            return Items(_Items(self, start), spot)
        value, end = _DECODER.raw_decode(self.text, start)
        if isinstance(value, str):
            return _string(value, spot, end - 1)
        return Scalar(value, spot)

    def entries(self, start: int, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Yield a match for each member or item of the object or list at `start`."""
        at = start + 1
        count = 0
        while (match := pattern.match(self.text, at)) and match["value"]:
            count += 1
            if count > MAX_ENTRIES:
                raise Spot(self.file, start).error("too-large", TOO_MANY_ENTRIES)
            yield match
            at = match.end()
            if self.text[at - 1] in "[{":
                at = self._closing[bisect_left(self._opening, at - 1)] + 1


class _Members(Mapping[str, Member]):
    def __init__(self, json_file: JsonFile, start: int) -> None:
        self._json = json_file
        self._start = start
        self._made: dict[str, Member] = {}
        self._earlier: dict[str, list[int]] = {}  # the other objects under a repeated key

    @cached_property
    def _starts(self) -> dict[str, tuple[int, int]]:
        """By key: where the key starts, and where its value does."""
        starts: dict[str, tuple[int, int]] = {}
        for match in self._json.entries(self._start, NEXT_MEMBER):
            key = key_of(match["key"])
            if key in starts and self._json.repeats_as_list and match["value"] == "{":
                self._earlier.setdefault(key, []).append(starts[key][1])
            starts[key] = (match.start("key"), match.start("value"))
        return starts

    def __getitem__(self, key: str) -> Member:
        if key not in self._made:
            key_start, value_start = self._starts[key]
            value = self._json.value_at(value_start)
            if key in self._earlier:
                value = Items([*map(self._json.value_at, self._earlier[key]), value], value.spot)
            self._made[key] = Member(Spot(self._json.file, key_start), value)
        return self._made[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._starts)

    def __len__(self) -> int:
        return len(self._starts)


class _Items(Sequence[Value]):
    def __init__(self, json_file: JsonFile, start: int) -> None:
        self._json = json_file
        self._start = start
        self._made: dict[int, Value] = {}

    @cached_property
    def _starts(self) -> list[int]:
        return [match.start("value") for match in self._json.entries(self._start, NEXT_ITEM)]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        start = self._starts[index]
        if start not in self._made:
            self._made[start] = self._json.value_at(start)
        return self._made[start]

    def __len__(self) -> int:
        return len(self._starts)


def _whole_number(digits: str) -> int | float:
    """Python refuses to read a very long whole number, which is valid JSON all the same."""
    return int(digits) if len(digits) <= MAX_DIGITS else float(digits)


_DECODER = json.JSONDecoder(parse_int=_whole_number)


def _parsed(file: SourceFile) -> Json:
    """Unlike a document, a file of code may repeat a key or have a number with many digits."""
    if count_keys(file.text) > MAX_KEYS:
        raise Spot(file, 0).error("too-large", TOO_MANY)
    try:
        value: Json = _DECODER.decode(file.text)
    except RecursionError:
        raise Spot(file, 0).error("too-large", TOO_DEEP) from None
    except json.JSONDecodeError as error:
        at = error.pos
    else:
        return value
    raise _syntax_error(file, at)


def _syntax_error(file: SourceFile, at: int) -> OpenError:
    """The strict parser knows the likely cause of each slip."""
    error = JsonError(NOT_JSON, at=at)
    try:
        parse(file.text, slack=4, max_keys=MAX_KEYS)
    except JsonError as explained:
        error = explained
    text = Message("The JSON cannot be read: {cause}.", cause=error.cause)
    return Spot(file, error.at).error(error.code, text)


def _brackets(file: SourceFile) -> tuple["array[int]", "array[int]"]:
    """Return the offset of each opening bracket, in order, and that of its closing one."""
    opening = array("l")
    closing = array("l")
    still_open: list[int] = []
    for match in NEXT_BRACKET.finditer(file.text):
        bracket = match[1]
        if bracket in ("]", "}"):
            closing[still_open.pop()] = match.start(1)
        elif bracket:
            still_open.append(len(opening))
            opening.append(match.start(1))
            closing.append(0)
            if len(still_open) > MAX_DEPTH:
                raise Spot(file, match.start(1)).error("too-large", TOO_DEEP)
    return opening, closing


def _string(value: str, quote: Spot, end: int) -> String:
    """Return the string that is written between `quote` and the closing one at `end`."""
    file = quote.file
    start = quote.offset + 1
    if len(value) == end - start:
        return String((Piece(value, lambda offset: Spot(file, start + offset)),), quote)

    # Worked out only for a finding, since a long list has 100,000 escapes.
    @cache
    def landmarks() -> list[int]:
        return [start, *(each.end() for each in TO_NEXT_LANDMARK.finditer(file.text, start, end))]

    def spot_at(offset: int) -> Spot:
        if offset >= len(value):
            return Spot(file, end)
        landmark, steps = divmod(offset, LANDMARK_DISTANCE)
        characters = CHARACTER.finditer(file.text, landmarks()[landmark])
        return Spot(file, next(islice(characters, steps, None)).start())

    return String((Piece(value, spot_at),), quote)
