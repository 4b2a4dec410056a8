"""Data Fusion's runtime arguments: what to say of a key that has no field."""

from functools import lru_cache

from wizard.core.catalog.model import Parameter
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import UnknownKey
from wizard.core.documents.unknown_keys import moves
from wizard.core.documents.validate import validate_value
from wizard.core.findings import Finding, Fix
from wizard.core.jsontext import as_text
from wizard.core.near_miss import nearest
from wizard.core.secrets import masked, reference_name
from wizard.vendors.datafusion.jdbc import DEBEZIUM, JDBC


def unknown_key_finding(result: Evaluation, other: UnknownKey) -> Finding | None:
    fmt, key, value = result.format, other.key, other.value
    if not isinstance(value, str) and not reference_name(value):
        scalar = isinstance(value, int | float) and masked(fmt, value, key) == value
        fixes = (Fix("Put it in quotes", {key: as_text(value)}),) if scalar else ()
        return Finding("error", "wrong-type", key, "Write every value as a string.", fixes)
    if not other.name.strip():
        return Finding("error", "bad-shape", key, "Each value needs a name.")
    if "oracle" in result.state.get("source", ()):
        return Finding(
            "warning", "not-applicable", key, "The Oracle plugin reads no runtime argument."
        )
    if fmt.unlisted_key(key, result.state):
        return None
    if reference_name(value) or masked(fmt, value, key) != value:
        message = "The plugin writes runtime arguments to its log unmasked, this secret too."
        return Finding("warning", "risky-value", key, message)
    return (
        _prefixed(result, other) if other.name.startswith(DEBEZIUM) else _unprefixed(result, other)
    )


def _short(key: str) -> str:
    return key.removeprefix(JDBC).removeprefix(DEBEZIUM)


@lru_cache(maxsize=32)
def _by_short_name(keys: tuple[str, ...]) -> dict[str, str]:
    return {_short(key): key for key in keys}


def _meant(name: str, keys: tuple[str, ...]) -> str | None:
    """Compared without their prefixes, which would make any two names look alike."""
    short, name = _by_short_name(keys), _short(name)
    return short.get(nearest(name, tuple(short), 0.85) or "") if len(name) < 100 else None


def _unprefixed(result: Evaluation, other: UnknownKey) -> Finding:
    name, fmt = other.name, result.format
    wrong_case = name.lower().startswith(DEBEZIUM)
    bare = name[len(DEBEZIUM) :] if wrong_case else name
    home = _meant(bare, tuple(key for key, each in result.applicable.items() if each.on_wire))
    home = next((each + bare for each in (DEBEZIUM, JDBC) if each + bare in fmt.parameters), home)
    message = f"Only keys that start with {DEBEZIUM}, in lower case, reach the connector."
    if home is None:
        return Finding("warning", "unknown-key", other.key, message)
    return Finding(
        "warning",
        "misplaced-key",
        other.key,
        f"{message} Write {home}.",
        moves(result, other, [home]),
    )


def _prefixed(result: Evaluation, other: UnknownKey) -> Finding:
    fields = {p.key: p for p in result.applicable.values() if p.on_wire}
    twin = next((p for key, p in fields.items() if key.lower() == other.name.lower()), None)
    if twin and other.name.startswith(JDBC) and _ignores_case(result, twin):
        if twin.key in result.values:
            return Finding("error", "duplicate", other.key, f"This is {twin.key} again.")
        spelt = f"SQL Server's driver reads this as {twin.key.removeprefix(JDBC)}."
        finding = validate_value(twin, other.value, result.state) or Finding(
            "note", "unchecked", "", spelt
        )
        return finding._replace(key=other.key, fixes=moves(result, other, [twin.key]))
    if meant := _meant(other.name, tuple(fields)):
        message = f"A name that is not known is silently ignored. Did you mean {meant}?"
        return Finding("warning", "unknown-key", other.key, message, moves(result, other, [meant]))
    reader = "the JDBC driver" if other.name.startswith(JDBC) else "Debezium"
    return Finding("note", "unchecked", other.key, f"Passed to {reader} as it is, unchecked.")


def _ignores_case(result: Evaluation, parameter: Parameter) -> bool:
    sql_server = {"source": frozenset(["sqlserver"])}
    return "mysql" not in result.state.get("source", ()) and bool(parameter.when.holds(sql_server))
