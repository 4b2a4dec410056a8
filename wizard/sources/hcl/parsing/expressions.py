"""Parses one expression."""

import re

from wizard.core.messages import Message
from wizard.sources.hcl.numbers import number_in
from wizard.sources.hcl.parsing.collections import object_at, tuple_at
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
from wizard.sources.values import Scalar, Spot, written_at

KEYWORDS = {"true": True, "false": False, "null": None}
# The higher, the tighter an operator binds.
LEVELS = {"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 4, "<=": 4, ">": 4, ">=": 4}
LEVELS |= {"+": 5, "-": 5, "*": 6, "/": 6, "%": 6}
# Most expressions are one literal. A list of tables has 100,000, so they take a short way.
LONE_LITERAL = re.compile(
    r'[ \t]*+(?:"(?P<string>[^"\\$%\n]*+)"|(?P<keyword>true|false|null)|(?P<digits>[0-9]{1,9}+))'
    r"(?=[ \t\r]*+[,}\])\n])"
)
LINE_END = re.compile(r"[ \t\r]*+\n")
SPLAT = re.compile(r"[ \t]*+\*")
DIGITS = re.compile(r"[0-9]++")

VALUE_EXPECTED = Message("a value is expected here")
SINGLE_QUOTES = Message("a string needs double quotes")


class ExpressionParser:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner

    def expression(self) -> Expression:
        if literal := self._lone_literal():
            return literal
        scanner = self.scanner
        test = self._operations(lowest_level=1)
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

    def _lone_literal(self) -> Expression | None:
        scanner = self.scanner
        match = LONE_LITERAL.match(scanner.text, scanner.at)
        if not match:
            return None
        if scanner.skips_lines and LINE_END.match(scanner.text, match.end()):
            return None  # an operator may follow on the next line
        scanner.at = match.end()
        if match.lastgroup == "string":
            scanner.spend(1.5)
            return written_at(scanner.file, *match.span("string"))
        scanner.spend(0.5)
        if match.lastgroup == "keyword":
            return Scalar(KEYWORDS[match["keyword"]], Spot(scanner.file, match.start("keyword")))
        return Scalar(int(match["digits"]), Spot(scanner.file, match.start("digits")))

    def _operations(self, lowest_level: int) -> Expression:
        first = self._operand()
        rest = []
        while (level := LEVELS.get(self.scanner.peek(), 0)) >= lowest_level:
            operator = self.scanner.take()
            rest.append((operator, self._operations(level + 1)))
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
        start = self._term(word, spot)
        if scanner.peek() not in (".", "["):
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
            scanner.spend(2)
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
