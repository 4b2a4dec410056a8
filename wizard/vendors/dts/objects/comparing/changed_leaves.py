"""The leaves that differ between two DbLists, table by table. What is removed comes first.

Under `all: true` a child is copied with or without an entry, so there only its settings can differ.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.paths import ABSENT, child_path, escaped
from wizard.core.secrets import REFERENCE, reference_name
from wizard.core.tree import NO_FACTS
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts.objects.comparing.implied import without_settings
from wizard.vendors.dts.objects.entries import (
    COLUMN,
    KINDS,
    Entry,
    destination_name,
    entries_in,
    is_whole,
)
from wizard.vendors.dts.objects.members import OPERATIONS

Leaf = tuple[str, Json, Json]  # its path, and its value before and after
# What has a longer path is one leaf, since each leaf inside it would repeat the path.
MAX_PATH = 400


class Rank(IntEnum):
    """The order of differences."""

    REMOVED = 0
    LOSES_COLUMNS = 1
    ADDED = 2
    CHANGED = 3


ByRank = dict[Rank, list[Leaf]]


def is_object(value: Json) -> bool:
    return isinstance(value, dict) and not (REFERENCE in value and reference_name(value))


def is_same(first: Json, second: Json) -> bool:
    """DTS reads a list's types strictly, so true is neither "true" nor 1."""
    return _is_equal(first, second) and _has_same_types(first, second)


def in_order(member: str, value: Json) -> Json:
    """Return a member's value with any operations sorted, since their order means nothing."""
    if member in OPERATIONS and isinstance(value, str):
        return ",".join(sorted(value.split(",")))
    return value


def _is_equal(first: Json, second: Json) -> bool:
    if first == second:
        return True
    if not isinstance(first, dict) or not isinstance(second, dict) or first.keys() != second.keys():
        return False
    for name, member in first.items():
        other = second[name]
        if member != other and not _is_equal(in_order(name, member), in_order(name, other)):
            return False
    return True


def _has_same_types(first: Json, second: Json) -> bool:
    """Compare the types in two equal values. To Python, True equals 1."""
    if first is second:
        return True
    if isinstance(first, dict):
        return all(_has_same_types(member, second[name]) for name, member in first.items())
    if isinstance(first, list):
        return all(map(_has_same_types, first, second))
    return type(first) is type(second)


def differing(before: dict[str, Json], after: dict[str, Json]) -> Iterator[tuple[str, Json, Json]]:
    """Yield the name and both values of each member that differs. A missing one is ABSENT."""
    for name in {**before, **after}:
        old = before.get(name, ABSENT)
        new = after.get(name, ABSENT)
        if old == new and _has_same_types(old, new):
            continue  # the quick way out, for nearly all of a list
        if old is ABSENT or new is ABSENT or not is_same(in_order(name, old), in_order(name, new)):
            yield name, old, new


def changed_leaves(
    path: str, before: Json, after: Json, facts: Mapping[str, str] = NO_FACTS
) -> list[Leaf]:
    found: ByRank = {rank: [] for rank in Rank}
    # A list that is a value of another document may be written as text.
    for name, old, new in differing(unwrapped(before), unwrapped(after)):
        database_path = child_path(path, escaped(name))
        if not _can_be_taken_apart(old, new):
            found[_rank(old, new)].append((database_path, old, new))
            continue
        count = _count(found)
        _add_database(found, database_path, _Side.of(name, old, facts), _Side.of(name, new, facts))
        if _count(found) == count:
            # The same is copied. It is still another list to send, so it must not pass for equal.
            found[Rank.CHANGED] += _as_written(database_path, old, new)
    return [leaf for leaves in found.values() for leaf in leaves]


class _Side(NamedTuple):
    """One version of a database or a table."""

    entry: Json  # ABSENT where the list has none
    topic: str = ""  # with Kafka, where the tables of a whole database go

    @classmethod
    def of(cls, name: str, database: Json, facts: Mapping[str, str]) -> "_Side":
        if facts.get("dest") == "kafka":
            return cls(database, destination_name(name, _members(database)))
        return cls(database)

    def child(self, key: str, own: Json, other: Json) -> Json:
        """Return a child's `own` entry or, if only `all` selects it, one in the other's words."""
        if own is not ABSENT or self.entry is ABSENT:
            return own
        if not is_whole(self.entry) or not is_object(other):
            return ABSENT
        implied = without_settings(key, other)
        if self.topic:
            implied["name"] = self.topic
        return implied


