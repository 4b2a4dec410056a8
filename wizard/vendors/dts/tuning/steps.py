"""How a suggested value follows from the present one. Every number here is our own."""

from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Json
from wizard.core.limits import MIB
from wizard.core.values.number import whole_number
from wizard.vendors.dts import terms
from wizard.vendors.dts.tuning.running_task import Setting

# By the kind of limit: where to start if nothing is known of the task's rate, and the least.
FIRST_LIMITS = {"queries": 100, "rows": 2000, "bytes": 10 * MIB}
LOWEST_LIMITS = {"queries": 1, "rows": 100, "bytes": MIB}


def next_value(step: str, given: Json, setting: Setting) -> Json:
    """Return the value for a parameter, or None if it is there already or can go no further.

    `given` is the remedy's number: the most to add, the least to halve to, or the value itself.
    """
    if step == "set":
        return None if token(setting.value).lower() == token(given) else given
    present = whole_number(setting.value)
    assert present is not None
    lowest, highest = _range_of(setting)
    if step == "add":
        # A task with few threads may have a weak destination, so it is at most doubled.
        wanted = min(present + max(1, min(present, given)), highest)
    elif step == "at-least":
        wanted = min(given, highest)
    elif step == "halve":
        wanted = max(present // 2, given, lowest)
    else:
        wanted = max(given, lowest)
    has_moved = wanted > present if step in ("add", "at-least") else wanted < present
    return wanted if has_moved else None


def lower_limit(kind: str, in_force: int | None, rate: float | None) -> int | None:
    """Return half of what the task moves or may move, or None if its limit is lower already."""
    known = [amount for amount in (in_force, rate) if amount]
    lowest = LOWEST_LIMITS[kind]
    wanted = FIRST_LIMITS[kind]
    if known:
        wanted = max(lowest, int(min(known) / 2 // lowest) * lowest)
    return None if in_force is not None and wanted >= in_force else wanted


def _range_of(setting: Setting) -> tuple[int, int]:
    """Return the catalog's bounds, narrowed by those that the task itself states."""
    lowest = setting.parameter.minimum
    highest = setting.parameter.maximum
    assert lowest is not None
    assert highest is not None
    if setting.terms and (bounds := terms.RANGE.fullmatch(setting.terms.checking_code)):
        return max(lowest, int(bounds[1])), min(highest, int(bounds[2]))
    return lowest, highest
