"""Compares two lists of objects by what they copy, and not by how they are written."""

from functools import cached_property

from wizard.core.catalog.model import Json
from wizard.core.compare.difference import Difference, compare_documents
from wizard.core.paths import ABSENT, escaped
from wizard.core.route import Route
from wizard.vendors.dts.live.drift.object_settings import Settings
from wizard.vendors.dts.objects.engines import Engines
from wizard.vendors.dts.objects.entries import (
    COLUMN,
    DB_LIST,
    KINDS,
    TABLE,
    Entry,
    destination_name,
    entries_in,
    id_with_schema,
    is_whole,
)
from wizard.vendors.dts.objects.members import OPERATIONS, Level

MAPS_OF_CHILDREN = {Level.DATABASE: KINDS, Level.TABLE: (COLUMN,)}
LEVEL_IN_MAP = {TABLE: Level.TABLE, COLUMN: Level.COLUMN}


def compare_objects(
    wanted: dict[str, Json], found: dict[str, Json], route: Route, *, is_snapshot: bool = False
) -> list[Difference]:
    """Return what differs. A table or a whole database that comes or goes is one difference.

    `is_snapshot` says that DTS itself gave `wanted`.
    """
    wanted = entries_in(wanted)
    found = in_the_words_of(wanted, found, route, is_snapshot=is_snapshot)
    databases = []
    for name in [name for name in {**wanted, **found} if (name in wanted) != (name in found)]:
        has_it, lacks_it = (wanted, found) if name in wanted else (found, wanted)
        entry = has_it[name]
        if is_whole(entry):
            sides = (wanted.get(name, ABSENT), found.get(name, ABSENT))
            databases.append(Difference(DB_LIST, escaped(name), *sides))
            del has_it[name]
        else:
            # The database goes with its last table, and is then no news of its own.
            lacks_it[name] = {member: entry[member] for member in entry if member not in KINDS}
    return databases + compare_documents(
        route.product.formats[DB_LIST], wanted, found, facts=route.values
    )


def in_the_words_of(
    wanted: dict[str, Json], found: dict[str, Json], route: Route, *, is_snapshot: bool
) -> dict[str, Json]:
    """Return `found`, written just as `wanted` is wherever the two mean the same."""
    wanted_databases = entries_in(wanted)
    settings = Settings(route, is_snapshot)
    respelt = _without_entries(wanted)
    for name, entry in entries_in(found).items():
        respelt[name] = entry
        if name in wanted_databases:
            respelt[name] = _Pair(settings, Level.DATABASE, name, wanted[name], entry).respelt()
    return respelt


def _without_entries(members: dict[str, Json]) -> dict[str, Json]:
    """DTS skips whatever is no entry, so that is taken over and cannot differ."""
    return {key: value for key, value in members.items() if not isinstance(value, dict)}


class _Pair:
    """The two entries of one database, table or column."""

    def __init__(
        self,
        settings: Settings,
        level: Level,
        name: str,
        wanted: Entry,
        found: Entry,
        parent: "_Pair | None" = None,
    ) -> None:
        self.settings = settings
        self.level = level
        self.name = name  # at the source
        self.wanted = wanted
        self.found = found
        self.parent = parent

    def respelt(self) -> Entry:
        """Return the found entry, with the wanted one's spelling of each setting that is equal."""
        if self.found == self.wanted:
            return self.wanted
        entry = {}
        for member in {**self.wanted, **self.found}:
            if member in MAPS_OF_CHILDREN.get(self.level, ()):
                value = self._respelt_map(member)
            elif self._is_same(member):
                value = self.wanted.get(member, ABSENT)
            else:
                value = self.found.get(member, ABSENT)
            if value is not ABSENT:
                entry[member] = value
        return entry

    def _is_same(self, member: str) -> bool:
        wanted = self.wanted
        found = self.found
        if member in OPERATIONS and self.level is Level.TABLE and self.parent:
            # A table without operations of its own has those of its database.
            wanted = {member: self.parent.wanted.get(member)} | wanted
            found = {member: self.parent.found.get(member)} | found
        return self.settings.are_same(self.level, member, self.name, wanted, found)

    def _respelt_map(self, member: str) -> Json:
        level = LEVEL_IN_MAP.get(member, Level.OTHER)
        wanted = entries_in(self.wanted.get(member))
        found = self._by_wanted_keys(member, wanted, entries_in(self.found.get(member)))
        children = {}
        for key in {**wanted, **found}:
            wanted_child = wanted.get(key, self._unlisted_child(self.wanted))
            found_child = found.get(key, self._unlisted_child(self.found))
            if found_child is None:
                continue
            if wanted_child is None:
                children[key] = found_child
                continue
            name = self._object_name(member, key, wanted.get(key) or found_child)
            child = _Pair(self.settings, level, name, wanted_child, found_child, self).respelt()
            if key in wanted or child != wanted_child:
                children[key] = child
        written = self.wanted.get(member, ABSENT)
        if not isinstance(written, dict):
            return children or written
        return _without_entries(written) | children

    def _unlisted_child(self, own: Entry) -> Entry | None:
        """Return the entry that a child without one counts as, or None if it is not selected."""
        if not is_whole(own):
            return None
        if self.level is Level.DATABASE and self._engines.dest == "kafka":
            return {"name": destination_name(self.name, own)}  # the database's topic
        return {}

    def _by_wanted_keys(
        self, member: str, wanted: dict[str, Entry], found: dict[str, Entry]
    ) -> dict[str, Entry]:
        """SQL Server's `orders` with the schema dbo is also `[dbo].[orders]`."""
        if not self._has_schemas(member):
            return found
        keys = {id_with_schema(self.name, member, key, wanted[key]): key for key in wanted}
        renamed = {}
        for key, entry in found.items():
            object_id = id_with_schema(self.name, member, key, entry)
            own_key = f"[{object_id.schema}].[{object_id.name}]" if key in wanted else key
            renamed[keys.get(object_id, own_key)] = {"srcSchema": object_id.schema} | entry
        return renamed

    def _object_name(self, member: str, key: str, entry: Entry) -> str:
        if self._has_schemas(member):
            return id_with_schema(self.name, member, key, entry).name
        return key

    def _has_schemas(self, member: str) -> bool:
        return member != COLUMN and self._engines.tables_have_schemas

    @cached_property
    def _engines(self) -> Engines:
        return self.parent._engines if self.parent else Engines.of(self.settings.route)
