"""Follows a call. What is given to a function that is not known may be changed by it."""

import ast

from wizard.core.stand_ins import START
from wizard.sources.languages import folded
from wizard.sources.python import containers, disk, functions, library, requests
from wizard.sources.python.attributes import attribute_of, set_attribute
from wizard.sources.python.frames import Frame
from wizard.sources.python.freezing import as_unresolved
from wizard.sources.python.names import name_of
from wizard.sources.python.objects import (
    MORE,
    Arguments,
    Class,
    Dict,
    Entry,
    FilePath,
    Function,
    Imported,
    Instance,
    List,
    Object,
    Request,
    Scope,
    known_text,
)
from wizard.sources.python.texts import text_of
from wizard.sources.values import Encoded, Spot, String, Unresolved

# Through these, any variable of the module can be set.
REACH_ALL_VARIABLES = ("globals", "exec", "eval")


def call(frame: Frame, node: ast.Call) -> Object:
    why = Unresolved(f"{name_of(node.func)}()", frame.spot(node))
    if not isinstance(node.func, ast.Attribute):
        function = frame.evaluate(node.func)
        return _call(frame, function, getattr(node.func, "id", ""), _arguments(frame, node), why)
    owner = frame.evaluate(node.func.value)
    arguments = _arguments(frame, node)
    name = node.func.attr
    if isinstance(owner, Request):
        why = Unresolved(why.name, attribute_spot(frame, node.func))
        return requests.call_method(frame, owner, name, arguments, why)
    if isinstance(owner, Dict | List):
        return containers.call_method(frame, owner, name, arguments, why)
    if isinstance(owner, FilePath):
        return disk.call_method(frame, owner, name, arguments, why)
    if isinstance(owner, Encoded | Unresolved) and name == "strip" and not arguments.positional:
        return owner
    if isinstance(owner, String | Encoded):
        text = text_of(frame, owner)
        if isinstance(text, Unresolved):
            return why
        return library.call_string_method(frame, text, name, arguments, why)
    return _call_attribute(frame, owner, name, arguments, why)


def attribute_spot(frame: Frame, node: ast.Attribute) -> Spot:
    """Return where the name after the dot is written."""
    return frame.field_spot or Spot(frame.code.file, frame.code.end(node) - len(node.attr))


def _call_attribute(
    frame: Frame, owner: Object, name: str, arguments: Arguments, why: Unresolved
) -> Object:
    function = attribute_of(frame, owner, name, why)
    if isinstance(function, Function):
        arguments = functions.bound(function, owner, arguments)
        return functions.call_function(frame, function, arguments, why)
    if name in library.LOGGING_METHODS:
        return why
    if name.startswith("set_"):
        frame.program.outbox.set_unseen[folded(name.removeprefix("set_"))] = why
    if isinstance(owner, Instance) and function is why:
        frame.memory.forget(owner, why)
    return _call(frame, function, name, arguments, why)


def _call(
    frame: Frame, function: Object, name: str, arguments: Arguments, why: Unresolved
) -> Object:
    program = frame.program
    if isinstance(function, Function):
        return functions.call_function(frame, function, arguments, why)
    if isinstance(function, Class):
        return functions.new_instance(frame, function, arguments, why)
    if isinstance(function, Imported):
        if result := _call_library(frame, function.name, arguments, why):
            return result
        name = function.name.rpartition(".")[2]
    if name in program.sdk.classes:
        program.class_calls.add(why.spot)
        origin = function.name if isinstance(function, Imported) else why.name
        if requests.is_sought(frame, origin, arguments):
            return requests.new_request(frame, name, arguments, why.spot)
    request = arguments.get(0, "request")
    if isinstance(request, Request) and folded(name) in program.sdk.senders:
        if not program.is_scouting:
            program.outbox.send(request)
        return why
    for value in arguments.values():
        functions.note_lost_class(frame, value)
    return frame.hand_over(arguments.values(), why)


def _call_library(frame: Frame, name: str, arguments: Arguments, why: Unresolved) -> Object | None:
    if name in library.FUNCTIONS:
        return library.FUNCTIONS[name](frame, arguments, why)
    if name in library.READERS:
        return why
    if name == "setattr" and len(arguments.positional) == 3:
        owner, attribute, value = arguments.positional
        if text := known_text(attribute):
            set_attribute(frame, owner, text, value, Unresolved(why.name, attribute.spot))
            return why
        if isinstance(owner, Request):
            requests.may_set_any(frame, owner, why)
    if name == "getattr" and (text := known_text(arguments.get(1))):
        return attribute_of(frame, arguments.positional[0], text, why)
    if name == "super" and frame.instance:
        frame.memory.forget(frame.instance, why)
    if name in REACH_ALL_VARIABLES:
        frame.memory.forget(module_scope(frame.scope), why)
    return None


def module_scope(scope: Scope) -> Scope:
    while scope.parent:
        scope = scope.parent
    return scope


def _arguments(frame: Frame, node: ast.Call) -> Arguments:
    positional: list[Object] = []
    more = None
    for argument in node.args:
        is_starred = isinstance(argument, ast.Starred)
        value = frame.evaluate(argument.value if isinstance(argument, ast.Starred) else argument)
        items = containers.known_items(frame, value) if is_starred else [value]
        if items is not None and more is None:
            positional += items
        else:  # from here on, no position is known
            more = more or Unresolved(name_of(argument), frame.spot(argument))
            frame.memory.forget(value, more)
    keywords = {}
    for keyword in node.keywords:
        value = frame.evaluate(keyword.value)
        if keyword.arg:
            keywords[keyword.arg] = Entry(frame.spot(keyword), value)
        elif isinstance(value, Dict):
            entries = frame.memory.entries(value)
            frame.memory.steps.take(len(entries) // 2, value.spot)
            for key, entry in entries.items():
                if isinstance(key, str) and START not in key:
                    keywords[key] = entry
                elif key is MORE:
                    more = as_unresolved(entry.value)
        else:
            more = as_unresolved(value)
    return Arguments(positional, keywords, more)
