"""Turns a JDBC URL or parameter string into one runtime argument for each parameter.

No message here repeats a value, which may be a password.
"""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from wizard.core.catalog.model import Format
from wizard.core.documents.validate import validate_value
from wizard.core.findings import Finding, ParseError, errors_in
from wizard.core.messages import AllOf, Message, PluralMessage, Text
from wizard.core.quoting import shortened
from wizard.core.route import Route
from wizard.core.vendor import Pasted
from wizard.vendors.datafusion.jdbc_text import URL, JdbcText, split

__all__ = ["DEBEZIUM", "JDBC", "URL", "paste"]

# The prefixes of the keys that reach Debezium, and of those that it hands on to the driver.
DEBEZIUM = "source.connector."
JDBC = "source.connector.database."

# The parameters that the job's connection sets, in lower case.
CONNECTION_NAMES = {
    "user", "username", "password", "pwd", "password1", "password2", "password3", "host",
    "servername", "port", "portnumber", "database", "databasename", "dbname",
}  # fmt: skip
MAX_LISTED = 10


def paste(fmt: Format, route: Route, text: str) -> Pasted:
    """Return the keys that `text` sets, and what the user should know. An error sets none."""
    route_source = next(iter(route.state.get("source", ())), "")
    known_names = CONNECTION_NAMES | _driver_keys(fmt).keys()
    try:
        parts = split(text, route_source=route_source, known_names=known_names)
        pasted = _as_keys(fmt, route, parts)
    except ParseError as error:
        return Pasted({}, [Finding("error", error.problem.code, "", error.problem.text)])
    if errors_in(pasted.findings):
        return Pasted({}, pasted.findings)
    return pasted


def _driver_keys(fmt: Format) -> dict[str, str]:
    """Return the catalog's key for each of the driver's parameters, by its name in lower case."""
    keys = [key for key in (*fmt.parameters, *fmt.unlisted) if key.startswith(JDBC)]
    return {key.removeprefix(JDBC).lower(): key for key in keys}


def _as_keys(fmt: Format, route: Route, parts: JdbcText) -> Pasted:
    # SQL Server's names ignore case, so they take the catalog's spelling. MySQL's do not.
    catalog_keys = _driver_keys(fmt) if parts.source == "sqlserver" else {}
    values: dict[str, str] = {}
    findings = []
    left_out: list[Text | str] = []
    if parts.has_address:
        left_out.append(Message("the address"))
    if parts.starts_with_separator:
        message = Message("The text starts with a separator. Is its beginning missing?")
        findings.append(_warning(message))

    for name, written in parts.parameters:
        if name.lower() in CONNECTION_NAMES:
            left_out.append(name)
            continue
        key = catalog_keys.get(name.lower(), JDBC + name)
        value = written
        if parts.is_percent_encoded:
            value, decoding_findings = _decode(name, written)
            findings += decoding_findings
        if key in values and values[key] != value:
            message = Message("{name} is given twice, with different values. Keep one.", name=name)
            raise ParseError("bad-syntax", message)
        values[key] = value
        if finding := _old_spelling_finding(fmt, route, key, value):
            findings.append(finding)

    findings += _omission_findings(values, left_out)
    edits = {key: value for key, value in values.items() if value}
    return Pasted(edits, findings)


def _decode(name: str, value: str) -> tuple[str, list[Finding]]:
    """Return a value of a MySQL URL without its % escapes, and the findings on it."""
    findings = []
    if name != "sessionVariables" and re.search(r";\s*\w+=", value):
        message = Message(
            "{name} runs on after a semicolon. MySQL joins parameters with &.", name=name
        )
        findings.append(_error(message))
    try:
        decoded = unquote(value, errors="strict")
    except UnicodeDecodeError:
        findings.append(_error(Message("The % escapes in {name} are not UTF-8.", name=name)))
        return value, findings
    if decoded != value:
        message = Message(
            "The % escapes in {name} were decoded, as an argument is not a URL. Check its value.",
            name=name,
        )
        findings.append(_warning(message))
    return decoded, findings


def _old_spelling_finding(fmt: Format, route: Route, key: str, value: str) -> Finding | None:
    """Return the warning on a value's old name, which normalizing would replace in silence."""
    if key not in fmt.parameters or not value:
        return None
    finding = validate_value(fmt.parameters[key], value, route.state)
    if finding and finding.code == "old-name":
        return finding._replace(fixes=())
    return None


def _omission_findings(values: dict[str, str], left_out: list[Text | str]) -> list[Finding]:
    """Return findings that name what does not become a key."""
    findings = []
    empty = [shortened(key.removeprefix(JDBC)) for key, value in values.items() if not value]
    if empty:
        message = Message("Without a value, so left out: {names}.", names=_first_few(empty))
        findings.append(_warning(message))
    if left_out:
        message = Message(
            "Left out: {names}. "
            "The host, the database and the credentials are set in the job's connection.",
            names=_first_few(list(dict.fromkeys(left_out))),
        )
        findings.append(Finding("note", "read-as", "", message))
    if not values:
        findings.append(_warning(Message("There is no parameter in that text.")))
    return findings


def _first_few(names: Sequence[Text | str]) -> Text:
    if len(names) <= MAX_LISTED:
        return AllOf(names)
    more = PluralMessage("{count} more", "{count} more", len(names) - MAX_LISTED)
    return AllOf([*names[:MAX_LISTED], more])


def _error(message: Text) -> Finding:
    return Finding("error", "bad-syntax", "", message)


def _warning(message: Text) -> Finding:
    return Finding("warning", "read-as", "", message)
