"""Takes the sensitive values out of a plan's documents.

A plan holds every secret in plain text. It marks a whole attribute as sensitive if any part of it
is, so the part is found by its value: that of a sensitive variable, or of another marked attribute.
"""

import json
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.jsontext import as_text
from wizard.sources.languages import Sought
from wizard.sources.strings import sliced
from wizard.sources.terraform_json import limits
from wizard.sources.terraform_json.configuration import Configuration, only_reference
from wizard.sources.terraform_json.instances import instances_in, prior_instances
from wizard.sources.terraform_json.shapes import Object, object_in
from wizard.sources.values import Spot, String, Unresolved, joined

# A shorter secret counts only where no letter or digit touches it, or "1" would be everywhere.
MIN_LENGTH_INSIDE_WORD = 8
MAX_BACKSLASHES = 64
MAX_ESCAPED_LENGTH = 100_000  # a longer secret is a whole document, and no value in one
# Terraform's jsonencode escapes these too.
HTML_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&\u2028\u2029"}


class Secret(NamedTuple):
    name: str
    variable: str = ""  # if it is all of one variable of the root module

    def at(self, spot: Spot) -> Unresolved:
        return Unresolved(self.name, spot, variable=self.variable, is_secret=True)


class TooCostlyError(Exception):
    """The search for secrets is past one of its limits."""


class Secrets:
    def __init__(self, top: Object, sought: Sought) -> None:
        self._top = top
        self._sought = sought
        self._characters_left = limits.MAX_SEARCHED_CHARACTERS
        self._finds_left = limits.MAX_SECRETS_FOUND

    def equal_to(self, value: Json) -> Secret | None:
        return self._by_text.get(as_text(value))

    def taken_out_of(self, string: String) -> String:
        """Return the string with each secret in it unresolved. It raises TooCostlyError."""
        finds = []
        for spelling, secret in self._by_spelling.items():
            for start in self._starts_of(spelling, string.text):
                finds.append((start, start + len(spelling), secret))
        if not finds:
            return string
        parts: list[String | Unresolved] = []
        done = 0
        for start, end, secret in sorted(finds, key=lambda find: (find[0], -find[1])):
            if start >= done:  # or else it overlaps the one before, and they become one
                parts += [sliced(string, done, start), secret.at(string.spot_at(start))]
            done = max(done, end)
        return joined([*parts, sliced(string, done, len(string.text))], string.spot)

    def _starts_of(self, spelling: str, text: str) -> Iterator[int]:
        self._characters_left -= max(len(text), 100)  # a search costs something, however short
        if self._characters_left < 0 or len(self._by_text) > limits.MAX_SECRETS:
            raise TooCostlyError
        start = text.find(spelling)
        while start >= 0:
            self._finds_left -= 1
            if self._finds_left < 0:
                raise TooCostlyError
            if _stands_apart(text, start, start + len(spelling)):
                yield start
            start = text.find(spelling, start + len(spelling))

    @cached_property
    def _by_text(self) -> dict[str, Secret]:
        by_text: dict[str, Secret] = {}
        for text, secret in chain(self._of_variables(), self._of_attributes()):
            by_text.setdefault(text, secret)
            if len(by_text) > limits.MAX_SECRETS:
                break
        return by_text

    @cached_property
    def _by_spelling(self) -> dict[str, Secret]:
        return {
            spelling: secret
            for text, secret in self._by_text.items()
            for spelling in _spellings(text)
        }

    def _of_variables(self) -> Iterator[tuple[str, Secret]]:
        for position, (module, arguments) in enumerate(Configuration(self._top).modules()):
            is_root = position == 0
            for name, declaration in object_in(module, "variables").items():
                if not object_in(declaration).get("sensitive"):
                    continue
                if is_root:
                    value = object_in(self._top, "variables", name).get("value")
                elif name in arguments:
                    value = self._given(object_in(arguments, name))
                else:
                    value = declaration.get("default")
                variable = name if is_root and not isinstance(value, dict | list) else ""
                for text in _texts_in(value):
                    yield text, Secret(f"var.{name}", variable)

    def _given(self, argument: Object) -> Json:
        """Return what a module's argument is, as far as the plan tells."""
        reference = only_reference(argument)
        if reference.startswith("var."):
            return object_in(self._top, "variables", reference.removeprefix("var.")).get("value")
        return argument.get("constant_value")

    def _of_attributes(self) -> Iterator[tuple[str, Secret]]:
        for instance in chain(instances_in(self._top), prior_instances(self._top)):
            is_sought = instance.kind.startswith(self._sought.terraform_prefix)
            for name, marks in (instance.sensitive or {}).items():
                if is_sought and name in self._sought.fragment_names:
                    continue  # a document would be found in itself
                for text in _marked_texts(instance.values.get(name), marks):
                    yield text, Secret(f"{instance.address}.{name}")


def _marked_texts(value: Json, marks: Json) -> Iterator[str]:
    """`marks` has the shape of `value`, with true for each sensitive part."""
    if marks is True:
        yield from _texts_in(value)
    elif isinstance(marks, dict) and isinstance(value, dict):
        for key, inner in marks.items():
            yield from _marked_texts(value.get(key), inner)
    elif isinstance(marks, list) and isinstance(value, list):
        for item, inner in zip(value, marks, strict=False):
            yield from _marked_texts(item, inner)


def _texts_in(value: Json) -> Iterator[str]:
    """Yield each string and number. True and false hide nothing, and are all over a document."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value
        elif value not in (None, "") and not isinstance(value, bool):
            yield as_text(value)


def _spellings(text: str) -> list[str]:
    """Return the text as it is, as it stands in JSON, and as in JSON inside a string of JSON."""
    if len(text) > MAX_ESCAPED_LENGTH:
        return [text]
    once = _escaped(text)
    by_terraform = once.translate(HTML_ESCAPES)
    return [text, once, by_terraform, _escaped(once), _escaped(by_terraform)]


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _stands_apart(text: str, start: int, end: int) -> bool:
    before = text[max(start - MAX_BACKSLASHES, 0) : start]
    backslashes = len(before) - len(before.rstrip("\\"))
    if backslashes % 2:
        return False  # it would start in the middle of an escape
    if end - start >= MIN_LENGTH_INSIDE_WORD:
        return True
    return not before[-1:].isalnum() and not text[end : end + 1].isalnum()
