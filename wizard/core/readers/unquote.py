"""Turns bytes into JSON, through the quoting and cutting that a document picks up in a script."""

import json
import re
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.findings import Finding
from wizard.core.jsontext import MAX_BYTES, STRING, TOKEN, JsonError, parse
from wizard.core.paths import JsonPath

# The first quote is escaped: the text was cut from inside a string literal.
ESCAPED = re.compile(r'(?:[\s\[{]|\\[nrt])*+\\"')
MEMBERS = re.compile(rf"\s*+{STRING}\s*:", re.DOTALL)
MAX_WRAPPINGS = 3


class Unwrapped(NamedTuple):
    value: Json
    text: str  # where `value` is written out, with the lines of the input; empty if nowhere
    findings: tuple[Finding, ...] = ()


def decoded(data: bytes | str) -> str:
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise JsonError("the document is larger than 4 MiB", code="too-large")
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        cause = "this is not Unicode text; save the file as UTF-8"
        raise JsonError(cause, before, len(before), "not-unicode") from None


def unwrap(text: str, depth: int = 0) -> Unwrapped:
    if not text.strip():
        raise JsonError("there is no document here")
    if ESCAPED.match(text) and depth < MAX_WRAPPINGS:
        return _escaped(text, depth)
    if MEMBERS.match(text):
        return Unwrapped(_members(text), f"{{{text}}}")
    value = parse(text)
    if isinstance(value, str) and depth < MAX_WRAPPINGS:
        return inside(value, text, len(text) - len(text.lstrip()), depth)._replace(text="")
    return Unwrapped(value, text)


def inside(held: str, outer: str, at: int, depth: int = 0) -> Unwrapped:
    """Unwrap the content of the string that starts at `at` in `outer`."""
    try:
        return unwrap(held, depth + 1)
    except JsonError as error:
        cause = f"in the text that starts here, at line {error.line}, column {error.column}"
        raise JsonError(f"{cause}, {error.cause}", outer, at, error.code) from None


def _members(text: str) -> Json:
    try:
        return parse(f"{{{text}}}")
    except JsonError as error:
        at = min(max(error.at - 1, 0), len(text))  # without the brace that we added
        raise JsonError(error.cause, text, at, error.code) from None


def _escaped(text: str, depth: int) -> Unwrapped:
    try:
        held = json.loads(f'"{text}"', strict=False)
    except json.JSONDecodeError as error:
        bare = error.msg.startswith("Extra")
        cause = (
            "this quote is not escaped like the others" if bare else "this is not a known escape"
        )
        raise JsonError(cause, text, min(error.pos - 1 - bare, len(text))) from None
    found = inside(held, text, len(text) - len(text.lstrip()), depth)
    if held.count("\n") != text.count("\n"):
        found = found._replace(text="")
    if "$${" in text or "%%{" in text:
        message = (
            "The text holds $${ or %%{, which were kept. If it was cut from Terraform, "
            "they stand for ${ and %{: correct them."
        )
        return found._replace(findings=(Finding("warning", "read-as", "", message),))
    return found


def key_offsets(text: str) -> dict[JsonPath, int]:
    """Where each member and item of the first three levels of valid JSON starts."""
    offsets: dict[JsonPath, int] = {}
    path: list[str | int] = []
    previous = None
    for match in TOKEN.finditer(text):
        word = match.group()
        if word == ":" and previous:
            name = previous.group()
            path[-1] = json.loads(name) if "\\" in name else name[1:-1]
            if len(path) <= 3:
                offsets[tuple(path)] = previous.start()
        elif word in "]}":
            path.pop()
        elif word == ",":
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else ""
        else:
            if path and isinstance(path[-1], int) and len(path) <= 3:
                offsets[tuple(path)] = match.start()
            if word in "[{":
                path.append(0 if word == "[" else "")
        previous = match
    return offsets
