"""Gives a template's parameter the value that it has when the user enters none."""

import re

from wizard.sources.ros.calls import Call, UnknownError, is_null, known_text
from wizard.sources.ros.inner_texts import as_collection
from wizard.sources.ros.parsed import value_in
from wizard.sources.ros.text_functions import split_at
from wizard.sources.values import Items, Map, Scalar, String, Unresolved, Value, made_at

WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
FRACTION = re.compile(r"[-+]?[0-9]{1,30}\.[0-9]{1,30}")
TRUE = ("true", "t", "yes", "y", "on", "1")
FALSE = ("false", "f", "no", "n", "off", "0")


def parameter_value(name: str, call: Call) -> Value:
    """Return the default of the parameter that `call.argument` declares, or else unresolved."""
    declaration = call.argument
    is_secret = _is_secret(declaration)
    unresolved = Unresolved(name, call.spot, variable=name, is_secret=is_secret)
    default = value_in(declaration, "Default")
    if is_secret or default is None or _is_empty(default):
        return unresolved
    try:
        return _as_type(call, _word(declaration, "Type"), call.evaluator.value_of(default))
    except UnknownError:
        return unresolved


def namesake_of(template: Value, key: str) -> tuple[str, Value] | None:
    """Return the text parameter that a map's key may be meant for, and its default."""
    declaration = value_in(template, "Parameters", key)
    if declaration is None or _word(declaration, "Type") != "string":
        return None
    return key, value_in(declaration, "Default") or Unresolved(key, declaration.spot)


def _as_type(call: Call, kind: str, default: Value) -> Value:
    match kind:
        case "string" if isinstance(default, Scalar):
            return made_at(known_text(default), default.spot)
        case "number" if isinstance(default, String):
            return Scalar(_number_in(known_text(default).strip()), default.spot)
        case "boolean" if _spelling(default) in TRUE + FALSE:
            return Scalar(_spelling(default) in TRUE, default.spot)
        case "commadelimitedlist" if not isinstance(default, Items):
            return split_at(call, ",", default)
        case "json":
            collection = as_collection(default, call.evaluator.budget)
            if _is_empty(collection):
                raise UnknownError
            return collection
        case "string" | "number" | "commadelimitedlist":
            return default
    # With a type such as ALIYUN::OOS::Parameter::Value, the default only says where the value is.
    raise UnknownError


def _number_in(text: str) -> int | float:
    if WHOLE_NUMBER.fullmatch(text):
        return int(text)
    if FRACTION.fullmatch(text):
        return float(text)
    raise UnknownError


def _is_secret(declaration: Value) -> bool:
    return (
        _word(declaration, "NoEcho") in TRUE
        or "secret" in _word(declaration, "Type")
        or _word(declaration, "AssociationProperty").endswith("password")
    )


def _is_empty(value: Value) -> bool:
    """An empty default is how a template leaves a field for the user to fill."""
    if isinstance(value, String):
        return not value.text
    if isinstance(value, Map):
        return not value.members
    if isinstance(value, Items):
        return not value.items
    return is_null(value)


def _word(declaration: Value, key: str) -> str:
    return _spelling(value_in(declaration, key))


def _spelling(value: Value | None) -> str:
    """Return a short value in lower case."""
    if isinstance(value, String):
        return value.text[:100].lower()
    return str(value.value).lower() if isinstance(value, Scalar) else ""
