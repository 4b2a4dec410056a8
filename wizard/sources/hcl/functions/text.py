"""Functions on strings. Where they can, they keep the place of each character."""

import re
from collections.abc import Callable, Sequence

from wizard.sources.hcl.evaluation.conversions import as_items
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError, unknown_piece
from wizard.sources.hcl.functions.call import Call
from wizard.sources.strings import replaced, sliced
from wizard.sources.values import Encoded, Items, Piece, Scalar, String, Unresolved, Value

# A pattern from a file could take hours in Python, so only these usual ones are run.
PATTERNS = {
    r"/\s/": re.compile(r"[ \t\n\f\r]"),
    r"/\s+/": re.compile(r"[ \t\n\f\r]++"),
    r"/\n/": re.compile(r"\n"),
    "/\n/": re.compile(r"\n"),
    r"/\r?\n/": re.compile(r"\r?\n"),
    r"/[\r\n]/": re.compile(r"[\r\n]"),
    r"/[\r\n]+/": re.compile(r"[\r\n]++"),
}
# Terraform counts a letter with its marks, an emoji of several parts, or CRLF as one character.
JOINS_ITS_NEIGHBOUR = re.compile("[^\x00-\x0c\x0e-\u02ff\u3400-\u9fff]")
MAX_TRIMMED_KINDS = 100
MAX_REPLACED_PIECES = 1000


def characters_of(call: Call, index: int) -> str:
    """Return a text in which Python and Terraform count the same characters."""
    text = call.text(index)
    if JOINS_ITS_NEIGHBOUR.search(text):
        raise UnknownError
    return text


def lower(call: Call) -> Value:
    return _in_other_case(call, str.lower)


def upper(call: Call) -> Value:
    return _in_other_case(call, str.upper)


def _in_other_case(call: Call, change: Callable[[str], str]) -> Value:
    string = call.known_string(0)
    text = change(string.text)
    if len(text) != len(string.text) or "ς" in text:
        raise UnknownError  # Terraform changes one letter at a time, so ß does not become SS
    return String((Piece(text, string.spot_at),), string.spot)


def trimspace(call: Call) -> Value:
    return _trimmed(call, str.strip)


def chomp(call: Call) -> Value:
    return _trimmed(call, lambda text: text.rstrip("\r\n"))


def _trimmed(call: Call, trim: Callable[[str], str]) -> Value:
    if isinstance(call.value(0), Encoded):
        return call.value(0)
    string = call.string(0)
    kept = trim(string.text)
    start = string.text.find(kept)
    return sliced(string, start, start + len(kept))


def trim(call: Call) -> Value:
    string = call.known_string(0)
    characters = call.text(1)
    if len(characters) > MAX_TRIMMED_KINDS:
        raise UnknownError
    start = len(string.text) - len(string.text.lstrip(characters))
    return sliced(string, start, len(string.text.rstrip(characters)))


def trimprefix(call: Call) -> Value:
    string = call.known_string(0)
    kept = string.text.removeprefix(call.text(1))
    return sliced(string, len(string.text) - len(kept), len(string.text))


def trimsuffix(call: Call) -> Value:
    string = call.known_string(0)
    return sliced(string, 0, len(string.text.removesuffix(call.text(1))))


def substr(call: Call) -> Value:
    length = len(characters_of(call, 0))
    start = call.whole_number(1)
    count = call.whole_number(2)
    if start < -length or (start < 0 and count == 0):
        raise UnknownError  # Terraform's versions disagree
    if start < 0:
        start += length
    start = min(start, length)
    return sliced(call.known_string(0), start, length if count < 0 else start + count)


def replace(call: Call) -> Value:
    sought = call.text(1)
    if len(sought) > 1 and sought.startswith("/") and sought.endswith("/"):
        return _replace_pattern(call, sought)
    if not sought:
        raise UnknownError
    string = call.string(0)
    replacement = call.part(call.value(2))
    cause = unknown_piece(string)
    if cause and len(sought) > 1:
        raise UnknownError(cause)  # a match may reach into the unknown part
    parts: list[String | Unresolved] = []
    for piece in string.pieces:
        if piece.unresolved:
            parts.append(Unresolved(f"replace({piece.unresolved.name})", piece.unresolved.spot))
        elif piece.text.count(sought) > MAX_REPLACED_PIECES:
            parts.append(_replaced_without_places(call, piece.text, sought))
        else:
            parts += _with_between(call, replacement, _split(call, piece, sought))
    return call.joined(parts)


def _replaced_without_places(call: Call, text: str, sought: str) -> String:
    replacement = call.text(2)
    call.budget.spend_on_text(text.count(sought) * (len(replacement) + 1), call.spot)
    return call.made(text.replace(sought, replacement))


def _replace_pattern(call: Call, written: str) -> Value:
    replacement = call.text(2)
    if written not in PATTERNS or "$" in replacement:
        raise UnknownError
    string = call.known_string(0)
    most_matches = sum(map(string.text.count, " \t\n\f\r"))
    call.budget.spend_on_copies(most_matches, call.spot)
    call.budget.spend_on_text(most_matches * len(replacement), call.spot)
    return replaced(string, PATTERNS[written], lambda match: replacement)


def split(call: Call) -> Value:
    separator = call.text(0)
    if not separator:
        raise UnknownError
    string = call.known_string(1)
    return Items(_split(call, Piece(string.text, string.spot_at), separator), call.spot)


def _split(call: Call, piece: Piece, separator: str) -> list[String]:
    call.budget.spend(5 * (piece.text.count(separator) + 1), call.spot)
    whole = String((piece,), call.spot)
    parts = []
    start = 0
    for text in piece.text.split(separator):
        parts.append(sliced(whole, start, start + len(text)))
        start += len(text) + len(separator)
    return parts


def join(call: Call) -> Value:
    if len(call.arguments) < 2:
        raise EvaluationError
    items = [item for each in call.arguments[1:] for item in as_items(each, call.budget)]
    separator = call.part(call.value(0))
    return call.joined(_with_between(call, separator, [call.part(item) for item in items]))


def _with_between(
    call: Call, separator: String | Unresolved, parts: Sequence[String | Unresolved]
) -> list[String | Unresolved]:
    if isinstance(separator, String):
        call.budget.spend_on_copies(len(separator.pieces) * len(parts), call.spot)
    together = []
    for part in parts:
        together += [separator, part]
    return together[1:]


def indent(call: Call) -> Value:
    width = call.whole_number(0)
    if width < 0:
        raise EvaluationError
    text = call.text(1)
    call.budget.spend_on_text(width * (text.count("\n") + 1), call.spot)
    return call.made(text.replace("\n", "\n" + " " * width))


def startswith(call: Call) -> Value:
    return Scalar(call.text(0).startswith(call.text(1)), call.spot)


def endswith(call: Call) -> Value:
    return Scalar(call.text(0).endswith(call.text(1)), call.spot)


def strcontains(call: Call) -> Value:
    return Scalar(call.text(1) in call.text(0), call.spot)


FUNCTIONS = {
    "chomp": chomp,
    "endswith": endswith,
    "indent": indent,
    "join": join,
    "lower": lower,
    "replace": replace,
    "split": split,
    "startswith": startswith,
    "strcontains": strcontains,
    "substr": substr,
    "trim": trim,
    "trimprefix": trimprefix,
    "trimspace": trimspace,
    "trimsuffix": trimsuffix,
    "upper": upper,
}
