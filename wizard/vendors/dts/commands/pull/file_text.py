"""The text of a pulled file. It has one line for each setting, table and parameter."""

import json
from itertools import combinations

from wizard.core.catalog.model import Json
from wizard.core.readers.opened import OpenError
from wizard.operations.opening import open_task
from wizard.vendors.dts.commands.pull.redacting import Pulled
from wizard.vendors.dts.readers.pulled import CANNOT_BE_OPENED, PART_FIELDS

# How many levels of a field are spread over lines. More would take the largest list of objects
# past the limit for a file.
LEVELS = {"DbObject": 3, "Reserved": 2}
INDENT = "  "
_ONE_LINE = json.JSONEncoder(ensure_ascii=False)


def openable_file(pulled: Pulled) -> tuple[Pulled, bytes]:
    """Return the task and its file, less any part that keeps it from opening, or raise OpenError.

    DTS can hold more than the wizard opens, as in the list of a distributed task.
    """
    parts = [name for name, field in PART_FIELDS.items() if field in pulled]
    for count in range(len(parts)):
        for left_out in combinations(parts, count):
            try:
                return _checked(_without(pulled, left_out))
            except OpenError:
                continue
    return _checked(_without(pulled, tuple(parts)))


def _checked(pulled: Pulled) -> tuple[Pulled, bytes]:
    lines = [
        f"{INDENT}{_ONE_LINE.encode(name)}: {_spread(value, LEVELS.get(name, 1), INDENT)}"
        for name, value in pulled.items()
    ]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    data = text.encode(errors="replace")  # half of a character, which a name may end in
    open_task(data)
    return pulled, data


def _without(pulled: Pulled, parts: tuple[str, ...]) -> Pulled:
    fields = [PART_FIELDS[name] for name in parts]
    rest = {name: value for name, value in pulled.items() if name not in fields}
    return rest | {"NotRead": pulled["NotRead"] | dict.fromkeys(parts, CANNOT_BE_OPENED)}


def _spread(value: Json, levels: int, indent: str) -> str:
    if not levels or not value or not isinstance(value, dict | list):
        return _ONE_LINE.encode(value)
    inner = indent + INDENT
    if isinstance(value, list):
        lines = [inner + _spread(item, levels - 1, inner) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    lines = [
        f"{inner}{_ONE_LINE.encode(name)}: {_spread(member, levels - 1, inner)}"
        for name, member in value.items()
    ]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
