"""Names, and the attributes, indexes and splats that follow them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wizard.sources.hcl.evaluation.conversions import (
    SetItems,
    as_items,
    as_members,
    as_text,
    as_whole_number,
    is_null,
)
from wizard.sources.hcl.evaluation.unknowns import (
    MAX_NAME_LENGTH,
    AnyItems,
    EvaluationError,
    UnknownError,
)
from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.syntax import Name, Splat, Step, Traversal
from wizard.sources.values import Items, Map, Scalar, Spot, String, Unresolved, Value, made_at

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope

MAX_NAMED_STEPS = 8


def name(node: Name, scope: "Scope") -> Value:
    return scope.names.get(node.name) or Unresolved(node.name[:MAX_NAME_LENGTH], node.spot)


def traversal(node: Traversal, scope: "Scope") -> Value:
    root = node.start.name if isinstance(node.start, Name) else ""
    first = node.steps[0]
    if isinstance(first, String):
        first = first.text
    if scope.sees_module and root not in scope.names and isinstance(first, str):
        if root in ("local", "var"):
            value = scope.references.value_at(f"{root}.{first}", node.spot)
            return _followed(value, node.steps[1:], node.spot, scope)
        if root == "path" and first in ("module", "root"):
            return made_at(".", node.spot)  # the folder is taken for the root module
    return _followed(scope.value_of(node.start), node.steps, node.spot, scope)


def written_name(node: Traversal) -> str:
    start = node.start.name if isinstance(node.start, Name) else "value"
    return _with_steps(start, node.steps)


def member_of(value: Value, key: str, budget: Budget) -> Value | None:
    """Return the value under a key, or None if the map surely has no such key."""
    if isinstance(value, Map) and key in value.members:
        return value.members[key].value
    as_members(value, budget)
    return None


def _followed(value: Value, steps: Sequence[Step], spot: Spot, scope: "Scope") -> Value:
    scope.budget.spend(len(steps), spot)
    for index, step in enumerate(steps):
        if isinstance(value, Unresolved):
            longer_name = _with_steps(value.name, steps[index:])
            return Unresolved(longer_name, spot, is_secret=value.is_secret)
        if isinstance(step, Splat):
            items = _splatted(value, scope.budget)
            value = Items([_followed(item, step.steps, spot, scope) for item in items], spot)
        elif isinstance(step, str):
            value = _member(value, step, scope.budget)
        else:
            value = _indexed(value, scope.value_of(step), scope.budget)
    return value


def _splatted(value: Value, budget: Budget) -> Sequence[Value]:
    if is_null(value):
        return []
    if not isinstance(value, Items):
        return [value]
    budget.spend(len(value.items), value.spot)
    return as_items(value, budget)


def _member(value: Value, key: str, budget: Budget) -> Value:
    found = member_of(value, key, budget)
    if found is None:
        raise EvaluationError
    return found


def _indexed(value: Value, key: Value, budget: Budget) -> Value:
    if isinstance(value, Map):
        return _member(value, as_text(key, budget), budget)
    if not isinstance(value, Items) or isinstance(value, SetItems):
        raise EvaluationError
    index = as_whole_number(key, budget)
    # A loop may look up each item of a long list, so this is the quickest test of its length.
    budget.spend_on_text(len(value.items), value.spot)
    if AnyItems in map(type, value.items):
        raise UnknownError(next(item for item in value.items if isinstance(item, AnyItems)))
    if not 0 <= index < len(value.items):
        raise EvaluationError
    return value.items[index]


def _with_steps(start: str, steps: Sequence[Step]) -> str:
    """Return a name such as `var.tables[0].name`. A key is left out, since it is a value."""
    parts = [start[:MAX_NAME_LENGTH]]
    for step in steps[:MAX_NAMED_STEPS]:
        match step:
            case str():
                parts.append(f".{step[:MAX_NAME_LENGTH]}")
            case Splat():
                parts.append(_with_steps("[*]", step.steps[:1]))
            case Scalar(value=int(index)):
                parts.append(f"[{index}]")
            case _:
                parts.append("[]")
    return "".join(parts)[:MAX_NAME_LENGTH]
