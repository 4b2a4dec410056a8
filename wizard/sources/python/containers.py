"""What dicts and lists do."""

from collections.abc import Hashable

from wizard.sources.python.frames import Frame
from wizard.sources.python.freezing import as_unresolved
from wizard.sources.python.objects import (
    MORE,
    Arguments,
    Dict,
    Doubt,
    Entry,
    List,
    Object,
    Store,
    known_int,
)
from wizard.sources.values import Scalar, Spot, String, Unresolved, made_at

READING_METHODS = ("count", "index")


def is_known_key(key: Object) -> bool:
    return isinstance(key, Scalar) or (isinstance(key, String) and key.is_known)


def key_of(key: Object) -> Hashable:
    if isinstance(key, Scalar):
        return key.value
    if isinstance(key, String):
        return key.text
    return as_unresolved(key).stand_in


def is_whole(frame: Frame, store: Store) -> bool:
    """Return whether all the keys are known."""
    return MORE not in frame.memory.entries(store)


def known_items(frame: Frame, value: Object) -> list[Object] | None:
    """Return what a loop over the value gives, or None if that is not known."""
    if not isinstance(value, List | Dict) or not is_whole(frame, value):
        return None
    entries = frame.memory.entries(value)
    frame.memory.steps.take(len(entries) // 8, value.spot)
    if isinstance(value, List):
        return [entry.value for entry in entries.values()]
    return [_key_as_value(key, entry.key_spot) for key, entry in entries.items()]


def _key_as_value(key: Hashable, spot: Spot) -> Object:
    if key is None or isinstance(key, int | float):
        return Scalar(key, spot)
    return made_at(str(key), spot)


def add_member(frame: Frame, store: Dict, key: Object, value: Object, key_spot: Spot) -> None:
    if not is_known_key(key):
        why = Unresolved(store.held_in or "key", key_spot)
        frame.memory.add_more(store, why, Doubt.UNRESOLVED_KEY)
    frame.memory.put(store, key_of(key), Entry(key_spot, value))


def item_of(frame: Frame, store: Dict | List, key: Object, why: Unresolved) -> Object | None:
    """Return `store[key]`, or None if there is surely no such item."""
    entries = frame.memory.entries(store)
    if isinstance(store, List):
        index = known_int(key)
        if index is not None and is_whole(frame, store):
            return frame.memory.get(store, index + len(entries) if index < 0 else index)
    elif is_known_key(key) and (key_of(key) in entries or is_whole(frame, store)):
        return frame.memory.get(store, key_of(key))
    return any_item_of(frame, store, why)


def any_item_of(frame: Frame, value: Object, why: Unresolved) -> Unresolved:
    """Return an item that is not known. The items may be changed through it."""
    if not isinstance(value, Dict | List):
        return frame.lose([value], why)
    entries = frame.memory.entries(value)
    frame.memory.steps.take(len(entries) // 8, why.spot)
    return frame.lose([entry.value for entry in entries.values()], why)


def set_item(frame: Frame, store: Object, key: Object, value: Object, why: Unresolved) -> None:
    index = known_int(key)
    if isinstance(store, Dict):
        if not is_known_key(key):
            _may_overwrite(frame, store, why)
        add_member(frame, store, key, value, why.spot)
    elif isinstance(store, List) and index in frame.memory.entries(store):
        frame.memory.put(store, index, Entry(why.spot, value))
    else:
        frame.lose([store, value], why)


def _may_overwrite(frame: Frame, store: Dict, why: Unresolved) -> None:
    if frame.memory.entries(store):
        frame.memory.forget(store, why)


def update(frame: Frame, store: Dict, other: Object) -> None:
    if not isinstance(other, Dict):
        _update_with_pairs(frame, store, other)
        return
    entries = dict(frame.memory.entries(other))
    if more := entries.pop(MORE, None):
        why = as_unresolved(more.value)
        _may_overwrite(frame, store, why)
        frame.memory.add_more(store, why, min(more.doubt, Doubt.OTHER_ENTRIES))
    for key, entry in entries.items():
        frame.memory.put(store, key, entry)


def _update_with_pairs(frame: Frame, store: Dict, pairs: Object) -> None:
    items = known_items(frame, pairs)
    rows = [known_items(frame, item) or [] for item in items or []]
    if items is None or any(len(row) != 2 for row in rows):
        why = as_unresolved(pairs)
        frame.hand_over([store, pairs], why)
        return
    for key, value in rows:
        add_member(frame, store, key, value, key.spot)


def update_with_arguments(frame: Frame, store: Dict, arguments: Arguments) -> None:
    for other in arguments.positional:
        update(frame, store, other)
    if arguments.more:
        frame.memory.forget(store, arguments.more)
    for name, entry in arguments.keywords.items():
        frame.memory.put(store, name, entry)


def append(frame: Frame, store: List, item: Object) -> None:
    frame.memory.put(store, len(frame.memory.entries(store)), Entry(item.spot, item))


def extend(frame: Frame, store: List, other: Object) -> None:
    if not isinstance(other, List):
        items = known_items(frame, other)
        if items is None:
            frame.memory.add_more(store, any_item_of(frame, other, as_unresolved(other)))
        for item in items or []:
            append(frame, store, item)
        return
    if not frame.program.may_follow(other.spot):
        frame.memory.add_more(store, any_item_of(frame, other, Unresolved("list", other.spot)))
        return
    for key, entry in list(frame.memory.entries(other).items()):
        if key is MORE:
            frame.memory.add_more(store, as_unresolved(entry.value))
        else:
            append(frame, store, entry.value)


def copy_of(frame: Frame, store: Dict | List, spot: Spot) -> Dict | List:
    if isinstance(store, Dict):
        copied = frame.memory.new(Dict(spot))
        update(frame, copied, store)
        return copied
    items = frame.memory.new(List(spot, is_tuple=store.is_tuple))
    extend(frame, items, store)
    return items


def call_method(
    frame: Frame, store: Dict | List, name: str, arguments: Arguments, why: Unresolved
) -> Object:
    """Return the result. A method that is not followed may have changed anything."""
    first = arguments.get(0)
    if name == "copy":
        return copy_of(frame, store, why.spot)
    if isinstance(store, Dict) and (result := _dict_method(frame, store, name, arguments, why)):
        return result
    if isinstance(store, List) and first and name in ("append", "extend"):
        add = append if name == "append" else extend
        add(frame, store, first)
        return Scalar(None, why.spot)
    if name in READING_METHODS:
        return why
    return frame.hand_over([store, *arguments.values()], why)


def _dict_method(
    frame: Frame, store: Dict, name: str, arguments: Arguments, why: Unresolved
) -> Object | None:
    key = arguments.get(0)
    default = arguments.get(1) or Scalar(None, why.spot)
    if name == "update":
        update_with_arguments(frame, store, arguments)
        return Scalar(None, why.spot)
    if name in ("items", "keys", "values"):
        return _view(frame, store, name, why)
    if key and name == "get":
        return item_of(frame, store, key, why) or default
    if not key or not is_known_key(key) or name not in ("pop", "setdefault"):
        return None
    item = item_of(frame, store, key, why)
    if name == "pop":
        frame.memory.put(store, key_of(key), None)
    elif key_of(key) not in store.entries:
        add_member(frame, store, key, item or default, key.spot)
    return item or default


def _view(frame: Frame, store: Dict, name: str, why: Unresolved) -> Object:
    keys = known_items(frame, store) if frame.program.may_follow(why.spot) else None
    if keys is None:
        return any_item_of(frame, store, why)
    values = [entry.value for entry in store.entries.values()]
    if name != "items":
        return frame.memory.new_list(keys if name == "keys" else values, why.spot)
    return list_of_tuples(frame, list(zip(keys, values, strict=True)), why.spot)


def list_of_tuples(frame: Frame, rows: list[tuple[Object, ...]], spot: Spot) -> List:
    tuples = [frame.memory.new_list(row, spot, is_tuple=True) for row in rows]
    return frame.memory.new_list(tuples, spot)
