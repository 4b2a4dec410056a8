"""Recognises secrets, and swaps them with `{"$secret": NAME}` references."""

import re
from collections.abc import Callable, Iterator, Mapping

from wizard.core.catalog.model import Format, Json, Parameter

REFERENCE = "$secret"
NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,99}")
MASK = "••••••••"

_WORDS = (
    r"pa?s{1,3}w|pas{1,3}ord|passphrase|pwd|secret|token|credential|jaas"
    r"|(?:access|client|private|api|account|ssl|signing|encryption)[._-]?key"
)
_SECRET_NAME = re.compile(rf"{_WORDS}|(?:^|[._-])pass$|密码|密钥")
_TELLING = re.compile(r"[:=@]|-----")  # in every match of the far slower pattern below
_SECRET_TEXT = re.compile(
    r"-----BEGIN [A-Z]"
    r"|://[^\s/@]++@|://[^\s/@:]{0,100}:[^\s@]{1,200}@"  # the user part of a URL
    r"|\A\s*[^\s/@:{\"]{1,100}:[^\s@]{1,200}@"  # the same without a scheme
    r"|\A\s*\w{1,20}://[^\s/@:\[]{1,100}:(?!\d*\s*(?:[/?#;,]|\Z))"  # the same while it is typed
    rf"|(?:\A|[?&;]\s?)[\w.-]{{0,40}}?(?:{_WORDS})[\w.-]{{0,20}}=[^\s=]"  # a connection string
    rf"|(?<!\$)(?:{_WORDS})[\w.-]{{0,40}}\\?\"\s{{0,3}}:\s{{0,3}}\\?(?:\"[^\"\\]|\d)",  # JSON text
    re.IGNORECASE,
)
# In a field that holds a URL, anything beside a host, a port and a path: also while it is typed.
_URL_EXTRA = re.compile(r"[@?]|\A(?:\w++://)?+[^\[/:]*+:(?!//|\d{0,5}(?:/|\Z)|[0-9a-f]*:)")
_ASSIGNMENT = re.compile(rf"(?:{_WORDS})[\w.-]{{0,20}} ?= ?[^\s=]", re.IGNORECASE)
_TYPED_REFERENCE = re.compile(rf'\s*\{{\s*"\$secret"\s*:\s*"({NAME.pattern})"\s*\}}\s*')

Replace = Callable[[str, Json], Json]


def names_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name.lower()))  # several times quicker than ignoring case


def holds_secret(text: str) -> bool:
    return bool(_TELLING.search(text) and _SECRET_TEXT.search(text))


def speaks_of_secret(prose: str) -> bool:
    """In a note or a comment, an assignment counts wherever it stands."""
    return holds_secret(prose) or ("=" in prose and _ASSIGNMENT.search(prose) is not None)


def reference_name(value: Json) -> str | None:
    if isinstance(value, dict) and len(value) == 1:
        name = value.get(REFERENCE)
        if isinstance(name, str) and NAME.fullmatch(name):
            return name
    return None


def typed_reference(typed: Json) -> Json:
    """A reference that was typed as text, as a reference. Anything else as it is."""
    match = isinstance(typed, str) and _TYPED_REFERENCE.fullmatch(typed)
    return {REFERENCE: match[1]} if match else typed


def variable_name(key: str) -> str:
    """`srcKafka/passwd` becomes SRC_KAFKA_PASSWD."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|[0-9]+", key)
    name = "_".join(words).upper()[-80:].strip("_")
    return name if "_" in name and name[0].isalpha() else f"SECRET_{name}".rstrip("_")


def _tells(parameter: Parameter | None, text: str) -> bool:
    is_url = parameter is not None and parameter.syntax == "url"
    return holds_secret(text) or (is_url and _URL_EXTRA.search(text) is not None)


def replace_secrets(
    fmt: Format, value: Json, replace: Replace, key: str = "", within_known: bool = False
) -> Json:
    """`value`, which stands at `key`, with `replace(key, secret)` in place of each secret."""
    if value is None or value == "" or isinstance(value, bool):
        return value
    parameter = fmt.whole or fmt.parameters.get(key)
    if parameter and parameter.plain:
        return value
    name = key.rpartition("/")[2]
    # A row's value may be typed before the name that gives it away.
    named = parameter.secret if parameter else names_secret(name) or (within_known and not name)
    if not isinstance(value, dict | list):
        held = named or (isinstance(value, str) and _tells(parameter, value))
        return replace(key, value) if held and typed_reference(value) is value else value
    if not value or reference_name(value):
        return value
    # Within a known value, an object with a telling name is a table called "tokens", not a secret.
    if named and not within_known:
        return replace(key, value)
    within_known = within_known or parameter is not None
    if isinstance(value, list):
        return [replace_secrets(fmt, item, replace, key, within_known) for item in value]
    # In an entry or a row, the value goes by the name beside it.
    beside = value.get("name")
    prefix = f"{key}/" if key else ""
    keys = {
        n: f"{prefix}{beside if n == 'value' and isinstance(beside, str) else n}" for n in value
    }
    return {n: replace_secrets(fmt, value[n], replace, keys[n], within_known) for n in value}


def masked(fmt: Format, value: Json, key: str = "") -> Json:
    return replace_secrets(fmt, value, lambda _key, _secret: MASK, key)


class Redactor:
    """Puts references in place of secrets, and remembers what each stands for."""

    def __init__(self, taken: Json = None) -> None:
        self.values: dict[str, Json] = {}
        self.reused: dict[str, str] = {}  # keys whose secret goes by a name that it has already
        self._taken = set(references(taken))

    def redact(self, fmt: Format, value: Json, key: str = "") -> Json:
        return replace_secrets(fmt, value, self._reference, key)

    def _reference(self, key: str, secret: Json) -> Json:
        if key in self.reused:
            return {REFERENCE: self.reused[key]}
        name = variable_name(key)
        if name in self.values and self.values[name] == secret:  # as in a document and its baseline
            return {REFERENCE: name}
        if name in self._taken:
            name = f"{name}_{len(self._taken) + 1}"
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        self.values[name] = secret
        return {REFERENCE: name}


def references(value: Json) -> Iterator[str]:
    if name := reference_name(value):
        yield name
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from references(item)


def filled(value: Json, secrets: Mapping[str, Json]) -> Json:
    """`value` with each reference that `secrets` knows replaced by its secret."""
    if name := reference_name(value):
        return secrets.get(name) or value
    if isinstance(value, dict):
        return {key: filled(item, secrets) for key, item in value.items()}
    return [filled(item, secrets) for item in value] if isinstance(value, list) else value
