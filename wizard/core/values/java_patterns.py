"""Checks a regular expression as Java would read it, without compiling or running it."""

import re

from wizard.core.findings import Problem

PIECE = re.compile(
    r"(?P<quoted>\\Q.*?(?:\\E|\Z))"
    r"|(?P<escape>\\[pPxN]\{[^{}]{0,60}\}|\\.)"
    r"|\(\?[a-zA-Z-]{1,12}\)"  # flags
    r"|(?P<open>\((?:\?(?:[:=!>]|<[=!]|P?<\w{1,60}>|[a-zA-Z-]{1,12}:))?)"
    r"|(?P<quantifier>(?:[*+?]|\{[0-9]{1,9}(?:,[0-9]{0,9})?\})[?+]?)"
    r"|.",
    re.DOTALL,
)
JAVA_ESCAPES = frozenset("pPhHRXGze")


def _error(what: str, at: int) -> Problem:
    return Problem("bad-syntax", f"Enter a regular expression; {what} at character {at + 1}.")


def check_pattern(text: str) -> Problem | None:
    if text.replace(".", "").isidentifier():  # a plain name, as most are
        return None
    groups: list[int] = []
    classes: list[int] = []
    java = doubt = ""
    repeatable = False
    at = 0
    while piece := PIECE.match(text, at):
        word, kind = piece.group(), piece.lastgroup
        if word == "\\":
            return _error("a backslash has nothing to escape", at)
        if kind in ("quoted", "escape"):
            if kind == "quoted" or word[1] in JAVA_ESCAPES:
                java = word[:2]
            repeatable = True
        elif classes or word == "[":
            word = word[0]
            if word == "[":
                classes.append(at)
            elif word == "]" and text[classes[-1] : at] not in ("[", "[^"):
                classes.pop()
            java = "&&" if text.startswith("&&", at) else java
            repeatable = True
        elif kind == "quantifier":
            if not repeatable:
                return _error(f"{word[0]} has nothing to repeat", at)
            java = word if len(word) > 1 and word.endswith("+") else java
            repeatable = False
        elif kind == "open":
            groups.append(at)
            java = word[:3] if re.match(r"\(\?(?:>|<\w)", word) else java
            doubt = "Java names a group with (?<name>, not (?P<name>." if "?P<" in word else doubt
            repeatable = False
        elif word == "{":
            return _error("{ does not start a count such as {2,5}", at)
        elif word == ")" and not groups:
            return _error(") closes nothing", at)
        elif word == "]":
            return _error("] closes nothing (write \\] for the character)", at)
        else:
            if word == ")":
                groups.pop()
            repeatable = word != "|" and len(word) == 1
        at += len(word)
    if unclosed := classes or groups:
        return _error(f"{text[unclosed[-1]]} is never closed", unclosed[-1])
    if doubt:
        return Problem("doubtful-value", doubt, "warning")
    if java:
        message = f"{java} is Java's syntax. It works if the service reads patterns as Java does."
        return Problem("java-only", message, "note")
    return None
