"""The names that an expression can see, and the way from each kind of expression to its value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from wizard.core.readers.opened import OpenError
from wizard.sources.hcl import syntax
from wizard.sources.hcl.evaluation import objects, operators, templates, traversals
from wizard.sources.hcl.evaluation.json_expressions import json_expression
from wizard.sources.hcl.evaluation.namesakes import with_bare_keys
from wizard.sources.hcl.evaluation.unknowns import (
    MAX_NAME_LENGTH,
    CycleError,
    EvaluationError,
    UnknownError,
    derived,
)
from wizard.sources.hcl.functions import function_call
from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.syntax import Expression
from wizard.sources.values import Unresolved, Value

if TYPE_CHECKING:
    from wizard.sources.hcl.references import References

EVALUATORS: dict[type, Callable[[Any, "Scope"], Value]] = {
    syntax.Name: traversals.name,
    syntax.Traversal: traversals.traversal,
    syntax.FunctionCall: function_call,
    syntax.Unary: operators.unary,
    syntax.Operations: operators.operations,
    syntax.Conditional: operators.conditional,
    syntax.Tuple: objects.tuple_of,
    syntax.Object: objects.object_of,
    syntax.WithBareKeys: with_bare_keys,
    syntax.DottedKey: objects.dotted_key,
    syntax.For: objects.for_of,
    syntax.Template: templates.template,
    syntax.IfDirective: templates.if_directive,
    syntax.ForDirective: templates.for_directive,
    syntax.JsonExpression: json_expression,
}


@dataclass(slots=True)
class Scope:
    references: "References"
    budget: Budget
    names: Mapping[str, Value] = field(default_factory=dict)  # of loops, `each` or a template file
    sees_module: bool = True  # a template file and a variable's value do not
    is_trying: bool = False  # inside `try` or `can`, which need to know of an error
    is_template: bool = False  # of `templatefile` or the like, which is given all its names

    def with_names(self, names: Mapping[str, Value]) -> "Scope":
        all_names = {**self.names, **names}
        flags = (self.sees_module, self.is_trying, self.is_template)
        return Scope(self.references, self.budget, all_names, *flags)

    def value_of(self, expression: Expression) -> Value:
        """Return the expression's value. Only the parts that cannot be known are unresolved."""
        self.budget.spend(1, expression.spot)
        if isinstance(expression, Value):
            return expression
        try:
            return EVALUATORS[type(expression)](expression, self)
        except UnknownError as unknown:
            self.budget.spend(2, expression.spot)
            return _unresolved(expression, unknown.cause)
        except EvaluationError as error:
            self.budget.spend(2, expression.spot)
            if self.is_trying:
                raise
            if error.finding:
                self.references.trace.add(error.finding)
            return _unresolved(expression, None)

    def whole_value_of(self, expression: Expression) -> Value:
        """Return the value of an expression that is part of no other."""
        try:
            return self.value_of(expression)
        except CycleError as cycle:
            return cycle.local

    def value_aside(self, expression: Expression) -> Value:
        """Return a value that the task does not use. This costs little, and reports nothing."""
        self.budget.spend(5, expression.spot)
        try:
            with self.budget.spare(), self.references.traced():
                return self.value_of(expression)
        except (OpenError, CycleError, EvaluationError, RecursionError):
            return _unresolved(expression, None)


def _unresolved(expression: Expression, cause: Unresolved | None) -> Unresolved:
    spot = expression.spot
    match expression:
        case syntax.Traversal():
            return Unresolved(traversals.written_name(expression), spot)
        case syntax.FunctionCall():
            return derived(expression.name[:MAX_NAME_LENGTH], cause, spot)
        case syntax.Conditional() | syntax.IfDirective():
            return derived("if", cause, spot)
        case syntax.For() | syntax.ForDirective():
            return derived("for", cause, spot)
    return derived("", cause, spot) if cause else Unresolved("expression", spot)
