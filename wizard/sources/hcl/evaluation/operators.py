"""Arithmetic, comparisons, logic and conditionals."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from wizard.core.readers.opened import OpenError
from wizard.sources.hcl.evaluation.conversions import as_number, as_truth, identity, is_null
from wizard.sources.hcl.evaluation.types import unified
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError, derived
from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.numbers import number_from
from wizard.sources.hcl.syntax import Conditional, Operations, Unary
from wizard.sources.values import Encoded, Items, Map, Scalar, Spot, String, Unresolved, Value

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope


def _remainder(left: Fraction, right: Fraction) -> Fraction:
    """Unlike Python's, it has the sign of the left side."""
    return left - right * math.trunc(left / right)


ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": _remainder,
}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def unary(node: Unary, scope: "Scope") -> Value:
    operand = scope.value_of(node.operand)
    if node.operator == "!":
        return Scalar(not as_truth(operand, scope.budget), node.spot)
    return number_from(-as_number(operand, scope.budget), node.spot)


def operations(node: Operations, scope: "Scope") -> Value:
    result = scope.value_of(node.first)
    for sign, right in node.rest:
        try:
            result = _operation(sign, result, scope.value_of(right), node.spot, scope.budget)
        except UnknownError as unknown:
            result = derived("", unknown.cause, node.spot)  # a later `&& false` may still decide
    return result


def conditional(node: Conditional, scope: "Scope") -> Value:
    is_true = as_truth(scope.value_of(node.test), scope.budget)
    chosen = scope.value_of(node.if_true if is_true else node.if_false)
    if not isinstance(chosen, Scalar | Map | Items):
        return chosen
    # Both results get one type, so `true ? 1 : "a"` is the string "1".
    other = scope.value_aside(node.if_false if is_true else node.if_true)
    try:
        with scope.budget.spare():
            return unified([chosen, other], scope.budget)[0]
    except (EvaluationError, OpenError):
        return chosen


def are_equal(left: Value, right: Value, budget: Budget) -> bool:
    for one, other in ((left, right), (right, left)):
        if is_null(one) and isinstance(other, String | Encoded | Map | Items):
            return False
    is_equal = identity(left, budget) == identity(right, budget)
    if is_equal and isinstance(left, Map | Items):
        # A list never equals a tuple, nor a map an object, and these are not told apart here.
        raise UnknownError(Unresolved("comparison", left.spot))
    return is_equal


def _operation(sign: str, left: Value, right: Value, spot: Spot, budget: Budget) -> Value:
    if sign in ("&&", "||"):
        return Scalar(_logic(left, right, budget, deciding=sign == "||"), spot)
    if sign in ("==", "!="):
        return Scalar(are_equal(left, right, budget) == (sign == "=="), spot)
    first = as_number(left, budget)
    second = as_number(right, budget)
    if sign in COMPARISONS:
        return Scalar(COMPARISONS[sign](first, second), spot)
    if sign in ("/", "%") and second == 0:
        raise UnknownError(Unresolved("division", spot))
    return number_from(ARITHMETIC[sign](first, second), spot)


def _logic(left: Value, right: Value, budget: Budget, *, deciding: bool) -> bool:
    """One side that is `deciding` settles the result, whatever the other side is."""
    if isinstance(left, Unresolved):
        left, right = right, left
    if as_truth(left, budget) == deciding:
        return deciding
    return as_truth(right, budget)
