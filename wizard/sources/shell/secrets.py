"""Keeps the parts of a password that the shell takes for code out of every report."""

import re

from wizard.core.secrets.clues import names_secret
from wizard.sources.shell.script import Script
from wizard.sources.values import String, Unresolved, joined

# A key of JSON, and its text as far as it goes.
KEY_AND_TEXT = re.compile(r'"(?P<key>[\w.-]{1,80}+)\\?"\s*+:\s*+\\?"(?P<text>(?:[^"\\]|\\.)*+)\Z')
LOOKED_AROUND = 200
STEPS_FOR_A_PIECE = 3


def without_names_in_secrets(script: Script, option: str, string: String) -> String:
    """Return an option's value. In the password "ab$cd", the stand-in does not name `$cd`."""
    if len(string.pieces) == 1 or string.is_known:
        return string
    script.spend(len(string.pieces) * STEPS_FOR_A_PIECE)
    parts: list[String | Unresolved] = []
    start = 0
    for piece in string.pieces:
        end = start + len(piece.text)
        unresolved = piece.unresolved
        secret = _secret_around(option, string.text, start, end) if unresolved else None
        if secret and unresolved and not unresolved.is_secret:
            parts.append(Unresolved(f"part-of-{secret}", unresolved.spot))
        else:
            parts.append(String((piece,), string.spot))
        start = end
    return joined(parts, string.spot)


def _secret_around(option: str, value: str, start: int, end: int) -> str | None:
    """Return the name of the secret of which that stretch is a part, but not the whole."""
    if names_secret(option):
        return option
    member = KEY_AND_TEXT.search(value, max(start - LOOKED_AROUND, 0), start)
    if member is None or not names_secret(member["key"]):
        return None
    is_whole = not member["text"] and value.startswith(('"', '\\"'), end)
    return None if is_whole else member["key"]