def _count(found: ByRank) -> int:
    return sum(map(len, found.values()))


def _add_database(found: ByRank, path: str, before: _Side, after: _Side) -> None:
    is_in_both = before.entry is not ABSENT and after.entry is not ABSENT
    for name, old, new in differing(_members(before.entry), _members(after.entry)):
        member_path = f"{path}/{escaped(name)}"
        if _can_be_taken_apart(old, new) and name in KINDS:
            _add_map(found, member_path, _differing_children(old, new, before, after))
        elif _can_be_taken_apart(old, new):
            _add_map(found, member_path, differing(_members(old), _members(new)))
        elif name == "all" and is_in_both and is_whole(before.entry) != is_whole(after.entry):
            turn = Rank.ADDED if is_whole(after.entry) else Rank.REMOVED
            found[turn].append(_turn_of_all(member_path, old, new))
        else:
            found[_rank(before.entry, after.entry)].append((member_path, old, new))


def _differing_children(
    old_map: Json, new_map: Json, before: _Side, after: _Side
) -> Iterator[tuple[str, Json, Json]]:
    for key, old, new in differing(_members(old_map), _members(new_map)):
        yield key, before.child(key, old, new), after.child(key, new, old)


def _turn_of_all(path: str, before: Json, after: Json) -> Leaf:
    """A missing `all` is true, so to remove the member can add objects."""
    return path, True if before is ABSENT else before, True if after is ABSENT else after


def _add_map(found: ByRank, path: str, entries: Iterator[tuple[str, Json, Json]]) -> None:
    removed, narrowed, added, changed = found.values()
    for name, old, new in entries:
        entry_path = f"{path}/{escaped(name)}"
        if new is ABSENT:
            removed.append((entry_path, old, new))
        elif old is ABSENT:
            added.append((entry_path, old, new))
        elif not is_object(old) or not is_object(new) or len(entry_path) > MAX_PATH:
            changed.append((entry_path, old, new))
        elif loses_columns(old, new):
            narrowed += _of_table(entry_path, old, new)
        else:
            changed += _of_table(entry_path, old, new)


def _of_table(path: str, before: Entry, after: Entry) -> Iterator[Leaf]:
    for name, old, new in differing(before, after):
        member_path = f"{path}/{escaped(name)}"
        if name == COLUMN and _can_be_taken_apart(old, new):
            for key, *columns in _differing_children(old, new, _Side(before), _Side(after)):
                yield from _of_value(f"{member_path}/{escaped(key)}", *columns)
        elif name == "all" and is_whole(before) != is_whole(after):
            yield _turn_of_all(member_path, old, new)
        else:
            yield from _of_value(member_path, old, new)


def _as_written(path: str, before: Json, after: Json) -> Iterator[Leaf]:
    """Yield single members, since a whole entry would read as an object that comes or goes."""
    if not _can_be_taken_apart(before, after) or len(path) > MAX_PATH:
        yield path, before, after
        return
    for name, old, new in differing(_members(before), _members(after)):
        yield from _as_written(f"{path}/{escaped(name)}", old, new)


def _of_value(path: str, before: Json, after: Json) -> Iterator[Leaf]:
    if is_object(before) and is_object(after) and len(path) <= MAX_PATH:
        yield from changed_members(path, before, after)
    else:
        yield path, before, after


def changed_members(path: str, before: Json, after: Json) -> Iterator[Leaf]:
    for name, old, new in differing(before, after):
        yield from _of_value(child_path(path, escaped(name)), old, new)


def loses_columns(before: dict[str, Json], after: dict[str, Json]) -> bool:
    if is_whole(after):
        return False
    kept = entries_in(after.get(COLUMN))
    return is_whole(before) or any(name not in kept for name in entries_in(before.get(COLUMN)))


def _can_be_taken_apart(before: Json, after: Json) -> bool:
    """An empty object is itself what was added or removed."""
    if before is ABSENT:
        return is_object(after) and bool(after)
    if after is ABSENT:
        return is_object(before) and bool(before)
    return is_object(before) and is_object(after)


def _members(value: Json) -> dict[str, Json]:
    return {} if value is ABSENT else value


def _rank(before: Json, after: Json) -> Rank:
    if after is ABSENT:
        return Rank.REMOVED
    return Rank.ADDED if before is ABSENT else Rank.CHANGED
