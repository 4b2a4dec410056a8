"""Tells a DbList by its shape, since its keys are the user's own names."""

from wizard.core.catalog.model import Json


def is_object_list(value: Json) -> bool:
    if not isinstance(value, dict):
        return False
    entries = list(value.values())
    if any(map(_has_selection, entries)):
        return True
    # Many a file has one object with a name, so without a selection every member must be one.
    return bool(entries) and all(map(_has_name, entries))


def _has_name(entry: Json) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("name"), str)


def _has_selection(entry: Json) -> bool:
    if not isinstance(entry, dict):
        return False
    return isinstance(entry.get("all"), bool | str) or isinstance(entry.get("Table"), dict)
