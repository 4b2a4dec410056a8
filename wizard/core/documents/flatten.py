"""Where keys sit in a document: reads one into flat keys, and writes changes back in place.

A member of a nested object has the key `object/name`, and an entry of an array `scope/name`.
An entry that is malformed, or repeats an earlier one, goes by its position: `[1]` is the first.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.catalog.model import Container, Entries, Format, Json
from wizard.core.jsontext import JsonError, compact, parse
from wizard.core.paths import ABSENT, JsonPath, child_path, escaped, unescaped
from wizard.core.stand_ins import has_other_members

# The new value of each key that changes. ABSENT removes the key.
Changes = Mapping[str, Json]


class UnknownKey(NamedTuple):
    """Something in a document that is not a catalog parameter."""

    key: str
    value: Json
    container: Container
    name: str = ""  # empty for an entry that is malformed or repeated; `value` is then all of it
    scope: str = ""  # only an entry with a name has one

    @property
    def goes_by_position(self) -> bool:
        return self.container.entries is not None and not self.name


@dataclass
class FlatDocument:
    values: dict[str, Json] = field(default_factory=dict)  # of catalog parameters
    unknown_keys: dict[str, UnknownKey] = field(default_factory=dict)
    paths: dict[str, JsonPath] = field(default_factory=dict)  # of every key, in document order
    entries_with_extra_members: list[str] = field(default_factory=list)

    def all_values(self) -> dict[str, Json]:
        """Return the values of parameters and unknown keys alike, in document order."""
        values = {}
        for key in self.paths:
            if key in self.values:
                values[key] = self.values[key]
            elif key in self.unknown_keys:
                values[key] = self.unknown_keys[key].value
        return values


def container_of(fmt: Format, key: str) -> Container:
    """Return the nested object or array that holds `key`, or else the document's own."""
    first_level, slash, _ = key.partition("/")
    if slash and first_level in fmt.containers:
        return fmt.containers[first_level]
    return fmt.containers[""]


def scope_of(key: str) -> str:
    """Return the scope in the key of an entry: `07` for `07/some.name`."""
    return key.split("/")[-2]


def opened_up(container: Container, value: Json) -> Json:
    """Return the container's members, or ABSENT if `value` has the wrong shape."""
    if container.string_too and isinstance(value, str):
        try:
            value = parse(value)
        except JsonError:
            return ABSENT
    expected_type = list if container.entries else dict
    return value if isinstance(value, expected_type) else ABSENT


def entry_key(entries: Entries, item: Json) -> str:
    """Return `scope/name` for a well-formed entry, and "" for any other."""
    if not isinstance(item, dict) or any(member not in item for member in entries.members):
        return ""
    if len(item) > len(entries.members) and has_other_members(item):
        return ""  # those may give it another name
    scope_member, name_member, _ = entries.members
    scope = item[scope_member]
    name = item[name_member]
    if isinstance(scope, str) and isinstance(name, str) and scope and name:
        return f"{escaped(scope)}/{escaped(name)}"
    return ""


def _keyed_entries(entries: Entries, items: list[Json]) -> Iterator[tuple[str, bool]]:
    """Yield the key of each item, and whether that is its name and not its position."""
    seen: set[str] = set()
    for position, item in enumerate(items, start=1):
        key = entry_key(entries, item)
        if key and key not in seen:
            seen.add(key)
            yield key, True
        else:
            yield f"[{position}]", False


def read(fmt: Format, document: Json) -> FlatDocument:
    flat = FlatDocument()
    if document is None:
        return flat
    if fmt.whole:
        flat.values[fmt.whole.key] = document
        flat.paths[fmt.whole.key] = ()
    else:
        _read_container(fmt, fmt.containers[""], document, flat)
    return flat


def holding_key(fmt: Format, path: str) -> str:
    """Return the key whose value holds a finding's path. A document that is one value has one."""
    return fmt.whole.key if fmt.whole and path else path


def flattened(fmt: Format, document: Json) -> dict[str, Json]:
    """Return the value of every key in `document`, known or not."""
    return read(fmt, document).all_values()


def _read_container(fmt: Format, container: Container, members: Json, flat: FlatDocument) -> None:
    if container.entries:
        _read_entries(fmt, container, container.entries, members, flat)
    else:
        _read_object(fmt, container, members, flat)


