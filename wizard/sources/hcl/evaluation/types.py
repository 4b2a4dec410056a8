"""Converts values as Terraform does for a variable's `type`, and where two must have one type."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wizard.sources.hcl.evaluation.conversions import (
    as_items,
    as_members,
    as_number,
    as_set,
    as_string,
    as_truth,
    is_null,
)
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError
from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.numbers import number_from
from wizard.sources.hcl.syntax import Entry, Expression, FunctionCall, Name, Object, Tuple
from wizard.sources.values import Encoded, Items, Map, Member, Scalar, String, Unresolved, Value

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope


def converted(value: Value, wanted: Expression, scope: "Scope") -> Value:
    """Return the value as the type that `wanted` describes, such as `list(string)`."""
    scope.budget.spend(1, value.spot)
    if is_null(value) or isinstance(value, Unresolved):
        return value
    match wanted:
        case Name():
            return as_primitive(value, wanted.name, scope.budget)
        case FunctionCall(name="list" | "set", arguments=[of_item]):
            items = [converted(item, of_item, scope) for item in as_items(value, scope.budget)]
            items = unified(items, scope.budget) if _has_any(of_item) else items
            if wanted.name == "set":
                return as_set(items, value.spot, scope.budget)
            return Items(items, value.spot)
        case FunctionCall(name="map", arguments=[of_item]):
            members = as_members(value, scope.budget)
            items = [converted(member.value, of_item, scope) for member in members.values()]
            items = unified(items, scope.budget) if _has_any(of_item) else items
            return _with_values(Map(members, value.spot), items)
        case FunctionCall(name="object", arguments=[Object(entries=entries)]):
            return _as_object(value, entries, scope)
        case FunctionCall(name="object"):
            return _as_object(value, [], scope)
        case FunctionCall(name="tuple", arguments=[Tuple(items=of_items)]):
            items = list(as_items(value, scope.budget))
            if len(items) != len(of_items):
                raise EvaluationError
            pairs = zip(items, of_items, strict=True)
            return Items([converted(item, of_item, scope) for item, of_item in pairs], value.spot)
    return value


def as_primitive(value: Value, type_name: str, budget: Budget) -> Value:
    if type_name == "string" and not isinstance(value, Encoded):
        string = as_string(value, budget)
        return replace(string, is_converted=True) if isinstance(value, Scalar) else string
    if type_name == "number":
        return number_from(as_number(value, budget), value.spot)
    if type_name == "bool":
        return Scalar(as_truth(value, budget), value.spot)
    return value


def unified(values: Sequence[Value], budget: Budget) -> list[Value]:
    """Return the values with one type. Beside a string, a number or a boolean becomes one."""
    typed = [value for value in values if _has_type(value)]
    if len(typed) < 2:
        return list(values)
    budget.spend(len(values), typed[0].spot)
    changed = iter(_unified_of_one_kind(typed, budget))
    return [next(changed) if _has_type(value) else value for value in values]


def unified_map(value: Map, budget: Budget) -> Map:
    return _with_values(value, unified(_values_in(value), budget))


def _has_type(value: Value) -> bool:
    return not is_null(value) and not isinstance(value, Unresolved)


def _has_any(wanted: Expression) -> bool:
    """Return whether the type leaves a part open, which all items must then agree on."""
    match wanted:
        case Name():
            return wanted.name == "any"
        case FunctionCall(arguments=[inner, *_]):
            return _has_any(inner)
    return False


def _unified_of_one_kind(values: list[Value], budget: Budget) -> list[Value]:
    maps = [value for value in values if isinstance(value, Map)]
    lists = [value for value in values if isinstance(value, Items)]
    if len(maps) == len(values):
        return _unified_maps(maps, budget)
    if len(lists) == len(values):
        rows = [each.items for each in lists]
        is_same_shape = len({len(row) for row in rows}) == 1
        changed = _unified_rows(rows, budget, by_column=is_same_shape)
        return [replace(each, items=row) for each, row in zip(lists, changed, strict=True)]
    if maps or lists:
        raise EvaluationError
    if any(isinstance(value, String | Encoded) for value in values):
        return [as_primitive(value, "string", budget) for value in values]
    if len({isinstance(each.value, bool) for each in values if isinstance(each, Scalar)}) > 1:
        raise EvaluationError
    return values


def _unified_maps(maps: list[Map], budget: Budget) -> list[Value]:
    """Objects with the same keys agree key by key. Others become maps, of one type throughout."""
    budget.spend(sum(len(each.members) for each in maps), maps[0].spot)
    keys = maps[0].members.keys()
    if any(each.members.keys() != keys for each in maps):
        rows = _unified_rows([_values_in(each) for each in maps], budget, by_column=False)
        return [_with_values(each, row) for each, row in zip(maps, rows, strict=True)]
    ordered = [Map({key: each.members[key] for key in keys}, each.spot) for each in maps]
    rows = _unified_rows([_values_in(each) for each in ordered], budget, by_column=True)
    return [_with_values(each, row) for each, row in zip(ordered, rows, strict=True)]


def _unified_rows(
    rows: Sequence[Sequence[Value]], budget: Budget, *, by_column: bool
) -> list[list[Value]]:
    for row in rows:
        if row:
            budget.spend_on_copies(len(row), row[0].spot)
    if by_column:
        columns = [unified(column, budget) for column in zip(*rows, strict=True)]
        return [[column[index] for column in columns] for index in range(len(rows))]
    changed = iter(unified([value for row in rows for value in row], budget))
    return [[next(changed) for _ in row] for row in rows]


def _values_in(value: Map) -> list[Value]:
    return [member.value for member in value.members.values()]


def _with_values(original: Map, values: Sequence[Value]) -> Map:
    members = {}
    for (key, member), value in zip(original.members.items(), values, strict=True):
        members[key] = Member(member.key_spot, value, member.namesake)
    return Map(members, original.spot)


def _as_object(value: Value, entries: list[Entry], scope: "Scope") -> Map:
    """Members that the type does not name are dropped, and optional ones are filled in."""
    given = as_members(value, scope.budget)
    members = {}
    for key, key_spot, wanted in entries:
        if not isinstance(key, str):
            raise UnknownError
        member = given.get(key)
        match wanted:
            case FunctionCall(name="optional", arguments=[inner, *default]):
                wanted = inner
                if default and (member is None or is_null(member.value)):
                    member = Member(key_spot, scope.value_of(default[0]))
                member = member or Member(key_spot, Scalar(None, key_spot))
        if member is None:
            raise EvaluationError
        members[key] = Member(member.key_spot, converted(member.value, wanted, scope))
    return Map(members, value.spot)
