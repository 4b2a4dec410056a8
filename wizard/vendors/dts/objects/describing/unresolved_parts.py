"""Takes out of a database's entry what is only known at run time, so that no summary counts it."""

from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.stand_ins import has_other_members, is_unresolved, places_in
from wizard.vendors.dts.objects.entries import (
    COLUMN,
    KINDS,
    ROW_CHOICES,
    Entry,
    is_member_unresolved,
)
from wizard.vendors.dts.objects.members import OPERATIONS


class OpenParts(NamedTuple):
    """What a summary must be silent on."""

    extent: bool = False  # whether the whole database is copied
    tables: bool = False  # it may list more
    names: bool = False
    operations: bool = False


def open_parts(database: str, entry: Entry) -> OpenParts:
    operations = False
    names = is_unresolved(database)
    for place in places_in(entry):
        operations |= place.path[-1] in OPERATIONS or not _is_about_one_value(place.path)
        names |= place.path[-1] not in ROW_CHOICES
    maps = [entry[kind] for kind in KINDS if kind in entry]
    return OpenParts(
        extent=is_member_unresolved(entry, "all"),
        tables=has_other_members(entry) or any(map(_hides_entries, maps)),
        names=names,
        operations=operations,
    )


def _is_about_one_value(path: tuple[str, ...]) -> bool:
    """Return False for a whole entry or map, and for any other members of a database or table."""
    is_member = len(path) in (1, 3) and path[-1] not in KINDS and not is_unresolved(path[-1])
    return is_member or len(path) > 3


def _hides_entries(entries: Json) -> bool:
    if isinstance(entries, dict):
        return any(map(is_unresolved, entries.values()))
    return is_unresolved(entries)


def known_entry(key: str, entry: Entry) -> Entry:
    """Return the entry without its stand-ins. A child that is named at run time stays."""
    known = {}
    for name, value in entry.items():
        if is_unresolved(name) or is_unresolved(value):
            continue
        if isinstance(value, dict) and (name in KINDS or name == COLUMN):
            value = _known_children(value)
        known[name] = value
    if is_unresolved(key):
        known.pop("name", None)  # it may be the key's own
    if has_unresolved_columns(entry):
        known.pop("all", None)
    return known


def _known_children(children: dict[str, Json]) -> dict[str, Json]:
    known = {}
    for key, child in children.items():
        if isinstance(child, dict):
            known[key] = known_entry(key, child)
        elif not is_unresolved(child):
            known[key] = child
    return known


def has_unresolved_columns(table: Entry) -> bool:
    """Return whether it is only known at run time which columns a table lists."""
    if COLUMN not in table:
        return has_other_members(table) and not any(kind in table for kind in KINDS)
    return has_other_members(table[COLUMN]) or _hides_entries(table[COLUMN])
