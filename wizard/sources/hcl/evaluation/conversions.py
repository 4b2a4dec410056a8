"""Takes a value as the type that an operator or a function needs.

Each function raises UnknownError if the value is not known well enough, and EvaluationError if
Terraform could not convert it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from wizard.core.jsontext import compact
from wizard.core.stand_ins import STAND_IN
from wizard.sources.hcl.evaluation.unknowns import (
    AnyItems,
    EvaluationError,
    UnknownError,
    require_known,
    unknown_key,
    unknown_piece,
)
from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.numbers import NUMBER, exact, number_as_text, number_in
from wizard.sources.plain import PlainWriter
from wizard.sources.values import (
    Encoded,
    Items,
    Map,
    Member,
    Scalar,
    Spot,
    String,
    Unresolved,
    Value,
    joined,
    made_at,
)

TRUTH_OF_TEXT = {"true": True, "1": True, "false": False, "0": False}


@dataclass(frozen=True, slots=True)
class SetItems(Items):
    """A set: its items are known, different and in order."""


def is_null(value: Value) -> bool:
    return isinstance(value, Scalar) and value.value is None


def as_string(value: Value, budget: Budget) -> String:
    """Return the value as a string, parts of which may be unresolved."""
    match value:
        case String():
            budget.spend_on_copies(len(value.pieces), value.spot)
            return value
        case Unresolved():
            raise UnknownError(value)
        case Encoded():
            return _written_out(value, budget)
        case Scalar(value=bool(truth)):
            return made_at(compact(truth), value.spot)
        case Scalar(value=int(number) | float(number)):
            budget.spend(2, value.spot)
            return made_at(number_as_text(number), value.spot)
    raise EvaluationError


def as_text(value: Value, budget: Budget) -> str:
    string = as_string(value, budget)
    if cause := unknown_piece(string):
        raise UnknownError(cause)
    budget.spend_on_text(len(string.text), value.spot)
    return string.text


def as_number(value: Value, budget: Budget) -> Fraction:
    budget.spend(2, value.spot)
    if not isinstance(value, Scalar):
        text = as_text(value, budget)
        if not NUMBER.fullmatch(text):
            raise EvaluationError
        value = number_in(text, value.spot)
    if isinstance(value, Unresolved):
        raise UnknownError(value)
    if value.value is None or isinstance(value.value, bool):
        raise EvaluationError
    return exact(value.value)


def as_whole_number(value: Value, budget: Budget) -> int:
    number = as_number(value, budget)
    if number.denominator != 1:
        raise EvaluationError
    return number.numerator


def as_truth(value: Value, budget: Budget) -> bool:
    if isinstance(value, Scalar) and isinstance(value.value, bool):
        return value.value
    if isinstance(value, Scalar):
        raise EvaluationError
    text = as_text(value, budget)
    if text not in TRUTH_OF_TEXT:
        raise EvaluationError
    return TRUTH_OF_TEXT[text]


def as_items(value: Value, budget: Budget) -> Sequence[Value]:
    """Return the items of a list whose length is known."""
    if isinstance(value, Unresolved):
        raise UnknownError(value)
    if not isinstance(value, Items):
        raise EvaluationError
    budget.spend_on_copies(len(value.items), value.spot)
    for item in value.items:
        if isinstance(item, AnyItems):
            raise UnknownError(item)
    return value.items


def as_members(value: Value, budget: Budget) -> Mapping[str, Member]:
    """Return the members of a map whose keys are known."""
    if isinstance(value, Unresolved):
        raise UnknownError(value)
    if not isinstance(value, Map):
        raise EvaluationError
    budget.spend_on_copies(len(value.members), value.spot)
    budget.spend_on_text(sum(map(len, value.members)), value.spot)
    if cause := unknown_key(value.members):
        raise UnknownError(cause)
    return value.members


def as_pairs(value: Value, budget: Budget) -> Iterable[tuple[Value, Value]]:
    """Return each key or index of a collection with its value, in Terraform's order."""
    if isinstance(value, Map):
        members = as_members(value, budget)
        return (
            (made_at(key, members[key].key_spot), members[key].value) for key in sorted(members)
        )
    items = as_items(value, budget)
    if isinstance(value, SetItems):
        return ((item, item) for item in items)
    return ((Scalar(index, item.spot), item) for index, item in enumerate(items))


def as_set(items: Sequence[Value], spot: Spot, budget: Budget) -> SetItems:
    """Return a set of items that have one type."""
    by_identity = {identity(item, budget): item for item in items}
    if any(isinstance(item, Map | Items) or is_null(item) for item in items):
        raise UnknownError  # the order of these is Terraform's own affair
    return SetItems([by_identity[key] for key in sorted(by_identity)], spot)


def identity(value: Value, budget: Budget) -> tuple[str, object]:
    """Return what is the same for two values only if they are equal."""
    budget.spend(1, value.spot)
    match value:
        case Scalar(value=bool() | None):
            return "keyword", value.value
        case Scalar():
            return "number", value.value
        case Items():
            require_known(value, budget)
            return "list", tuple(identity(item, budget) for item in value.items)
        case Map():
            members = as_members(value, budget)
            pairs = [(key, identity(members[key].value, budget)) for key in sorted(members)]
            return "map", tuple(pairs)
    return "string", as_text(value, budget)


def joined_strings(parts: Sequence[String | Unresolved], spot: Spot, budget: Budget) -> String:
    string = joined(parts, spot)
    budget.spend(2, spot)
    budget.spend_on_copies(len(string.pieces), spot)
    budget.spend_on_text(sum(len(piece.text) for piece in string.pieces), spot)
    return string


def _written_out(encoded: Encoded, budget: Budget) -> String:
    """Return the text of `jsonencode`, for a function or a template that works on it."""
    _spend_on_all(encoded.value, budget)
    writer = PlainWriter()
    text = str(writer.plain(encoded))
    parts: list[String | Unresolved] = []
    for index, part in enumerate(STAND_IN.split(text)):
        budget.spend(2, encoded.spot)
        is_name = index % 2 == 1
        parts.append(Unresolved(part, encoded.spot) if is_name else made_at(part, encoded.spot))
    return joined_strings(parts, encoded.spot, budget)


def _spend_on_all(value: Value, budget: Budget) -> None:
    budget.spend(1, value.spot)
    match value:
        case Encoded():
            _spend_on_all(value.value, budget)
        case Items():
            for item in value.items:
                _spend_on_all(item, budget)
        case Map():
            for member in value.members.values():
                _spend_on_all(member.value, budget)
