"""Strict JSON in, and JSON out in the three spellings that users need."""

import json
import re
from decimal import Decimal
from typing import NoReturn

from wizard.core.catalog.model import Json

MAX_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 32
MAX_KEYS = 5000
MAX_DIGITS = 100

STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
STRUCTURE = re.compile(rf"{STRING}|[\[\]{{}}:,]", re.DOTALL)
TOKEN = re.compile(rf"{STRING}|[\[\]{{}}:,]|[^\s\[\]{{}}:,\"]+", re.DOTALL)
SURROGATE = re.compile("[\ud800-\udfff]")
CAUSES = [
    (r"//|/\*|#", "JSON has no comments"),
    (r"```", "this is a Markdown code fence; leave out the lines with ```"),
    (r"'", "JSON needs double quotes, not single ones"),
    ("[\u201c\u201d\u2018\u2019]", "this is a curly quote; JSON needs a straight double quote"),
    ("[\uff01-\uff5e\u3001\u3010\u3011]", "this is a full-width character; use the ASCII one"),
    ("[\u3000\xa0\u200b\ufeff]", "this is a special space; use a plain one"),
    (r"(?:True|False|None|TRUE|FALSE|NULL)\b", "JSON spells true, false and null in lower case"),
]
PARSER_WORDS = {
    "Expecting value": "a value is missing here",
    "Expecting property name": "a key in double quotes is missing here",
    "Expecting ','": "a comma or a closing bracket is missing here",
    "Expecting ':'": "a colon is missing here",
    "Unterminated": "this string is never closed",
    "Invalid control": "a string runs over a line end or a tab; close it, or write \\n or \\t",
    "Invalid \\": "JSON has no such escape; write a backslash as \\\\",
    "Extra data": "there is more text after the end of the document",
}
_COMPACT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


class JsonError(ValueError):
    def __init__(self, cause: str, text: str = "", at: int = 0, code: str = "bad-syntax") -> None:
        self.cause, self.code, self.at = cause, code, at
        self.line = text.count("\n", 0, at) + 1
        self.column = at - text.rfind("\n", 0, at)
        super().__init__(f"Line {self.line}, column {self.column}: {cause}.")


class _HookError(Exception):
    """Raised inside the parser, which does not tell its hooks where they are."""


def parse(text: str, slack: int = 1, max_keys: int = MAX_KEYS) -> Json:
    """Parse `text`, refusing what would not survive the trip: NaN, repeated keys, lost digits.

    `slack` multiplies the limits, for JSON that wraps several documents.
    """
    _check_size(text, slack, max_keys * slack)
    try:
        value = json.loads(
            text,
            object_pairs_hook=_unique,
            parse_constant=_refuse_constant,
            parse_float=_exact_float,
            parse_int=_short_int,
        )
    except json.JSONDecodeError as error:
        raise _explained(text, error) from None
    except _HookError:
        raise _first_refused(text) from None
    if ("\\u" in text or not text.isascii()) and SURROGATE.search(compact(value)):
        raise _first_refused(text)
    return value


def _check_size(text: str, slack: int, max_keys: int) -> None:
    if len(text) > MAX_BYTES * slack:
        raise JsonError("the document is larger than 4 MiB", code="too-large")
    if (
        text.count(":") + text.count(",") < max_keys
        and text.count("[") + text.count("{") <= MAX_DEPTH
    ):
        return
    depth = keys = commas = 0
    for match in STRUCTURE.finditer(text):
        mark = text[match.start()]
        depth += (mark in "[{") - (mark in "]}")
        keys += mark == ":"
        commas += mark == ","
        if depth > MAX_DEPTH * slack:
            raise JsonError("it is nested deeper than 32 levels", text, match.start(), "too-large")
        if keys > max_keys or commas >= max_keys:
            cause = f"it has more than {max_keys // slack:,} keys or list items"
            raise JsonError(cause, text, match.start(), "too-large")


def _unique(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise _HookError
    return members


def _refuse_constant(name: str) -> NoReturn:
    raise _HookError(f"{name} is not a JSON number")


def _exact_float(text: str) -> float:
    number = float(text)
    if len(text.lower().partition("e")[2]) > 5 or Decimal(repr(number)) != Decimal(text):
        raise _HookError("this number has more digits than can be kept; put it in quotes")
    return number


def _short_int(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise _HookError("this number has more than 100 digits; put it in quotes")
    return int(text)


def _first_refused(text: str) -> JsonError:
    """Find the place that a hook refused, by reading the tokens one at a time."""
    seen: list[set[str]] = []
    previous = None
    for match in TOKEN.finditer(text):
        word = match.group()
        if word in "{[":
            seen.append(set())
        elif word in "}]":
            seen.pop()
        elif word == ":" and previous:
            key = json.loads(previous.group())
            if key in seen[-1]:
                cause = "this key is given twice in one object"
                return JsonError(cause, text, previous.start(), "duplicate")
            seen[-1].add(key)
        elif word != "," and (cause := _scalar_fault(word)):
            return JsonError(cause, text, match.start())
        previous = match
    return JsonError("this is not JSON")


def _scalar_fault(word: str) -> str:
    try:
        value = json.loads(
            word, parse_constant=_refuse_constant, parse_float=_exact_float, parse_int=_short_int
        )
    except (_HookError, ValueError) as error:
        return str(error) if isinstance(error, _HookError) else "this is not a JSON value"
    halved = isinstance(value, str) and SURROGATE.search(value)
    return "this string holds half of a Unicode character" if halved else ""


def _explained(text: str, error: json.JSONDecodeError) -> JsonError:
    at = error.pos
    before = text[:at].rstrip()
    if error.msg.startswith("Illegal trailing"):
        return JsonError("remove this trailing comma", text, at)
    if before.endswith(",") and text[at : at + 1] in ("}", "]"):
        return JsonError("remove this trailing comma", text, len(before) - 1)
    if at >= len(text):
        return JsonError("the text ends before the document does", text, at)
    causes = [cause for pattern, cause in CAUSES if re.compile(pattern).match(text, at)]
    causes += [words for start, words in PARSER_WORDS.items() if error.msg.startswith(start)]
    return JsonError(causes[0] if causes else "this is not JSON", text, at)


def compact(value: Json) -> str:
    return _COMPACT.encode(value)


def pretty(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def as_text(value: Json) -> str:
    """Text as it is, and anything else as JSON."""
    return value if isinstance(value, str) else compact(value)
