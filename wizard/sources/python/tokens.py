"""Bounds what Python's parser is given, since it takes hundreds of bytes for each token."""

import re
from functools import partial

from wizard.sources.files import SourceFile
from wizard.sources.python.data import PYTHON, Data, DataReader
from wizard.sources.python.f_strings import fields_in
from wizard.sources.python.limits import (
    MAX_LENGTH_WITH_EMOJI,
    MAX_LINES,
    MAX_TOKENS,
    TOO_LONG_WITH_EMOJI,
    TOO_MANY_LINES,
    TOO_MANY_TOKENS,
    most_data_values,
)
from wizard.sources.values import Spot

# A string's quotes and what is between them. One that is not closed goes as far as it can.
QUOTED = "|".join(
    [
        r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?',
        r"'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?",
        r'"(?:[^"\\\n]++|\\\r\n|\\.)*+"?',
        r"'(?:[^'\\\n]++|\\\r\n|\\.)*+'?",
    ]
)
TOKEN = re.compile(
    rf"(?:\s++|#[^\r\n]*+)*+(?P<token>(?P<prefix>[a-zA-Z]{{0,2}})(?P<quoted>{QUOTED})"
    r"|[0-9][0-9_]*+|\w++|.|\Z)",
    re.DOTALL,
)
EMOJI = re.compile("[\U00010000-\U0010ffff]")
BEFORE_LIST = ("=", "(", ",", ":", "[", "in", "return")  # elsewhere, `[` may start a subscript
MIN_DATA_LENGTH = 1000
SURELY_SMALL = 10_000
# Python 3.11 goes through a whole f-string again for each of its fields.
CHARACTERS_PER_TOKEN = 10_000


def without_long_data(file: SourceFile, text: str) -> tuple[str, dict[int, Data]]:
    """Return the text with each long literal of plain data emptied, and those by their offsets.

    Every other character keeps its offset. It raises OpenError if too much is left.
    """
    if len(text) <= SURELY_SMALL:
        return text, {}
    if text.count("\n") > MAX_LINES:
        raise Spot(file, 0).error("too-large", TOO_MANY_LINES)
    if len(text) > MAX_LENGTH_WITH_EMOJI and EMOJI.search(text):
        raise Spot(file, 0).error("too-large", TOO_LONG_WITH_EMOJI)
    reader = DataReader(PYTHON, most_data_values(file))
    literals = {}
    count = 0
    at = 0
    previous = ""
    while (match := TOKEN.match(text, at)) and match["token"]:
        token = match["token"]
        start = match.start("token")
        count += _cost(match)
        if count > MAX_TOKENS:
            raise Spot(file, start).error("too-large", TOO_MANY_TOKENS)
        at = match.end()
        may_be_data = token == "{" or (token == "[" and previous in BEFORE_LIST)
        if may_be_data and reader.values_left > 0:
            data = reader.read(text, start, partial(Spot, file))
            if data and data.end - start >= MIN_DATA_LENGTH:
                literals[start] = data
                at = data.end
        previous = token
    return _emptied(text, literals), literals


def _cost(match: re.Match[str]) -> int:
    """Return how many tokens the parser makes of this one, and of the line end before it."""
    cost = 1
    if match.string.find("\n", match.start(), match.start("token")) >= 0:
        cost += 1
    if match["quoted"] and "f" in match["prefix"].lower():
        cost += _cost_of_fields(match["quoted"])
    return cost


def _cost_of_fields(quoted: str) -> int:
    cost = 0
    for start, end in fields_in(quoted, 0, len(quoted)):
        cost += 2 + (end - start) // 2 + len(quoted) // CHARACTERS_PER_TOKEN
        if cost > MAX_TOKENS:
            break
    return cost


def _emptied(text: str, literals: dict[int, Data]) -> str:
    parts = []
    at = 0
    for start, data in literals.items():
        parts += [text[at : start + 1], " " * (data.end - start - 2)]
        at = data.end - 1
    return "".join([*parts, text[at:]])
