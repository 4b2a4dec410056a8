"""What is written for keys that are not parameters."""

import re
from collections.abc import Mapping

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.flatten import FlatDocument, container_of
from wizard.core.jsontext import parse
from wizard.core.paths import ABSENT
from wizard.core.secrets import typed_reference
from wizard.core.values.free_json import unwrapped

BOOLEAN_OR_INTEGER = re.compile(r"true|false|-?(?:0|[1-9][0-9]{0,14})")


def changes_for(fmt: Format, edits: Mapping[str, Json]) -> dict[str, Json]:
    """Return the value to write for each edit of a key outside the catalog."""
    return {
        key: _value_for(fmt, key, typed)
        for key, typed in edits.items()
        if key not in fmt.parameters
    }


def _value_for(fmt: Format, key: str, typed: Json) -> Json:
    typed = typed_reference(typed)
    if typed == "" or typed is None:
        return ABSENT
    if not isinstance(typed, str):
        return typed
    if key in fmt.containers:
        return unwrapped(typed)
    if container_of(fmt, key).entries:
        return bare_if_possible(typed)
    return typed


def bare_if_possible(text: str) -> Json:
    """Return the boolean or integer that `text` spells, or else `text` itself."""
    return parse(text) if BOOLEAN_OR_INTEGER.fullmatch(text) else text


def added_by_service(fmt: Format, flat: FlatDocument) -> list[str]:
    """Return the keys that the service put into the document by itself."""
    return [
        key
        for key in flat.unknown_keys
        if key in fmt.unlisted and fmt.unlisted[key].code == "added-by-service"
    ]
