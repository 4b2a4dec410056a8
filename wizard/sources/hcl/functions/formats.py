"""`format` and `formatlist`."""

import re
from collections.abc import Sequence

from wizard.sources.hcl.evaluation.conversions import (
    as_items,
    as_number,
    as_text,
    as_truth,
    as_whole_number,
    is_null,
)
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError, derived
from wizard.sources.hcl.functions.call import Call
from wizard.sources.hcl.functions.encoding import terraform_json
from wizard.sources.strings import sliced
from wizard.sources.values import Encoded, Items, Map, Scalar, String, Unresolved, Value

VERB = re.compile(r"%(?P<options>[-+# 0-9.]{0,8}+)(?:\[(?P<index>[1-9][0-9]?)\])?(?P<letter>.?)")
PADDED = re.compile(r"0?[1-9][0-9]?")
DECIMALS = re.compile(r"(?:\.[0-9])?")
# From here on, %v writes a number with an exponent.
SMALLEST_WITH_EXPONENT = 10**6


def format_one(call: Call) -> Value:
    return _formatted(call, call.known_string(0), call.arguments[1:])


def formatlist(call: Call) -> Value:
    pattern = call.known_string(0)
    arguments = call.arguments[1:]
    lengths = set()
    for argument in arguments:
        if isinstance(argument, Items | Unresolved):
            lengths.add(len(as_items(argument, call.budget)))
    if len(lengths) > 1:
        raise EvaluationError
    strings = []
    for index in range(max(lengths, default=1)):
        row = [each.items[index] if isinstance(each, Items) else each for each in arguments]
        strings.append(_formatted(call, pattern, row))
    return Items(strings, call.spot)


def _formatted(call: Call, pattern: String, arguments: Sequence[Value]) -> String:
    call.budget.spend(5 + len(arguments), call.spot)
    parts: list[String | Unresolved] = []
    at = 0
    used = 0  # the number of the argument that the last verb took
    highest_used = 0
    for verb in VERB.finditer(pattern.text):
        call.budget.spend(5, call.spot)
        is_percent_sign = verb.group() == "%%"
        parts.append(sliced(pattern, at, verb.start() + 1 if is_percent_sign else verb.start()))
        at = verb.end()
        if is_percent_sign:
            continue
        used = int(verb["index"] or used + 1)
        highest_used = max(highest_used, used)
        if used > len(arguments):
            raise EvaluationError
        parts.append(_written(call, arguments[used - 1], verb["options"], verb["letter"]))
    if highest_used < len(arguments):
        raise EvaluationError
    parts.append(sliced(pattern, at, len(pattern.text)))
    return call.joined(parts)


def _written(call: Call, value: Value, options: str, letter: str) -> String | Unresolved:
    if isinstance(value, Unresolved):
        return value if letter == "s" and not options else derived("format", value, call.spot)
    if letter == "d" and (not options or PADDED.fullmatch(options)):
        return call.made(format(as_whole_number(value, call.budget), f"{options}d"))
    if letter == "f" and DECIMALS.fullmatch(options):
        return call.made(_with_decimals(call, value, int(options[1:] or 6)))
    if options:
        raise UnknownError
    if letter == "s":
        return call.part(value)
    if letter == "q":
        return call.made(terraform_json(as_text(value, call.budget)))
    if letter == "t":
        return call.part(Scalar(as_truth(value, call.budget), value.spot))
    if letter == "v":
        return _in_default_format(call, value)
    raise UnknownError


def _with_decimals(call: Call, value: Value, decimals: int) -> str:
    number = as_number(value, call.budget)
    if (number * 10**decimals).denominator != 1 or abs(number) >= SMALLEST_WITH_EXPONENT:
        raise UnknownError  # how it is rounded depends on Terraform's binary digits
    return format(float(number), f".{decimals}f")


def _in_default_format(call: Call, value: Value) -> String | Unresolved:
    if isinstance(value, Map | Items) or is_null(value):
        return call.part(Encoded(value, call.spot, terraform_json))
    if isinstance(value, Scalar):
        is_short = isinstance(value.value, int) and abs(value.value) < SMALLEST_WITH_EXPONENT
        if not is_short:
            raise UnknownError
    return call.part(value)


FUNCTIONS = {"format": format_one, "formatlist": formatlist}
