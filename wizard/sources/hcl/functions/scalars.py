"""Functions on numbers, conversions of one value, and marks of secrets."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from wizard.sources.hcl.evaluation.conversions import as_items, as_number, is_null
from wizard.sources.hcl.evaluation.types import as_primitive, unified
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError
from wizard.sources.hcl.functions.call import Call
from wizard.sources.hcl.numbers import number_from
from wizard.sources.values import Scalar, String, Unresolved, Value


def to_type(type_name: str, call: Call) -> Value:
    value = call.value(0)
    if is_null(value) or isinstance(value, Unresolved):
        return value
    return as_primitive(value, type_name, call.budget)


def of_number(function: Callable[[Fraction], Fraction | int], call: Call) -> Value:
    number = as_number(call.value(0), call.budget)
    return number_from(Fraction(function(number)), call.spot)


def of_numbers(function: Callable[[list[Fraction]], Fraction | int], call: Call) -> Value:
    numbers = [as_number(argument, call.budget) for argument in call.arguments]
    if not numbers:
        raise EvaluationError
    return number_from(Fraction(function(numbers)), call.spot)


def sum_of(call: Call) -> Value:
    items = as_items(call.value(0), call.budget)
    return of_numbers(sum, Call(list(items), call.spot, call.scope))


def coalesce(call: Call) -> Value:
    for value in unified(call.arguments, call.budget):
        if isinstance(value, Unresolved):
            raise UnknownError(value)
        if is_null(value):
            continue
        if not isinstance(value, String):
            return value
        call.budget.spend_on_copies(len(value.pieces), call.spot)
        if any(piece.text and not piece.unresolved for piece in value.pieces):
            return value
        if not value.is_known:
            raise UnknownError
    raise EvaluationError


def sensitive(call: Call) -> Value:
    """People hide a whole document from the plan, and it is still checked. One word is a secret."""
    value = call.value(0)
    if isinstance(value, Unresolved):
        return replace(value, is_secret=True)
    if isinstance(value, String):
        call.budget.spend_on_text(len(value.text), call.spot)
        is_word = not value.text.lstrip().startswith(("{", "["))
    else:
        is_word = isinstance(value, Scalar) and not is_null(value)
    if is_word:
        return Unresolved("sensitive()", call.spot, is_secret=True)
    call.scope.references.trace.is_sensitive = True
    return value


def nonsensitive(call: Call) -> Value:
    return call.value(0)


FUNCTIONS: dict[str, Callable[[Call], Value]] = {
    "abs": partial(of_number, abs),
    "ceil": partial(of_number, math.ceil),
    "coalesce": coalesce,
    "floor": partial(of_number, math.floor),
    "max": partial(of_numbers, max),
    "min": partial(of_numbers, min),
    "nonsensitive": nonsensitive,
    "sensitive": sensitive,
    "sum": sum_of,
    "tobool": partial(to_type, "bool"),
    "tonumber": partial(to_type, "number"),
    "tostring": partial(to_type, "string"),
}
