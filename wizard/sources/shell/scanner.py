"""The position in a script while it is parsed, and the errors of syntax."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from wizard.core.messages import Message, Text
from wizard.sources.shell.limits import MAX_NESTING
from wizard.sources.shell.script import Script

BLANKS = re.compile(r"(?:[ \t]++|\\\n)*+")
BRACKET_OR_QUOTED = re.compile(r"""[()]|\\.|'[^'\n]{0,200}+'|"[^"\n]{0,200}+\"""", re.DOTALL)
TOO_DEEP = Message("This is nested deeper than {limit} levels.", limit=MAX_NESTING)
UNEXPECTED = Message("The shell cannot read the script here. Check the quotes and the brackets.")


class ShellSyntaxError(Exception):
    def __init__(self, offset: int, text: Text) -> None:
        super().__init__(text)
        self.offset = offset
        self.text = text


class Scanner:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.text = script.text
        self.at = 0
        self.end = len(script.text)  # or the end of the heredoc or the backticks being read
        self._depth = 0

    def sees(self, text: str | tuple[str, ...]) -> bool:
        return self.text.startswith(text, self.at, self.end)

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at, self.end)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.at, self.end)
        if match:
            self.at = match.end()
        return match

    def take_text(self, text: str) -> bool:
        is_there = self.sees(text)
        if is_there:
            self.at += len(text)
        return is_there

    def closing_bracket(self, opening: int) -> int | None:
        """Return the offset after the `)` that belongs to the `(` at `opening`."""
        depth = 0
        for match in BRACKET_OR_QUOTED.finditer(self.text, opening, self.end):
            self.script.spend()
            if match.group() == "(":
                depth += 1
            elif match.group() == ")":
                depth -= 1
            if depth == 0:
                self.script.spend_on_text(match.end() - opening)
                return match.end()
        self.script.spend_on_text(self.end - opening)
        return None

    def missing(self, closing: str, start: int) -> ShellSyntaxError:
        """Return the error for what starts at `start`, and does not end here as it should."""
        if self.at < self.end:
            return ShellSyntaxError(self.at, UNEXPECTED)
        text = Message("What starts here is never closed. Add its {closing}.", closing=closing)
        return ShellSyntaxError(start, text)

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth >= MAX_NESTING:
            raise self.script.spot(self.at).error("too-large", TOO_DEEP)
        self.script.spend()
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    @contextmanager
    def within(self, start: int, end: int) -> Iterator[None]:
        """Read only that stretch, and then return to the present position."""
        before = (self.at, self.end)
        self.at = start
        self.end = end
        try:
            yield
        finally:
            self.at, self.end = before
