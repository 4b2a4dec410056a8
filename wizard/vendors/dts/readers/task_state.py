"""How a task runs: its status, class, lag and speed. This moves by itself, and is never compared.

Error texts are left out, since they can quote a row of a table or a connection string.
"""

from collections.abc import Mapping

from wizard.core.catalog.model import Json
from wizard.core.values.number import whole_number

# What each field of the state holds: a type, or the fields of an object.
Kind = type | Mapping[str, type]
PHASE = {"Status": str, "Percent": str, "NeedUpgrade": bool}
PHASES = (
    "PrecheckStatus",
    "StructureInitializationStatus",
    "DataInitializationStatus",
    "DataSynchronizationStatus",
)
STATE: Mapping[str, Kind] = {
    "PulledAt": str,
    "Status": str,
    "HasErrorMessage": bool,
    "DtsJobClass": str,
    "PayType": str,
    "DelayMilliseconds": int,
    "ListDelay": int,  # in seconds or in milliseconds: the vendor's sources disagree
    "RowsPerSecond": str,
    "MegabytesPerSecond": str,
    "Checkpoint": str,
    "Retrying": bool,
    "RetryCount": int,
    "RetryTarget": str,
    **dict.fromkeys(PHASES, PHASE),
    "Subtasks": list,
}
MAX_TEXT_LENGTH = 200
SWITCHES = {"true": True, "false": False}


def state_in(*, detail: Mapping[str, Json], row: Mapping[str, Json]) -> dict[str, Json]:
    """Return the state that a task's detail and its row in the list tell. Either may be empty."""
    both = overlaid(row, detail)
    performance = members_of(row.get("Performance"))
    retry = members_of(both.get("RetryState"))
    state = {name: both.get(name) for name in ("Status", "DtsJobClass", "PayType", "Checkpoint")}
    state |= {name: retry.get(name) for name in ("Retrying", "RetryCount", "RetryTarget")}
    state |= {
        "HasErrorMessage": True if both.get("ErrorMessage") else None,
        "DelayMilliseconds": detail.get("Delay"),
        "ListDelay": None if detail else row.get("Delay"),
        "RowsPerSecond": performance.get("Rps"),
        "MegabytesPerSecond": performance.get("Flow"),
        "Subtasks": _subtask_ids(detail.get("SubDistributedJob")),
    }
    for name in PHASES:
        state[name] = overlaid(members_of(row.get(name)), members_of(detail.get(name)))
    return known_state(state)


def known_state(state: Json, kinds: Mapping[str, Kind] = STATE) -> dict[str, Json]:
    """Return the fields that we know, in our order. One of another type counts as not given."""
    given = members_of(state)
    known = {name: _as_kind(given.get(name), kind) for name, kind in kinds.items()}
    return {name: value for name, value in known.items() if is_given(value)}


def members_of(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def is_given(value: Json) -> bool:
    return value not in (None, "", {}, [])


def overlaid(below: Mapping[str, Json], above: Mapping[str, Json]) -> dict[str, Json]:
    """Return the fields of both. One that is empty above hides nothing."""
    return {**below, **{name: value for name, value in above.items() if is_given(value)}}


def _as_kind(value: Json, kind: Kind) -> Json:
    if isinstance(kind, Mapping):
        return known_state(value, kind)
    if kind is list:
        items = value if isinstance(value, list) else []
        return [item[:MAX_TEXT_LENGTH] for item in items if item and isinstance(item, str)]
    if not isinstance(value, str | int | float):
        return None
    text = str(value)[:MAX_TEXT_LENGTH]
    if kind is bool:
        return SWITCHES.get(text.lower())
    if kind is int:
        number = whole_number(text)
        return None if number is None or number < 0 else number
    return text


def _subtask_ids(subtasks: Json) -> list[Json]:
    if not isinstance(subtasks, list):
        return []
    return [members_of(subtask).get("DtsJobId") for subtask in subtasks]
