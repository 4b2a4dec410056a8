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
from wizard.sources.hcl.undeclared import not_given
from wizard.sources.values import Items, Map, Scalar, Spot, String, Unresolved, Value, made_at

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope

MAX_NAMED_STEPS = 8
# The word itself is not named: it may be a password that has lost its quotes.
UNQUOTED_WORD = "unquoted-word"


def name(node: Name, scope: "Scope") -> Value:
    if node.name in scope.names:
        return scope.names[node.name]
    if not scope.is_template:
        return Unresolved(UNQUOTED_WORD, node.spot)
    trace = scope.references.trace
    if not trace.has("undeclared", node.spot):
        trace.add(not_given(node.name, scope.names, node.spot, scope.budget))
    return Unresolved(node.name[:MAX_NAME_LENGTH], node.spot)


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
            return made_at(scope.references.module_path if first == "module" else ".", node.spot)
        if root == "data" and first == "template_file" and len(node.steps) > 1:
            value = scope.references.value_at(written_name(node, steps=2), node.spot)
            return _followed(value, node.steps[2:], node.spot, scope)
    if (
        root
        and root not in scope.names
        and not scope.is_template
        and isinstance(node.steps[0], str)
    ):
        return Unresolved(written_name(node), node.spot)  # such as another resource's attribute
    return _followed(scope.value_of(node.start), node.steps, node.spot, scope)


def written_name(node: Traversal, steps: int | None = None) -> str:
    start = node.start.name if isinstance(node.start, Name) else "value"
    return _with_steps(start, node.steps[:steps])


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
    """Return a name such as `var.tables[0].name`. A literal key is left out: it is a value."""
    parts = [start[:MAX_NAME_LENGTH]]
    for step in steps[:MAX_NAMED_STEPS]:
        match step:
            case str():
                parts.append(f".{step[:MAX_NAME_LENGTH]}")
            case Splat():
                parts.append(_with_steps("[*]", step.steps[:1]))
            case Scalar(value=int(index)):
                parts.append(f"[{index}]")
            case Traversal(start=Name(name=root), steps=[str(first), *_]):
                parts.append(f"[{_with_steps(root, [first])}]")
            case _:
                parts.append("[...]")
    return "".join(parts)[:MAX_NAME_LENGTH]
