"""Parses one word: its quotes, variables and substitutions."""

import re
from abc import ABC, abstractmethod

from wizard.core.messages import Message
from wizard.sources.shell.scanner import Scanner, ShellSyntaxError
from wizard.sources.shell.script import Script
from wizard.sources.shell.syntax import (
    OTHER_OPERATOR,
    Computed,
    Effect,
    Literally,
    Parameter,
    Part,
    Quoting,
    Statement,
    Substitution,
    Word,
)

PLAIN_WORD = re.compile(r"""(?!~/)[^ \t\n|&;()<>'"\\$`]++(?=[ \t\n|&;)]|\Z)""")
# A backslash with spaces after it, above an option, was meant to continue the command.
BARE = re.compile(
    r"""(?:[^ \t\n|&;()<>'"\\$`]++|\\(?![ \t]++(?:\#[^\n]{0,200}+)?\n[ \t]*+--\w)(?:.|\Z))++""",
    re.DOTALL,
)
SINGLE_QUOTED = re.compile(r"'[^']*+'")
DOLLAR_QUOTED = re.compile(r"\$'(?:[^'\\]++|\\.)*+'", re.DOTALL)
BACKTICKS = re.compile(r"`(?:[^`\\]++|\\.)*+`", re.DOTALL)
# Between backticks, the shell removes these backslashes before it parses the rest.
ESCAPED_IN_BACKTICKS = re.compile(r'\\[`$\\"]')
TEXT_IN: dict[Quoting, re.Pattern[str]] = {
    "double": re.compile(r'(?:[^"\\$`]++|\\.)++', re.DOTALL),
    "heredoc": re.compile(r"(?:[^\\$`]++|\\.?)++", re.DOTALL),
    "operand": re.compile(r"""(?:[^}'"\\$`]++|\\.)++""", re.DOTALL),
    "quoted operand": re.compile(r'(?:[^}"\\$`]++|\\.)++', re.DOTALL),
}
VARIABLE = re.compile(r"\$([A-Za-z_]\w*+|[\d@*#?$!-])", re.ASCII)
IN_BRACES = re.compile(
    r"\$\{(?P<prefix>[#!](?!\}))?(?P<name>\w++|[@*#?$!-])?"
    r"(?:\[(?P<index>[@*]|\d{1,6})\])?(?P<operator>:?[-=?+]|:)?",
    re.ASCII,
)
OLD_ARITHMETIC = re.compile(r"\$\[[^\]\n]{0,200}+\]")
CHANGES_A_VARIABLE = re.compile(r"[^=!<>]=(?!=)|\+\+|--|<<=|>>=")
NAME = re.compile(r"[A-Za-z_]\w*+", re.ASCII)
# What follows a quote that seems to open a text, although it closes one.
STARTS_A_TEXT = re.compile(r"[\w{\[]|\$\w")
OPEN_QUOTE = Message(
    "This quote is never closed, or it pairs with a quote on a later line. Add the closing quote."
)


