"""The guess: what in a name or in a text points to a secret.

Every pattern here is for text in lower case, which is several times quicker than ignoring case.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from wizard.core.secrets.references import MASK, words_of

# A text with more telling names than this is not read further, and counts as holding a secret.
MAX_CLUES = 20_000
MAX_NAME = 40
LONG_TEXT = 20_000

_KINDS_OF_KEY = (
    "access", "account", "admin", "aes", "api", "app", "auth", "client", "crypt", "encryption",
    "hmac", "keystore", "license", "master", "private", "session", "shared", "sign", "signing",
    "ssl",
)  # fmt: skip
# These are also the start of harmless words, so they count only at the end of a name.
_SHORT_NAMES = (
    "pass(?<!bypass)(?<!compass)",
    "pw",
    "auth",
    "ak(?<![a-z]ak)",
    "sk(?<![a-z]sk)",
    "sig(?<![a-z]sig)",
)
# The last three as a word in camel case. Only its capital tells `destSk` from `task`.
_SHORT_WORD_IN_CAMEL_CASE = re.compile(r"[AS](?:k|(?<=S)ig|(?<=[a-z].)K)(?![A-Za-z])")
# Each alternative starts with a letter, and none with a group. Python then skips every place in
# a text where none of those letters stands, which more than halves the time.
_KEY_NAMES = "|".join(f"{kind}[._-]?key" for kind in _KINDS_OF_KEY)
_NAME_ENDINGS = "|".join(rf"{name}\d?(?![a-z0-9_.-])" for name in _SHORT_NAMES)
_TELLING = (
    # "Password", also with a letter too few or too many.
    r"pa?s{1,3}w|pas{1,3}ord|pass[._-]word|passphrase|passcode|pwd"
    r"|credential|jaas|authorization|auth[._-]?header|user[._-]?info"
    rf"|secret(?<!\$secret)(?!ar)|token(?!i[sz])|{_KEY_NAMES}|{_NAME_ENDINGS}"
    r"|密码|密钥|秘钥|口令|令牌"
)
_TELLING_NAME = re.compile(_TELLING)
# A name that ends in one of these is a setting about a secret, as `token.refresh.ms` is.
_SETTING_WORD = re.compile(
    r"enabled?|disabled?|encoding|charset|ms|millis|seconds|minutes|timeout|interval|ttl|lifetime"
    r"|expiry|expiration|at|time|date|type|class|providers?|plugins?|policy|mechanism|path"
    r"|file|location|dir|length|size|count|retries|factor|jitter|name|format|algorithm|mode"
    r"|ratio|endpoint"
)
_SETTING_PAIRS = (("credentials", "source"), ("endpoint", "url"))
# Nothing counts one of these, so `numPassword` is a password of digits, and no bound.
_ONE_PASSWORD = re.compile(r"passw(?:or)?d|pwd|passphrase|passcode|secret")
_BOOLEAN = re.compile(r"true|false|yes|no|on|off|0|1|null|none")
# `***`, `?`, `${VARIABLE}`, `@{column}`, `<password>` and `%s` only say where a secret would go.
_PLACEHOLDER = re.compile(r"[*•?#]+|[$@#]\{[^{}]*+\}?|<[^<>]*+>?|%s")

_ASSIGNMENT = re.compile(
    rf"""
    (?P<name>(?:{_TELLING})[\w.-]{{0,{MAX_NAME}}}+)
    (?P<gap>\\{{0,7}}["'`\]]?[ \t]{{0,9}})
    (?P<sign>=>|[:=]=?|[：＝]|%3d)(?!:|//)
    (?P<space>\s{{0,9}})
    (?:
        # A quote before a comma or a bracket closes a string, as in concat('&token=', id).
        \\{{0,7}}["'](?![,)}}\]+|\s])(?P<quoted>(?:[^"'\\\n]|\\(?!\\{{0,7}}["'])){{1,200}}+)
      | (?P<bare>(?:[^\s"'\\;,&)]|\\(?!\\{{0,7}}["'])){{1,200}}+)
    )
    """,
    re.VERBOSE,
)
# With nothing but a colon, `shop.tokens:id` and `token-service:8081` are far more likely.
_NAME_BEFORE_BARE_COLON = re.compile(
    r"(?:passw(?:or)?d|pwd|[^\x00-\x7f])\Z|(?<![\w.-])(?:token|secret|pass)\Z"
)

# Too short for a token, and without any sign that a clue needs.
_SHORT_WORD = re.compile(r"[A-Za-z0-9_.-]{0,45}")
_MAIL_LABELS = "b?cc|to|from|mailto|e?-?mail|contact|owner|author|reviewer|approver|ask|by"
# Each has the group `secret`. A pattern is tried only on a text that holds its mark.
_PATTERNS_BY_MARK = [
    (mark, re.compile(pattern))
    for mark, pattern in [
        (
            "-----begin ",
            r"(?P<secret>-----begin (?:[^-]++|-(?!----end))*+(?:-----end[a-z ]*+-*+)?)",
        ),
        # The user part of a URL, also with a slash in its password. Azure has a container there.
        ("@", r"://(?<!abfs://)(?<!abfss://)(?<!wasb://)(?<!wasbs://)(?P<secret>[^\s/@\"]++)@"),
        ("@", r"://[^\s/@:]{0,100}+:(?!\d{1,5}[/?])(?P<secret>[^\s@\"]{1,200}+)@"),
        # The same without a scheme, and Oracle's `scott/tiger@db`.
        (
            "@",
            rf"(?<![a-z0-9_./@-])(?!(?:{_MAIL_LABELS}):)[a-z][a-z0-9_.-]{{0,60}}+[:/](?!/)"
            r"(?P<secret>\"[^\s\"]{1,64}+\"|[^\s@\"]{1,64}+)(?<!:)@(?!sha256:)(?=[a-z0-9(\[/])",
        ),
        # The same while it is typed, before its @. `host.example:8O81` is a slip in a port.
        (
            "://",
            r"\A\s*+\w{1,20}://(?![\w-]++\.[\w.-]++:\d\w{0,5}(?:/|\s*+\Z))[^\s/@:\[]{1,100}+:"
            r"(?!\d*+\s*+(?:[/?#;,]|\Z))(?P<secret>\S++)",
        ),
        # As commands, SQL and configuration files take a password.
        ("--pass", r"--passw(?:or)?d +(?P<secret>[^\s-]\S{0,200})"),
        ("mysql", r"\bmysql\w{0,20}+(?: [^\s]{1,100}+){0,12}? -p(?P<secret>(?!\d++\b)\S{1,200})"),
        ("curl ", r" (?:-u|--user) +['\"]?[^\s:]{1,100}+:(?P<secret>\S{1,200})"),
        ("password '", r"\bpassword (?P<secret>'[^'\s]{1,200})"),
        ("requirepass ", r"requirepass +(?P<secret>\S{1,200})"),
        # In XML, as an element or as a property.
        ("<", r"<[\w.-]{0,40}?(?:password|secret|token)>(?P<secret>[^<\s][^<]{0,200})</"),
        (
            " value=",
            r"(?:password|secret|token)\\?[\"'] +value=\\?[\"'](?P<secret>[^\"'\\]{1,200})",
        ),
        ("identified ", r"identified (?:with \w{1,40} )?by +(?P<secret>\S{1,200})"),
        ("bearer ", r"bearer (?P<secret>(?=[a-z._~+/=-]{0,40}\d)[\w.~+/=-]{12,200})"),
        # "The password is wrong" names none, so the word must have a digit or a sign in it.
        (" is ", r"(?:password|pwd) is +(?P<secret>[a-z]{0,40}+[\d!@#$%^&*_]\S{0,200})"),
        ("密码", r"密码(?:改?[为成]|是) ?(?P<secret>[!-~]{1,200})"),
        # A token of this product.
        ("rw_", r"\b(?P<secret>rw_[\w-]{43})(?![\w-])"),
    ]
]
_KERBEROS_REALM = re.compile(r"@[A-Z]++(?:\.[A-Z]++)++(?![\w:/])")
# In a field for an address: anything beside a host, a port and a path, also while it is typed.
_MORE_THAN_AN_ADDRESS = re.compile(
    r"[@?]|\A(?:\w++://)?+(?![\w-]++\.[\w.-]++:\d\w{0,5}(?:/|\s*+\Z))[^\[/:]*+:"
    r"(?!//|\d{0,5}(?:/|\s*+\Z)|[0-9a-f]*+:)"
)


class Clue(NamedTuple):
    """The place in a text where a secret seems to stand."""

    start: int
    end: int
    name: str = ""  # the telling name in front of it, if there is one


def is_boolean(text: str) -> bool:
    return _BOOLEAN.fullmatch(text.strip().lower()) is not None


def names_secret(name: str) -> bool:
    """Return whether `name` sounds like the name of a secret."""
    return _TELLING_NAME.search(_lowered(name.strip())) is not None and not _names_setting(name)


def _lowered(text: str) -> str:
    """Return the text as the patterns read it: in lower case, and with each letter in its place."""
    # "pw" counts at the end of any name, so it stands in for the word whose capital is lost.
    text = _SHORT_WORD_IN_CAMEL_CASE.sub(lambda word: "pw".rjust(len(word[0]), "_"), text)
    return text.replace("İ", "I").lower()  # the one letter that would grow


def _names_setting(name: str) -> bool:
    words = [word.lower() for word in words_of(name[-MAX_NAME:])]
    if not words:
        return False
    last_two = tuple(words[-2:])
    # A bound, such as `maxTokens`, counts things.
    is_bound = last_two[0] in ("max", "min", "num") and not _ONE_PASSWORD.fullmatch(words[-1])
    if is_bound or last_two in _SETTING_PAIRS:
        return True
    return _SETTING_WORD.fullmatch(words[-1]) is not None


def clues_in(text: str) -> Iterator[Clue]:
    """Yield each place in `text` where a secret seems to stand."""
    if _SHORT_WORD.fullmatch(text):  # as most names and values are
        return iter(())
    if len(text) < LONG_TEXT:
        return _search(text)
    import hashlib  # noqa: PLC0415 - slow to import, for a command that reads a small file

    # One request asks about the same text many times. The cache keeps its digest, and no secret.
    known = _known_clues(hashlib.sha256(text.encode(errors="replace")).digest())
    if not known:
        known.append(tuple(_search(text)))
    return iter(known[0])


@lru_cache(maxsize=16)
def _known_clues(digest: bytes) -> list[tuple[Clue, ...]]:
    """Return the place for one text's clues, which is empty until they are first looked for."""
    return []


def _search(text: str) -> Iterator[Clue]:
    lower = _lowered(text)
    if any(sign in lower for sign in ("=", ":", "：", "＝", "%3d")):
        yield from _assignments(text, lower)
    for mark, pattern in _PATTERNS_BY_MARK:
        if mark in lower:
            for match in islice(pattern.finditer(lower), MAX_CLUES):
                is_placeholder = _PLACEHOLDER.fullmatch(match["secret"].strip("'"))
                if not is_placeholder and not _is_kerberos_principal(text, match):
                    yield Clue(*match.span("secret"))


def _is_kerberos_principal(text: str, match: re.Match[str]) -> bool:
    """Return whether it is `hive/host@EXAMPLE.COM`, which only capitals tell from a login."""
    has_slash = text[match.start("secret") - 1] == "/" and not match[0].startswith("://")
    return has_slash and _KERBEROS_REALM.match(text, match.end("secret")) is not None


def _assignments(text: str, lower: str) -> Iterator[Clue]:
    for count, match in enumerate(_ASSIGNMENT.finditer(lower)):
        if count == MAX_CLUES:
            yield Clue(match.start(), len(text))
            return
        name = text[match.start("name") : match.end("name")]
        if _assigns_a_secret(match) and not _names_setting(name):
            yield Clue(*match.span("quoted" if match["quoted"] else "bare"), name=name)


def _assigns_a_secret(match: re.Match[str]) -> bool:
    value = match["quoted"] or match["bare"]
    if match["sign"] == ":" and match["bare"]:
        if value.startswith(("{", "[")):
            return False  # in JSON, an object called "tokens" is a table of that name
        value = value.rstrip("}]")
        is_bare_colon = not match["gap"] and not match["space"]
        name = match.string[max(match.start() - 1, 0) : match.end("name")]
        if is_bare_colon and not _NAME_BEFORE_BARE_COLON.search(name):
            return False
    if len(value) <= 2 and value.isdecimal():
        return False  # a setting, as in `old_passwords=2`
    return bool(value) and not is_boolean(value.rstrip(".")) and not _PLACEHOLDER.fullmatch(value)


def is_more_than_an_address(text: str) -> bool:
    """Return whether the value of a field for a URL has a part that may be a secret."""
    return _MORE_THAN_AN_ADDRESS.search(text.replace(MASK, "").lower()) is not None


def holds_secret(text: str) -> bool:
    """Return whether a text seems to have a secret inside it."""
    return next(clues_in(text), None) is not None


def with_clues_masked(text: str) -> str:
    """Return `text` with MASK from each clue to the end of its line, where a password may end."""
    if _SHORT_WORD.fullmatch(text):
        return text
    pieces = []
    position = 0
    for clue in sorted(clues_in(text)):
        if clue.end <= position:
            continue
        if clue.start >= position:
            pieces += [text[position : clue.start], MASK]
        line_end = text.find("\n", clue.end)
        position = len(text) if line_end < 0 else line_end
    return "".join(pieces) + text[position:]
