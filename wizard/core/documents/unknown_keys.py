"""Findings for what a document holds beside the parameters that apply."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Entries, Format, Json, Parameter, Severity
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import FlatDocument, UnknownKey, container_of, entry_key
from wizard.core.documents.reasons import why_not
from wizard.core.documents.validate import validate_value
from wizard.core.findings import Finding, Fix
from wizard.core.jsontext import as_text, parse
from wizard.core.near_miss import nearest
from wizard.core.paths import ABSENT, unescaped
from wizard.core.quoting import listed, shown
from wizard.core.secrets import typed_reference
from wizard.core.values import value_type_of
from wizard.core.values.free_json import unwrapped

MAX_GUESSES = 50  # looking for near misses is slow, and no use in a file of strangers
BARE = re.compile(r"true|false|-?(?:0|[1-9][0-9]{0,14})")


def other_value(fmt: Format, key: str, typed: Json) -> Json:
    """The value for an edit of a key that is not a parameter."""
    typed = typed_reference(typed)
    if typed == "" or typed is None:
        return ABSENT
    if not isinstance(typed, str):
        return typed
    if key in fmt.containers:
        return unwrapped(typed)
    return bare_if_possible(typed) if container_of(fmt, key).entries else typed


def bare_if_possible(text: str) -> Json:
    return parse(text) if BARE.fullmatch(text) else text


def added_by_service(fmt: Format, reading: FlatDocument) -> list[str]:
    known = (key for key in reading.unknown_keys if key in fmt.unlisted)
    return [key for key in known if fmt.unlisted[key].code == "added-by-service"]


def not_applicable(fmt: Format, parameter: Parameter, value: Json, state: State) -> Finding:
    """A wrong value is still wrong where it has no effect; an empty one is not judged."""
    wrong = value != "" and validate_value(parameter, value, state)
    if wrong and wrong.severity == "error":
        return wrong._replace(fixes=())
    key, entries = parameter.key, container_of(fmt, parameter.key).entries
    scope = entries.scopes[_scope_of(key)] if entries else None
    if entries is None or scope is None or scope.when.holds(state) is not False:
        message = f"No effect here: it applies only when {why_not(fmt, parameter.when, state)}."
        return Finding("warning", "not-applicable", key, message)
    word = entries.members[0]
    here = [each for each in entries.scopes.values() if each.when.holds(state) is not False]
    has = listed((f"{each.name} ({each.label})" for each in here), "and") or "none"
    message = f"This route has no {word} {scope.name} ({scope.label}). It has {has}."
    twins = [p for p in _namesakes(fmt, key, parameter.name) if p.when.holds(state)]
    fixes = tuple(_move(key, value, twin) for twin in reversed(twins) if not state.get(twin.key))
    return Finding("warning", "not-applicable", key, message, fixes)


def findings(
    result: Evaluation, own_rule: Callable[[Evaluation, UnknownKey], Finding | None]
) -> Iterator[Finding]:
    for count, other in enumerate(result.unknown_keys.values()):
        entries = other.container.entries
        if finding := own_rule(result, other):
            yield finding
        elif entries:
            yield _entry(result, entries, other, count < MAX_GUESSES)
        else:
            yield _member(result, other, count < MAX_GUESSES)
    for key in result.opened.padded:
        if key in result.values:
            yield Finding(
                "warning",
                "bad-shape",
                key,
                "This entry has a member that the vendor does not list.",
            )
    for container in result.format.containers.values():
        if container.entries and container.entries.exclusive:
            yield from _exclusive(result, container.key, container.entries)


def _member(result: Evaluation, other: UnknownKey, guess: bool) -> Finding:
    fmt, key = result.format, other.key
    if container := fmt.containers.get(key):
        if other.value == "":
            return Finding("warning", "not-applicable", key, "This is empty, so it has no effect.")
        wanted = "a list of entries" if container.entries else "an object"
        return Finding("error", "wrong-type", key, f"Write {wanted} here.")
    if foreign := fmt.unlisted_key(key, result.state):
        fixes = moves(result, other, [foreign.successor])
        return Finding(foreign.severity, foreign.code, key, foreign.message, fixes)
    if homes := _homes(fmt).get(other.name):
        places = listed([home for home in homes if home in result.applicable] or homes)
        message = f"This key has no effect at this level. It belongs at {places}."
        return Finding("warning", "misplaced-key", key, message, moves(result, other, homes))
    return _unknown(result, other, guess)


@cache
def _homes(fmt: Format) -> dict[str, list[str]]:
    """The wire keys that go by each name."""
    homes: dict[str, list[str]] = {}
    for key, parameter in fmt.parameters.items():
        for name in {key, parameter.name} if parameter.on_wire else ():
            homes.setdefault(name, []).append(key)
    return homes


@cache
def _neighbours(fmt: Format, parent: str) -> dict[str, str]:
    """What a misspelt name under `parent` may have been meant for: names, and their keys."""
    keys = [key for key, p in fmt.parameters.items() if p.on_wire]
    beside = {key.rpartition("/")[2]: key for key in keys if key.rpartition("/")[0] == parent}
    return beside if parent else beside | {key: key for key in fmt.containers if key}


def _unknown(result: Evaluation, other: UnknownKey, guess: bool) -> Finding:
    fmt = result.format
    message = "The vendor's reference does not list this key."
    meant = None
    if guess and len(other.name) < 100:
        beside = _neighbours(fmt, other.key.rpartition("/")[0])
        meant = beside.get(nearest(other.name, tuple(beside)) or "")
    if meant is None:
        return Finding("warning", "unknown-key", other.key, message)
    fixes = moves(result, other, [meant])
    return Finding("warning", "unknown-key", other.key, f"{message} Did you mean {meant}?", fixes)


def _entry(result: Evaluation, entries: Entries, other: UnknownKey, guess: bool) -> Finding:
    word, key = entries.members[0], other.key
    if not other.name:
        return _malformed_entry(result, entries, other)
    if _scope_of(key) not in entries.scopes:
        return _unknown_scope(result, entries, other, _scope_of(key), other.name, other.value)
    twins = _namesakes(result.format, key, other.name)
    if not twins:
        return _unknown(result, other, guess)
    scopes = listed(_scope_of(twin.key) for twin in twins)
    severity: Severity = "warning" if twins[0].scopes_inferred else "error"
    message = f"The vendor gives this name to {word} {scopes}, not to {_scope_of(key)}."
    fixes = moves(result, other, [twin.key for twin in twins])
    return Finding(severity, "wrong-scope", key, message, fixes)


def _malformed_entry(result: Evaluation, entries: Entries, other: UnknownKey) -> Finding:
    item, members = other.value, entries.members
    if repeated := entry_key(entries, item):
        message = f"{shown(repeated)} is given twice. Keep one of the two entries."
        return Finding("error", "duplicate", other.key, message)
    lacking = [name for name in members if not isinstance(item, dict) or name not in item]
    if lacking:
        message = f"Each entry needs {listed(members, 'and')}; this one has no {listed(lacking)}."
        return Finding("error", "bad-shape", other.key, message)
    scope, name, value = (item[member] for member in members)
    if not isinstance(name, str) or not name:
        return Finding("error", "bad-shape", other.key, f"Write the {members[1]} as text.")
    return _unknown_scope(result, entries, other, scope, name, value)


def _unknown_scope(
    result: Evaluation, entries: Entries, other: UnknownKey, scope: Json, name: str, value: Json
) -> Finding:
    allowed = listed(f'"{each}"' for each in entries.scopes)
    message = f"The {entries.members[0]} must be the string {allowed}, not {shown(scope)}."
    bare = as_text(scope).strip().lstrip("0")
    prefix = f"{other.container.key}/" if other.container.key else ""
    meant = [f"{prefix}{each}/{name}" for each in entries.scopes if each.lstrip("0") == bare]
    fixes = moves(result, other._replace(value=value), meant)
    return Finding("error", "unknown-scope", other.key, message, fixes)


def _exclusive(result: Evaluation, within: str, entries: Entries) -> Iterator[Finding]:
    """Scopes that no one route has together. A known route has said so already."""
    keys = (k for k in result.values if k in result.applicable and k.startswith(within))
    used = {_scope_of(key): key for key in keys if _scope_of(key) in entries.exclusive}
    if len(used) > 1:
        both = listed((f"{name} is {entries.scopes[name].label}" for name in used), "and")
        message = f"No task has both: {both}."
        yield Finding("warning", "contradiction", list(used.values())[-1], message)


def _scope_of(key: str) -> str:
    return unescaped(key.rpartition("/")[0].rpartition("/")[2])


def _namesakes(fmt: Format, key: str, name: str) -> list[Parameter]:
    """The parameters of this name in the other scopes of the same array."""
    container = container_of(fmt, key)
    found = (fmt.parameters[home] for home in _homes(fmt).get(name, ()))
    return [p for p in found if p.key != key and container_of(fmt, p.key) == container]


def moves(result: Evaluation, other: UnknownKey, targets: list[str]) -> tuple[Fix, ...]:
    free = [key for key in targets if key in result.applicable and key not in result.values]
    return tuple(_move(other.key, other.value, result.applicable[key]) for key in free)


def _move(key: str, value: Json, target: Parameter) -> Fix:
    typed = value_type_of(target).display(target, value)
    return Fix(f"Move to {target.key}", {key: "", target.key: typed})
