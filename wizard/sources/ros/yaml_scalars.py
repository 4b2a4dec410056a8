"""Gives a YAML scalar its type by the rules of YAML 1.1, which ROS follows."""

import math
import re
from collections.abc import Callable
from typing import Any

from yaml import ScalarNode
from yaml.constructor import SafeConstructor
from yaml.resolver import Resolver

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.ros.limits import MAX_NUMBER_LENGTH

STANDARD_TAG = "tag:yaml.org,2002:"
_RESOLVER: Any = Resolver()
_CONSTRUCTOR: Any = SafeConstructor()
# Every other type stays text, as a date does in ROS.
CONSTRUCTORS: dict[str, Callable[[ScalarNode], bool | int | float | None]] = {
    f"{STANDARD_TAG}null": _CONSTRUCTOR.construct_yaml_null,
    f"{STANDARD_TAG}bool": _CONSTRUCTOR.construct_yaml_bool,
    f"{STANDARD_TAG}int": _CONSTRUCTOR.construct_yaml_int,
    f"{STANDARD_TAG}float": _CONSTRUCTOR.construct_yaml_float,
}
LEADING_ZERO = re.compile(r"[-+]?0[0-9_]")


def _doubt(text: Message) -> Finding:
    return Finding("warning", "doubtful-value", "", text)


BASE_8 = _doubt(
    Message("YAML reads digits after a zero as a number in base 8. To keep them, use quotes.")
)
BASE_60 = _doubt(
    Message("YAML reads digits with a colon as one number in base 60. To keep them, use quotes.")
)
CHANGED_KEY = _doubt(
    Message(
        "YAML reads this key as a number, true, false or null, which changes its spelling. "
        "To keep it, use quotes."
    )
)


def typed(text: str, tag: str | None) -> str | bool | int | float | None:
    """Return what the text means under a standard tag or, with none, as a bare word."""
    if len(text) > MAX_NUMBER_LENGTH:
        return text
    if tag is None:
        tag = _RESOLVER.resolve(ScalarNode, text, (True, False))
    if tag not in CONSTRUCTORS:
        return text
    try:
        value = CONSTRUCTORS[tag](ScalarNode(tag, text))
    except (ValueError, LookupError):  # such as `0x_` or `!!bool maybe`
        return text
    if isinstance(value, float) and not math.isfinite(value):
        return text  # JSON has no such number
    return value


def slip_in_whole_number(text: str) -> Finding | None:
    """Return a warning if the number was most likely meant as text, such as `07` or `+8:00`."""
    if ":" in text:
        return BASE_60
    if LEADING_ZERO.match(text):
        return BASE_8
    return None
