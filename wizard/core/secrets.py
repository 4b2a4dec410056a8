"""Recognises secrets, and swaps them with `{"$secret": NAME}` references."""

import json
import re
from collections.abc import Callable, Iterator, Mapping

from wizard.core.catalog.model import Format, Json, Parameter
from wizard.core.jsontext import compact
from wizard.core.paths import child_path

REFERENCE = "$secret"
NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,99}")
MASK = "••••••••"

_SECRET_WORDS = (
    r"pa?s{1,3}w|pas{1,3}ord|passphrase|pwd|secret|token|credential|jaas"
    r"|(?:access|client|private|api|account|ssl|signing|encryption)[._-]?key"
)
_SECRET_NAME = re.compile(rf"{_SECRET_WORDS}|(?:^|[._-])pass$|密码|密钥")

_SECRET_TEXT_PATTERNS = (
    # A PEM block.
    r"-----BEGIN [A-Z]",
    # The user part of a URL.
    r"://[^\s/@]++@",
    r"://[^\s/@:]{0,100}:[^\s@]{1,200}@",
    # The same without a scheme.
    r"\A\s*[^\s/@:{\"]{1,100}:[^\s@]{1,200}@",
    # The same while it is typed, before its @.
    r"\A\s*\w{1,20}://[^\s/@:\[]{1,100}:(?!\d*\s*(?:[/?#;,]|\Z))",
    # An assignment in a connection string.
    rf"(?:\A|[?&;]\s?)[\w.-]{{0,40}}?(?:{_SECRET_WORDS})[\w.-]{{0,20}}=[^\s=]",
    # A member in JSON text.
    rf"(?<!\$)(?:{_SECRET_WORDS})[\w.-]{{0,40}}\\?\"\s{{0,3}}:\s{{0,3}}\\?(?:\"[^\"\\]|\d)",
)
_SECRET_TEXT = re.compile("|".join(_SECRET_TEXT_PATTERNS), re.IGNORECASE)
# Every match of _SECRET_TEXT holds one of these, which are far quicker to look for.
_SECRET_PUNCTUATION = re.compile(r"[:=@]|-----")
# In a field that holds a URL, anything beside a host, a port and a path: also while it is typed.
_URL_EXTRA = re.compile(r"[@?]|\A(?:\w++://)?+[^\[/:]*+:(?!//|\d{0,5}(?:/|\Z)|[0-9a-f]*:)")
_ASSIGNMENT = re.compile(rf"(?:{_SECRET_WORDS})[\w.-]{{0,20}} ?= ?[^\s=]", re.IGNORECASE)
# A member of JSON text itself, and not of JSON that is quoted inside one of its strings.
_SECRET_MEMBER = re.compile(
    rf'(?<!\$)(?:{_SECRET_WORDS})[\w.-]{{0,40}}"\s{{0,3}}:\s{{0,3}}(?:"[^"]|\d)', re.IGNORECASE
)
_TYPED_REFERENCE = re.compile(rf'\s*\{{\s*"\$secret"\s*:\s*"({NAME.pattern})"\s*\}}\s*')

# Takes a secret's key and the secret, and returns what to put in its place.
Replace = Callable[[str, Json], Json]


def names_secret(name: str) -> bool:
    """Return whether `name` sounds like the name of a secret."""
    return bool(_SECRET_NAME.search(name.lower()))  # several times quicker than ignoring case


def holds_secret(text: str) -> bool:
    """Return whether a value seems to have a secret inside it."""
    return bool(_SECRET_PUNCTUATION.search(text) and _SECRET_TEXT.search(text))


def speaks_of_secret(prose: str) -> bool:
    """Return whether a comment seems to hold a secret. Here an assignment counts anywhere."""
    if holds_secret(prose):
        return True
    return "=" in prose and _ASSIGNMENT.search(prose) is not None


def reference_name(value: Json) -> str | None:
    """Return the NAME of `{"$secret": NAME}`, or None for any other value."""
    if isinstance(value, dict) and len(value) == 1:
        name = value.get(REFERENCE)
        if isinstance(name, str) and NAME.fullmatch(name):
            return name
    return None


def typed_reference(typed: Json) -> Json:
    """Return the reference that `typed` spells as text, or else `typed` itself."""
    if not isinstance(typed, str):
        return typed
    match = _TYPED_REFERENCE.fullmatch(typed)
    return {REFERENCE: match[1]} if match else typed


