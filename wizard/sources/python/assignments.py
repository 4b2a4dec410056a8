"""Gives a value to a name, an item, an attribute, or several of them."""

import ast

from wizard.sources.languages import folded
from wizard.sources.python import containers
from wizard.sources.python.attributes import set_attribute
from wizard.sources.python.calls import attribute_spot
from wizard.sources.python.frames import Frame
from wizard.sources.python.names import name_of
from wizard.sources.python.objects import Dict, Imported, Object, Request, Store, known_text
from wizard.sources.values import Scalar, Unresolved

# A name that says no more than that it is a request.
PLAIN_NAMES = ("request", "req", "r")


def assign(frame: Frame, target: ast.expr, value: Object) -> None:
    if isinstance(value, Store) and not value.held_in:
        value.held_in = name_of(target)
    match target:
        case ast.Name(id=name):
            _name_request(value, name)
            frame.bind(name, value, frame.spot(target))
        case ast.Attribute(value=owner, attr=name):
            why = Unresolved(name_of(target), attribute_spot(frame, target))
            set_attribute(frame, frame.evaluate(owner), name, value, why)
        case ast.Subscript(value=owner, slice=key):
            why = Unresolved(name_of(target), frame.spot(key))
            _set_item(frame, frame.evaluate(owner), frame.evaluate(key), value, why)
        case ast.Tuple(elts=targets) | ast.List(elts=targets):
            _unpack(frame, targets, value)
        case ast.Starred(value=inner):
            assign(frame, inner, value)


def _set_item(frame: Frame, owner: Object, key: Object, value: Object, why: Unresolved) -> None:
    if isinstance(owner, Imported) and owner.name == "os.environ":
        frame.program.variables_set.add(known_text(key) or "")
    containers.set_item(frame, owner, key, value, why)


def _name_request(value: Object, variable: str) -> None:
    if not isinstance(value, Request) or value.variable is not None:
        return
    is_plain = variable in PLAIN_NAMES or folded(variable) == folded(value.kind)
    value.variable = "" if is_plain else variable


def _unpack(frame: Frame, targets: list[ast.expr], value: Object) -> None:
    items = containers.known_items(frame, value)
    has_star = any(isinstance(target, ast.Starred) for target in targets)
    if items is not None and len(items) == len(targets) and not has_star:
        for target, item in zip(targets, items, strict=True):
            assign(frame, target, item)
        return
    for target in targets:
        assign_any_item(frame, target, value)


def assign_any_item(frame: Frame, target: ast.expr, items: Object) -> None:
    why = Unresolved(name_of(target), frame.spot(target))
    assign(frame, target, containers.any_item_of(frame, items, why))


def delete(frame: Frame, target: ast.expr) -> None:
    why = Unresolved(name_of(target), frame.spot(target))
    if not isinstance(target, ast.Subscript):
        assign(frame, target, Scalar(None, why.spot) if isinstance(target, ast.Attribute) else why)
        return
    owner = frame.evaluate(target.value)
    key = frame.evaluate(target.slice)
    if isinstance(owner, Dict) and containers.is_known_key(key):
        frame.memory.put(owner, containers.key_of(key), None)
    else:
        frame.memory.forget(owner, why)
