"""Strings with `${...}`, `%{if}` and `%{for}` in them."""

import re
from typing import TYPE_CHECKING

from wizard.sources.hcl.evaluation.conversions import as_string, as_truth, joined_strings
from wizard.sources.hcl.evaluation.objects import rounds_of
from wizard.sources.hcl.evaluation.unknowns import UnknownError
from wizard.sources.hcl.syntax import Conditional, Expression, ForDirective, IfDirective, Template
from wizard.sources.values import String, Unresolved, Value

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope

JSON_SIGN = re.compile(r'[\[\]{}",:]')


def template(node: Template, scope: "Scope") -> Value:
    parts: list[String | Unresolved] = []
    for part in node.parts:
        value = scope.value_of(part)
        if not isinstance(value, Unresolved):
            parts.append(as_string(value, scope.budget))
        elif _may_shape_json(part, scope):
            raise UnknownError(value)  # or what it adds would seem to be missing
        else:
            parts.append(value)
    return joined_strings(parts, node.spot, scope.budget)


def if_directive(node: IfDirective, scope: "Scope") -> Value:
    is_true = as_truth(scope.value_of(node.test), scope.budget)
    return scope.value_of(node.if_true if is_true else node.if_false)


def for_directive(node: ForDirective, scope: "Scope") -> Value:
    rounds = [each.value_of(node.body) for each in rounds_of(node.loop, scope)]
    strings = [as_string(each, scope.budget) for each in rounds]
    return joined_strings(strings, node.spot, scope.budget)


def _may_shape_json(part: Expression, scope: "Scope") -> bool:
    """Return whether the text that the part may give has brackets, commas or quotes."""
    scope.budget.spend(1, part.spot)
    match part:
        case String():
            scope.budget.spend_on_text(len(part.text), part.spot)
            return JSON_SIGN.search(part.text) is not None
        case Template():
            return any(_may_shape_json(inner, scope) for inner in part.parts)
        case IfDirective() | Conditional():
            return _may_shape_json(part.if_true, scope) or _may_shape_json(part.if_false, scope)
        case ForDirective():
            return _may_shape_json(part.body, scope)
    return False