class WordParser(Scanner, ABC):
    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self.effects: list[Effect] = []  # of the command that is being read
        self.skipped: list[tuple[int, int]] = []  # stretches that may hold commands
        self._doubtful_quote: int | None = None

    @abstractmethod
    def statements_in_brackets(self, start: int) -> list[Statement]:
        """Parse up to and including the `)`."""

    @abstractmethod
    def statements_between(self, start: int, end: int) -> list[Statement]:
        """Parse that stretch as a script of its own."""

    def word(self) -> Word | None:
        self.script.spend()
        start = self.at
        if plain := self.take(PLAIN_WORD):
            return Word(start, self.at, [Literally(start, self.at, "bare")], plain.group())
        parts: list[Part] = []
        while more := self._bare_parts(is_first=not parts):
            self.script.spend()
            parts += more
        if not parts:
            return None
        is_plain = len(parts) == 1 and self.text[start] not in "'\"$`<>"
        text = self.text[start : self.at] if is_plain else ""
        return Word(start, self.at, parts, "" if "\\" in text else text)

    def heredoc_parts(self) -> list[Part]:
        return self._parts_in("heredoc")

    def arithmetic(self) -> Computed | None:
        """Parse `((...))`, unless the brackets are those of two subshells."""
        start = self.at
        inner_end = self.closing_bracket(start + 1) if self.sees("((") else None
        if inner_end is None or not self.text.startswith(")", inner_end):
            return None
        self.at = inner_end + 1
        assigned = []
        if CHANGES_A_VARIABLE.search(self.text, start, self.at):
            for name in NAME.finditer(self.text, start, self.at):
                self.script.spend()
                assigned.append(name.group())
        computed = Computed(start, "$((...))", tuple(assigned))
        self.effects.append(computed)
        return computed

    def _bare_parts(self, *, is_first: bool) -> list[Part]:
        start = self.at
        if is_first and self.sees("~/"):
            self.at += 1
            return [Parameter(start, "HOME", is_quoted=True)]
        if self.take(BARE):
            return [Literally(start, self.at, "bare")]
        if self.sees(("<(", ">(")):
            return [self._substitution(is_quoted=False)]
        if self.sees("(") and not is_first and self.text[start - 1] in "?*+@!":
            self.at = self.closing_bracket(start) or start
            return [Computed(start, "*(...)")] if self.at > start else []
        return self._quoted_or_expanded("bare")

    def _quoted_or_expanded(self, around: Quoting) -> list[Part]:
        start = self.at
        is_quoted = around not in ("bare", "operand")
        if not is_quoted and self.sees("'"):
            self._take_quoted(SINGLE_QUOTED)
            return [Literally(start + 1, self.at - 1, "single")]
        if not is_quoted and self.sees("$'"):
            self._take_quoted(DOLLAR_QUOTED)
            return [Literally(start + 2, self.at - 1, "dollar")]
        if not is_quoted and self.sees('$"'):
            self.at += 1
        if around != "double" and self.sees('"'):
            return self._double_quoted()
        if self.sees("`"):
            return [self._backticks(is_quoted=is_quoted)]
        if self.sees("$"):
            return [self._after_dollar(is_quoted=is_quoted)]
        return []

    def _parts_in(self, quoting: Quoting) -> list[Part]:
        parts: list[Part] = []
        while True:
            self.script.spend()
            start = self.at
            if self.take(TEXT_IN[quoting]):
                parts.append(Literally(start, self.at, quoting))
            elif more := self._quoted_or_expanded(quoting):
                parts += more
            else:
                return parts

    def _double_quoted(self) -> list[Part]:
        start = self.at
        self.at += 1
        parts = self._parts_in("double")
        if not self.take_text('"'):
            raise self._open_quote(start)
        self._note_if_doubtful(start)
        return parts or [Literally(start + 1, start + 1, "double")]

    def _take_quoted(self, pattern: re.Pattern[str]) -> None:
        start = self.at
        if not self.take(pattern):
            raise self._open_quote(start)
        self._note_if_doubtful(start)

    def _note_if_doubtful(self, start: int) -> None:
        """After one quote is left open, all pair up wrongly, and only the last is left over."""
        is_first = self._doubtful_quote is None
        if is_first and self.peek(STARTS_A_TEXT) and self.text.find("\n", start, self.at) >= 0:
            self._doubtful_quote = start

    def _open_quote(self, start: int) -> ShellSyntaxError:
        if self._doubtful_quote is not None:
            start = self._doubtful_quote
        return ShellSyntaxError(start, OPEN_QUOTE)

    def _after_dollar(self, *, is_quoted: bool) -> Part:
        start = self.at
        if variable := self.take(VARIABLE):
            return Parameter(start, variable[1], is_quoted)
        if head := self.take(IN_BRACES):
            return self._in_braces(head, is_quoted=is_quoted)
        if self.take(OLD_ARITHMETIC):
            return Computed(start, "$[...]")
        if not self.take_text("$") or not self.sees("("):
            return Literally(start, self.at, "double")
        if arithmetic := self.arithmetic():
            return arithmetic
        self.at = start
        return self._substitution(is_quoted=is_quoted)

    def _in_braces(self, head: re.Match[str], *, is_quoted: bool) -> Parameter:
        operator = head["operator"] or ""
        operand_start = self.at
        # In a pattern, single quotes are quotes even inside double quotes.
        quoting: Quoting = "quoted operand" if is_quoted and operator else "operand"
        with self.nested():
            parts = self._parts_in(quoting)
        operand = Word(operand_start, self.at, parts)
        if not self.take_text("}"):
            raise self.missing("}", head.start())
        if head["prefix"] or not head["name"] or (parts and not operator):
            operator = OTHER_OPERATOR
        name = head["name"] or ""
        parameter = Parameter(head.start(), name, is_quoted, head["index"] or "", operator, operand)
        if operator in ("=", ":="):
            self.effects.append(parameter)
        return parameter

    def _substitution(self, *, is_quoted: bool) -> Substitution:
        start = self.at
        self.at += 2
        body = self.statements_in_brackets(start)
        substitution = Substitution(start, self.at, self.text[start : start + 2], is_quoted, body)
        self.effects.append(substitution)
        return substitution

    def _backticks(self, *, is_quoted: bool) -> Part:
        start = self.at
        if not self.take(BACKTICKS):
            text = Message(
                "This backtick starts a command, and is never closed. "
                "If it is a part of the text, write \\` or use single quotes."
            )
            raise ShellSyntaxError(start, text)
        if not ESCAPED_IN_BACKTICKS.search(self.text, start, self.at):
            try:
                body = self.statements_between(start + 1, self.at - 1)
            except ShellSyntaxError:
                pass  # the shell only finds out when it gets there, and then goes on
            else:
                substitution = Substitution(start, self.at, "`", is_quoted, body)
                self.effects.append(substitution)
                return substitution
        self.skipped.append((start, self.at))
        return Computed(start, "$(...)")
