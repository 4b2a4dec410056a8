"""Tells whether two entries of a list of objects agree on one of their members."""

from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.route import Route
from wizard.core.tree import unquoted
from wizard.vendors.dts.exports.guards import COMPARED_OPERATIONS
from wizard.vendors.dts.objects.changes.settings import DESCRIBE_A_COLUMN, meaning_of
from wizard.vendors.dts.objects.entries import Entry, is_whole
from wizard.vendors.dts.objects.members import OPERATIONS, Level, members_at

# These only describe the source.
NO_SETTINGS = ("state", "srcSchema")
DEFAULTS = {"shard": "5"}  # by the vendor's open-source parser


class Settings(NamedTuple):
    """Compares the members of one task's entries."""

    route: Route
    is_snapshot: bool  # the wanted list came from DTS, and so has all that DTS adds

    def are_same(self, level: Level, member: str, name: str, wanted: Entry, found: Entry) -> bool:
        """`name` is that of the database, table or column at the source."""
        if member in NO_SETTINGS or (level is Level.COLUMN and member in DESCRIBE_A_COLUMN):
            return True
        if member == "all":
            return is_whole(wanted) == is_whole(found)
        if member == "name":
            return bool(meaning_of(member, name, wanted) == meaning_of(member, name, found))
        if member == "destSchema":
            return _has_same_schema(wanted, found)
        if member in OPERATIONS:
            return _has_same_operations(member, wanted.get(member), found.get(member))
        is_on_one_side = (member in wanted) != (member in found)
        if is_on_one_side and not self.is_snapshot and not _has_effect(self.route, level, member):
            return True  # DTS adds such members, and skips those that it does not know
        return bool(_plain_value(member, wanted) == _plain_value(member, found))


def _has_effect(route: Route, level: Level, member: str) -> bool:
    if member == "filter":
        return True  # Redis has one on a database
    known = members_at(level).get(member)
    return known is not None and known.when.holds(route.state) is not False


def _plain_value(member: str, entry: Entry) -> Json:
    value = entry.get(member)
    if isinstance(value, str):
        value = value.strip()
    value = unquoted(value)
    is_unset = value in (None, "", "false", [], {}, DEFAULTS.get(member))
    return None if is_unset else value


def _has_same_schema(wanted: Entry, found: Entry) -> bool:
    """An object without a schema for the destination keeps the one that it has at the source."""
    at_source = found.get("srcSchema") or wanted.get("srcSchema") or ""
    schemas = [str(entry.get("destSchema") or at_source).strip("[]") for entry in (wanted, found)]
    return schemas[0] == schemas[1]


def _has_same_operations(member: str, wanted: Json, found: Json) -> bool:
    texts = [value.lower().strip() if isinstance(value, str) else "" for value in (wanted, found)]
    first, second = (meaning_of(member, "", {member: text}) for text in texts)
    if all(texts):
        return bool(first == second)
    # No value means all. The reference lists only the codes for tables, so DTS may spell it so.
    return set(COMPARED_OPERATIONS[member].split(",")).isdisjoint(first ^ second)
