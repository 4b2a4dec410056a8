"""Looks into JSON that may have any shape. What is not as Terraform writes it counts as empty."""

from collections.abc import Iterator

from wizard.core.catalog.model import Json
from wizard.core.paths import JsonPath
from wizard.sources.values import Items, Map, Value

Object = dict[str, Json]


def object_in(holder: Json, *keys: str) -> Object:
    for key in keys:
        holder = holder.get(key) if isinstance(holder, dict) else None
    return holder if isinstance(holder, dict) else {}


def text_in(holder: Object, key: str) -> str:
    value = holder.get(key)
    return value if isinstance(value, str) else ""


def list_in(holder: Object, key: str) -> list[Json]:
    value = holder.get(key)
    return value if isinstance(value, list) else []


def objects_in(holder: Object, key: str) -> Iterator[tuple[int, Object]]:
    """Yield each object in the list under `key`, with its position."""
    for position, item in enumerate(list_in(holder, key)):
        if isinstance(item, dict) and item:
            yield position, item


def value_at(root: Value, path: JsonPath) -> Value:
    """Return the value with its spots. The path must have been found in the plain JSON."""
    value = root
    for step in path:
        if isinstance(step, int):
            assert isinstance(value, Items)
            value = value.items[step]
        else:
            assert isinstance(value, Map)
            value = value.members[step].value
    return value
