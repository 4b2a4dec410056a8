"""Says which of a connector's properties a job can take, and under which key."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from wizard.core.catalog.loader import read_toml
from wizard.core.catalog.model import Format
from wizard.core.secrets import names_secret
from wizard.vendors.datafusion.driver_options import CONNECTION_NAMES
from wizard.vendors.datafusion.encryption import MYSQL_NAMES
from wizard.vendors.datafusion.keys import DEBEZIUM, JDBC, short_name

Reason = Literal["connection", "tables", "plugin", "kafka"]


def catalog() -> dict[str, Any]:
    return read_toml(Path(__file__).parent.parent / "catalog" / "connect.toml")


def key_for(name: str) -> str:
    """Return the runtime argument for a property, by the name that the plugins' Debezium has."""
    for newer, older in catalog()["older_names"].items():
        if name == newer or (newer.endswith(".") and name.startswith(newer)):
            return f"{DEBEZIUM}{older}{name.removeprefix(newer)}"
    return DEBEZIUM + name


def why_left_out(fmt: Format, name: str) -> Reason | None:
    key = key_for(name)
    option = short_name(key).lower()
    if key.startswith(JDBC) and option in CONNECTION_NAMES:
        return "connection"
    if key in fmt.parameters and name not in catalog()["left_out"]["plugin"]:
        return None
    if reason := _listed_reason(name):
        return reason
    unlisted = fmt.unlisted.get(key)
    # The job ignores some that ask for encryption or a timeout. Their findings say what to set.
    if unlisted and not unlisted.successor and option not in MYSQL_NAMES:
        return "plugin"
    if names_secret(name) and not key.startswith(fmt.plain_keys):
        return "connection"
    return None


def _listed_reason(name: str) -> Reason | None:
    """Return the reason of the longest entry that fits."""
    for entry, reason in _reasons().items():
        if name == entry or (entry.endswith(".") and name.startswith(entry)):
            return reason
    return None


@cache
def _reasons() -> dict[str, Reason]:
    reasons = {name: why for why, names in catalog()["left_out"].items() for name in names}
    return {name: reasons[name] for name in sorted(reasons, key=len, reverse=True)}
