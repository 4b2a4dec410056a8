"""Tuples, objects and `for` expressions, and the slips that people make in an object's keys."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.stand_ins import START
from wizard.sources.hcl.evaluation.conversions import as_pairs, as_string, as_truth
from wizard.sources.hcl.evaluation.namesakes import namesake_of
from wizard.sources.hcl.evaluation.traversals import written_name
from wizard.sources.hcl.evaluation.unknowns import (
    EvaluationError,
    UnknownError,
    any_items,
    derived,
    put,
)
from wizard.sources.hcl.syntax import (
    REFERENCE_STARTS,
    DottedKey,
    Expression,
    For,
    Loop,
    Object,
    Tuple,
)
from wizard.sources.values import Items, Map, Member, Unresolved, Value, made_at

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope

AMBIGUOUS_KEY = Finding(
    "error",
    "bad-syntax",
    "",
    Message(
        "Terraform refuses this key as ambiguous. Put it in quotes if it is the key's own name, "
        "or in parentheses if it is a reference."
    ),
)
REPEATED_KEY = Finding(
    "warning",
    "duplicate",
    "",
    Message("This key is given twice in one object. Terraform keeps only the last value."),
)


def tuple_of(node: Tuple, scope: "Scope") -> Value:
    return Items([scope.value_of(item) for item in node.items], node.spot)


def object_of(node: Object, scope: "Scope") -> Value:
    members: dict[str, Member] = {}
    for written_key, key_spot, expression in node.entries:
        namesake = None
        if isinstance(written_key, str):
            key = written_key
            namesake = namesake_of(key, key_spot, scope)
        else:
            key = key_text(written_key, scope)
        if key in members and START not in key:
            scope.references.trace.report(REPEATED_KEY, key_spot)
        put(members, key, Member(key_spot, scope.value_of(expression), namesake))
    return Map(members, node.spot)


def dotted_key(node: DottedKey, scope: "Scope") -> Value:
    """Report the slip, and go on with the likelier meaning, so that it is the only finding."""
    scope.references.trace.report(AMBIGUOUS_KEY, node.spot)
    written = written_name(node.reference)
    if written.startswith(REFERENCE_STARTS) or written.partition(".")[0] in scope.names:
        return scope.value_of(node.reference)
    return made_at(written, node.spot)


def key_text(expression: Expression, scope: "Scope") -> str:
    """Return a computed key. It may hold a stand-in."""
    key = scope.value_of(expression)
    if isinstance(key, Unresolved):
        return key.stand_in
    text = as_string(key, scope.budget).text
    scope.budget.spend_on_text(len(text), key.spot)
    return text


def rounds_of(loop: Loop, scope: "Scope") -> Iterator["Scope"]:
    """Yield a scope for each round of a loop."""
    collection = scope.value_of(loop.collection)
    for key, value in as_pairs(collection, scope.budget):
        scope.budget.spend(1, value.spot)
        yield scope.with_names({loop.key_name: key, loop.value_name: value})


def for_of(node: For, scope: "Scope") -> Value:
    if node.key is None:
        return _tuple_from(node, scope)
    return _object_from(node, node.key, scope)


def _tuple_from(node: For, scope: "Scope") -> Items:
    items: list[Value] = []
    for each in rounds_of(node.loop, scope):
        is_taken = _is_taken(node, each)
        if isinstance(is_taken, Unresolved):
            items.append(any_items(is_taken))
        elif is_taken:
            items.append(each.value_of(node.value))
    return Items(items, node.spot)


def _object_from(node: For, key_expression: Expression, scope: "Scope") -> Map:
    members: dict[str, Member] = {}
    groups: dict[str, list[Value]] = {}
    for each in rounds_of(node.loop, scope):
        is_taken = _is_taken(node, each)
        if not is_taken:
            continue
        if isinstance(is_taken, Unresolved):
            if node.is_grouping:
                raise UnknownError(is_taken)  # any group may get this value
            put(members, is_taken.stand_in, Member(node.spot, is_taken))
            continue
        key = key_text(key_expression, each)
        value = each.value_of(node.value)
        if node.is_grouping:
            if START in key:
                raise UnknownError
            groups.setdefault(key, []).append(value)
            value = Items(groups[key], node.spot)
        elif key in members and START not in key:
            raise EvaluationError
        put(members, key, Member(key_expression.spot, value))
    return Map(members, node.spot)


def _is_taken(node: For, scope: "Scope") -> bool | Unresolved:
    if node.test is None:
        return True
    try:
        return as_truth(scope.value_of(node.test), scope.budget)
    except UnknownError as unknown:
        return derived("if", unknown.cause, node.test.spot)
