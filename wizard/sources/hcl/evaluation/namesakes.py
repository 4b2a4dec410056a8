"""A bare key is its own name. Beside a variable of that name, the variable may have been meant."""

from typing import TYPE_CHECKING

from wizard.sources.hcl.syntax import REFERENCE_STARTS, Name, Traversal, WithBareKeys
from wizard.sources.values import Items, Map, Member, Spot, Value

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope

MAX_STEPS_IN_KEY = 8


def namesake_of(key: str, key_spot: Spot, scope: "Scope") -> tuple[str, Value] | None:
    """Return the variable that has the name of a key, and its value."""
    if key.startswith(REFERENCE_STARTS):
        return _quoted_reference(key, key_spot, scope)
    is_bare = key_spot.file.text.startswith(key, key_spot.offset)
    if not is_bare or not key:
        return None
    if key in scope.names and key != "each":
        return key, scope.names[key]
    if not scope.sees_module:
        return None
    root = scope.references.module.roots.get(key)
    if root is None:
        return None
    known = scope.references.namesakes
    if key not in known:
        reference = Traversal(Name(root, key_spot), [key], key_spot)
        known[key] = scope.value_aside(reference)
    return f"{root}.{key}", known[key]


def _quoted_reference(key: str, key_spot: Spot, scope: "Scope") -> tuple[str, Value] | None:
    """A key such as "var.db" is text too."""
    root, name, *steps = key.split(".", MAX_STEPS_IN_KEY)
    is_declared = scope.sees_module and scope.references.module.roots.get(name) == root
    if not is_declared and root not in scope.names:
        return None
    return key, scope.value_aside(Traversal(Name(root, key_spot), [name, *steps], key_spot))


def with_bare_keys(node: WithBareKeys, scope: "Scope") -> Value:
    has_variables = scope.names or (scope.sees_module and scope.references.module.roots)
    return _with_namesakes(node.value, scope) if has_variables else node.value


def _with_namesakes(value: Value, scope: "Scope") -> Value:
    """Only what has a namesake is copied."""
    if isinstance(value, Items):
        scope.budget.spend_on_copies(len(value.items), value.spot)
        items = [_with_namesakes(item, scope) for item in value.items]
        is_same = all(new is old for new, old in zip(items, value.items, strict=True))
        return value if is_same else Items(items, value.spot)
    if not isinstance(value, Map):
        return value
    scope.budget.spend_on_copies(len(value.members), value.spot)
    changed = {}
    for key, member in value.members.items():
        inner = _with_namesakes(member.value, scope)
        namesake = namesake_of(key, member.key_spot, scope)
        if namesake or inner is not member.value:
            scope.budget.spend(1, value.spot)
            changed[key] = Member(member.key_spot, inner, namesake)
    return Map({**value.members, **changed}, value.spot) if changed else value
