"""Values that are written as JSON. In a .tf.json file, strings and keys are templates."""

import math
from typing import TYPE_CHECKING

from wizard.core.readers.opened import OpenError
from wizard.sources.hcl.evaluation.objects import key_text
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError, put
from wizard.sources.hcl.numbers import exact, number_from
from wizard.sources.hcl.parsing.bodies import parse_template
from wizard.sources.hcl.syntax import JsonExpression
from wizard.sources.inner_text import InnerText
from wizard.sources.values import Items, Map, Member, Scalar, String, Value, made_at

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope


def json_expression(node: JsonExpression, scope: "Scope") -> Value:
    def inner(value: Value) -> JsonExpression:
        return JsonExpression(value, value.spot, node.has_templates)

    scope.budget.spend(1.5, node.spot)
    match node.value:
        case String() if node.has_templates and _has_marker(node.value.text):
            return _template(node.value, scope)
        case Scalar(value=float(number)):
            if not math.isfinite(number):
                raise UnknownError
            return number_from(exact(number), node.spot)  # Terraform writes 1.0 as 1
        case Items(items=items):
            return Items([scope.value_of(inner(item)) for item in items], node.spot)
        case Map():
            members: dict[str, Member] = {}
            for key, member in node.value.members.items():
                if node.has_templates and _has_marker(key):
                    key = key_text(inner(made_at(key, member.key_spot)), scope)
                put(members, key, Member(member.key_spot, scope.value_of(inner(member.value))))
            return Map(members, node.spot)
    return node.value


def _has_marker(text: str) -> bool:
    return "${" in text or "%{" in text


def _template(string: String, scope: "Scope") -> Value:
    scope.budget.spend_on_text(len(string.text), string.spot)
    try:
        template = parse_template(InnerText(string), scope.budget)
    except OpenError as error:
        if error.finding.code == "too-large":
            raise
        raise EvaluationError(error.finding) from None
    return scope.value_of(template)
