"""Reads plain data, with its places: a long literal in the code, or the text for `json.loads`.

A list of 27,000 tables takes 160 MB as a syntax tree. Here it stays in a compact form, and each
value is made when it is asked for.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from wizard.core.limits import MAX_DEPTH
from wizard.sources.values import Items, Map, Member, Piece, Scalar, Spot, String, Value

SpotAt = Callable[[int], Spot]
# By key or index: where the key starts, where the value starts, and the value's token or rows.
Rows = dict[Any, tuple[int, int, Any]]

GAP = r"[ \t\r\n]*+(?:#[^\n]*+[ \t\r\n]*+)*+"
NUMBER = r"-?(?:0|[1-9][0-9]{0,29})(?:\.[0-9]{1,30})?(?:[eE][+-]?[0-9]{1,2})?"
# A literal with any rarer escape is left to Python's own parser.
ESCAPE = r"""\\(?:[\\'"nrtbf]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})"""
PYTHON_STRING = rf""""(?:[^"\\\n]++|{ESCAPE})*+"|'(?:[^'\\\n]++|{ESCAPE})*+'"""
JSON_STRING = r'"(?:[^"\\]++|\\.)*+"'
ROW = (
    r"{gap}(?:(?P<end>[\]}}])|(?:(?P<key>{string}){gap}:{gap})?"
    r"(?P<value>{string}|{number}|{words}|[\[{{]))(?P<comma>{gap},)?"
)
PYTHON_ROW = re.compile(
    ROW.format(gap=GAP, string=PYTHON_STRING, number=NUMBER, words="True|False|None")
)
JSON_ROW = re.compile(
    ROW.format(gap=r"\s*+", string=JSON_STRING, number=NUMBER, words="true|false|null")
)
COMMA_AFTER_BRACKET = re.compile(f"{GAP},")
# As far as the search for a row may have gone, if it found none.
UNTIL_MISS = re.compile(rf"(?:{GAP}(?:['\"][^\n]*+)?:?){{2}}")
MAX_REPEATS = 20
WORDS = {"true": True, "false": False, "null": None, "True": True, "False": False, "None": None}
CHARACTERS_PER_VALUE = 200  # reading so many costs as much as one value


class Notation(NamedTuple):
    match_row: Callable[[str, int], re.Match[str] | None]
    unescape: Callable[[str], str]

    def text_of(self, token: str) -> str:
        return self.unescape(token) if "\\" in token else token[1:-1]


def _python_text(token: str) -> str:
    return token[1:-1].encode("latin-1", "backslashreplace").decode("unicode_escape")


PYTHON = Notation(PYTHON_ROW.match, _python_text)
JSON = Notation(JSON_ROW.match, json.loads)


class Data(NamedTuple):
    value: Value
    end: int
    repeated_keys: list[Spot]


class DataReader:
    """Counts what it has read, and reads no more past the limit."""

    def __init__(self, notation: Notation, limit: int) -> None:
        self.notation = notation
        self.values_left = limit

    def read(self, text: str, start: int, spot_at: SpotAt) -> Data | None:
        """Return the dict or list that starts at `start`, or None if it is not plain data."""
        repeats: list[int] = []
        rows: Rows = {}
        end, is_whole = self._read_rows(text, start, rows, repeats, depth=1)
        if not is_whole:
            self.values_left -= (end - start) // CHARACTERS_PER_VALUE  # its parts are read again
            return None
        value = _View(text, self.notation, spot_at).value(start, rows)
        return Data(value, end, [spot_at(at) for at in repeats[:MAX_REPEATS]])

    def _read_rows(
        self, text: str, start: int, rows: Rows, repeats: list[int], depth: int
    ) -> tuple[int, bool]:
        """Fill `rows`. Return how far it got, and whether that is the closing bracket."""
        is_dict = text[start] == "{"
        match_row = self.notation.match_row
        at = start + 1
        may_go_on = True
        while row := match_row(text, at):
            end, key, token, comma = row.groups()
            if end:
                return row.end("end"), is_dict == (end == "}")
            self.values_left -= 1
            if self.values_left < 0 or not may_go_on or is_dict != bool(key):
                return row.end(), False
            at = row.end()
            value_start = row.start("value")
            if token in "[{":
                if depth == MAX_DEPTH:
                    return at, False
                token = {}
                at, is_whole = self._read_rows(text, value_start, token, repeats, depth + 1)
                if not is_whole:
                    return at, False
                comma = COMMA_AFTER_BRACKET.match(text, at)
                at = comma.end() if comma else at
            may_go_on = bool(comma)
            name = self.notation.text_of(key) if key else len(rows)
            if name in rows:
                repeats.append(row.start("key"))
            rows[name] = (row.start("key"), value_start, token)
        passed = UNTIL_MISS.match(text, at)
        return passed.end() if passed else at, False


class _View(NamedTuple):
    """Makes values from rows."""

    text: str
    notation: Notation
    spot_at: SpotAt

    def value(self, start: int, token: str | Rows) -> Value:
        spot = self.spot_at(start)
        if isinstance(token, dict) and self.text[start] == "{":
            return Map(DataMembers(self, token), spot)
        if isinstance(token, dict):
            return Items([self.value(at, item) for _, at, item in token.values()], spot)
        if token in WORDS:
            return Scalar(WORDS[token], spot)
        if token[0] not in "'\"":
            return Scalar(json.loads(token), spot)
        if "\\" in token:
            return String((Piece(self.notation.unescape(token), lambda offset: spot),), spot)
        return String((Piece(token[1:-1], lambda offset: self.spot_at(start + 1 + offset)),), spot)


class DataMembers(Mapping[str, Member]):
    __slots__ = ("_rows", "_view")

    def __init__(self, view: _View, rows: Rows) -> None:
        self._view = view
        self._rows = rows

    def __getitem__(self, key: str) -> Member:
        key_start, value_start, token = self._rows[key]
        return Member(self._view.spot_at(key_start), self._view.value(value_start, token))

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
