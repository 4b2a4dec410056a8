"""The rules of .gitignore files. Git itself is never run, since its settings can run programs."""

import os
import re
import warnings
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from wizard.core.limits import MAX_FILE_BYTES

# pathspec also matches all that is below a match, where git asks about each entry alone. So a
# pattern and a path both get one more level, with a name that no file can have.
FILE_END = "/\0file"
FOLDER_END = "/\0folder"
ANY_END = "/\0*"
WILDCARD = re.compile(r"[*?\\/]")


class Rule:
    """One line of such a file."""

    def __init__(self, line: str) -> None:
        self.ignores = not line.startswith("!")
        self.pattern = line.removeprefix("!")
        # Every match has this text in it. It spares most rules from being compiled or run.
        before_brackets = self.pattern.partition("[")[0]
        self.plain_part = max(WILDCARD.split(before_brackets), key=len)

    def matches(self, path: str, *, is_folder: bool) -> bool:
        end = FOLDER_END if is_folder else FILE_END
        return self._regex is not None and self._regex.match(path + end) is not None

    @cached_property
    def _regex(self) -> re.Pattern[str] | None:
        from pathspec.util import lookup_pattern  # noqa: PLC0415 - slow to import

        end = FOLDER_END if self.pattern.endswith("/") else ANY_END
        pattern = self.pattern.removesuffix("/")
        if "/" not in pattern:
            pattern = f"**/{pattern}"
        if pattern.endswith("/**"):
            pattern += "/*"  # what is in the folder, and not the folder itself
        try:
            with warnings.catch_warnings(action="ignore"):  # about odd brackets
                compiled = lookup_pattern("gitignore")("/" + pattern.removeprefix("/") + end)
        except (ValueError, re.error):
            return None  # for git too, a broken pattern matches nothing
        regex: re.Pattern[str] | None = getattr(compiled, "regex", None)
        return regex


class RuleFile(NamedTuple):
    folder: str  # from the repository's root, with a slash at its end; empty for the root
    rules: list[Rule]  # the last line first, since that has the last word


def read_rules(path: Path, folder: str) -> tuple[RuleFile, ...]:
    """Return the file's rules, or nothing if it is not there or cannot be read."""
    try:
        if path.is_symlink() or not path.is_file():  # git follows no such link either
            return ()
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES)
    except OSError:
        return ()
    text = data.removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    lines = [_without_end_spaces(line.removesuffix("\r")) for line in text.split("\n")]
    rules = [Rule(line) for line in reversed(lines) if line.strip("!/") and line[0] != "#"]
    return (RuleFile(_letter_for_each_byte(folder), rules),)


def is_ignored(path: str, rule_files: tuple[RuleFile, ...], *, is_folder: bool) -> bool:
    """Return whether a path from the repository's root is ignored. The nearest file is first."""
    path = _letter_for_each_byte(path)
    for folder, rules in rule_files:
        below = path[len(folder) :]
        for rule in rules:
            if rule.plain_part in below and rule.matches(below, is_folder=is_folder):
                return rule.ignores
    return False


def _without_end_spaces(line: str) -> str:
    stripped = line.rstrip(" ")
    backslashes = len(stripped) - len(stripped.rstrip("\\"))
    is_first_escaped = backslashes % 2 == 1 and stripped != line
    return stripped + " " if is_first_escaped else stripped


def _letter_for_each_byte(path: str) -> str:
    """Git compares bytes, so its `?` is a third of a Chinese character."""
    return path if path.isascii() else os.fsencode(path).decode("latin-1")
