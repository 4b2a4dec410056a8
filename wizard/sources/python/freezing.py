"""Turns what a program holds at one moment into values that no longer change."""

import json
from collections.abc import Hashable

from wizard.core.limits import MAX_DEPTH
from wizard.sources.python.memory import Memory
from wizard.sources.python.objects import MORE, Dict, Doubt, FilePath, Imported, List, Object, Store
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
)


def frozen(memory: Memory, value: Object) -> Value:
    return _Freezer(memory).value(value, depth=0)


def as_unresolved(value: Object) -> Unresolved:
    """Return what stands for something that has no place in JSON, or in a text."""
    if isinstance(value, Unresolved):
        return value
    if isinstance(value, Imported):
        return Unresolved(value.name.lstrip("."), value.spot)
    return Unresolved("path" if isinstance(value, FilePath) else "object", value.spot)


class _Freezer:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._done: dict[Store, Value] = {}  # one list can be in another a billion times

    def value(self, value: Object, depth: int) -> Value:
        if isinstance(value, Scalar | String | Unresolved | Encoded):
            return value
        # The reader of the values refuses one that is so deep.
        if not isinstance(value, Dict | List) or depth > MAX_DEPTH + 1:
            return as_unresolved(value)
        if value.unopened is not None and value.spot not in self.memory.unsteady:
            return value.unopened
        if value not in self._done:
            self._done[value] = as_unresolved(value)  # for one that holds itself
            self.memory.steps.take(1 + len(self.memory.entries(value)) // 2, value.spot)
            freeze = self._map if isinstance(value, Dict) else self._items
            self._done[value] = freeze(value, depth + 1)
        return self._done[value]

    def _map(self, store: Store, depth: int) -> Map:
        members: dict[str, Member] = {}
        for key, entry in store.entries.items():
            if key is not MORE:
                members[_json_key(key)] = Member(entry.key_spot, self.value(entry.value, depth))
            elif entry.doubt > Doubt.UNRESOLVED_KEY:
                members |= any_members(as_unresolved(entry.value))
        return Map(members, store.spot)

    def _items(self, store: Store, depth: int) -> Items:
        items = [self.value(entry.value, depth) for entry in store.entries.values()]
        return Items(items, store.spot)


def _json_key(key: Hashable) -> str:
    return key if isinstance(key, str) else json.dumps(key)
