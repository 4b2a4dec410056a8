"""Arithmetic, comparisons and the operators of strings, dicts, lists and paths."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from wizard.sources.python import containers
from wizard.sources.python.formatting import with_percents_filled
from wizard.sources.python.frames import Frame
from wizard.sources.python.limits import MAX_NUMBER
from wizard.sources.python.objects import Dict, FilePath, List, Object, is_none, known_text
from wizard.sources.python.texts import CHARACTERS_PER_STEP, concatenated, text_of
from wizard.sources.values import Encoded, Scalar, Spot, String, Unresolved

Operation = Callable[[Any, Any], Any]
ARITHMETIC: dict[type[ast.operator], Operation] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
}
COMPARISONS: dict[type[ast.cmpop], Operation] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
MAX_EXPONENT = 100


def number(value: object, spot: Spot) -> Scalar | Unresolved:
    if isinstance(value, int | float) and abs(value) <= MAX_NUMBER:
        return Scalar(value, spot)
    return Unresolved("number", spot)


def combined(frame: Frame, left: Object, sign: ast.operator, right: Object, spot: Spot) -> Object:
    if isinstance(left, Scalar) and isinstance(right, Scalar):
        return _calculated(left.value, sign, right.value, spot)
    is_text = isinstance(left, String | Encoded) or isinstance(right, String | Encoded)
    if isinstance(sign, ast.Add) and is_text and not isinstance(left, FilePath):
        return concatenated(frame, [text_of(frame, left), text_of(frame, right)], spot)
    if isinstance(sign, ast.Mod) and isinstance(left, String):
        return with_percents_filled(frame, left, right, spot)
    if isinstance(left, FilePath) and (name := known_text(right)):
        if isinstance(sign, ast.Div):
            return FilePath(left.path / name, spot)
        if isinstance(sign, ast.Add) and name.startswith("/"):
            return FilePath(left.path / name.lstrip("/"), spot)
    if isinstance(sign, ast.BitOr) and (isinstance(left, Dict) or isinstance(right, Dict)):
        merged = frame.memory.new(Dict(spot))
        containers.update(frame, merged, left)
        containers.update(frame, merged, right)
        return merged
    if isinstance(sign, ast.Add) and (isinstance(left, List) or isinstance(right, List)):
        is_tuple = isinstance(left, List) and left.is_tuple
        both = frame.memory.new(List(spot, is_tuple=is_tuple))
        containers.extend(frame, both, left)
        containers.extend(frame, both, right)
        return both
    return frame.lose([left, right], result_of([left, right], spot))


def result_of(operands: list[Object], spot: Spot) -> Unresolved:
    """Return the result of an operation that is not followed, named after what is not known."""
    for operand in operands:
        if isinstance(operand, Unresolved):
            # The brackets say that it is not that value itself.
            name = operand.name if operand.name.endswith(")") else f"({operand.name})"
            return Unresolved(name, operand.spot, is_secret=operand.is_secret)
    return Unresolved("expression", spot)


def _calculated(left: Any, sign: ast.operator, right: Any, spot: Spot) -> Object:
    try:
        is_huge = isinstance(sign, ast.Pow | ast.LShift) and right > MAX_EXPONENT
        return number(None if is_huge else ARITHMETIC[type(sign)](left, right), spot)
    except (KeyError, TypeError, ValueError, ArithmeticError):
        return Unresolved("expression", spot)


def truth_of(frame: Frame, value: Object) -> bool | None:
    """Return whether `if` takes the value for true, or None if that is not known."""
    if frame.program.is_scouting:  # a later round of the loop may go the other way
        return None
    if isinstance(value, Scalar):
        return bool(value.value)
    if isinstance(value, String) and value.is_known:
        return bool(value.text)
    if isinstance(value, Dict | List):
        first = next(iter(frame.memory.entries(value).values()), None)
        if first is None:
            return False
        return None if isinstance(first.value, Unresolved) else True
    return None


def compared(frame: Frame, left: Object, sign: ast.cmpop, right: Object) -> bool | None:
    if isinstance(sign, ast.Is | ast.IsNot):
        if not is_none(right) or not isinstance(left, Scalar | String | Encoded | Dict | List):
            return None
        return is_none(left) == isinstance(sign, ast.Is)
    if not containers.is_known_key(left):
        return None
    if isinstance(left, String):
        frame.memory.steps.take(len(left.text) // CHARACTERS_PER_STEP, left.spot)
    if isinstance(sign, ast.In | ast.NotIn):
        is_in = _is_in(frame, left, right)
        return None if is_in is None else is_in == isinstance(sign, ast.In)
    if not containers.is_known_key(right):
        return None
    try:
        return bool(COMPARISONS[type(sign)](containers.key_of(left), containers.key_of(right)))
    except TypeError:
        return None


def _is_in(frame: Frame, item: Object, container: Object) -> bool | None:
    key = containers.key_of(item)
    if isinstance(container, Dict) and containers.is_whole(frame, container):
        # An unresolved value may be one that only some branch sets.
        value = frame.memory.get(container, key)
        return None if isinstance(value, Unresolved) else value is not None
    items = containers.known_items(frame, container)
    if items is None or not all(map(containers.is_known_key, items)):
        return None
    return key in map(containers.key_of, items)
