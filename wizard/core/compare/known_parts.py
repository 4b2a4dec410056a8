"""Cuts two tasks down to what both know, since nothing can be said of a stand-in."""

from dataclasses import replace
from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.documents import flatten
from wizard.core.documents.flatten import FlatDocument, container_of
from wizard.core.documents.unresolved_places import hides_keys, open_containers
from wizard.core.jsontext import compact
from wizard.core.paths import ABSENT
from wizard.core.route import Route, make_route
from wizard.core.stand_ins import STAND_IN, holds_stand_in, is_unresolved, names_in
from wizard.core.task import Task
from wizard.core.values.free_json import unwrapped


class KnownParts(NamedTuple):
    before: Task
    after: Task
    names: list[str]  # of the stand-ins that were left out
    facts: list[str]  # of the route, that were left out


def known_parts(before: Task, after: Task) -> KnownParts:
    """Return two tasks of one product without each part that is unresolved in either."""
    product = before.product
    old = _by_form(before)
    new = _by_form(after)
    names: list[str] = []
    for name, fmt in product.forms.items():
        pair = (old.get(name), new.get(name))
        if found := names_in(compact(pair)):
            names += found
            old[name], new[name] = known_documents(fmt, *pair)

    open_facts = _open_facts(before.route) | _open_facts(after.route)
    unresolved = before.route.unresolved | after.route.unresolved
    return KnownParts(
        before=_with_parts(before, old, open_facts),
        after=_with_parts(after, new, open_facts),
        names=list(dict.fromkeys(names)),
        facts=[name for name in product.facts if name in unresolved and name in open_facts],
    )


def _by_form(task: Task) -> dict[str, Json]:
    product = task.product
    rest = {product.details.id: dict(task.details), product.identity.id: dict(task.identity)}
    return {**task.documents, **rest}


def _open_facts(route: Route) -> set[str]:
    """Return the facts that are unresolved, and those whose default waits for one of them."""
    if not route.unresolved:
        return set()
    return {name for name in route.product.facts if name not in route.state}


def _with_parts(task: Task, parts: dict[str, Json], open_facts: set[str]) -> Task:
    product = task.product
    route = task.route
    if open_facts:
        facts = {name: value for name, value in route.values.items() if name not in open_facts}
        route = make_route(product, facts, open_facts)
    return replace(
        task,
        route=route,
        documents={name: parts[name] for name in task.documents},
        details=parts[product.details.id],
        identity=parts[product.identity.id],
    )


def known_documents(fmt: Format, before: Json, after: Json) -> tuple[Json, Json]:
    """Return two documents of one format without each part that is unresolved in either."""
    if fmt.whole:
        old, new = _known_values(before or {}, after or {})
        return ({}, {}) if old is ABSENT else (old, new)
    old_flat = flatten.read(fmt, before)
    new_flat = flatten.read(fmt, after)
    old_changes = _cuts(fmt, old_flat, other=new_flat)
    new_changes = _cuts(fmt, new_flat, other=old_flat)
    return flatten.write(fmt, before, old_changes), flatten.write(fmt, after, new_changes)


def _cuts(fmt: Format, own: FlatDocument, *, other: FlatDocument) -> dict[str, Json]:
    """Return the changes that take out of one document what it, or the other, leaves open."""
    other_values = other.all_values()
    open_in_other = open_containers(fmt, other)
    changes = {}
    for key, value in own.all_values().items():
        unknown = own.unknown_keys.get(key)
        other_value = other_values.get(key, ABSENT)
        if (unknown and hides_keys(fmt, unknown)) or (
            other_value is ABSENT and container_of(fmt, key).key in open_in_other
        ):
            changes[key] = ABSENT
        elif holds_stand_in(value) or holds_stand_in(other_value):
            changes[key], _ = _known_values(value, other_value)
    return changes


def _known_values(first: Json, second: Json) -> tuple[Json, Json]:
    """Return what is left of two values in one place. An object can be compared in part."""
    one = _as_object(first)
    other = _as_object(second)
    if isinstance(one, dict) and isinstance(other, dict):
        return _known_members(one, other)
    if isinstance(one, dict) and other is ABSENT:
        return _known_members(one, {})[0], ABSENT
    if one is ABSENT and isinstance(other, dict):
        return ABSENT, _known_members({}, other)[1]
    if first != second and _stand_ins_of(first) and _stand_ins_of(first) == _stand_ins_of(second):
        return first, second  # the text around them differs
    if holds_stand_in(first) or holds_stand_in(second):
        return ABSENT, ABSENT
    return first, second


def _stand_ins_of(value: Json) -> tuple[str, ...]:
    return tuple(STAND_IN.findall(value)) if isinstance(value, str) else ()


def _as_object(value: Json) -> Json:
    """Return the object that a text holds, and any other value as it is."""
    return unwrapped(value) if isinstance(value, str) and value.lstrip().startswith("{") else value


def _known_members(
    first: dict[str, Json], second: dict[str, Json]
) -> tuple[dict[str, Json], dict[str, Json]]:
    first_unpaired = _unpaired_names(first, second)
    second_unpaired = _unpaired_names(second, first)
    first_known = {}
    second_known = {}
    for name in {**first, **second}:
        one = first.get(name, ABSENT)
        other = second.get(name, ABSENT)
        if one is ABSENT and (first_unpaired or name in second_unpaired):
            continue
        if other is ABSENT and (second_unpaired or name in first_unpaired):
            continue
        if _may_hold_stand_in(one) or _may_hold_stand_in(other):
            one, other = _known_values(one, other)
        if one is not ABSENT:
            first_known[name] = one
        if other is not ABSENT:
            second_known[name] = other
    return first_known, second_known


def _may_hold_stand_in(value: Json) -> bool:
    return isinstance(value, dict | list) or is_unresolved(value)


def _unpaired_names(members: dict[str, Json], other: dict[str, Json]) -> set[str]:
    """Return the names that may be any name at all, as far as the other object can tell.

    A stand-in that names an entry in both, such as a database, is taken for one value.
    """
    others = filter(is_unresolved, other)
    in_other = {_stand_ins_of(name) for name in others if isinstance(other[name], dict)}
    unpaired = set()
    for name in filter(is_unresolved, members):
        if not isinstance(members[name], dict) or _stand_ins_of(name) not in in_other:
            unpaired.add(name)
    return unpaired
