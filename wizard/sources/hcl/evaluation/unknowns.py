"""Values that are only known at run time, and expressions that Terraform would refuse."""

from collections.abc import Mapping
from dataclasses import dataclass

from wizard.core.findings import Finding
from wizard.core.stand_ins import START, names_in
from wizard.sources.hcl.limits import Budget
from wizard.sources.values import Encoded, Items, Map, Member, Spot, String, Unresolved, Value

# Leaves room in a stand-in for a number that tells two keys apart.
MAX_NAME_LENGTH = 64


class EvaluationError(Exception):
    """Terraform would refuse the expression. `try` catches this; elsewhere it is unresolved."""

    def __init__(self, finding: Finding | None = None) -> None:
        super().__init__()
        self.finding = finding


class UnknownError(Exception):
    """The expression needs a value that is not known. With no `cause`, it is not evaluated."""

    def __init__(self, cause: Unresolved | None = None) -> None:
        super().__init__()
        self.cause = cause


class CycleError(Exception):
    """A local needs its own value."""

    def __init__(self, local: Unresolved) -> None:
        super().__init__()
        self.local = local


@dataclass(frozen=True, slots=True)
class AnyItems(Unresolved):
    """In a list, any number of items. With one of these, the list's length is not known."""


def derived(label: str, cause: Unresolved | None, spot: Spot) -> Unresolved:
    """Return what `label` makes of an unknown value, named such as `upper(var.name)`."""
    if cause is None:
        return Unresolved(f"{label}()", spot)
    # Only the first cause is named, however much is made of it.
    name = cause.name.partition("(")[2].partition(")")[0] or cause.name
    return Unresolved(f"{label}({name[:MAX_NAME_LENGTH]})", spot, is_secret=cause.is_secret)


def any_items(unresolved: Unresolved) -> AnyItems:
    return AnyItems(f"{unresolved.name}[*]", unresolved.spot, is_secret=unresolved.is_secret)


def put(members: dict[str, Member], key: str, member: Member) -> None:
    """Set a member. Two unknown keys may have one name, and yet be different keys."""
    if START in key and key in members:
        end = key.index(">", key.index(START)) if names_in(key) else len(key)
        key = f"{key[:end]}#{len(members) + 1}{key[end:]}"
    members[key] = member


def unknown_key(members: Mapping[str, Member]) -> Unresolved | None:
    for key, member in members.items():
        if START in key and (names := names_in(key)):
            return Unresolved(names[0], member.key_spot)
    return None


def unknown_piece(string: String) -> Unresolved | None:
    return next((piece.unresolved for piece in string.pieces if piece.unresolved), None)


def require_known(value: Value, budget: Budget) -> None:
    """Raise UnknownError if any part of the value is unresolved."""
    budget.spend(1, value.spot)
    cause = None
    match value:
        case Unresolved():
            cause = value
        case String():
            budget.spend_on_copies(len(value.pieces), value.spot)
            cause = unknown_piece(value)
        case Encoded():
            require_known(value.value, budget)
        case Items():
            for item in value.items:
                require_known(item, budget)
        case Map():
            budget.spend_on_text(sum(map(len, value.members)), value.spot)
            cause = unknown_key(value.members)
            for member in value.members.values():
                require_known(member.value, budget)
    if cause:
        raise UnknownError(cause)
