"""Reads the JSON in a string of code, parts of which may only be known at run time."""

import re
from contextlib import suppress

from wizard.core.jsontext import STRING, JsonError
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.core.readers.positions import Positions
from wizard.core.readers.unquote import ESCAPED, ESCAPED_TWICE, MEMBERS, JsonSource, json_in
from wizard.core.stand_ins import STAND_IN, START, names_in, stand_in
from wizard.sources.strings import replaced
from wizard.sources.values import Piece, String

# A JSON string or a bare word, and the colon after it if it is a key.
WORD = re.compile(
    rf"(?P<word>{STRING}|(?:{STAND_IN.pattern}|[\w.+-])++)(?P<colon>\s*+:)?", re.DOTALL
)
LOOKED_AT = 200  # characters on each side of a stand-in
NO_BRACES = Message("These members have no braces around them, so the text is not JSON.")


def read_json(string: String) -> tuple[JsonSource, String]:
    """Return the JSON in a string, and the string that its positions are in.

    If the JSON's shape is only known at run time, its value is one stand-in. A slip raises
    OpenError.
    """
    quoted, loose = _with_stand_ins_quoted(string, as_members=True)
    if MEMBERS.match(quoted.text) and not loose:
        raise string.spot.error("bad-syntax", NO_BRACES)
    try:
        return json_in(quoted.text), quoted
    except JsonError as error:
        if ESCAPED.match(quoted.text):
            raise string.spot.error("escaped-twice", ESCAPED_TWICE) from None
        if not loose:
            raise _placed(error, quoted) from None
    quoted, _ = _with_stand_ins_quoted(string, as_members=False)
    with suppress(JsonError):
        return json_in(quoted.text), quoted
    return JsonSource(stand_in(loose[0]), Positions("")), quoted


def _placed(error: JsonError, string: String) -> OpenError:
    text = Message("The JSON cannot be read: {cause}.", cause=error.cause)
    return string.spot_at(error.at).error(error.code, text)


def _with_stand_ins_quoted(string: String, *, as_members: bool) -> tuple[String, list[str]]:
    """Return the string as JSON would have it, and the stand-ins that are no key and no value.

    Each of those is taken for more members of an object, or else for more items of a list.
    """
    if string.is_known or ESCAPED.match(string.text):
        return string, []
    loose = []
    quoted_words = {}
    for match in WORD.finditer(string.text):
        word = match["word"]
        if START not in word:
            continue
        if not word.startswith('"'):
            before = string.text[max(match.start() - LOOKED_AT, 0) : match.start()].rstrip()
            word = f'"{word}"'
            if not match["colon"] and not before.endswith(":"):
                loose += names_in(word)
                after = string.text[match.end() : match.end() + LOOKED_AT].lstrip()
                word = _between(before, f"{word}:{word}" if as_members else word, after)
        if word != match["word"]:
            quoted_words[match.start()] = word + (match["colon"] or "")
    whole = String((Piece(string.text, string.spot_at),), string.spot)
    if not quoted_words:
        return whole, loose
    quoted = replaced(whole, WORD, lambda match: quoted_words.get(match.start(), match.group()))
    return quoted, loose


def _between(before: str, word: str, after: str) -> str:
    """Add the commas that the value must bring along."""
    first = "," if before and not before.endswith(("{", "[", ",")) else ""
    last = "," if after and not after.startswith(("}", "]", ",")) else ""
    return f"{first}{word}{last}"
