"""Tells from a file's name and bytes whether it may hold a task, before any parser sees it."""

import json
import re
from collections.abc import Iterable
from enum import Enum, auto
from pkgutil import resolve_name

from wizard.cli.files import FIRST_READ_BYTES
from wizard.core.catalog.model import Json
from wizard.core.jsontext import JsonError
from wizard.core.limits import KIB, MAX_FILE_BYTES, MIB
from wizard.core.readers.claims import is_mostly_own
from wizard.core.readers.task_signs import TaskSigns
from wizard.core.readers.unquote import unquote
from wizard.sources.hcl.module_sources import local_sources_in
from wizard.sources.languages import BY_ENDING, BY_START, Language, Sought, language_of_json
from wizard.sources.shell.signs import spellings
from wizard.vendors import vendors

DATA_ENDINGS = (".json", ".txt", ".properties", ".template")
# A state only records what the code beside it made, and nobody corrects it by hand.
ENDINGS = tuple(ending for ending in (*BY_ENDING, *DATA_ENDINGS) if ending != ".tfstate")
# A file past the limit is refused if it shows a sign. A plan can show that far from its start.
MAX_SEARCHED_BYTES = 32 * MIB
HUGE_DOCUMENT_START = 256 * KIB
FIRST_LINE_BYTES = 256

# A name or an option that is given JSON text, or a call that makes it. All in lower case.
GIVES_JSON = re.compile(
    rb"""^[ \t]*+(?:--|\w++\.|export[ ]|readonly[ ])?+([\w-]++)[ \t]*+=?+[ \t]*+
    (?: (?:\(\s*+)?+ [rf]?+["']++\s*+[\[{\\] | jsonencode\( | json\.dumps\(
      | << | local\. | (?:template)?+file\( )""",
    re.MULTILINE | re.VERBOSE,
)
LONE_VALUE = re.compile(rb"\s*+(?:jsonencode\(|json\.dumps\(|<<)")
STARTS_AS_OBJECT = re.compile(r'[\s"\[]*+\{')
NAME_SEPARATORS = "._-"


class Sign(Enum):
    CODE = auto()  # it names one of a vendor's resources, commands or classes
    DOCUMENT = auto()  # it has a key that only a vendor has, or is a fragment with one
    CALL = auto()  # it calls a local Terraform module, which may have a task
    WEAK = auto()  # it counts only if a reader takes it for ours


def has_wanted_name(name: str) -> bool:
    """A name with no ending may be a script's."""
    return "." not in name or name.lower().endswith(ENDINGS)


def read_candidate(path: str) -> bytes:
    """Return as much of a file as is searched for a sign. It raises OSError."""
    with open(path, "rb") as file:  # noqa: PTH123 - a Path costs as much as the reading
        start = file.read(FIRST_READ_BYTES)
        is_script = start.startswith(b"#!")
        if len(start) < FIRST_READ_BYTES or not (is_script or path.lower().endswith(ENDINGS)):
            return start
        return start + file.read(MAX_SEARCHED_BYTES)


def language_of(name: str, start: bytes) -> Language | None:
    lower_case = name.lower()
    for ending, language in BY_ENDING.items():
        if lower_case.endswith(ending):
            return language
    if start.startswith(b"#!"):
        first_line = start[:FIRST_LINE_BYTES].decode(errors="replace")
        for pattern, language in BY_START.items():
            if pattern.match(first_line):
                return language
    return None


