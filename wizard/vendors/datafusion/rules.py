"""Data Fusion's runtime arguments: what to say of a key that has no field."""

from functools import lru_cache

from wizard.core.catalog.model import Parameter
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import UnknownKey
from wizard.core.documents.unknown_keys import moves
from wizard.core.documents.validate import validate_value
from wizard.core.findings import Finding, Fix
from wizard.core.jsontext import as_text
from wizard.core.messages import Message, Sentences
from wizard.core.near_miss import nearest
from wizard.core.secrets import masked, reference_name
from wizard.vendors.datafusion.jdbc import DEBEZIUM, JDBC

MAX_GUESSED_LENGTH = 99  # a longer name is no slip of a known one


def unknown_key_finding(result: Evaluation, unknown: UnknownKey) -> Finding | None:
    """Return the finding on a key without a field, or None to leave it to the catalog."""
    key = unknown.key
    value = unknown.value
    is_reference = bool(reference_name(value))
    holds_secret = masked(result.format, value, key) != value
    if not isinstance(value, str) and not is_reference:
        fixes: tuple[Fix, ...] = ()
        if isinstance(value, int | float) and not holds_secret:
            fixes = (Fix(Message("Put it in quotes"), {key: as_text(value)}),)
        return Finding("error", "wrong-type", key, Message("Write every value as a string."), fixes)
    if not unknown.name.strip():
        return Finding("error", "bad-shape", key, Message("Each value needs a name."))
    if "oracle" in result.state.get("source", ()):
        message = Message("The Oracle plugin reads no runtime argument.")
        return Finding("warning", "not-applicable", key, message)
    if result.format.unlisted_key(key, result.state):
        return None
    if is_reference or holds_secret:
        message = Message(
            "The plugin writes runtime arguments to its log unmasked, this secret too."
        )
        return Finding("warning", "risky-value", key, message)
    if unknown.name.startswith(DEBEZIUM):
        return _prefixed_finding(result, unknown)
    return _unprefixed_finding(result, unknown)


def _unprefixed_finding(result: Evaluation, unknown: UnknownKey) -> Finding:
    rule = Message(
        "Only keys that start with {prefix}, in lower case, reach the connector.", prefix=DEBEZIUM
    )
    meant = _key_with_prefix(result, unknown.name)
    if meant is None:
        return Finding("warning", "unknown-key", unknown.key, rule)
    message = Sentences([rule, Message("Write {key}.", key=meant)])
    fixes = moves(result, unknown, [meant])
    return Finding("warning", "misplaced-key", unknown.key, message, fixes)


def _key_with_prefix(result: Evaluation, name: str) -> str | None:
    """Return the known key for a name whose prefix is missing, or is in the wrong letter case."""
    if name.lower().startswith(DEBEZIUM):
        name = name[len(DEBEZIUM) :]
    for prefix in (DEBEZIUM, JDBC):
        if prefix + name in result.format.parameters:
            return prefix + name
    return _nearest_key(result, name)


def _prefixed_finding(result: Evaluation, unknown: UnknownKey) -> Finding:
    if parameter := _read_by_sql_server_as(result, unknown.name):
        return _other_case_finding(result, unknown, parameter)
    if meant := _nearest_key(result, unknown.name):
        message = Message(
            "A name that is not known is silently ignored. Did you mean {key}?", key=meant
        )
        fixes = moves(result, unknown, [meant])
        return Finding("warning", "unknown-key", unknown.key, message, fixes)
    if unknown.name.startswith(JDBC):
        message = Message("Passed to the JDBC driver as it is, unchecked.")
    else:
        message = Message("Passed to Debezium as it is, unchecked.")
    return Finding("note", "unchecked", unknown.key, message)


def _read_by_sql_server_as(result: Evaluation, name: str) -> Parameter | None:
    """Return the parameter that `name` stands for, since SQL Server's driver ignores case."""
    if not name.startswith(JDBC) or "mysql" in result.state.get("source", ()):
        return None
    sql_server = {"source": frozenset(["sqlserver"])}
    for key, parameter in result.applicable.items():
        if key.lower() == name.lower() and parameter.when.holds(sql_server):
            return parameter
    return None


def _other_case_finding(result: Evaluation, unknown: UnknownKey, parameter: Parameter) -> Finding:
    """Return the finding on a key that is `parameter` in another letter case."""
    if parameter.key in result.values:
        message = Message("This is {key} again.", key=parameter.key)
        return Finding("error", "duplicate", unknown.key, message)
    fixes = moves(result, unknown, [parameter.key])
    if finding := validate_value(parameter, unknown.value, result.state):
        return finding._replace(key=unknown.key, fixes=fixes)
    name = parameter.key.removeprefix(JDBC)
    message = Message("SQL Server's driver reads this as {name}.", name=name)
    return Finding("note", "unchecked", unknown.key, message, fixes)


def _nearest_key(result: Evaluation, name: str) -> str | None:
    """Return the applicable key that `name` is a near miss of.

    They are compared without their prefixes, which would make any two names look alike.
    """
    name = _without_prefix(name)
    if len(name) > MAX_GUESSED_LENGTH:
        return None
    keys = tuple(key for key, parameter in result.applicable.items() if parameter.on_wire)
    by_short_name = _by_short_name(keys)
    meant = nearest(name, tuple(by_short_name), cutoff=0.85)
    return by_short_name[meant] if meant else None


def _without_prefix(key: str) -> str:
    return key.removeprefix(JDBC).removeprefix(DEBEZIUM)


@lru_cache(maxsize=32)
def _by_short_name(keys: tuple[str, ...]) -> dict[str, str]:
    return {_without_prefix(key): key for key in keys}
