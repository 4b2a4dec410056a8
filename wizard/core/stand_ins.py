"""A stand-in, such as `<unresolved var.port>`, is where code has a value only at run time.

It is text, so it fits anywhere: as a value, as a part of one, or as a key. As a key, it says that
its object may have any other members. In a list, it may be any number of items.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.jsontext import as_text

MAX_NAME_LENGTH = 80
START = "<unresolved "
# No quote, backslash or space, so that a stand-in reads the same however often it is escaped.
STAND_IN = re.compile(rf"{START}([\w.:$#@*()\[\]/-]{{1,{MAX_NAME_LENGTH}}})>")
NOT_FOR_A_NAME = re.compile(r"[^\w.:$#@*()\[\]/-]")


def stand_in(name: str) -> str:
    """Return the stand-in for the variable or function `name`. It must not quote any value."""
    safe_name = NOT_FOR_A_NAME.sub("_", name[:MAX_NAME_LENGTH])
    return f"{START}{safe_name}>"


def is_stand_in(value: Json) -> bool:
    """Return whether `value` is one stand-in, and nothing besides."""
    return isinstance(value, str) and STAND_IN.fullmatch(value) is not None


def is_unresolved(value: Json) -> bool:
    """Return whether `value` is a text that has a stand-in, alone or as a part."""
    return isinstance(value, str) and START in value and STAND_IN.search(value) is not None


def holds_stand_in(value: Json) -> bool:
    """Return whether there is a stand-in anywhere in `value`, keys included."""
    return isinstance(value, str | dict | list) and is_unresolved(as_text(value))


def has_other_members(members: Json) -> bool:
    """Return whether this is an object that may have members which it does not show."""
    return isinstance(members, dict) and any(map(is_unresolved, members))


def names_in(text: str) -> list[str]:
    """Return the name of each stand-in in `text`, once."""
    return list(dict.fromkeys(STAND_IN.findall(text)))


class UnresolvedPlace(NamedTuple):
    path: tuple[str, ...]
    text: str  # it has the stand-ins
    is_other_members: bool = False


def places_in(members: dict[str, Json], path: tuple[str, ...] = ()) -> Iterator[UnresolvedPlace]:
    """Yield each key and each value that has a stand-in. A list counts as one value."""
    for name, value in members.items():
        if START in name and is_unresolved(name):
            is_other_members = is_stand_in(name) and is_stand_in(value)
            text = name if isinstance(value, dict) else f"{name} {as_text(value)}"
            yield UnresolvedPlace((*path, name), text, is_other_members)
        elif isinstance(value, str):
            if START in value and is_unresolved(value):
                yield UnresolvedPlace((*path, name), value)
        elif isinstance(value, list) and is_unresolved(text := as_text(value)):
            yield UnresolvedPlace((*path, name), text)
        if isinstance(value, dict) and value:
            yield from places_in(value, (*path, name))
