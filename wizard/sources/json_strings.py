"""Reads the JSON in a string of code, parts of which may only be known at run time."""

import re
from collections import Counter

from wizard.core.jsontext import STRING, JsonError
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.core.readers.positions import Positions
from wizard.core.readers.unquote import ESCAPED, ESCAPED_TWICE, MEMBERS, JsonSource, json_in
from wizard.core.unresolved import STAND_IN, START, names_in, stand_in
from wizard.sources.strings import replaced
from wizard.sources.values import Piece, String

# A JSON string or a bare word, and the colon after it if it is a key.
WORD = re.compile(
    rf"(?P<word>{STRING}|(?:{STAND_IN.pattern}|[\w.+-])++)(?P<colon>\s*+:)?", re.DOTALL
)
# A stand-in after one of these is a whole value. Anywhere else it may bring commas or brackets.
BEFORE_VALUE = re.compile(r":\s*+$")
LOOKED_BACK = 200
NO_BRACES = Message("These members have no braces around them, so the text is not JSON.")


def read_json(string: String) -> tuple[JsonSource, String]:
    """Return the JSON in a string, and the string that its positions are in.

    If the JSON's shape is only known at run time, its value is one stand-in. A slip raises
    OpenError.
    """
    quoted, is_shape_known = _with_stand_ins_quoted(string)
    if MEMBERS.match(quoted.text) and is_shape_known:
        raise string.spot.error("bad-syntax", NO_BRACES)
    try:
        return json_in(quoted.text), quoted
    except JsonError as error:
        if ESCAPED.match(quoted.text):
            raise string.spot.error("escaped-twice", ESCAPED_TWICE) from None
        if is_shape_known:
            raise _placed(error, quoted) from None
    whole = stand_in(names_in(string.text)[0])
    return JsonSource(whole, Positions("")), quoted


def _placed(error: JsonError, string: String) -> OpenError:
    text = Message("The JSON cannot be read: {cause}.", cause=error.cause)
    return string.spot_at(error.at).error(error.code, text)


def _with_stand_ins_quoted(string: String) -> tuple[String, bool]:
    """Return the string as JSON would have it, and whether each stand-in is in one value."""
    if string.is_known or ESCAPED.match(string.text):
        return string, True
    is_shape_known = True
    calls: Counter[str] = Counter()
    quoted_words = {}
    for match in WORD.finditer(string.text):
        word = match["word"]
        if START not in word:
            continue
        if not word.startswith('"'):
            before = string.text[max(match.start() - LOOKED_BACK, 0) : match.start()]
            is_shape_known &= bool(match["colon"] or BEFORE_VALUE.search(before))
            word = f'"{word}"'
        if match["colon"] and ")>" in word:
            # Two calls of one function can give two different keys.
            calls[word] += 1
            if calls[word] > 1:
                word = word.replace(")>", f")#{calls[word]}>", 1)
        quoted_words[match.start()] = word + (match["colon"] or "")
    whole = String((Piece(string.text, string.spot_at),), string.spot)
    quoted = replaced(whole, WORD, lambda match: quoted_words.get(match.start(), match.group()))
    return quoted, is_shape_known
