"""Functions on lists and sets."""

from collections.abc import Iterator, Sequence

from wizard.sources.hcl.evaluation.conversions import (
    SetItems,
    as_items,
    as_set,
    as_text,
    as_truth,
    identity,
    is_null,
)
from wizard.sources.hcl.evaluation.operators import are_equal
from wizard.sources.hcl.evaluation.types import as_primitive, unified
from wizard.sources.hcl.evaluation.unknowns import (
    AnyItems,
    EvaluationError,
    UnknownError,
    any_items,
)
from wizard.sources.hcl.functions.call import Call
from wizard.sources.hcl.functions.text import characters_of
from wizard.sources.values import Items, Map, Scalar, Unresolved, Value

MAX_RANGE = 1024  # Terraform's own limit


def concat(call: Call) -> Value:
    items: list[Value] = []
    for argument in call.arguments:
        if isinstance(argument, Unresolved):
            items.append(any_items(argument))
        elif isinstance(argument, Items):
            call.budget.spend_on_copies(len(argument.items), call.spot)
            items += argument.items
        else:
            raise EvaluationError
    return Items(items, call.spot)


def flatten(call: Call) -> Value:
    value = call.value(0)
    items = value.items if isinstance(value, Items) else call.items(0)
    return Items(_flattened(call, items), call.spot)


def _flattened(call: Call, items: Sequence[Value]) -> list[Value]:
    call.budget.spend(1 + len(items), call.spot)
    flat: list[Value] = []
    for item in items:
        if isinstance(item, Items):
            inner = _flattened(call, item.items)
            call.budget.spend_on_text(len(inner), call.spot)
            flat += inner
        elif isinstance(item, Unresolved) and not isinstance(item, AnyItems):
            flat.append(any_items(item))  # it may be a list itself
        else:
            flat.append(item)
    return flat


def length(call: Call) -> Value:
    match call.value(0):
        case Map():
            return Scalar(len(call.members(0)), call.spot)
        case Items():
            return Scalar(len(call.items(0)), call.spot)
        case Scalar():
            raise EvaluationError
    return Scalar(len(characters_of(call, 0)), call.spot)


def contains(call: Call) -> Value:
    return Scalar(next(_indexes_of_second(call), None) is not None, call.spot)


def index(call: Call) -> Value:
    found = next(_indexes_of_second(call), None)
    if found is None:
        raise EvaluationError
    return Scalar(found, call.spot)


def _indexes_of_second(call: Call) -> Iterator[int]:
    for position, item in enumerate(call.items(0)):
        if are_equal(item, call.value(1), call.budget):
            yield position


def element(call: Call) -> Value:
    items = call.items(0)
    position = call.whole_number(1)
    if position < 0:
        raise UnknownError  # Terraform's versions disagree
    if not items or isinstance(call.value(0), SetItems):
        raise EvaluationError
    return items[position % len(items)]


def slice_of(call: Call) -> Value:
    items = call.items(0)
    start = call.whole_number(1)
    end = call.whole_number(2)
    if not 0 <= start <= end <= len(items):
        raise EvaluationError
    return Items(items[start:end], call.spot)


def one(call: Call) -> Value:
    items = call.items(0)
    if len(items) > 1:
        raise EvaluationError
    return items[0] if items else Scalar(None, call.spot)


def reverse(call: Call) -> Value:
    return Items(call.items(0)[::-1], call.spot)


def compact(call: Call) -> Value:
    items = [item for item in call.items(0) if not is_null(item) and as_text(item, call.budget)]
    return Items(_as_strings(call, items), call.spot)


def sort(call: Call) -> Value:
    call.budget.spend(len(call.items(0)), call.spot)
    strings = _as_strings(call, call.items(0))
    return Items(sorted(strings, key=lambda item: as_text(item, call.budget)), call.spot)


def _as_strings(call: Call, items: Sequence[Value]) -> list[Value]:
    return [as_primitive(item, "string", call.budget) for item in items]


def distinct(call: Call) -> Value:
    by_identity: dict[object, Value] = {}
    for item in unified(call.items(0), call.budget):
        by_identity.setdefault(identity(item, call.budget), item)
    return Items(list(by_identity.values()), call.spot)


def coalescelist(call: Call) -> Value:
    for argument in call.arguments:
        if as_items(argument, call.budget):
            return argument
    raise EvaluationError


def range_of(call: Call) -> Value:
    bounds = [call.whole_number(position) for position in range(len(call.arguments))]
    if len(bounds) == 1:
        bounds.insert(0, 0)
    if len(bounds) == 2:
        bounds.append(1 if bounds[0] <= bounds[1] else -1)
    if len(bounds) != 3 or bounds[2] == 0:
        raise EvaluationError
    start, end, step = bounds
    if not 0 <= (end - start) / step <= MAX_RANGE:
        raise EvaluationError
    numbers = range(start, end, step)
    call.budget.spend(len(numbers), call.spot)
    return Items([Scalar(number, call.spot) for number in numbers], call.spot)


def alltrue(call: Call) -> Value:
    return Scalar(all(_truths(call)), call.spot)


def anytrue(call: Call) -> Value:
    return Scalar(any(_truths(call)), call.spot)


def _truths(call: Call) -> list[bool]:
    return [not is_null(item) and as_truth(item, call.budget) for item in call.items(0)]


def tolist(call: Call) -> Value:
    if is_null(call.value(0)):
        return call.value(0)
    return Items(unified(call.items(0), call.budget), call.spot)


def toset(call: Call) -> Value:
    if is_null(call.value(0)):
        return call.value(0)
    return as_set(unified(call.items(0), call.budget), call.spot, call.budget)


def setunion(call: Call) -> Value:
    items = [item for each in call.arguments for item in as_items(each, call.budget)]
    return as_set(unified(items, call.budget), call.spot, call.budget)


def setsubtract(call: Call) -> Value:
    count = len(call.items(0))
    items = unified([*call.items(0), *call.items(1)], call.budget)
    unwanted = {identity(item, call.budget) for item in items[count:]}
    kept = [item for item in items[:count] if identity(item, call.budget) not in unwanted]
    return as_set(kept, call.spot, call.budget)


FUNCTIONS = {
    "alltrue": alltrue,
    "anytrue": anytrue,
    "coalescelist": coalescelist,
    "compact": compact,
    "concat": concat,
    "contains": contains,
    "distinct": distinct,
    "element": element,
    "flatten": flatten,
    "index": index,
    "length": length,
    "one": one,
    "range": range_of,
    "reverse": reverse,
    "setsubtract": setsubtract,
    "setunion": setunion,
    "slice": slice_of,
    "sort": sort,
    "tolist": tolist,
    "toset": toset,
}
