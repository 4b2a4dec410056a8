"""The list that is checked for warnings, taken apart once for all the checks."""

from collections.abc import Iterator
from functools import cached_property

from wizard.core.catalog.model import Json
from wizard.core.route import Route
from wizard.core.stand_ins import has_other_members
from wizard.vendors.dts.objects.checks.known_report import KnownReport
from wizard.vendors.dts.objects.checks.near_names import Guesser
from wizard.vendors.dts.objects.checks.report import Path, Report
from wizard.vendors.dts.objects.checks.reserve_values import ReserveValues
from wizard.vendors.dts.objects.checks.walk import is_pattern, is_reference, path_of
from wizard.vendors.dts.objects.engines import Engines
from wizard.vendors.dts.objects.entries import (
    ADDED_COLUMNS,
    COLUMN,
    TABLE,
    Entry,
    Listed,
    ObjectId,
    all_listed,
    entries_in,
    is_known_whole,
    is_member_unresolved,
)
from wizard.vendors.dts.objects.source.model import SourceList, SourceObject


class Subject:
    """Entries that are patterns are left out of it, since their keys are not names."""

    def __init__(
        self,
        document: dict[str, Json],
        route: Route,
        source: SourceList,
        reserve: ReserveValues,
        *,
        has_stand_ins: bool,
    ) -> None:
        self.document = document
        self.route = route
        self.engines = Engines.of(route)
        self.source = source
        self.reserve = reserve
        self.has_stand_ins = has_stand_ins
        self.report = KnownReport(document) if has_stand_ins else Report()
        self.guesser = Guesser()
        self.databases = plain_entries(document)
        listed = all_listed(self.databases, self.engines)
        # Tables, views and routines.
        self.objects = [each for each in listed if _is_plain(each.entry)]
        self.tables = [each for each in self.objects if each.id.kind == TABLE]

    def route_has(self, fact: str, value: str) -> bool:
        """Return whether the route is known to have this value."""
        return value in self.route.state.get(fact, ())

    def tables_with(self, member: str) -> list[Listed]:
        return [table for table in self.tables if member in table.entry]

    def holders_of(self, member: str) -> Iterator[tuple[Path, Entry]]:
        """Yield each database and table that has the member, with the member's path."""
        for database, entry in self.databases.items():
            if member in entry:
                yield (database, member), entry
        for table in self.tables_with(member):
            yield path_of(table, member), table.entry

    @cached_property
    def column_lists(self) -> list[tuple[Listed, dict[str, Entry]]]:
        """Each table that lists columns, with those."""
        lists = [(each, plain_entries(each.entry[COLUMN])) for each in self.tables_with(COLUMN)]
        return [(table, columns) for table, columns in lists if columns]

    @cached_property
    def listed_ids(self) -> set[ObjectId]:
        return {each.id for each in self.objects}

    @cached_property
    def whole_databases(self) -> set[str]:
        return {name for name, entry in self.databases.items() if is_known_whole(entry)}

    @cached_property
    def may_add_any_column(self) -> set[int]:
        """The ids of the entries whose added columns are only known at run time."""
        if not self.has_stand_ins:
            return set()
        entries = [*self.databases.values(), *(table.entry for table in self.tables)]
        return {id(entry) for entry in entries if _hides_added_columns(entry)}

    def unlisted_tables(self, database: str) -> list[SourceObject]:
        """Return the source's tables that come with a whole database, and have no entry."""
        if database not in self.whole_databases:
            return []
        objects = self.source.objects_in(database)
        ids = [each for each in objects if each.kind == TABLE and each not in self.listed_ids]
        return [objects[each] for each in ids]


def plain_entries(members: Json) -> dict[str, Entry]:
    return {key: entry for key, entry in entries_in(members).items() if _is_plain(entry)}


def _hides_added_columns(entry: Entry) -> bool:
    return is_member_unresolved(entry, ADDED_COLUMNS) or has_other_members(entry.get(ADDED_COLUMNS))


def _is_plain(entry: Entry) -> bool:
    return not entry or not (is_pattern(entry) or is_reference(entry))
