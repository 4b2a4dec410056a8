"""Hands a function its arguments, each as the type that it needs."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from wizard.sources.hcl.evaluation import conversions
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError, unknown_piece
from wizard.sources.values import Member, Piece, Spot, String, Unresolved, Value, made_at

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope


class Call:
    def __init__(self, arguments: list[Value], spot: Spot, scope: "Scope") -> None:
        self.arguments = arguments
        self.spot = spot
        self.scope = scope
        self.budget = scope.budget

    def value(self, index: int) -> Value:
        if index >= len(self.arguments):
            raise EvaluationError
        return self.arguments[index]

    def text(self, index: int) -> str:
        return conversions.as_text(self.value(index), self.budget)

    def whole_number(self, index: int) -> int:
        return conversions.as_whole_number(self.value(index), self.budget)

    def items(self, index: int) -> Sequence[Value]:
        return conversions.as_items(self.value(index), self.budget)

    def members(self, index: int) -> Mapping[str, Member]:
        return conversions.as_members(self.value(index), self.budget)

    def string(self, index: int) -> String:
        """Return a string to rewrite. If all of it is known, it is one piece."""
        string = conversions.as_string(self.value(index), self.budget)
        self.budget.spend_on_text(len(string.text), self.spot)
        self.budget.rewrites -= 1
        keeps_places = self.budget.rewrites >= 0
        if cause := unknown_piece(string):
            if not keeps_places:
                raise UnknownError(cause)
            return string
        if not keeps_places:
            return made_at(string.text, self.spot)
        if len(string.pieces) == 1:
            return string
        return String((Piece(string.text, string.spot_at),), string.spot)

    def known_string(self, index: int) -> String:
        string = self.string(index)
        if cause := unknown_piece(string):
            raise UnknownError(cause)
        return string

    def part(self, value: Value) -> String | Unresolved:
        """Return a value as a part of a longer string."""
        self.budget.spend(1, self.spot)
        if isinstance(value, Unresolved):
            return value
        return conversions.as_string(value, self.budget)

    def joined(self, parts: Sequence[String | Unresolved]) -> String:
        return conversions.joined_strings(parts, self.spot, self.budget)

    def made(self, text: str) -> String:
        """Return a computed text, which stands where the call does."""
        self.budget.spend(2, self.spot)
        self.budget.spend_on_text(len(text), self.spot)
        return made_at(text, self.spot)
