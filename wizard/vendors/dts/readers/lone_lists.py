"""Tells a DbList by its shape, since its keys are the user's own names."""

from wizard.core.catalog.model import Json


def is_object_list(value: Json) -> bool:
    if not isinstance(value, dict) or not value:
        return False
    entries = list(value.values())
    return any(map(_is_surely_a_database, entries)) or all(map(_says_all_or_not, entries))


def _is_surely_a_database(entry: Json) -> bool:
    """`name` and `all` are everyday words, so neither is enough alone."""
    if not isinstance(entry, dict):
        return False
    if isinstance(entry.get("Table"), dict) or "dml_op" in entry or "ddl_op" in entry:
        return True
    return "name" in entry and "all" in entry


def _says_all_or_not(entry: Json) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("all"), bool)
