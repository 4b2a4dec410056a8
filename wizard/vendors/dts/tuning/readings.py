"""How a task ran at one moment, read from `OpenedTask.state`. Any of it can be missing."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from wizard.core.catalog.model import Json
from wizard.core.jsontext import as_text
from wizard.core.quoting import shortened
from wizard.core.secrets import holds_secret
from wizard.vendors.dts.readers.task_state import STATE, known_state

# DTS gives its rates as text, which may end in a unit.
AMOUNT = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,20})?) ?[A-Za-z/%]{0,8}")


@dataclass(frozen=True, kw_only=True)
class Readings:
    status: str
    class_name: str
    delay_milliseconds: int | None
    list_delay: int | None  # from DescribeDtsJobs, whose unit is not sure
    rows_per_second: float | None
    megabytes_per_second: float | None
    pulled_at: datetime | None
    has_error: bool
    is_retrying: bool | None
    retry_target: str
    needs_upgrade: bool
    full_status: str
    full_percent: float | None
    subtasks: list[str]
    not_read: Mapping[str, str]  # by format: why `pull` could not read it


def harmless_state(state: Json) -> dict[str, Json]:
    """Return the known fields, but for any that seems to hold a secret."""
    known = known_state(state, {**STATE, "NotRead": {"reserve": str, "parameters": str}})
    return {name: value for name, value in known.items() if not holds_secret(as_text(value))}


def read_state(state: Mapping[str, Json]) -> Readings:
    full = state.get("DataInitializationStatus", {})
    incremental = state.get("DataSynchronizationStatus", {})
    return Readings(
        status=shortened(state.get("Status", "").strip()),
        class_name=shortened(state.get("DtsJobClass", "").strip()),
        delay_milliseconds=state.get("DelayMilliseconds"),
        list_delay=state.get("ListDelay"),
        rows_per_second=_amount(state.get("RowsPerSecond", "")),
        megabytes_per_second=_amount(state.get("MegabytesPerSecond", "")),
        pulled_at=_moment(state.get("PulledAt", "")),
        has_error=state.get("HasErrorMessage", False),
        is_retrying=state.get("Retrying"),
        retry_target=state.get("RetryTarget", ""),
        needs_upgrade=incremental.get("NeedUpgrade", False),
        full_status=full.get("Status", ""),
        full_percent=_amount(full.get("Percent", "")),
        subtasks=state.get("Subtasks", []),
        not_read=state.get("NotRead", {}),
    )


def _amount(text: str) -> float | None:
    match = AMOUNT.fullmatch(text.strip().replace(",", ""))
    return float(match[1]) if match else None


def _moment(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    # A page shows it in the viewer's zone, which a year such as 1 or 9999 would overflow.
    if not 2000 <= moment.year < 3000:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
