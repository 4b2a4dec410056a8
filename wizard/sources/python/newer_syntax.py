"""Rewrites syntax that is newer than Python 3.11, so that valid code gets no error.

Each character keeps its offset. A field of an f-string that is rewritten becomes unresolved.
"""

import re

from wizard.sources.python.f_strings import field_end
from wizard.sources.python.tokens import TOKEN

TYPE_PARAMETERS = r"\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,99}+\]){0,99}+\]){1,300}+\]"
GENERIC = re.compile(rf"(?:def|class|type) \w{{1,99}}+({TYPE_PARAMETERS})")
TYPE_ALIAS = re.compile(r"type( )\w{1,99}+ *+[=\[]")
EXCEPTIONS = re.compile(r"except\*? [\w.]{1,99}+((?:, ?[\w.]{1,99}+){1,20}+):")
OPENING_QUOTE = re.compile(r"\"\"\"|'''|\"|'")
IN_F_STRING = re.compile(r"""\\[^{]|\{\{|[{'"\n]""")
MAX_SIGNS = 50_000
MAX_FIELD_LENGTH = 2000

Edit = tuple[int, str]  # where it starts, and what is written over the text there


def in_older_syntax(text: str) -> str:
    edits: list[Edit] = []
    at = 0
    signs_left = MAX_SIGNS
    while (match := TOKEN.match(text, at)) and match["token"]:
        at = match.end()
        start = match.start("token")
        prefix = (match["prefix"] or "").lower()
        if "f" in prefix or "t" in prefix:
            if prefix in ("t", "rt", "tr"):
                edits.append((start, prefix.replace("t", "f")))
            at, signs = _edit_f_string(text, match.start("quoted"), edits, signs_left)
            signs_left -= signs
        elif match["token"] in ("def", "class", "type", "except"):
            edits += _edits_of_statement(text, start)
        signs_left -= 1
        if signs_left < 0:
            break
    return _edited(text, edits)


def _edits_of_statement(text: str, start: int) -> list[Edit]:
    edits = []
    if alias := TYPE_ALIAS.match(text, start):
        edits.append((alias.start(1), "_"))
    if surplus := GENERIC.match(text, start) or EXCEPTIONS.match(text, start):
        edits.append((surplus.start(1), " " * len(surplus[1])))
    return edits


def _edit_f_string(text: str, start: int, edits: list[Edit], signs_left: int) -> tuple[int, int]:
    """Add the edits. Return where the string ends, and how many signs were looked at."""
    opening = OPENING_QUOTE.match(text, start)
    quote = opening.group() if opening else ""
    at = start + len(quote)
    signs = 0
    while signs < signs_left and (sign := IN_F_STRING.search(text, at)):
        signs += 1
        at = sign.end()
        if text.startswith(quote, sign.start()):
            return sign.start() + len(quote), signs
        if sign.group() == "\n" and len(quote) == 1:
            break
        if sign.group() == "{":
            at = field_end(text, sign.start(), min(at + MAX_FIELD_LENGTH, len(text)))
            field = text[sign.start() : at]
            signs += field.count("{")
            is_newer = any(mark in field for mark in (quote, "\\", "\n"))
            if is_newer and field.endswith("}"):
                edits.append((sign.start() + 1, "_".ljust(len(field) - 2)))
    return at, signs


def _edited(text: str, edits: list[Edit]) -> str:
    parts = []
    at = 0
    for start, new in edits:
        if start >= at:
            parts += [text[at:start], new]
            at = start + len(new)
    return "".join([*parts, text[at:]])
