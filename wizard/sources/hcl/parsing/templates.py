"""Parses quoted strings, heredocs and template files, with their `${...}` and `%{...}`."""

import re
from typing import TYPE_CHECKING, NamedTuple

from wizard.core.messages import Message
from wizard.sources.hcl.limits import MAX_NESTING, TOO_DEEP
from wizard.sources.hcl.parsing import literals
from wizard.sources.hcl.parsing.literals import SIGN_AS_TEXT, Literal
from wizard.sources.hcl.parsing.scanner import NAME, syntax_error
from wizard.sources.hcl.syntax import Expression, ForDirective, IfDirective, Loop, Template
from wizard.sources.values import Spot, String

if TYPE_CHECKING:
    from wizard.sources.hcl.parsing.expressions import ExpressionParser

QUOTED_TEXT = re.compile(rf"(?:{literals.QUOTED_STRETCH})*+")
FILE_TEXT = re.compile(rf"(?:[^$%]++|{SIGN_AS_TEXT})*+")
# It stops before each line that is one word, since that may be the closing one.
ONE_WORD_LINE = rf"\n[^\S\n]*+({NAME})[^\S\n]*+(?=\n|\Z)"
HEREDOC_TEXT = re.compile(rf"(?:[^$%\n]++|{SIGN_AS_TEXT}|(?!{ONE_WORD_LINE})\n)*+")
CLOSING_LINE = re.compile(ONE_WORD_LINE)
HEREDOC_START = re.compile(rf"<<(?P<indented>-?)(?P<marker>{NAME})\r?(?=\n)")

OPEN_STRING = Message("this string is not closed on its line")
OPEN_HEREDOC = Message("this heredoc is never closed")
BAD_HEREDOC = Message("a heredoc starts with << and a word, and then the line ends")
BAD_ESCAPE = Message("there is no such escape; a backslash itself is written twice")
BAD_DIRECTIVE = Message("if, else, endif, for or endfor is expected here")
OPEN_DIRECTIVE = Message("this directive is never ended")
STRAY_DIRECTIVE = Message("this directive has no if or for that it belongs to")


class Marker(NamedTuple):
    """One `${...}` or `%{...}`."""

    keyword: str  # empty for an interpolation
    content: Expression | Loop | None
    spot: Spot