def variable_name(key: str) -> str:
    """Return an environment variable's name for `key`: SRC_KAFKA_PASSWD for `srcKafka/passwd`."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|[0-9]+", key)
    name = "_".join(words).upper()
    name = name[-80:].strip("_")
    if "_" in name and name[0].isalpha():
        return name
    # One word alone, such as PWD, may be a variable that the shell has already.
    return f"SECRET_{name}".rstrip("_")


def replace_secrets(
    fmt: Format, value: Json, replace: Replace, key: str = "", within_known: bool = False
) -> Json:
    """Return `value`, which stands at `key`, with `replace(key, secret)` for each secret.

    `within_known` says that `value` is a part of a catalog parameter's value.
    """
    if value is None or value == "" or isinstance(value, bool):
        return value
    parameter = fmt.whole or fmt.parameters.get(key)
    if parameter and parameter.plain:
        return _replace_in_plain(parameter, value, replace, key or parameter.key)
    has_secret_key = _is_secret_key(parameter, key, within_known=within_known)

    if not isinstance(value, dict | list):
        is_secret = has_secret_key or _is_secret_text(parameter, value)
        if is_secret and not reference_name(typed_reference(value)):
            return replace(key, value)
        return value

    if not value or reference_name(value):
        return value
    # Within a known value, an object called "tokens" is a table of that name, and not a secret.
    if has_secret_key and not within_known:
        return replace(key, value)

    within_known = within_known or parameter is not None
    if isinstance(value, list):
        return [replace_secrets(fmt, item, replace, key, within_known) for item in value]
    return {
        name: replace_secrets(fmt, member, replace, _member_key(key, value, name), within_known)
        for name, member in value.items()
    }


def _replace_in_plain(parameter: Parameter, value: Json, replace: Replace, key: str) -> Json:
    """Names and filters stay. A password gets here only in JSON that was pasted by mistake."""
    if not isinstance(value, str):
        return _replace_named_members(parameter, value, replace, key)
    if not _SECRET_MEMBER.search(value):
        return value
    try:
        parsed = json.loads(value)
    except (ValueError, RecursionError):
        return replace(key, value)
    replaced = _replace_named_members(parameter, parsed, replace, key)
    return value if replaced == parsed else compact(replaced)


def _replace_named_members(parameter: Parameter, value: Json, replace: Replace, key: str) -> Json:
    if isinstance(value, list):
        return [_replace_named_members(parameter, item, replace, key) for item in value]
    if not isinstance(value, dict) or reference_name(value):
        return value
    members = dict(value)
    for name, member in value.items():
        if name in parameter.verbatim or isinstance(member, bool) or not member:
            continue
        member_key = child_path(key, name)
        if isinstance(member, dict | list):  # an object called "tokens" is a table of that name
            members[name] = _replace_named_members(parameter, member, replace, member_key)
        elif names_secret(name):
            members[name] = replace(member_key, member)
    return members


def _is_secret_key(parameter: Parameter | None, key: str, *, within_known: bool) -> bool:
    if parameter:
        return parameter.secret
    name = key.rpartition("/")[2]
    if within_known and not name:
        return True  # a row's value may be typed before the name that gives it away
    return names_secret(name)


def _is_secret_text(parameter: Parameter | None, value: Json) -> bool:
    if not isinstance(value, str):
        return False
    if holds_secret(value):
        return True
    is_url = parameter is not None and parameter.syntax == "url"
    return is_url and _URL_EXTRA.search(value) is not None


def _member_key(key: str, members: dict[str, Json], name: str) -> str:
    """Return a member's key. In an entry or a row, the value goes by the name beside it."""
    if name == "value" and isinstance(members.get("name"), str):
        return child_path(key, members["name"])
    return child_path(key, name)


def masked(fmt: Format, value: Json, key: str = "") -> Json:
    """Return `value` with MASK in place of each secret."""
    return replace_secrets(fmt, value, lambda _key, _secret: MASK, key)


class Redactor:
    """Puts references in place of secrets, and remembers what each stands for."""

    def __init__(self, taken: Json = None) -> None:
        """Start with no secret. The names of the references in `taken` are never given out."""
        self.values: dict[str, Json] = {}  # each secret, by the name of its reference
        self.reused: dict[str, str] = {}  # keys whose secret goes by a name that it has already
        self._taken_names = set(references(taken))

    def redact(self, fmt: Format, value: Json, key: str = "") -> Json:
        """Return `value` with a reference in place of each secret."""
        return replace_secrets(fmt, value, self._reference_for, key)

    def _reference_for(self, key: str, secret: Json) -> Json:
        if key in self.reused:
            return {REFERENCE: self.reused[key]}
        name = variable_name(key)
        # A document and its baseline often have the same secret at the same key.
        if name in self.values and self.values[name] == secret:
            return {REFERENCE: name}
        name = self._free_name(name)
        self._taken_names.add(name)
        self.values[name] = secret
        return {REFERENCE: name}

    def _free_name(self, name: str) -> str:
        if name in self._taken_names:
            name = f"{name}_{len(self._taken_names) + 1}"
        while name in self._taken_names:
            name += "_"
        return name


def references(value: Json) -> Iterator[str]:
    """Yield the name of each reference in `value`, at any depth."""
    name = reference_name(value)
    if name:
        yield name
    elif isinstance(value, dict):
        for member in value.values():
            yield from references(member)
    elif isinstance(value, list):
        for item in value:
            yield from references(item)


def filled(value: Json, secrets: Mapping[str, Json]) -> Json:
    """Return `value` with each reference that `secrets` knows replaced by its secret."""
    name = reference_name(value)
    if name:
        return secrets.get(name) or value
    if isinstance(value, dict):
        return {key: filled(member, secrets) for key, member in value.items()}
    if isinstance(value, list):
        return [filled(item, secrets) for item in value]
    return value
