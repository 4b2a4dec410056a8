"""Finds the encryption that JDBC parameters ask for, and the key that gives it to a job.

Each driver has names of its own for this, and ignores the others in silence. The MySQL plugin
also overwrites its own driver's, and reads the binary log without the driver. So for MySQL only
Debezium's `database.ssl.mode` counts, and for SQL Server only `encrypt`.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum

from wizard.core.catalog.model import Severity
from wizard.core.documents.draft import Evaluation
from wizard.core.findings import Finding, Fix
from wizard.core.jsontext import as_text
from wizard.core.messages import Message
from wizard.core.stand_ins import is_unresolved
from wizard.vendors.datafusion.keys import JDBC, short_name

SSL_MODE = f"{JDBC}ssl.mode"
ENCRYPT = f"{JDBC}encrypt"


class Level(IntEnum):
    """The values of `database.ssl.mode`, from the weakest to the strongest."""

    DISABLED = 0
    PREFERRED = 1
    REQUIRED = 2
    VERIFY_CA = 3
    VERIFY_IDENTITY = 4


# Beside Connector/J's words, these are those of MariaDB, PostgreSQL, jTDS and Oracle.
_MODE_WORDS = {
    Level.DISABLED: ("disabled", "disable", "off", "false", "rejected", "accepted"),
    Level.PREFERRED: ("preferred", "prefer", "allow", "request", "requested"),
    Level.REQUIRED: ("required", "require", "trust", "true"),
    Level.VERIFY_CA: ("verify_ca", "authenticate"),
    Level.VERIFY_IDENTITY: ("verify_identity", "verify_full"),
}
_MODES = {word: level for level, words in _MODE_WORDS.items() for word in words}
_ON = ("true", "yes", "mandatory", "strict")
_OFF = ("false", "no", "optional")

# Names are in lower case here.
_MODE_NAMES = ("sslmode", "ssl.mode", "ssl-mode", "ssl_mode", "ssl", "oracle.net.encryption_client")
_OLD_MYSQL_SWITCHES = ("usessl", "requiressl", "verifyservercertificate")
MYSQL_NAMES = ("sslmode", *_OLD_MYSQL_SWITCHES)
NAMES = (*_MODE_NAMES, *_OLD_MYSQL_SWITCHES, "encrypt")
TRUST = "trustservercertificate"  # it asks for nothing itself, and weakens `encrypt`


def is_readable(name: str, value: str) -> bool:
    """Return whether `value` is one that the parameter takes. `name` is in lower case."""
    if name in _MODE_NAMES:
        return _word(value) in _MODES
    return _word(value) in (*_ON, *_OFF)


def asked_level(parameters: Mapping[str, str]) -> Level:
    """Return the strongest encryption that `parameters` ask for. Their names are in lower case."""
    words = {name: _word(value) for name, value in parameters.items()}
    # A mode that is misspelt may have been any, so it counts as the strongest.
    levels = [_MODES.get(words[name], max(Level)) for name in _MODE_NAMES if name in words]
    if not levels:  # Connector/J ignores its old switches beside a mode
        levels.append(_level_of_old_switches(words))
    if words.get("encrypt") in _ON:
        levels.append(Level.REQUIRED if words.get(TRUST) in _ON else Level.VERIFY_IDENTITY)
    return max(levels)


def _level_of_old_switches(words: Mapping[str, str]) -> Level:
    """Return the mode that Connector/J 8 makes of the switches of version 5."""
    if words.get("usessl") in _OFF or words.keys().isdisjoint(_OLD_MYSQL_SWITCHES):
        return Level.DISABLED
    if words.get("verifyservercertificate") in _ON:
        return Level.VERIFY_CA
    if words.get("requiressl") in _ON:
        return Level.REQUIRED
    return Level.PREFERRED


def _word(value: str) -> str:
    return value.strip().lower().replace("-", "_")


def setting_for(source: str, level: Level) -> tuple[str, str]:
    """Return the key and the value that give a job this encryption, or a stronger one."""
    if source == "sqlserver":
        return ENCRYPT, "false" if level is Level.DISABLED else "true"
    return SSL_MODE, level.name.lower()


def check(result: Evaluation) -> Iterator[Finding]:
    """Yield a finding if keys without effect ask for more encryption than the job will have."""
    source = next(iter(result.state.get("source", ())), "")
    idle = _keys_without_effect(result, source)
    parameters = {short_name(key).lower(): value for key, value in idle.items()}
    if result.may_be_set or any(map(is_unresolved, parameters.values())):
        return
    asked = asked_level(parameters)
    asking = [key for key in idle if short_name(key).lower() in NAMES]
    if not source:
        source = "sqlserver" if "encrypt" in parameters else "mysql"
    if asked <= level_in_force(result, source):
        return
    if source == "oracle":
        message = Message(
            "This asks for encryption, but the Oracle plugin reads no runtime argument. "
            "Remove it, and secure the connection in Datastream."
        )
        fix = Fix(Message("Remove the key"), dict.fromkeys(asking, ""))
    else:
        key, value = setting_for(source, asked)
        message = Message(
            "This has no effect, so the job would not get the encryption that it asks for. "
            "Set {key} to {value}.",
            key=key,
            value=value,
        )
        fix = Fix(Message("Move to {key}", key=key), dict.fromkeys(asking, "") | {key: value})
    # "Preferred" lets the driver go on without encryption, so nobody can have relied on it.
    severity: Severity = "warning" if asked is Level.PREFERRED else "error"
    yield Finding(severity, "contradiction", asking[0], message, (fix,))


def level_in_force(result: Evaluation, source: str) -> Level:
    """Return the encryption that the job is sure to have."""
    if source == "oracle":
        return Level.DISABLED
    if any(
        _takes_effect(key, source) and is_unresolved(value)
        for key, value in result.document.items()
    ):
        return max(Level)  # nothing is blamed on what is only known at run time
    if source != "sqlserver":
        return _MODES.get(_word(as_text(result.values.get(SSL_MODE, ""))), Level.DISABLED)
    for key, value in result.document.items():
        if _takes_effect(key, source) and _word(as_text(value)) in _ON:
            return max(Level)  # whether it also verifies is the choice of trustServerCertificate
    return Level.DISABLED


def _keys_without_effect(result: Evaluation, source: str) -> dict[str, str]:
    """Return the keys that are about encryption, and that this source does not act on."""
    idle = {}
    for key, value in result.document.items():
        is_about_encryption = short_name(key).lower() in (*NAMES, TRUST)
        # A bare "ssl" may be a preference that something else reads.
        if not is_about_encryption or key == "ssl" or value == "":
            continue
        if not _takes_effect(key, source):
            idle[key] = as_text(value)
    return idle


def _takes_effect(key: str, source: str) -> bool:
    """Return whether the job reads `key`. Without a source, it may read either."""
    if key == SSL_MODE:
        return source in ("mysql", "")
    is_encrypt = key.startswith(JDBC) and key.lower() == ENCRYPT  # this driver ignores case
    return is_encrypt and source in ("sqlserver", "")
