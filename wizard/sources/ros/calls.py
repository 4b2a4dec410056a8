"""One call of a template's function, such as `Fn::Join`, and what all functions need."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wizard.core.stand_ins import START
from wizard.sources.values import Items, Map, Scalar, Spot, String, Unresolved, Value

if TYPE_CHECKING:
    from wizard.sources.ros.evaluation import Evaluator


class UnknownError(Exception):
    """A function's result is not known: an argument is unresolved, or is not what it takes."""

    def __init__(self, cause: Value | None = None) -> None:
        super().__init__()
        self.unresolved = _unresolved_in(cause)


class Call(NamedTuple):
    argument: Value  # as it is written, so that a function works out only what it needs
    spot: Spot
    evaluator: "Evaluator"

    def written(self, *counts: int) -> Sequence[Value]:
        """Return the arguments as they are written, if there are as many as one of `counts`."""
        if not isinstance(self.argument, Items) or len(self.argument.items) not in counts:
            raise UnknownError
        return self.argument.items

    def values(self, *counts: int) -> list[Value]:
        """Return what the arguments come to."""
        return [self.evaluator.value_of(argument) for argument in self.written(*counts)]

    def value(self) -> Value:
        """Return what the one argument comes to."""
        return self.evaluator.value_of(self.argument)


Function = Callable[[Call], Value]


def known_text(value: Value) -> str:
    """Return a string or a whole number as text. Like the next three, it raises UnknownError."""
    if isinstance(value, String) and value.is_known:
        return value.text
    if isinstance(value, Scalar) and type(value.value) is int:
        return str(value.value)
    raise UnknownError(value)


def items_of(value: Value) -> Sequence[Value]:
    if is_null(value):
        return []
    if not isinstance(value, Items):
        raise UnknownError(value)
    return value.items


def known_items(value: Value) -> Sequence[Value]:
    """Return a list's items, if their number is known. An unresolved one may be any number."""
    items = items_of(value)
    for item in items:
        if isinstance(item, Unresolved):
            raise UnknownError(item)
    return items


def member_of(value: Value, key: str) -> Value | None:
    """Return a map's member, or None if the map surely has no such key."""
    if not isinstance(value, Map):
        raise UnknownError(value)
    if key in value.members:
        return value.members[key].value
    if any(START in other for other in value.members):
        raise UnknownError
    return None


def is_null(value: Value) -> bool:
    return isinstance(value, Scalar) and value.value is None


def _unresolved_in(value: Value | None) -> Unresolved | None:
    if isinstance(value, String):
        return next((piece.unresolved for piece in value.pieces if piece.unresolved), None)
    return value if isinstance(value, Unresolved) else None
