"""Works out the text between a template's markers: its escapes, `~` and indentation."""

import re
from functools import partial
from typing import NamedTuple

from wizard.sources.hcl.parsing.scanner import Scanner
from wizard.sources.strings import replaced, sliced
from wizard.sources.values import Piece, Spot, String, written_at

HEX = "[0-9a-fA-F]"
WHOLE_CHARACTER = rf"(?![dD][89a-fA-F]){HEX}{{4}}"
BACKSLASH_ESCAPE = rf'\\(?:[nrt"\\]|(?:u|U0000){WHOLE_CHARACTER}|U00(?:0[1-9a-fA-F]|10){HEX}{{4}})'
SIGN_AS_TEXT = r"\$\$\{|%%\{|[$%](?!\{)"
QUOTED_STRETCH = rf'[^"\\$%\n]++|{BACKSLASH_ESCAPE}|{SIGN_AS_TEXT}'
SHORT_TEXT = rf"(?:{QUOTED_STRETCH}){{0,200}}+"
DOUBLED_SIGN = re.compile(r"\$\$\{|%%\{")
ESCAPE = re.compile(rf"{BACKSLASH_ESCAPE}|{DOUBLED_SIGN.pattern}")
MEANINGS = {"\\n": "\n", "\\r": "\r", "\\t": "\t", '\\"': '"', "\\\\": "\\"}
MEANINGS |= {"$${": "${", "%%{": "%{"}
MAX_SHORT_LENGTH = 1000
# The indentation of a line that is not blank. A marker may follow the end of the text.
INDENT = re.compile(r"^[^\S\n]*+(?!\n)", re.MULTILINE)
ESCAPES_IN_STEP = 3


class Literal(NamedTuple):
    """Where a text between two markers is written."""

    start: int
    end: int


def short_string(written: str, spot: Spot, scanner: Scanner) -> String:
    """Return a quoted string without markers. It keeps no more than it must, as there are many."""
    whole = String((Piece(written, spot.after),), spot)
    if "\\" not in written and "{" not in written:
        return whole
    if len(written) > MAX_SHORT_LENGTH:
        return _unescaped(whole, ESCAPE, scanner)
    text, escapes = ESCAPE.subn(_meaning, written)
    scanner.spend(1 + escapes / ESCAPES_IN_STEP)
    return String((Piece(text, partial(_spot_in_escaped, spot, len(written))),), spot)


def _spot_in_escaped(start: Spot, length: int, offset: int) -> Spot:
    written = written_at(start.file, start.offset, start.offset + length)
    return replaced(written, ESCAPE, _meaning).spot_at(offset)


def of_quoted(texts: list[Literal], scanner: Scanner) -> list[String]:
    strings = []
    for index, text in enumerate(texts):
        string = _unescaped(written_at(scanner.file, *text), ESCAPE, scanner)
        if index > 0 and _follows_tilde(text, scanner):
            string = sliced(string, len(string.text) - len(string.text.lstrip()), len(string.text))
        if index < len(texts) - 1 and _precedes_tilde(text, scanner):
            string = sliced(string, 0, len(string.text.rstrip()))
        strings.append(string if string.pieces else written_at(scanner.file, text.end, text.end))
    return strings


def of_lines(texts: list[Literal], scanner: Scanner, *, is_indented: bool) -> list[String]:
    """Return the texts of a heredoc or a file. There, a `~` reaches no further than one line."""
    strings = []
    for index, text in enumerate(texts):
        start, end = text
        if index > 0 and _follows_tilde(text, scanner):
            line_end = scanner.text.find("\n", start, end)
            first_line = scanner.text[start : end if line_end < 0 else line_end + 1]
            start += len(first_line) - len(first_line.lstrip())
        if index < len(texts) - 1 and _precedes_tilde(text, scanner):
            line_start = scanner.text.rfind("\n", start, end - 1) + 1
            last_line = scanner.text[max(line_start, start) : end]
            end -= len(last_line) - len(last_line.rstrip())
        strings.append(written_at(scanner.file, start, end))
    if is_indented:
        strings = _without_indentation(strings, scanner)
    return [_unescaped(string, DOUBLED_SIGN, scanner) for string in strings]


def _follows_tilde(text: Literal, scanner: Scanner) -> bool:
    return scanner.text.endswith("~}", 0, text.start)


def _precedes_tilde(text: Literal, scanner: Scanner) -> bool:
    return scanner.text.startswith(("${~", "%{~"), text.end)


def _unescaped(string: String, escape: re.Pattern[str], scanner: Scanner) -> String:
    text = string.pieces[0].text
    escapes = text.count("\\") + text.count("$${") + text.count("%%{")
    scanner.spend(3 + escapes / ESCAPES_IN_STEP)
    if not escapes:
        return string
    scanner.spend(5)  # for what finds the places later
    return replaced(string, escape, _meaning)


def _meaning(escape: re.Match[str]) -> str:
    written = escape.group()
    return MEANINGS.get(written) or chr(int(written[2:], 16))


def _without_indentation(strings: list[String], scanner: Scanner) -> list[String]:
    """Take from every line as much indentation as the line with the least has."""
    widths: set[int] = set()
    for string in strings:
        scanner.spend(5 + string.text.count("\n"))
        for indent in INDENT.finditer(string.text):
            is_first_line = indent.start() == 0
            is_after_last_line = string is strings[-1] and indent.start() == len(string.text)
            if is_after_last_line or (is_first_line and string is not strings[0]):
                continue
            widths.add(len(indent.group()))
    width = min(widths, default=0)

    def in_first_text(indent: re.Match[str]) -> str:
        return indent.group()[width:]

    def after_marker(indent: re.Match[str]) -> str:
        return indent.group()[width:] if indent.start() else indent.group()

    first = replaced(strings[0], INDENT, in_first_text)
    return [first, *(replaced(string, INDENT, after_marker) for string in strings[1:])]
