"""Where keys sit in a document: reads one into flat keys, and writes changes back in place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.catalog.model import Container, Entries, Format, Json
from wizard.core.jsontext import JsonError, compact, parse
from wizard.core.paths import ABSENT, JsonPath, escaped, unescaped


class UnknownKey(NamedTuple):
    """Something in a document that is not a catalog parameter."""

    key: str
    value: Json
    container: Container
    name: str = ""  # empty for an entry that is malformed or repeated; `value` is then all of it


@dataclass
class FlatDocument:
    values: dict[str, Json] = field(default_factory=dict)
    unknown_keys: dict[str, UnknownKey] = field(default_factory=dict)
    paths: dict[str, JsonPath] = field(default_factory=dict)
    padded: list[str] = field(default_factory=list)  # entries with a member too many


def container_of(fmt: Format, key: str) -> Container:
    head, slash, _ = key.partition("/")
    return fmt.containers.get(head if slash else "", fmt.containers[""])


def opened_up(container: Container, value: Json) -> Json:
    """The container's members, or ABSENT if `value` has the wrong shape."""
    if container.string_too and isinstance(value, str):
        try:
            value = parse(value)
        except JsonError:
            return ABSENT
    return value if isinstance(value, list if container.entries else dict) else ABSENT


def read(fmt: Format, document: Json) -> FlatDocument:
    reading = FlatDocument()
    if document is None:
        return reading
    if fmt.whole:
        reading.values[fmt.whole.key] = document
        reading.paths[fmt.whole.key] = ()
    else:
        _read(fmt, fmt.containers[""], document, reading)
    return reading


def flattened(fmt: Format, document: Json) -> dict[str, Json]:
    reading = read(fmt, document)
    return {
        k: reading.values[k] if k in reading.values else reading.unknown_keys[k].value
        for k in reading.paths
        if k in reading.values or k in reading.unknown_keys
    }


def _read(fmt: Format, container: Container, held: Json, reading: FlatDocument) -> None:
    prefix, path = (f"{container.key}/", (container.key,)) if container.key else ("", ())
    members: Iterator[tuple[str, str | int, str, Json]]
    if container.entries:
        members = _entries(container.entries, held)
    else:
        members = ((escaped(name), name, name, value) for name, value in held.items())
    for local, step, name, value in members:
        key = prefix + local
        reading.paths[key] = (*path, step)
        if container.entries and name and len(held[step]) > len(container.entries.members):
            reading.padded.append(key)
        inner = fmt.containers.get(key)
        if key in fmt.parameters and fmt.parameters[key].on_wire:
            reading.values[key] = value
        elif inner and (nested := opened_up(inner, value)) is not ABSENT:
            _read(fmt, inner, nested, reading)
        else:
            reading.unknown_keys[key] = UnknownKey(key, value, container, name)


def _entries(entries: Entries, items: list[Json]) -> Iterator[tuple[str, int, str, Json]]:
    seen: set[str] = set()
    for index, item in enumerate(items):
        key = entry_key(entries, item)
        if key and key not in seen:
            seen.add(key)
            yield key, index, item[entries.members[1]], item[entries.members[2]]
        else:
            yield f"[{index + 1}]", index, "", item


def entry_key(entries: Entries, item: Json) -> str:
    """`scope/name` for a well-formed entry, and nothing for any other."""
    if not isinstance(item, dict) or any(member not in item for member in entries.members):
        return ""
    scope, name, _ = (item[member] for member in entries.members)
    if isinstance(scope, str) and isinstance(name, str) and scope and name:
        return f"{escaped(scope)}/{escaped(name)}"
    return ""


def write(fmt: Format, document: Json, changes: Mapping[str, Json]) -> Json:
    """`document` with `changes` made, where ABSENT removes a key. The original is not touched."""
    if fmt.whole:
        value = changes.get(fmt.whole.key, document)
        return None if value is ABSENT else value
    return _write(fmt, fmt.containers[""], document, changes)


def _write(fmt: Format, container: Container, held: Json, changes: Mapping[str, Json]) -> Json:
    if container.entries:
        return _write_entries(container.entries, held or [], changes)
    result = dict(held or {})
    nested: dict[str, dict[str, Json]] = {}
    for key, value in changes.items():
        head, slash, rest = key.partition("/")
        if slash and head and not container.key and head in fmt.containers:
            nested.setdefault(head, {})[rest] = value
            result.setdefault(head, None)  # holds its place in the order
        elif value is ABSENT:
            result.pop(unescaped(key), None)
        else:
            result[unescaped(key)] = value
    for head, inner_changes in nested.items():
        inner, before = fmt.containers[head], result.get(head)
        members = opened_up(inner, before)
        after = _write(fmt, inner, None if members is ABSENT else members, inner_changes)
        as_string = isinstance(before, str) and members is not ABSENT
        result[head] = compact(after) if as_string else after
        if not after:
            del result[head]
    return result


def _write_entries(entries: Entries, items: list[Json], changes: Mapping[str, Json]) -> list[Json]:
    pending = dict(changes)
    result = []
    for key, index, name, _ in _entries(entries, items):
        if key not in pending:
            result.append(items[index])
        elif (value := pending.pop(key)) is not ABSENT:
            result.append({**items[index], entries.members[2]: value} if name else value)
    for key, value in sorted(pending.items(), key=lambda change: change[0]):
        if value is not ABSENT:
            scope, _, name = key.rpartition("/")
            result.append(dict(zip(entries.members, (scope, unescaped(name), value), strict=True)))
    return result
