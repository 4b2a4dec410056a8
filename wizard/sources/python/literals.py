"""Says where each character of a string literal is written."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from wizard.sources.python.f_strings import fields_in
from wizard.sources.python.limits import MAX_PLACED_PARTS
from wizard.sources.python.parsing import Code
from wizard.sources.python.tokens import TOKEN
from wizard.sources.strings import replaced
from wizard.sources.values import Piece, Spot, String, written_at

ESCAPES = (
    r"\\(?:\r\n|[\r\n\\'\"abfnrtv]|[0-7]{1,3}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}"
    r"|N\{[A-Za-z0-9 -]{1,90}\})"
)
# What takes more room in the source than in the string, by whether that is raw and an f-string.
SHORTENED = {
    (False, False): re.compile(rf"{ESCAPES}|\r\n"),
    (False, True): re.compile(rf"{ESCAPES}|\r\n|\{{\{{|\}}\}}"),
    (True, False): re.compile(r"\r\n"),
    (True, True): re.compile(r"\r\n|\{\{|\}\}"),
}


def string_of(code: Code, node: ast.Constant, text: str) -> String:
    """Return a plain literal. Its places are worked out when one is asked for."""
    spot = code.spot(node)
    layout = _Layout(code, node)
    return String((Piece(text, layout.spot_at),), spot)


def parts_of(code: Code, node: ast.JoinedStr) -> Iterator[String | Spot]:
    """Yield, for each value in the node, its literal text or the spot of its field."""
    layout = _Layout(code, node)
    fields = iter(layout.fields())
    before = 0
    for value in node.values:
        if isinstance(value, ast.Constant):
            piece = Piece(str(value.value), partial(layout.spot_after, before))
            yield String((piece,), layout.spot)
            before += len(piece.text)
        else:
            yield next(fields, layout.spot)


class _Layout:
    """The source of a literal, which may be several strings side by side."""

    __slots__ = ("_placed", "code", "node")

    def __init__(self, code: Code, node: ast.expr) -> None:
        self.code = code
        self.node = node
        self._placed: String | None = None

    @property
    def spot(self) -> Spot:
        return self.code.spot(self.node)

    def spot_at(self, offset: int) -> Spot:
        """Return the spot of a character, counted in the literal text without any fields."""
        if not self.code.places_escapes:
            return self.spot
        if self._placed is None:
            parts = list(islice(self._parts(), MAX_PLACED_PARTS))
            is_all = len(parts) < MAX_PLACED_PARTS
            pieces = [piece for part in parts if is_all for piece in _pieces_of(part)]
            self._placed = String(tuple(pieces), self.spot)
        return self._placed.spot_at(offset)

    def spot_after(self, start: int, offset: int) -> Spot:
        return self.spot_at(start + offset)

    def fields(self) -> list[Spot]:
        return [part for part in self._parts() if isinstance(part, Spot)]

    def _parts(self) -> Iterator[tuple[String, re.Pattern[str]] | Spot]:
        file = self.code.file
        for match in TOKEN.finditer(file.text, self.spot.offset, self.code.end(self.node)):
            if not match["quoted"]:
                continue
            prefix = match["prefix"].lower()
            pattern = SHORTENED["r" in prefix, "f" in prefix]
            quote_length = 3 if match["quoted"].startswith(('"""', "'''")) else 1
            start = match.start("quoted") + quote_length
            end = match.end() - quote_length
            if "f" in prefix:
                for field_start, field_end in fields_in(file.text, start, end):
                    yield written_at(file, start, field_start), pattern
                    yield Spot(file, field_start)
                    start = field_end
            yield written_at(file, start, end), pattern


def _pieces_of(part: tuple[String, re.Pattern[str]] | Spot) -> list[Piece]:
    if isinstance(part, Spot):
        return []
    source, pattern = part
    return [piece for piece in replaced(source, pattern, _as_long).pieces if piece.text]


def _as_long(match: re.Match[str]) -> str:
    """Return a text as long as what the match stands for. Only its length matters."""
    return "" if match.group() in ("\\\n", "\\\r\n", "\\\r") else "?"
