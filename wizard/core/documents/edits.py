"""Spells out the edits that stand for several: a preset, rows of keys, a whole nested object."""

from collections.abc import Mapping

from wizard.core.catalog.model import Format, Json, Parameter
from wizard.core.documents import flatten
from wizard.core.documents.applicability import Applicability
from wizard.core.documents.flatten import FlatDocument
from wizard.core.findings import ParseError
from wizard.core.paths import ABSENT, escaped, unescaped
from wizard.core.values import value_type_of
from wizard.core.values.free_json import unwrapped


def expand_edits(
    fmt: Format, edits: Mapping[str, Json], plan: Applicability, opened: FlatDocument
) -> dict[str, Json]:
    """An edit of a single key wins over one that only implies it."""
    implied: dict[str, Json] = {}
    direct = dict(edits)
    for key, typed in edits.items():
        parameter = fmt.parameters.get(key)
        if parameter and parameter.type == "preset":
            implied |= _preset(parameter, typed, plan)
        elif parameter and parameter.type == "others":
            implied |= _other_keys(fmt, parameter, typed, plan, opened)
        elif parameter and parameter.requires and typed != "":
            implied |= {
                k: value for k, value in parameter.requires.items() if k not in opened.values
            }
        elif key and key in fmt.containers:
            implied |= {each: "" for each in opened.paths if each.startswith(f"{key}/")}
            if members := _members(fmt, key, typed):
                implied |= members
                del direct[key]
    return implied | direct


def _preset(preset: Parameter, typed: Json, plan: Applicability) -> Mapping[str, Json]:
    if typed == "":
        return dict.fromkeys(preset.members, "")
    choice = preset.choice(value_type_of(preset).normalize(preset, typed, ABSENT))
    return choice.sets if choice and preset.key in plan.possible else {}


def unknown_key_rows(fmt: Format, field: Parameter, values: Mapping[str, Json]) -> dict[str, Json]:
    """Those of `values` that `field` holds, by their names without its prefix."""
    own = (key for key in values if key != field.key and fmt.field_key(key) == field.key)
    return {unescaped(key).removeprefix(field.prefix): values[key] for key in own}


def _other_keys(
    fmt: Format, field: Parameter, typed: Json, plan: Applicability, opened: FlatDocument
) -> dict[str, Json]:
    """The rows that differ from the opened document's. The field reports faulty ones."""
    before = unknown_key_rows(
        fmt, field, {key: other.value for key, other in opened.unknown_keys.items()}
    )
    try:
        rows = (typed and value_type_of(field).normalize(field, typed, before)) or {}
    except ParseError:
        return {}
    if field.key not in plan.possible or not isinstance(rows, dict):
        return {}
    changed = {
        n: rows.get(n, "")
        for n in (*before, *rows)
        if n and rows.get(n, ABSENT) is not before.get(n, ABSENT)
    }
    return {escaped(field.prefix + name): value for name, value in changed.items()}


def _members(fmt: Format, key: str, typed: Json) -> dict[str, Json]:
    """Nothing for a malformed value, which then goes into the document and is refused there."""
    given = flatten.read(fmt, {key: unwrapped(typed)})
    if key in given.unknown_keys or not all(other.name for other in given.unknown_keys.values()):
        return {}
    return given.values | {other.key: other.value for other in given.unknown_keys.values()}
