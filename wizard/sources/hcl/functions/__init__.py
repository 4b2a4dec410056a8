"""The functions that people build documents with. Any other gives an unresolved value."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from wizard.sources.hcl.evaluation.conversions import as_items
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError, require_known
from wizard.sources.hcl.functions import encoding, files, formats, lists, maps, scalars, text
from wizard.sources.hcl.functions.call import Call
from wizard.sources.hcl.syntax import FunctionCall
from wizard.sources.values import Scalar, Value

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope

FUNCTIONS: dict[str, Callable[[Call], Value]] = {
    **encoding.FUNCTIONS,
    **files.FUNCTIONS,
    **formats.FUNCTIONS,
    **lists.FUNCTIONS,
    **maps.FUNCTIONS,
    **scalars.FUNCTIONS,
    **text.FUNCTIONS,
}


def function_call(node: FunctionCall, scope: "Scope") -> Value:
    name = node.name.removeprefix("core.")
    if name == "try":
        return _first_without_error(node, scope)
    if name == "can":
        return _can(node, scope)
    if name not in FUNCTIONS:
        raise UnknownError
    scope.budget.spend(3, node.spot)
    arguments = [scope.value_of(argument) for argument in node.arguments]
    if node.expands_last:
        arguments += as_items(arguments.pop(), scope.budget)
    return FUNCTIONS[name](Call(arguments, node.spot, scope))


def _first_without_error(node: FunctionCall, scope: "Scope") -> Value:
    trying = replace(scope, is_trying=True)
    for argument in node.arguments:
        try:
            return trying.value_of(argument)
        except EvaluationError:
            continue
    raise EvaluationError


def _can(node: FunctionCall, scope: "Scope") -> Value:
    try:
        value = _first_without_error(node, scope)
    except EvaluationError:
        return Scalar(False, node.spot)
    require_known(value, scope.budget)
    return Scalar(True, node.spot)
