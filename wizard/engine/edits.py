"""Spells out the edits that stand for several: a preset, or a whole nested object."""

from collections.abc import Mapping

from wizard.catalog.model import Format, Json, Parameter
from wizard.engine import layout
from wizard.engine.kinds import kind_of
from wizard.engine.kinds.freejson import unwrapped
from wizard.engine.layout import ABSENT, Reading
from wizard.engine.plan import Plan


def spelt_out(
    fmt: Format, edits: Mapping[str, Json], plan: Plan, opened: Reading
) -> dict[str, Json]:
    """An edit of a single key wins over one that only implies it."""
    implied: dict[str, Json] = {}
    direct = dict(edits)
    for key, typed in edits.items():
        parameter = fmt.parameters.get(key)
        if parameter and parameter.type == "preset":
            implied |= _preset(parameter, typed, plan)
        elif key and key in fmt.containers:
            implied |= {each: "" for each in opened.paths if each.startswith(f"{key}/")}
            if members := _members(fmt, key, typed):
                implied |= members
                del direct[key]
    return implied | direct


def _preset(preset: Parameter, typed: Json, plan: Plan) -> Mapping[str, Json]:
    if typed == "":
        return dict.fromkeys(preset.members, "")
    choice = preset.choice(kind_of(preset).tidy(preset, typed, ABSENT))
    return choice.sets if choice and preset.key in plan.possible else {}


def _members(fmt: Format, key: str, typed: Json) -> dict[str, Json]:
    """Nothing for a malformed value, which then goes into the document and is refused there."""
    given = layout.read(fmt, {key: unwrapped(typed)})
    if key in given.others or not all(other.name for other in given.others.values()):
        return {}
    return given.values | {other.key: other.value for other in given.others.values()}
