"""The functions that make text or take it apart."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from wizard.core.stand_ins import START
from wizard.sources.plain import PlainWriter
from wizard.sources.ros.calls import Call, Function, UnknownError, is_null, items_of, known_text
from wizard.sources.ros.splicing import Edit, Part, concatenated, in_one_piece, part_of, spliced
from wizard.sources.values import Encoded, Items, Map, Scalar, String, Unresolved, Value, made_at

VARIABLE = re.compile(r"\$\{([^{}]*+)\}")
# Anything else between the braces is not shown in a report, since it may be a secret.
VARIABLE_NAME = re.compile(r"[A-Za-z][\w:.\[\]-]*+")


def substitute(call: Call) -> Value:
    """Return the text of Fn::Sub with each `${name}` filled in."""
    template = call.argument
    variables: Value = Map({}, call.spot)
    if isinstance(template, Items):
        template, variables = call.written(2)
    template = call.evaluator.value_of(template)
    if not isinstance(template, String):
        raise UnknownError(template)
    if not isinstance(variables, Map) or call.evaluator.is_call(variables):
        raise UnknownError
    members = variables.members

    def edits_in(text: str) -> Iterator[Edit]:
        for match in VARIABLE.finditer(text):
            name = match[1].strip()
            if name.startswith("!"):  # `${!Name}` is the text `${Name}`
                mark = text.index("!", match.start())
                yield Edit(mark, mark + 1, String((), call.spot))
                continue
            if name in members:
                value = call.evaluator.value_of(members[name].value)
            elif VARIABLE_NAME.fullmatch(name):
                value = call.evaluator.named(name, call.spot)
            else:
                value = Unresolved("Sub()", call.spot)
            # What ROS writes for a null here is not documented.
            part = Unresolved("Sub()", call.spot) if is_null(value) else _as_part(call, value)
            yield Edit(match.start(), match.end(), part)

    return spliced(template, edits_in, call.evaluator.budget)


def join(call: Call) -> Value:
    """Return the items of Fn::Join as one text."""
    delimiter, items = call.values(2)
    between = _as_part(call, delimiter)
    parts: list[Part] = []
    for item in items_of(items):
        if parts:
            parts.append(between)
        parts.append(_as_part(call, item))
    return concatenated(parts, call.spot, call.evaluator.budget)


def replace(call: Call) -> Value:
    """Return the text of Fn::Replace, unless the order of the replacements matters."""
    replacements, template = call.values(2)
    if not isinstance(template, String):
        raise UnknownError(template)
    if not isinstance(replacements, Map):
        raise UnknownError(replacements)
    new_by_old = {old: _as_part(call, each.value) for old, each in replacements.members.items()}
    for old in new_by_old:
        if not old or START in old or _is_brought_in(call, old, new_by_old):
            raise UnknownError

    def edits_in(text: str) -> list[Edit]:
        edits = []
        for old, new in new_by_old.items():
            edits += [Edit(start, start + len(old), new) for start in _starts_of(call, old, text)]
        edits.sort(key=lambda edit: edit.start)
        if any(first.end > second.start for first, second in pairwise(edits)):
            raise UnknownError
        return edits

    return spliced(template, edits_in, call.evaluator.budget)


def split(call: Call) -> Value:
    """Return the parts that Fn::Split makes of a text."""
    delimiter, text = call.values(2)
    return split_at(call, known_text(delimiter), text)


def split_at(call: Call, delimiter: str, string: Value) -> Items:
    if not isinstance(string, String) or not string.is_known or not delimiter:
        raise UnknownError(string)
    string = in_one_piece(string)
    items = []
    done = 0
    for start in _starts_of(call, delimiter, string.text):
        items.append(part_of(string, done, start))
        done = start + len(delimiter)
    items.append(part_of(string, done, len(string.text)))
    return Items(items, string.spot)


def to_text(call: Call) -> Value:
    """Return the value of Fn::Str as text."""
    value = call.value()
    if isinstance(value, Map | Items):
        return Encoded(value, call.spot, json.dumps)
    if is_null(value):
        raise UnknownError
    return _as_part(call, value)


def _as_part(call: Call, value: Value) -> Part:
    """Return a value as ROS writes it into a text."""
    if isinstance(value, String | Unresolved):
        return value
    if isinstance(value, Scalar):
        if isinstance(value.value, bool):  # it may be `True` or `true`, and only one is JSON
            return Unresolved("Str()", value.spot)
        return made_at("" if value.value is None else str(value.value), value.spot)
    if not isinstance(value, Encoded):
        value = Encoded(value, value.spot, json.dumps)
    writer = PlainWriter()
    text = writer.plain(value)
    call.evaluator.budget.spend(call.spot, characters=len(text))
    if START in text:
        return next(iter(writer.unresolved.values()), Unresolved("Str()", value.spot))
    return made_at(text, value.spot)


def _starts_of(call: Call, sought: str, text: str) -> Iterator[int]:
    budget = call.evaluator.budget
    budget.spend(call.spot, characters=len(text))
    start = text.find(sought)
    while start >= 0:
        budget.spend(call.spot)
        yield start
        start = text.find(sought, start + len(sought))


def _is_brought_in(call: Call, old: str, new_by_old: dict[str, Part]) -> bool:
    """Return whether another replacement's new text holds `old`."""
    for other, new in new_by_old.items():
        pieces = new.pieces if isinstance(new, String) and other != old else ()
        call.evaluator.budget.spend(call.spot)
        for piece in pieces:
            call.evaluator.budget.spend(call.spot, characters=len(piece.text))
            if not piece.unresolved and old in piece.text:
                return True
    return False


FUNCTIONS: dict[str, Function] = {
    "Fn::Sub": substitute,
    "Fn::Join": join,
    "Fn::Replace": replace,
    "Fn::Split": split,
    "Fn::Str": to_text,
}
