"""Removes the backslashes from a text, by the rules of the quotes around it."""

import re

from wizard.sources.shell.limits import ESCAPES_IN_STEP
from wizard.sources.shell.script import Script
from wizard.sources.shell.syntax import Literally, Quoting
from wizard.sources.strings import replaced
from wizard.sources.values import String

ANY_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
ESCAPES: dict[Quoting, re.Pattern[str]] = {
    "bare": ANY_ESCAPE,
    "operand": ANY_ESCAPE,
    "double": re.compile(r'\\([$`"\\\n])'),
    "quoted operand": re.compile(r'\\([$`"\\\n}])'),
    "heredoc": re.compile(r"\\([$`\\\n])"),
}
BYTE = re.compile(r"\\(?:x([0-9a-fA-F]{1,2})|([0-7]{1,3}))")
DOLLAR_ESCAPE = re.compile(
    r"""\\(?P<letter>[abeEfnrtv\\'"?])"""
    r"|(?P<bytes>(?:\\x[0-9a-fA-F]{1,2}+|\\[0-7]{1,3}+)++)"
    r"|\\(?P<code>u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8})"
    r"|\\c(?P<control>[A-Za-z])"
)
LETTERS = dict(zip("abeEfnrtv", "\a\b\x1b\x1b\f\n\r\t\v", strict=True))
LAST_CODE_POINT = 0x10FFFF


def unescaped(script: Script, part: Literally) -> String:
    script.spend_on_text(part.end - part.start)
    string = script.string(part.start, part.end)
    backslashes = script.text.count("\\", part.start, part.end)
    if part.quoting == "single" or not backslashes:
        return string
    script.spend(backslashes // ESCAPES_IN_STEP)
    if part.quoting == "dollar":
        return replaced(string, DOLLAR_ESCAPE, _in_dollar_quotes)
    return replaced(string, ESCAPES[part.quoting], escaped_character)


def escaped_character(match: re.Match[str]) -> str:
    return "" if match[1] == "\n" else match[1]


def _in_dollar_quotes(match: re.Match[str]) -> str:
    if letter := match["letter"]:
        return LETTERS.get(letter, letter)
    if match["bytes"]:
        return bytes(map(_byte, BYTE.finditer(match["bytes"]))).decode(errors="replace")
    if match["control"]:
        return chr(ord(match["control"]) % 32)
    return chr(min(int(match["code"][1:], 16), LAST_CODE_POINT))


def _byte(match: re.Match[str]) -> int:
    hexadecimal, octal = match.groups()
    return int(hexadecimal, 16) if hexadecimal else int(octal, 8) % 256