class Sieve:
    """Holds what every vendor looks for. It loads a catalog only for a file that may need it."""

    def __init__(self) -> None:
        self.signs: dict[str, TaskSigns] = {}
        self.code_words: dict[Language, list[bytes]] = {key: [] for key in BY_ENDING.values()}
        self.prefixes: list[bytes] = []  # of the types of resources
        self.bare_commands: list[bytes] = []
        self.commands: list[bytes] = []  # each with an action
        self.fragment_names: set[bytes] = set()
        self.vendors = list(vendors())
        for vendor in self.vendors:
            self.signs[vendor.id] = resolve_name(vendor.signs)()
            if sought := vendor.readers.sought_in_code():
                self._add(sought)
        self.words = _encoded(word for signs in self.signs.values() for word in signs.words)

    def _add(self, sought: Sought) -> None:
        command = " ".join(sought.command)
        prefixes = [sought.terraform_prefix, sought.ros_prefix]
        self.prefixes += _encoded(prefixes)
        self.code_words["hcl"] += _encoded([sought.terraform_prefix])
        self.code_words["terraform_json"] += _encoded([sought.terraform_prefix])
        # A template can hold Terraform code, and other YAML can hold commands.
        self.code_words["ros"] += _encoded([*prefixes, command])
        self.code_words["shell"] += _encoded(spellings(sought.actions))
        self.bare_commands += _encoded([command])
        self.code_words["python"] += _encoded([sought.python_package, *sought.actions])
        self.commands += _encoded(f"{command} {action}" for action in sought.actions)
        # A script's variable may start with the product's name.
        variables = [sought.command[1] + name for name in sought.fragment_names]
        self.fragment_names |= set(map(_folded, _encoded([*sought.fragment_names, *variables])))

    def sign_in(self, name: str, data: bytes) -> Sign | None:
        """Return what speaks for a task in the file, if anything does."""
        data = _as_utf8(data)
        if language := language_of(name, data):
            return self._sign_in_code(language, data)
        if name.lower().endswith(DATA_ENDINGS):
            return self._sign_in_data(name.lower(), data)
        return None

    def is_telling_name(self, name: str) -> bool:
        """Return whether the name alone says that a file is code, or one of our documents."""
        name = name.lower()
        if name.endswith(DATA_ENDINGS) and self._announced_by(name):
            return True
        return name.endswith(ENDINGS) and language_of(name, b"") is not None

    def line_with_command(self, name: str, data: bytes) -> int | None:
        """Return the first line with a command in a file such as a Makefile or a Dockerfile."""
        if "." in name:
            return None
        starts = [data.find(command) for command in self.commands if command in data]
        if not starts or b"\0" in data:
            return None
        return data.count(b"\n", 0, min(starts)) + 1

    def _sign_in_code(self, language: Language, data: bytes) -> Sign | None:
        if _has_any(self.code_words[language], data):
            return Sign.CODE
        # Its action may be misspelt. That is too small a doubt to fail a script for its encoding.
        if language == "shell" and _has_any(self.bare_commands, data):
            return Sign.CODE if _text_of(data).encode() == data else None
        if language == "ros" or len(data) > MAX_FILE_BYTES:
            return None
        if language in ("hcl", "terraform_json") and _calls_local_module(data):
            return Sign.CALL
        lower_case = data.lower()
        if LONE_VALUE.match(lower_case):
            return Sign.WEAK if _has_any(self.words, lower_case) else None
        if not _has_any(self.fragment_names, _folded(lower_case)):
            return None
        if language == "terraform_json":
            return Sign.WEAK
        if self.fragment_names.isdisjoint(map(_folded, GIVES_JSON.findall(lower_case))):
            return None
        return Sign.DOCUMENT if self._is_in_broken_json(_text_of(data)) else Sign.WEAK

    def _sign_in_data(self, name: str, data: bytes) -> Sign | None:
        names_resource = _has_any(self.prefixes, data)
        is_huge = len(data) > MAX_FILE_BYTES
        if is_huge:
            data = data[:HUGE_DOCUMENT_START]
        announced = self._announced_by(name)
        if not (names_resource or announced or _has_any(self.words, data.lower())):
            return None
        text = _text_of(data)
        try:
            value = unquote(text).value
        except JsonError:
            if name.endswith(".json") or STARTS_AS_OBJECT.match(text):
                if names_resource:
                    return Sign.CODE
                is_ours = (announced and not is_huge) or self._is_in_broken_json(text)
                return Sign.DOCUMENT if is_ours else None
            if names_resource and name.endswith(".template"):
                return Sign.CODE
            if self._is_in_text(text):
                return Sign.DOCUMENT
            return Sign.WEAK if announced else None
        if language_of_json(value):
            return Sign.CODE if names_resource else None
        return self._sign_in_json(value, announced)

    def _sign_in_json(self, value: Json, announced: str | None) -> Sign | None:
        for vendor in self.vendors:
            if self.signs[vendor.id].in_json(vendor.product, value):
                return Sign.DOCUMENT
        for vendor in self.vendors:
            if announced in vendor.formats:
                fmt = vendor.product.formats[announced]
                return Sign.WEAK if is_mostly_own(fmt, value) else None
        return None

    def _is_in_broken_json(self, text: str) -> bool:
        return any(self.signs[each.id].in_broken_json(each.product, text) for each in self.vendors)

    def _is_in_text(self, text: str) -> bool:
        return any(self.signs[each.id].in_text(each.product, text) for each in self.vendors)

    def _announced_by(self, name: str) -> str | None:
        """Return the format that a name such as `orders.reserve.json` announces."""
        stem = name.rpartition(".")[0]
        for signs in self.signs.values():
            for end, format_id in signs.file_names.items():
                before = stem.removesuffix(end)
                if before != stem and (not before or before[-1] in NAME_SEPARATORS):
                    return format_id
        return None


def _calls_local_module(data: bytes) -> bool:
    return b"./" in data and bool(local_sources_in(_text_of(data)))


def _has_any(words: Iterable[bytes], data: bytes) -> bool:
    return any(map(data.__contains__, words))


def _encoded(words: Iterable[str]) -> list[bytes]:
    return [word.encode() for word in words]


def _folded(data: bytes) -> bytes:
    """Each language spells an argument in its own way."""
    return data.translate(None, b"_-")


def _as_utf8(data: bytes) -> bytes:
    encoding = json.detect_encoding(data)
    if encoding.startswith("utf-8"):
        return data.removeprefix(b"\xef\xbb\xbf")
    # A binary file can start as UTF-16 does. Then only its own bytes show a sign.
    try:
        return data.decode(encoding).encode()
    except UnicodeError:
        return data.decode(encoding, "replace").encode() + data


def _text_of(data: bytes) -> str:
    return data.decode(errors="replace")