def _read_object(fmt: Format, container: Container, members: Json, flat: FlatDocument) -> None:
    for name, value in members.items():
        key = child_path(container.key, escaped(name))
        flat.paths[key] = _path_in(container, name)
        if _is_parameter(fmt, key):
            flat.values[key] = value
            continue
        nested = fmt.containers.get(key)
        nested_members = opened_up(nested, value) if nested else ABSENT
        if nested and nested_members is not ABSENT:
            _read_container(fmt, nested, nested_members, flat)
        else:
            flat.unknown_keys[key] = UnknownKey(key, value, container, name)


def _read_entries(
    fmt: Format, container: Container, entries: Entries, items: list[Json], flat: FlatDocument
) -> None:
    scope_member, name_member, value_member = entries.members
    for index, (local_key, has_name) in enumerate(_keyed_entries(entries, items)):
        item = items[index]
        key = child_path(container.key, local_key)
        flat.paths[key] = _path_in(container, index)
        if not has_name:
            flat.unknown_keys[key] = UnknownKey(key, item, container)
            continue
        if len(item) > len(entries.members):
            flat.entries_with_extra_members.append(key)
        if _is_parameter(fmt, key):
            flat.values[key] = item[value_member]
        else:
            flat.unknown_keys[key] = UnknownKey(
                key, item[value_member], container, name=item[name_member], scope=item[scope_member]
            )


def _is_parameter(fmt: Format, key: str) -> bool:
    return key in fmt.parameters and fmt.parameters[key].on_wire


def _path_in(container: Container, step: str | int) -> JsonPath:
    return (container.key, step) if container.key else (step,)


def write(fmt: Format, document: Json, changes: Changes) -> Json:
    """Return `document` with `changes` made. The original is not touched."""
    if fmt.whole:
        value = changes.get(fmt.whole.key, document)
        return None if value is ABSENT else value
    return _write_container(fmt, fmt.containers[""], document, changes)


def _write_container(fmt: Format, container: Container, members: Json, changes: Changes) -> Json:
    if container.entries:
        return _write_entries(container.entries, members or [], changes)
    return _write_object(fmt, container, members or {}, changes)


def _write_object(fmt: Format, container: Container, members: Json, changes: Changes) -> Json:
    written = dict(members)
    nested_changes: dict[str, dict[str, Json]] = {}
    for key, value in changes.items():
        # Only the document itself holds containers.
        parent = "" if container.key else container_of(fmt, key).key
        if parent:
            nested_changes.setdefault(parent, {})[key.removeprefix(f"{parent}/")] = value
            written.setdefault(parent, None)  # keeps its place in the order of the keys
        elif value is ABSENT:
            written.pop(unescaped(key), None)
        else:
            written[unescaped(key)] = value
    for key, changes_inside in nested_changes.items():
        written[key] = _write_nested(fmt, fmt.containers[key], written.get(key), changes_inside)
        if written[key] is ABSENT:
            del written[key]
    return written


def _write_nested(fmt: Format, container: Container, before: Json, changes: Changes) -> Json:
    """Return a nested container's new value, or ABSENT if nothing is left in it."""
    members = opened_up(container, before)
    if members is ABSENT:
        return _write_container(fmt, container, None, changes) or ABSENT
    after = _write_container(fmt, container, members, changes)
    if not after:
        return ABSENT
    return compact(after) if isinstance(before, str) else after


def _write_entries(entries: Entries, items: list[Json], changes: Changes) -> list[Json]:
    """Return the entries that stay, in their order, and then the new ones, sorted by key."""
    scope_member, name_member, value_member = entries.members
    pending = dict(changes)
    written = []
    for item, (key, has_name) in zip(items, _keyed_entries(entries, items), strict=True):
        if key not in pending:
            written.append(item)
            continue
        value = pending.pop(key)
        if value is not ABSENT:
            written.append({**item, value_member: value} if has_name else value)
    for key in sorted(pending):
        if pending[key] is not ABSENT:
            scope, _, name = key.rpartition("/")
            entry = {scope_member: scope, name_member: unescaped(name), value_member: pending[key]}
            written.append(entry)
    return written
