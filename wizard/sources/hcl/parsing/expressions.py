"""Parses one expression."""

import re

from wizard.core.messages import Message
from wizard.sources.hcl.numbers import number_in
from wizard.sources.hcl.parsing.collections import object_at, tuple_at
from wizard.sources.hcl.parsing.literals import SHORT_TEXT, short_string
from wizard.sources.hcl.parsing.scanner import Scanner
from wizard.sources.hcl.parsing.templates import TemplateParser
from wizard.sources.hcl.syntax import (
    Conditional,
    Expression,
    FunctionCall,
    Loop,
    Name,
    Operations,
    Splat,
    Step,
    Traversal,
    Unary,
)
from wizard.sources.values import Scalar, Spot

KEYWORDS = {"true": True, "false": False, "null": None}
# The higher, the tighter an operator binds.
LEVELS = {"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 4, "<=": 4, ">": 4, ">=": 4}
LEVELS |= {"+": 5, "-": 5, "*": 6, "/": 6, "%": 6}
# A list of tables has 100,000 literals and objects, so these take a short way.
SIMPLE_TERM = re.compile(
    rf'[ \t]*+(?:"(?P<string>{SHORT_TEXT})"|(?P<brace>\{{)'
    r"|(?:(?P<keyword>true|false|null)|(?P<digits>[0-9]{1,9}+))(?=[\s,}\])]))"
)
ENDING = re.compile(r"[ \t\r]*+([,}\])\n])")
SPLAT = re.compile(r"[ \t]*+\*")
DIGITS = re.compile(r"[0-9]++")

VALUE_EXPECTED = Message("a value is expected here")
SINGLE_QUOTES = Message("a string needs double quotes")


class ExpressionParser:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner

    def expression(self) -> Expression:
        scanner = self.scanner
        if match := SIMPLE_TERM.match(scanner.text, scanner.at):
            term = self._simple_term(match)
            ending = ENDING.match(scanner.text, scanner.at)
            if ending and not (ending[1] == "\n" and scanner.skips_lines):
                return term
            first = self._with_steps(term, term.spot)
        else:
            first = self._operand()
        test = self._operations(first, lowest_level=1)
        if not scanner.takes("?"):
            return test
        scanner.enter(scanner.spot, skips_lines=scanner.skips_lines)
        if_true = self.expression()
        scanner.expect(":")
        if_false = self.expression()
        scanner.leave()
        return Conditional(test, if_true, if_false, test.spot)

    def loop(self) -> Loop:
        """Parse what follows the word `for`, up to the end of the collection."""
        scanner = self.scanner
        key_name = ""
        value_name = scanner.take_name()
        if scanner.takes(","):
            key_name = value_name
            value_name = scanner.take_name()
        scanner.expect("in")
        return Loop(key_name, value_name, self.expression())

    def _simple_term(self, match: re.Match[str]) -> Expression:
        scanner = self.scanner
        kind = match.lastgroup
        assert kind
        spot = Spot(scanner.file, match.start(kind))
        scanner.spend(1)
        if kind == "brace":
            scanner.at = spot.offset
            return object_at(self, spot)
        scanner.at = match.end()
        if kind == "string":
            return short_string(match[kind], spot, scanner)
        return Scalar(KEYWORDS[match[kind]] if kind == "keyword" else int(match[kind]), spot)

    def _operations(self, first: Expression, lowest_level: int) -> Expression:
        rest = []
        while (level := LEVELS.get(self.scanner.peek(), 0)) >= lowest_level:
            operator = self.scanner.take()
            rest.append((operator, self._operations(self._operand(), level + 1)))
        return Operations(first, rest, first.spot) if rest else first

    def _operand(self) -> Expression:
        scanner = self.scanner
        word = scanner.peek()
        spot = scanner.spot
        if word in ("-", "!"):
            scanner.take()
            scanner.enter(spot, skips_lines=scanner.skips_lines)
            operand = self._operand()
            scanner.leave()
            return Unary(word, operand, spot)
        return self._with_steps(self._term(word, spot), spot)

    def _with_steps(self, start: Expression, spot: Spot) -> Expression:
        if self.scanner.peek() not in (".", "["):
            return start
        return Traversal(start, self._steps(), spot)

    def _term(self, word: str, spot: Spot) -> Expression:
        scanner = self.scanner
        if word == "{":
            return object_at(self, spot)
        if word == "[":
            return tuple_at(self, spot)
        if word == '"':
            return TemplateParser(self).quoted()
        if word == "<<":
            return TemplateParser(self).heredoc()
        if word == "(":
            scanner.take()
            return self._inside(spot, closing=")")
        if scanner.kind == "number":
            scanner.spend(1 if word.isdigit() else 4)
            return number_in(scanner.take(), spot)
        if scanner.kind != "name":
            raise scanner.error(SINGLE_QUOTES if word == "'" else VALUE_EXPECTED)
        scanner.take()
        if scanner.peek() in ("(", "::"):
            return self._call(word, spot)
        if word in KEYWORDS:
            return Scalar(KEYWORDS[word], spot)
        return Name(word, spot)

    def _inside(self, opening: Spot, closing: str) -> Expression:
        self.scanner.enter(opening, skips_lines=True)
        expression = self.expression()
        self.scanner.expect(closing)
        self.scanner.leave()
        return expression

    def _call(self, first_name: str, spot: Spot) -> FunctionCall:
        scanner = self.scanner
        names = [first_name]
        while scanner.takes("::"):
            names.append(scanner.take_name())
        scanner.enter(scanner.spot, skips_lines=True)
        scanner.expect("(")
        arguments = []
        expands_last = False
        while scanner.peek() != ")":
            arguments.append(self.expression())
            expands_last = scanner.takes("...")
            if expands_last or not scanner.takes(","):
                break
        scanner.expect(")")
        scanner.leave()
        return FunctionCall(".".join(names), arguments, expands_last, spot)

    def _steps(self) -> list[Step]:
        scanner = self.scanner
        steps: list[Step] = []
        taken = steps  # after `[*]`, every step is taken from each item
        dotted = steps  # after `.*`, only those up to the next bracket are
        while (sign := scanner.peek()) in (".", "["):
            spot = scanner.spot
            scanner.take()
            if SPLAT.match(scanner.text, scanner.at):
                scanner.take()
                splat = Splat([])
                taken.append(splat)
                dotted = splat.steps
                if sign == "[":
                    scanner.expect("]")
                    taken = splat.steps
            elif sign == ".":
                dotted.append(self._after_dot())
            else:
                taken.append(self._inside(spot, closing="]"))
                dotted = taken
        return steps

    def _after_dot(self) -> Step:
        """Parse a name or, as in `tables.0`, the older way to write an index."""
        scanner = self.scanner
        digits = DIGITS.match(scanner.text, scanner.at)
        if not digits:
            return scanner.take_name()
        index = number_in(digits.group(), scanner.spot)
        scanner.at = digits.end()
        return index
