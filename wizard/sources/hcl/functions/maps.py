"""Functions on maps and objects."""

from wizard.sources.hcl.evaluation.conversions import as_pairs, as_text, is_null
from wizard.sources.hcl.evaluation.traversals import member_of
from wizard.sources.hcl.evaluation.types import unified_map
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, put
from wizard.sources.hcl.functions.call import Call
from wizard.sources.values import Items, Map, Member, Unresolved, Value, any_members


def merge(call: Call) -> Value:
    members: dict[str, Member] = {}
    for argument in call.arguments:
        if is_null(argument):
            continue
        if not isinstance(argument, Map | Unresolved):
            raise EvaluationError
        more = argument.members if isinstance(argument, Map) else any_members(argument)
        call.budget.spend_on_copies(len(more), call.spot)
        call.budget.spend_on_text(sum(map(len, more)), call.spot)
        for key, member in more.items():
            put(members, key, member)
    return Map(members, call.spot)


def lookup(call: Call) -> Value:
    return member_of(call.value(0), call.text(1), call.budget) or call.value(2)


def keys(call: Call) -> Value:
    return Items([key for key, _ in _pairs(call)], call.spot)


def values(call: Call) -> Value:
    return Items([value for _, value in _pairs(call)], call.spot)


def _pairs(call: Call) -> list[tuple[Value, Value]]:
    call.budget.spend(2 * len(call.members(0)), call.spot)
    return list(as_pairs(call.value(0), call.budget))


def zipmap(call: Call) -> Value:
    names = call.items(0)
    items = call.items(1)
    if len(names) != len(items):
        raise EvaluationError
    call.budget.spend(len(names), call.spot)
    members = {}
    for name, item in zip(names, items, strict=True):
        members[as_text(name, call.budget)] = Member(name.spot, item)
    return Map(members, call.spot)


def tomap(call: Call) -> Value:
    if is_null(call.value(0)):
        return call.value(0)
    call.budget.spend(len(call.members(0)), call.spot)
    return unified_map(Map(call.members(0), call.spot), call.budget)


FUNCTIONS = {
    "keys": keys,
    "lookup": lookup,
    "merge": merge,
    "tomap": tomap,
    "values": values,
    "zipmap": zipmap,
}
