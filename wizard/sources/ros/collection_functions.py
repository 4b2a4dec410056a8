"""The functions that choose from maps and lists, or combine them."""

import json
import re

from wizard.sources.ros.calls import (
    Call,
    Function,
    UnknownError,
    items_of,
    known_items,
    known_text,
    member_of,
)
from wizard.sources.ros.inner_texts import as_collection
from wizard.sources.values import (
    Encoded,
    Items,
    Map,
    Member,
    Scalar,
    String,
    Unresolved,
    Value,
    any_members,
    made_at,
)

INDEX = re.compile(r"-?[0-9]{1,9}")
SLICE = re.compile(r"(-?[0-9]{1,9})?:(-?[0-9]{1,9})?(?::(-?[1-9][0-9]{0,8})?)?")


def find_in_map(call: Call) -> Value:
    """Return the value that Fn::FindInMap finds in Mappings."""
    keys = [known_text(value) for value in call.values(3)]
    found = call.evaluator.declared("Mappings", *keys)
    if found is None:
        raise UnknownError
    return call.evaluator.value_of(found)


def select(call: Call) -> Value:
    """Return what Fn::Select finds, or its default. With a fourth argument, ROS fails instead."""
    index, collection, *others = call.values(2, 3, 4)
    key = known_text(index)
    collection = as_collection(collection, call.evaluator.budget)
    found = member_of(collection, key) if isinstance(collection, Map) else _item(collection, key)
    if found is not None:
        return found
    if len(others) == 2:
        raise UnknownError
    return others[0] if others else made_at("", call.spot)


def _item(collection: Value, key: str) -> Value | None:
    if bounds := SLICE.fullmatch(key):
        start, stop, step = (int(bound) if bound else None for bound in bounds.groups())
        return Items(known_items(collection)[start:stop:step], collection.spot)
    if not INDEX.fullmatch(key):
        raise UnknownError(collection)
    index = int(key)
    if index >= 0:  # what follows the item cannot move it
        collection = Items(items_of(collection)[: index + 1], collection.spot)
    items = known_items(collection)
    return items[index] if -len(items) <= index < len(items) else None


def get_json_value(call: Call) -> Value:
    """Return a member of JSON text. Fn::GetJsonValue is how templates get a variable into a key."""
    key, source = call.values(2)
    found = member_of(as_collection(source, call.evaluator.budget), known_text(key))
    if found is None:
        return Scalar(None, call.spot)
    if isinstance(found, Map | Items):
        return Encoded(found, found.spot, json.dumps)
    return found


def select_map_list(call: Call) -> Value:
    """Return the one member of each map that Fn::SelectMapList names."""
    key, maps = call.values(2)
    found = [member_of(each, known_text(key)) for each in known_items(maps)]
    return Items([value for value in found if value is not None], call.spot)


def merge_maps(call: Call) -> Value:
    """Return the two maps of Fn::MergeMap as one."""
    first, second = (_as_map(call, value) for value in call.values(2))
    return _merged(call, first, second)


def _as_map(call: Call, value: Value) -> Map:
    value = as_collection(value, call.evaluator.budget)
    if isinstance(value, Unresolved):
        return Map(any_members(value), value.spot)
    if not isinstance(value, Map):
        raise UnknownError(value)
    return value


def _merged(call: Call, first: Map, second: Map) -> Map:
    """Maps under the same key are merged too. Otherwise the second value wins."""
    call.evaluator.budget.spend(call.spot, steps=len(first.members) + len(second.members))
    members = dict(first.members)
    for key, member in second.members.items():
        earlier = members[key].value if key in members else None
        later = member.value
        if isinstance(earlier, Map | Unresolved) and isinstance(later, Map):
            later = _merged(call, _as_map(call, earlier), later)
        members[key] = Member(member.key_spot, later)
    return Map(members, first.spot)


def merge_lists(call: Call) -> Value:
    """Return the lists of Fn::ListMerge as one."""
    items: list[Value] = []
    for each in items_of(call.value()):
        items += [each] if isinstance(each, Unresolved) else items_of(each)
    call.evaluator.budget.spend(call.spot, steps=len(items))
    return Items(items, call.spot)


def length(call: Call) -> Value:
    """Return Fn::Length of a text or a list."""
    value = call.value()
    if isinstance(value, String):
        return Scalar(len(known_text(value)), call.spot)
    return Scalar(len(known_items(value)), call.spot)


def add(call: Call) -> Value:
    """Return Fn::Add of whole numbers."""
    return Scalar(sum(_whole_numbers(call)), call.spot)


def smallest(call: Call) -> Value:
    """Return Fn::Min of whole numbers."""
    return Scalar(min(_whole_numbers(call)), call.spot)


def largest(call: Call) -> Value:
    """Return Fn::Max of whole numbers."""
    return Scalar(max(_whole_numbers(call)), call.spot)


def _whole_numbers(call: Call) -> list[int]:
    numbers = []
    for item in known_items(call.value()):
        if not isinstance(item, Scalar) or type(item.value) is not int:
            raise UnknownError(item)
        numbers.append(item.value)
    if not numbers:
        raise UnknownError
    return numbers


FUNCTIONS: dict[str, Function] = {
    "Fn::FindInMap": find_in_map,
    "Fn::Select": select,
    "Fn::GetJsonValue": get_json_value,
    "Fn::SelectMapList": select_map_list,
    "Fn::MergeMap": merge_maps,
    "Fn::ListMerge": merge_lists,
    "Fn::Length": length,
    "Fn::Add": add,
    "Fn::Min": smallest,
    "Fn::Max": largest,
}
