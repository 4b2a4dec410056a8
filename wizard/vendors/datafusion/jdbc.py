"""Turns a JDBC URL or parameter string into one runtime argument for each parameter.

No message here repeats a value or a stray piece of the text, which may be part of a password.
"""

import re
from urllib.parse import unquote

from wizard.core.catalog.model import Format, Severity
from wizard.core.documents.validate import validate_value
from wizard.core.findings import Finding, errors_in
from wizard.core.jsontext import MAX_BYTES, MAX_KEYS
from wizard.core.quoting import listed, shortened
from wizard.core.route import Route
from wizard.core.values.base import STRAY
from wizard.core.vendor import Pasted

DEBEZIUM = "source.connector."
JDBC = "source.connector.database."

URL = re.compile(r"jdbc:([\w:+-]{1,60}?)://([^?;]*)([?;]?)(.*)", re.IGNORECASE | re.DOTALL)
NAME = re.compile(r"[A-Za-z][\w.-]{0,99}", re.ASCII)
DOT_NET = re.compile(
    r"(?:^|;)\s*(?:data source|initial catalog|user id|persist security info|integrated security"
    r"|trusted_connection|connection timeout|server|uid)\s*=",
    re.IGNORECASE,
)
# In SQL Server's notation, a value in braces may hold a separator, and }} stands for }.
BRACED = re.compile(r"\s*\{((?:[^}]|\}\})*+)\}\s*")
CONNECTION = {
    "user", "username", "password", "pwd", "password1", "password2", "password3", "host",
    "servername", "port", "portnumber", "database", "databasename", "dbname",
}  # fmt: skip


def _finding(severity: Severity, message: str) -> Finding:
    return Finding(severity, "bad-syntax" if severity == "error" else "read-as", "", message)


def _refused(message: str) -> Pasted:
    return Pasted({}, [_finding("error", message)])


def paste(fmt: Format, route: Route, text: str) -> Pasted:
    if len(text) > MAX_BYTES or text.count("=") > MAX_KEYS:
        return Pasted(
            {}, [Finding("error", "too-large", "", "That is over 4 MiB or 5,000 parameters.")]
        )
    text = text.strip(STRAY)
    if len(text) > 1 and text[0] == text[-1] in "\"'":  # as cut from code
        text = text[1:-1]
    url, left_out = URL.fullmatch(text), []
    sql_server = "sqlserver" in (url[1].lower() if url else route.state.get("source", ()))
    if "&amp;" in text.lower():
        return _refused("This has &amp; from XML, which would become part of each name. Write &.")
    if not url and DOT_NET.search(text):
        return _refused("This is a .NET connection string. The job needs JDBC's parameter names.")
    if not url and text.lower().startswith("jdbc:"):
        return _refused("A JDBC URL starts like jdbc:mysql:// or jdbc:sqlserver://.")
    if url and sql_server and "/" in url[2]:
        return _refused("A SQL Server URL has no /database path. It takes ;databaseName=… instead.")
    if url:
        text, left_out = url[4], ["the address"]
    text = text.removeprefix("?")
    if url and url[3] == ";":
        pieces = _pieces(text, ";")
    elif sql_server:
        text = text.rstrip(";")
        pieces = _pieces(text, ";&")
        # Beside semicolons, an & may well be inside a password, whose tail would become a key.
        if pieces != _pieces(text, ";") and pieces != _pieces(text, "&", braced=True):
            return _refused("This has both ; and &. Use one, and put a value with either in {}.")
    else:
        pieces = _pieces(text, "&")
    encoded = not sql_server and not (url and url[3] == ";")
    pasted = _parameters(fmt, route, pieces, left_out, encoded)
    return Pasted({}, pasted.findings) if errors_in(pasted.findings) else pasted


def _pieces(text: str, separators: str, braced: bool = False) -> list[str]:
    braces = r"=\s*+\{(?:[^{}]|\}\})*+\}|" if braced or ";" in separators else ""
    return re.findall(rf"[{separators}\n]((?:{braces}[^{separators}\n])*+)", f"\n{text}")


def _parameters(
    fmt: Format, route: Route, pieces: list[str], left_out: list[str], encoded: bool
) -> Pasted:
    # SQL Server's names ignore case, so they take the catalog's. MySQL's do not.
    any_case = "sqlserver" in route.state.get("source", ())
    spelt = {key.lower(): key for key in (*fmt.parameters, *fmt.unlisted)} if any_case else {}
    edits: dict[str, str] = {}
    found = []
    if len(pieces) > 1 and not pieces[0].strip():
        found.append(
            _finding("warning", "The text starts with a separator. Is its beginning missing?")
        )
    for number, piece in enumerate(filter(str.strip, pieces), 1):
        name, equals, value = (part.strip(STRAY) for part in piece.partition("="))
        if not equals or not NAME.fullmatch(name):
            return _refused(f"Parameter {number} is not written as name=value.")
        if name.lower() in CONNECTION:
            left_out.append(name)
            continue
        key = spelt.get((JDBC + name).lower(), JDBC + name)
        value = _value(name, value, encoded, found)
        if edits.setdefault(key, value) != value:
            return _refused(f"{name} is given twice, with different values. Keep one.")
        # Tidying mends an old spelling, which would otherwise go unsaid.
        as_pasted = (
            key in fmt.parameters
            and value
            and validate_value(fmt.parameters[key], value, route.state)
        )
        if as_pasted and as_pasted.code == "old-name":
            found.append(as_pasted._replace(fixes=()))
    if empty := [key.removeprefix(JDBC) for key, value in edits.items() if not value]:
        found.append(
            _finding(
                "warning", f"Without a value, so left out: {shortened(listed(empty, 'and'), 200)}."
            )
        )
    if left_out:
        names = shortened(listed(dict.fromkeys(left_out), "and"), 200)
        found.append(
            _finding(
                "note",
                f"Left out: {names}. The host, the database and the credentials are set in the "
                "job's connection.",
            )
        )
    if not edits:
        found.append(_finding("warning", "There is no parameter in that text."))
    return Pasted({key: value for key, value in edits.items() if value}, found)


def _value(name: str, value: str, encoded: bool, found: list[Finding]) -> str:
    if not encoded:
        braced = BRACED.fullmatch(value)
        return braced[1].replace("}}", "}") if braced else value
    if name != "sessionVariables" and re.search(r";\s*\w+=", value):
        found.append(
            _finding("error", f"{name} runs on after a semicolon. MySQL joins parameters with &.")
        )
    try:
        decoded = unquote(value, errors="strict")
    except UnicodeDecodeError:
        found.append(_finding("error", f"The % escapes in {name} are not UTF-8."))
        return value
    if decoded != value:
        found.append(
            _finding(
                "warning",
                f"The % escapes in {name} were decoded, as an argument is not a URL. Check its "
                "value.",
            )
        )
    return decoded
