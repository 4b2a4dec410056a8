"""The fix that moves a value to the key where it belongs."""

from wizard.core.catalog.model import Json, Parameter
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import UnknownKey
from wizard.core.findings import Fix
from wizard.core.messages import Message
from wizard.core.values import value_type_of


def moves(result: Evaluation, unknown: UnknownKey, targets: list[str]) -> tuple[Fix, ...]:
    """Return a fix for each of `targets` that applies, and has no value yet."""
    free = [key for key in targets if key in result.applicable and key not in result.values]
    return tuple(move_fix(unknown.key, unknown.value, result.applicable[key]) for key in free)


def move_fix(key: str, value: Json, target: Parameter) -> Fix:
    typed = value_type_of(target).display(target, value)
    return Fix(Message("Move to {key}", key=target.key), {key: "", target.key: typed})