class TemplateParser:
    """Parses one template: a text, then any number of markers with a text after each."""

    def __init__(self, parser: "ExpressionParser") -> None:
        self.parser = parser
        self.scanner = parser.scanner
        self.spot = self.scanner.spot
        self.texts: list[Literal] = []
        self.markers: list[Marker] = []
        self._next = 0  # the text that is to be nested next

    def quoted(self) -> Expression:
        scanner = self.scanner
        opening = self.spot
        scanner.at += 1
        self.spot = scanner.spot
        while True:
            self._add_text(scanner.at, QUOTED_TEXT.match(scanner.text, scanner.at))
            if scanner.text.startswith('"', scanner.at):
                scanner.at += 1
                return self._built(literals.of_quoted(self.texts, scanner))
            if scanner.text.startswith("\\", scanner.at):
                raise syntax_error(scanner.spot, BAD_ESCAPE)
            if not self._adds_marker():
                raise syntax_error(opening, OPEN_STRING)

    def heredoc(self) -> Expression:
        scanner = self.scanner
        opening = HEREDOC_START.match(scanner.text, scanner.at)
        if not opening:
            raise syntax_error(self.spot, BAD_HEREDOC)
        scanner.spend(8)
        scanner.at = opening.end()
        start = scanner.at + 1
        while True:
            text = HEREDOC_TEXT.match(scanner.text, scanner.at)
            assert text
            line = CLOSING_LINE.match(scanner.text, text.end())
            if line and line[1] == opening["marker"]:
                self.texts.append(Literal(start, line.start() + 1))
                scanner.at = line.end()
                break
            if line:
                scanner.at = line.end()
                scanner.spend(1)
                continue
            self._add_text(start, text)
            if not self._adds_marker():
                raise syntax_error(self.spot, OPEN_HEREDOC)
            start = scanner.at
        is_indented = bool(opening["indented"])
        return self._built(literals.of_lines(self.texts, scanner, is_indented=is_indented))

    def whole_file(self) -> Expression:
        scanner = self.scanner
        while True:
            self._add_text(scanner.at, FILE_TEXT.match(scanner.text, scanner.at))
            if not self._adds_marker():
                return self._built(literals.of_lines(self.texts, scanner, is_indented=False))

    def _add_text(self, start: int, match: re.Match[str] | None) -> None:
        assert match  # each pattern also matches nothing
        self.texts.append(Literal(start, match.end()))
        self.scanner.at = match.end()

    def _adds_marker(self) -> bool:
        """Parse the marker that comes next, and return whether there is one."""
        scanner = self.scanner
        spot = scanner.spot
        opening = scanner.text[scanner.at : scanner.at + 2]
        if opening not in ("${", "%{"):
            return False
        scanner.spend(4)
        scanner.at += 3 if scanner.text.startswith("~", scanner.at + 2) else 2
        scanner.enter(spot, skips_lines=True)
        if opening == "${":
            self.markers.append(Marker("", self.parser.expression(), spot))
        else:
            self.markers.append(self._directive(spot))
        if not scanner.takes("~}"):
            scanner.expect("}")
        scanner.leave()
        return True

    def _directive(self, spot: Spot) -> Marker:
        if self.scanner.takes("if"):
            return Marker("if", self.parser.expression(), spot)
        if self.scanner.takes("for"):
            return Marker("for", self.parser.loop(), spot)
        if self.scanner.peek() not in ("else", "endif", "endfor"):
            raise self.scanner.error(BAD_DIRECTIVE)
        return Marker(self.scanner.take(), None, spot)

    def _built(self, strings: list[String]) -> Expression:
        if not self.markers:
            return String(strings[0].pieces, self.spot)
        template, ending = self._nested(strings, depth=0)
        if ending:
            raise syntax_error(ending.spot, STRAY_DIRECTIVE)
        has_text = any(text.start < text.end for text in self.texts)
        if len(self.markers) == 1 and not has_text:
            return template.parts[0]  # a lone "${x}" is x, of whatever type
        return template

    def _nested(self, strings: list[String], depth: int) -> tuple[Template, Marker | None]:
        """Return the parts up to the next else, endif or endfor, and that marker."""
        if depth > MAX_NESTING:
            raise self.spot.error("too-large", TOO_DEEP)
        template = Template([], self.spot)
        while True:
            index = self._next
            self._next += 1
            if strings[index].pieces[0].text:
                template.parts.append(strings[index])
            if index == len(self.markers):
                return template, None
            marker = self.markers[index]
            if marker.content is None:
                return template, marker
            template.parts.append(self._part(marker, strings, depth))

    def _part(self, marker: Marker, strings: list[String], depth: int) -> Expression:
        assert marker.content is not None
        if isinstance(marker.content, Loop):
            body, ending = self._nested(strings, depth + 1)
            _expect_end(marker, ending)
            return ForDirective(marker.content, body, marker.spot)
        if marker.keyword != "if":
            return marker.content
        if_true, ending = self._nested(strings, depth + 1)
        if_false = Template([], self.spot)
        if ending and ending.keyword == "else":
            if_false, ending = self._nested(strings, depth + 1)
        _expect_end(marker, ending)
        return IfDirective(marker.content, if_true, if_false, marker.spot)


def _expect_end(opening: Marker, ending: Marker | None) -> None:
    if ending is None:
        raise syntax_error(opening.spot, OPEN_DIRECTIVE)
    if ending.keyword != f"end{opening.keyword}":
        raise syntax_error(ending.spot, STRAY_DIRECTIVE)
