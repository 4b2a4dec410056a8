"""Parses one simple command: its assignments, words, redirects and heredocs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from wizard.sources.shell.scanner import BLANKS, UNEXPECTED, ShellSyntaxError
from wizard.sources.shell.script import Script
from wizard.sources.shell.syntax import (
    Assignment,
    Command,
    Computed,
    Cut,
    Literally,
    Redirect,
    Word,
)
from wizard.sources.shell.word_parser import WordParser

DECLARING = ("export", "local", "readonly", "declare", "typeset")
ASSIGNMENT = re.compile(r"([A-Za-z_]\w{0,200}+)(\[[^\n=]{1,200}?\])?(\+?)=", re.ASCII)
REDIRECT = re.compile(r"(\d{1,4}|\{\w{1,80}\})?(<<<|<<-?|&>>?|>>|[<>]&|<>|>\||[<>](?!\())")
# A code fence, as a page or a chat has it around a command, counts as a comment.
REST_OF_LINE = re.compile(r"(?:[ \t]++|\\\n)*+(?:#[^\n]*+|```\w*+(?=\n|\Z))?")
EMPTY_LINES = re.compile(r"(?<=\n)(?:[ \t]*+(?:#[^\n]*+)?\n)*+")
BEFORE_CUT_OPTION = re.compile(
    r"(?P<space>\\[ \t]++)?(?P<comment>#[^\n]{0,400}+)?\n"
    r"(?:[ \t]*+(?:#[^\n]*+)?\n){0,20}+[ \t]*+(?=--\w)"
)
# As in the password `ab&cd`. No other command starts with an option, and hardly any has one with a
# capital as its first argument. `;;` and `;&` belong to `case`.
SIGN_BEFORE_OPTION = re.compile(
    r"""(?!;[;&])[&;|]{1,9}+
    (?: (?:\s|\\\n){1,200}+ (?=--\w)
      | [^\s'"`\\()]{1,200}+ (?:\s|\\\n){1,200}+ (?=--[A-Z]) )""",
    re.VERBOSE,
)
# As a manual writes a value that is to be filled in.
PLACEHOLDER = re.compile(r"<[\w|.-]{1,80}+>(?=\s|\Z)")
QUOTES = re.compile(r"""['"\\]""")


class OpenHeredoc(NamedTuple):
    """Its body starts on the next line."""

    command: Command
    redirect: Redirect


class CommandParser(WordParser):
    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self.open_heredocs: list[OpenHeredoc] = []
        self.endless_heredoc: int | None = None  # the offset of its delimiter

    @contextmanager
    def new_command(self) -> Iterator[Command]:
        """Yield a command, which gets the effects of the words that are parsed meanwhile."""
        self.script.spend()
        command = Command(self.at)
        outer_effects = self.effects
        self.effects = command.effects
        try:
            yield command
        finally:
            self.effects = outer_effects
        command.end = self.at

    def simple_command(self) -> Command:
        with self.new_command() as command:
            while self._element(command) or self._cut(command):
                self.take(BLANKS)
        if command.end == command.start:
            raise ShellSyntaxError(self.at, UNEXPECTED)
        return command

    def redirect(self, command: Command) -> bool:
        """Add the redirect that stands here to the command, if there is one."""
        match = self.take(REDIRECT)
        if not match:
            return False
        self.take(BLANKS)
        word = self.word()
        if word is None:
            raise ShellSyntaxError(match.start(), UNEXPECTED)
        redirect = Redirect(match[1] or "", match[2], word)
        command.redirects.append(redirect)
        if redirect.operator in ("<<", "<<-"):
            self.open_heredocs.append(OpenHeredoc(command, redirect))
        return True

    def skip_lines(self) -> None:
        """Go past blanks, comments and line ends, and read the heredocs that start there."""
        self.take(REST_OF_LINE)
        while self.take_text("\n"):
            self.script.spend()
            heredocs = self.open_heredocs
            self.open_heredocs = []
            for heredoc in heredocs:
                self._heredoc_body(heredoc)
            self.take(EMPTY_LINES)
            self.take(REST_OF_LINE)

    def _element(self, command: Command) -> bool:
        if self.at >= self.end or self.sees(("#", "\n")):
            return False
        words = command.words
        start = self.at
        if words and words[-1].plain.startswith("--") and self.take(PLACEHOLDER):
            words.append(Word(start, self.at, [Computed(start, "placeholder")]))
            return True
        if self.redirect(command):
            return True
        may_assign = not words or words[0].plain in (*DECLARING, "eval", "let")
        if may_assign and (head := self.take(ASSIGNMENT)):
            assignments = command.declared if words else command.assignments
            assignments.append(self._assignment(head))
            return True
        word = self.word()
        if word:
            words.append(word)
        return word is not None

    def _cut(self, command: Command) -> bool:
        """Go on past the end of the command if an option follows, since none starts a command."""
        if not self.sees("\\") and (self.open_heredocs or not command.words):
            return False
        if self._ends_with_option(command) and (sign := self.take(SIGN_BEFORE_OPTION)):
            command.cuts.append(Cut(sign.start(), "sign"))
            return True
        match = self.take(BEFORE_CUT_OPTION)
        if not match:
            return False
        if match["space"]:
            command.cuts.append(Cut(match.start(), "space"))
        elif match["comment"]:
            command.cuts.append(Cut(match.start(), "comment"))
        else:
            command.cuts.append(Cut(match.start(), "no backslash"))
        return True

    def _ends_with_option(self, command: Command) -> bool:
        return any(self.text.startswith("--", word.start) for word in command.words[-2:])

    def _assignment(self, head: re.Match[str]) -> Assignment:
        name, index, plus = head.groups()
        value: Word | list[Word]
        with self.new_command() as own:
            if self.take_text("("):
                value = self._array(head.start())
            else:
                value = self.word() or Word(self.at, self.at, [])
        return Assignment(head.start(), name, None if index else value, bool(plus), own.effects)

    def _array(self, start: int) -> list[Word]:
        items = []
        self.skip_lines()
        while word := self.word():
            items.append(word)
            self.skip_lines()
        if not self.take_text(")"):
            raise self.missing(")", start)
        return items

    def _heredoc_body(self, heredoc: OpenHeredoc) -> None:
        redirect = heredoc.redirect
        written = self.text[redirect.word.start : redirect.word.end]
        start = self.at
        end = self._pass_delimiter(QUOTES.sub("", written), redirect)
        redirect.word = Word(start, end, [Literally(start, end, "single")])
        if QUOTES.search(written):
            return
        redirect.word.parts = [Computed(start, "$(...)")]
        # The shell only parses the body when it gets there, so a slip in it stops nothing else.
        with self.within(start, end), self.new_command() as body, suppress(ShellSyntaxError):
            redirect.word.parts = self.heredoc_parts()
        heredoc.command.effects += body.effects

    def _pass_delimiter(self, delimiter: str, redirect: Redirect) -> int:
        """Go past the line that ends a heredoc, and return where that line starts."""
        body_start = self.at
        margin = "\t" if redirect.operator == "<<-" else ""
        while (found := self.text.find(delimiter, self.at, self.end)) >= 0:
            self.script.spend()
            line_start = max(self.text.rfind("\n", self.at, found) + 1, self.at)
            self.at = found + len(delimiter)
            starts_line = not self.text[line_start:found].lstrip(margin)
            if starts_line and (self.at == self.end or self.take_text("\n") or self.sees(")")):
                return line_start
            self.at = self.text.find("\n", self.at, self.end) + 1
            if self.at == 0:
                break
        self.at = self.end
        self.endless_heredoc = redirect.word.start
        self.skipped.append((body_start, self.end))
        return self.end
