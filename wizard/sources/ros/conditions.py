"""Fn::If, and the functions that conditions are made of."""

from wizard.sources.ros.calls import Call, Function, UnknownError, known_items, known_text
from wizard.sources.ros.limits import MAX_NUMBER_LENGTH
from wizard.sources.ros.parsed import value_in
from wizard.sources.values import Items, Scalar, String, Value


def choose(call: Call) -> Value:
    """Return the branch that Fn::If takes. The other is not worked out."""
    condition, if_true, if_false = call.written(3)
    return call.evaluator.value_of(if_true if _holds(call, condition) else if_false)


def equals(call: Call) -> Value:
    """Return whether the two values of Fn::Equals are the same."""
    first, second = call.values(2)
    return Scalar(_are_equal(first, second), call.spot)


def negate(call: Call) -> Value:
    """Return the opposite of the condition of Fn::Not."""
    condition = call.written(1)[0] if isinstance(call.argument, Items) else call.argument
    return Scalar(not _holds(call, condition), call.spot)


def all_hold(call: Call) -> Value:
    """Return whether each condition of Fn::And holds."""
    return Scalar(not _one_comes_to(call, wanted=False), call.spot)


def any_holds(call: Call) -> Value:
    """Return whether a condition of Fn::Or holds."""
    return Scalar(_one_comes_to(call, wanted=True), call.spot)


def contains(call: Call) -> Value:
    """Return whether the list of Fn::Contains has the value."""
    items, sought = call.values(2)
    return Scalar(any(_are_equal(item, sought) for item in known_items(items)), call.spot)


def _holds(call: Call, condition: Value) -> bool:
    """Return whether a condition holds. It is a name, `{Condition: name}` or a function."""
    value = call.evaluator.value_of(value_in(condition, "Condition") or condition)
    if isinstance(value, String):
        value = call.evaluator.condition(known_text(value), value.spot)
    if not isinstance(value, Scalar) or not isinstance(value.value, bool):
        raise UnknownError(value)
    return value.value


def _one_comes_to(call: Call, *, wanted: bool) -> bool:
    """One condition that is as `wanted` decides, even if others are not known."""
    if not isinstance(call.argument, Items):
        raise UnknownError
    unknown = None
    for condition in call.argument.items:
        try:
            if _holds(call, condition) is wanted:
                return True
        except UnknownError as error:
            unknown = error
    if unknown:
        raise unknown
    return False


def _are_equal(first: Value, second: Value) -> bool:
    first_text = _spelling(first)
    second_text = _spelling(second)
    if type(first) is type(second):
        return first_text == second_text
    # Whether ROS takes `1` for `"1"` depends on how the parameter's value reaches it.
    if first_text[:MAX_NUMBER_LENGTH].lower() == second_text[:MAX_NUMBER_LENGTH].lower():
        raise UnknownError
    return False


def _spelling(value: Value) -> str:
    if isinstance(value, Scalar) and not isinstance(value.value, float):
        return "" if value.value is None else str(value.value)
    return known_text(value)


FUNCTIONS: dict[str, Function] = {
    "Fn::If": choose,
    "Fn::Equals": equals,
    "Fn::Not": negate,
    "Fn::And": all_hold,
    "Fn::Or": any_holds,
    "Fn::Contains": contains,
}
