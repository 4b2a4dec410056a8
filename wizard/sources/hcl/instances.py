"""The instances that `for_each` and `count` make of a resource, or of a module's call."""

from typing import NamedTuple

from wizard.core.jsontext import compact
from wizard.sources.hcl.evaluation.conversions import SetItems, as_pairs, as_text
from wizard.sources.hcl.evaluation.scope import Scope
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError
from wizard.sources.hcl.syntax import Section
from wizard.sources.values import Items, Map, Member, Scalar, Value


class Instance(NamedTuple):
    suffix: str  # of its address, such as ["orders"]
    names: dict[str, Value]  # `each`, if it is known


def instances_of(section: Section, scope: Scope, at_most: int) -> list[Instance]:
    """Return each instance of a `for_each` that is known, and else one for all."""
    one_for_all = [Instance("", {})]
    collection = _value_of("for_each", section, scope)
    if not isinstance(collection, Map | SetItems):
        return one_for_all
    instances: list[Instance] = []
    try:
        for key, value in as_pairs(collection, scope.budget):
            if len(instances) >= at_most:
                return one_for_all
            members = {"key": Member(key.spot, key), "value": Member(key.spot, value)}
            suffix = f"[{compact(as_text(key, scope.budget))}]"
            instances.append(Instance(suffix, {"each": Map(members, key.spot)}))
    except (UnknownError, EvaluationError):
        return one_for_all
    return instances or one_for_all


def has_no_instance(section: Section, scope: Scope) -> bool:
    match _value_of("for_each", section, scope) or _value_of("count", section, scope):
        case Scalar(value=0) | Items(items=[]):
            return True
        case Map(members=members):
            return not members
    return False


def _value_of(name: str, section: Section, scope: Scope) -> Value | None:
    attribute = section.attributes.get(name)
    return scope.whole_value_of(attribute.expression) if attribute else None
