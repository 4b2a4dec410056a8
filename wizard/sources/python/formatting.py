"""Fills in the three kinds of template: f-strings, `str.format` and `%`."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from wizard.sources.python import literals
from wizard.sources.python.containers import known_items
from wizard.sources.python.frames import Frame
from wizard.sources.python.objects import Arguments, Dict, List, Object, known_text
from wizard.sources.python.texts import Edit, Part, concatenated, edited, text_of
from wizard.sources.values import Scalar, Spot, String, Unresolved, made_at

BRACES = re.compile(r"\{\{|\}\}|\{(\w{0,99}+)(?:!([rsa]))?(?::([^{}]{0,20}+))?\}|[{}]")
PERCENT = re.compile(r"%(?:\((\w{1,99}+)\))?([-+0 ]?[0-9]{0,2}(?:\.[0-9]{1,2})?[sdifr%])?")
LONG_NUMBER = re.compile(r"\d{3}")  # as a width, it could fill the memory
MAX_FORMATTED_LENGTH = 1000


class _MismatchError(Exception):
    """The template does not fit its values, or has a field that is not followed."""


def f_string(frame: Frame, node: ast.JoinedStr) -> Part:
    spot = frame.spot(node)
    if frame.field_spot:
        written = [_at_spot(value, spot) for value in node.values]
    else:
        written = list(literals.parts_of(frame.code, node))
    parts: list[Part] = []
    for value, part in zip(node.values, written, strict=True):
        if isinstance(part, String):
            parts.append(part)
        elif isinstance(value, ast.FormattedValue):
            parts.append(_field(replace(frame, field_spot=part), value, part))
    return concatenated(frame, parts, spot)


def _at_spot(node: ast.expr, spot: Spot) -> String | Spot:
    return made_at(str(node.value), spot) if isinstance(node, ast.Constant) else spot


def _field(frame: Frame, node: ast.FormattedValue, spot: Spot) -> Part:
    value = frame.evaluate(node.value)
    spec = known_text(frame.evaluate(node.format_spec)) if node.format_spec else ""
    if spec is None:
        return Unresolved("format()", spot)
    conversion = chr(node.conversion) if node.conversion > 0 else ""
    return _formatted(frame, value, conversion, spec)


def _formatted(frame: Frame, value: Object, conversion: str, spec: str) -> Part:
    if not spec and conversion in ("", "s"):
        return text_of(frame, value)
    if LONG_NUMBER.search(spec):
        return Unresolved("format()", value.spot)
    template = f"{{!{conversion}:{spec}}}" if conversion else f"{{:{spec}}}"
    try:
        return made_at(template.format(_plain(value)), value.spot)
    except (_MismatchError, ValueError, TypeError, LookupError, OverflowError, AttributeError):
        return Unresolved("format()", value.spot)


def _plain(value: Object) -> object:
    if isinstance(value, Scalar):
        return value.value
    text = known_text(value)
    if text is None or len(text) > MAX_FORMATTED_LENGTH:
        raise _MismatchError
    return text


def with_braces_filled(frame: Frame, template: String, arguments: Arguments, spot: Spot) -> Part:
    def edits() -> Iterator[Edit]:
        positions = count()
        for match in BRACES.finditer(template.text):
            if match.group() in ("{{", "}}"):
                yield Edit(match.start() + 1, match.end())
                continue
            name, conversion, spec = match.groups()
            if name is None:
                raise _MismatchError
            if name.isdecimal() or not name:
                value = arguments.get(int(name) if name else next(positions))
            else:
                value = arguments.get(len(arguments.positional), name)
            value = value or arguments.more
            if value is None:
                raise _MismatchError
            yield Edit(*match.span(), _formatted(frame, value, conversion or "", spec or ""))

    try:
        return edited(frame, template, edits())
    except _MismatchError:
        return Unresolved("format()", spot)


def with_percents_filled(frame: Frame, template: String, values: Object, spot: Spot) -> Part:
    is_tuple = isinstance(values, List) and values.is_tuple
    items = known_items(frame, values) if is_tuple else [values]
    waiting = iter(items or [])

    def edits() -> Iterator[Edit]:
        for match in PERCENT.finditer(template.text):
            name, spec = match.groups()
            if spec == "%":
                yield Edit(match.start() + 1, match.end())
                continue
            if name:
                value = frame.memory.get(values, name) if isinstance(values, Dict) else None
            else:
                value = next(waiting, None)
            if spec is None or value is None:
                raise _MismatchError
            yield Edit(*match.span(), _with_percent(frame, value, spec))

    try:
        return edited(frame, template, edits())
    except _MismatchError:
        return Unresolved("format()", spot)


def _with_percent(frame: Frame, value: Object, spec: str) -> Part:
    if spec == "s" or isinstance(value, Unresolved):
        return text_of(frame, value)
    try:
        return made_at(f"%{spec}" % (_plain(value),), value.spot)
    except (_MismatchError, ValueError, TypeError):
        return Unresolved("format()", value.spot)
