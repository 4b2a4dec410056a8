"""Goes through every entry of a list, down to the columns."""

from collections.abc import Iterator

from wizard.core.catalog.model import Json
from wizard.core.secrets import REFERENCE, reference_name
from wizard.core.stand_ins import is_unresolved
from wizard.vendors.dts.objects.checks.report import Path
from wizard.vendors.dts.objects.entries import COLUMN, KINDS, TABLE, Entry, Listed
from wizard.vendors.dts.objects.members import Level

# The maps of children that an entry can hold, with the level of those children.
MAPS: dict[Level, dict[str, Level]] = {
    Level.DATABASE: {kind: Level.TABLE if kind == TABLE else Level.OTHER for kind in KINDS},
    Level.TABLE: {COLUMN: Level.COLUMN},
    Level.OTHER: {},
    Level.COLUMN: {},
}


def all_maps(document: dict[str, Json]) -> Iterator[tuple[Level, Path, dict[str, Json]]]:
    """Yield the list itself and each map in it, with the level of its entries and its path."""
    yield Level.DATABASE, (), document
    for database, entry in document.items():
        if not entry or not isinstance(entry, dict):
            continue
        for kind, children in entry.items():
            level = MAPS[Level.DATABASE].get(kind)
            if level is None or not isinstance(children, dict):
                continue
            yield level, (database, kind), children
            if level is Level.TABLE:
                yield from _column_maps(database, children)


def _column_maps(
    database: str, tables: dict[str, Json]
) -> Iterator[tuple[Level, Path, dict[str, Json]]]:
    for table, entry in tables.items():
        if isinstance(entry, dict) and isinstance(entry.get(COLUMN), dict):
            yield Level.COLUMN, (database, TABLE, table, COLUMN), entry[COLUMN]


def path_of(listed: Listed, *members: str) -> Path:
    return listed.id.database, listed.id.kind, listed.key, *members


def text_of(entry: Entry, member: str) -> str:
    """Return a member that is known text. For any other, which has its own finding, return ""."""
    value = entry.get(member)
    return value if isinstance(value, str) and not is_unresolved(value) else ""


def is_reference(value: Json) -> bool:
    """Return whether a `$secret` reference stands in the value's place, so it is not known."""
    return isinstance(value, dict) and REFERENCE in value and reference_name(value) is not None


def is_pattern(entry: Entry) -> bool:
    """Return whether the entry uses the parser's undocumented patterns or exclusions.

    Its key then need not be the name of anything that is copied.
    """
    if "patternType" not in entry and "filterType" not in entry:
        return False
    if is_unresolved(entry.get("patternType")) or is_unresolved(entry.get("filterType")):
        return True
    has_pattern = text_of(entry, "patternType").lower() in ("regex", "fnmatch")
    return has_pattern or text_of(entry, "filterType").lower() in ("black", "gray")
