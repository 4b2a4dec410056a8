"""Parses a file, and says where each node is in characters."""

import ast
import re
import warnings
from array import array
from collections import Counter
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.files import SourceFile
from wizard.sources.python import newer_syntax
from wizard.sources.python.data import Data
from wizard.sources.python.limits import MAX_PLACED_ESCAPES, TOO_DEEP
from wizard.sources.python.tokens import without_long_data
from wizard.sources.values import Spot

LONE_CR = re.compile(r"\r(?!\n)")
LINE_END = re.compile(rb"\n")
NOT_IN_CODE = re.compile("[\0\ud800-\udfff]")
FOLLOWING_BYTES = bytes(range(0x80, 0xC0))  # in UTF-8, those that start no character
CHUNK = 256
MAY_BE_NEWER = Message(
    "This file is not checked. It has a syntax error here, or it needs a newer Python than the "
    "one that runs the wizard."
)
Located = ast.expr | ast.stmt | ast.keyword | ast.arg


class NewerSyntaxError(OpenError):
    """The file does not parse, and yet it may be valid."""

    def __init__(self, spot: Spot) -> None:
        super().__init__("not-checked", MAY_BE_NEWER)
        self.finding = spot.finding(Finding("warning", "not-checked", "", MAY_BE_NEWER))


class Wrapping(NamedTuple):
    """What is put around a fragment, so that it parses."""

    before: str = ""
    after: str = ""


NO_WRAPPING = Wrapping()


class Code:
    """A parsed file."""

    def __init__(
        self, file: SourceFile, parsed: str, tree: ast.Module, data: dict[int, Data], shift: int
    ) -> None:
        self.file = file
        self.tree = tree
        self.data = data  # the long literals, which are empty in the tree, by their offsets
        self._shift = shift
        self._bytes = parsed.encode()
        self._is_ascii = parsed.isascii()
        self._line_starts = array("l", [0])
        self._line_starts.extend(end.end() for end in LINE_END.finditer(self._bytes))

    def spot(self, node: Located) -> Spot:
        return Spot(self.file, self._offset(node.lineno, node.col_offset))

    def end(self, node: Located) -> int:
        return self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)

    def _offset(self, line: int, column_in_bytes: int) -> int:
        at = self._line_starts[line - 1] + column_in_bytes
        if not self._is_ascii:
            chunk = at // CHUNK
            at = self._characters_before[chunk] + self._characters_in(chunk * CHUNK, at)
        return at - self._shift

    def _characters_in(self, start: int, end: int) -> int:
        return len(self._bytes[start:end].translate(None, FOLLOWING_BYTES))

    @cached_property
    def _characters_before(self) -> list[int]:
        starts = range(0, len(self._bytes), CHUNK)
        return list(accumulate((self._characters_in(at, at + CHUNK) for at in starts), initial=0))

    @cached_property
    def places_escapes(self) -> bool:
        text = self.file.text
        return text.count("\\") + text.count("{{") + text.count("}}") <= MAX_PLACED_ESCAPES

    @cached_property
    def assignments(self) -> Counter[str]:
        """How often each name is assigned anywhere. An attribute has a dot before it."""
        counts: Counter[str] = Counter()
        for node in ast.walk(self.tree):
            match node:
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    counts[name] += 1
                case ast.Attribute(attr=name, ctx=ast.Store()):
                    counts[f".{name}"] += 1
        return counts


def parse(file: SourceFile, wrappings: tuple[Wrapping, ...] = (NO_WRAPPING,)) -> Code:
    """Return the file as it parses in the first wrapping that fits. It raises OpenError."""
    if stray := NOT_IN_CODE.search(file.text):
        text = Message("Python code cannot hold this character.")
        raise Spot(file, stray.start()).error("bad-syntax", text)
    # Python ends a line at a lone CR too.
    code, data = without_long_data(file, LONE_CR.sub("\n", file.text))
    failures = []
    for wrapping in wrappings:
        parsed = wrapping.before + code + wrapping.after
        try:
            parsed, tree = _tree_of(file, parsed)
        except _Failure as failure:
            failures.append((failure.offset - len(wrapping.before), failure))
        else:
            return Code(file, parsed, tree, data, shift=len(wrapping.before))
    offset, furthest = max(failures, key=lambda each: each[0])
    spot = Spot(file, min(max(offset, 0), len(file.text)))
    if furthest.may_be_newer:
        raise NewerSyntaxError(spot)
    text = Message("Python cannot read this: {cause}.", cause=furthest.cause)
    raise spot.error("bad-syntax", text)


class _Failure(Exception):  # noqa: N818
    def __init__(self, error: SyntaxError, parsed: str) -> None:
        lines = parsed.split("\n")
        index = min(error.lineno or 1, len(lines)) - 1
        line = lines[index]
        column = min(max((error.offset or 1) - 1, 0), len(line))
        self.offset = sum(map(len, lines[:index])) + index + column
        # The line that it may name is not the file's, if a literal before it was emptied.
        self.cause = error.msg.partition(" (detected at")[0].partition(" on line ")[0].rstrip(".?")
        before = line[max(column - 500, 0) : column + 2]
        is_near_string = "f-string" in error.msg or "[*" in before or "{*" in before
        self.may_be_newer = is_near_string or line.lstrip().startswith("lazy ")


def _tree_of(file: SourceFile, text: str) -> tuple[str, ast.Module]:
    """Return the text that did parse, and its tree."""
    try:
        return text, _parsed(file, text)
    except SyntaxError as error:
        failure = _Failure(error, text)
    older = newer_syntax.in_older_syntax(text)
    if older == text:
        raise failure
    without_long_data(file, older)  # its strings may end elsewhere now, so it is counted again
    try:
        return older, _parsed(file, older)
    except SyntaxError as error:
        raise _Failure(error, older) from None


def _parsed(file: SourceFile, text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as about "\d"
            return ast.parse(text)
    except (RecursionError, MemoryError):  # the second is how the parser says that it is too deep
        raise Spot(file, 0).error("too-large", TOO_DEEP) from None
