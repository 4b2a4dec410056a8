"""The values of a module's locals and variables. Each is worked out once, when it is first used."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.hcl.evaluation.conversions import is_null
from wizard.sources.hcl.evaluation.scope import Scope
from wizard.sources.hcl.evaluation.types import converted
from wizard.sources.hcl.evaluation.unknowns import CycleError, EvaluationError, UnknownError
from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.module import BrokenFileError, Module
from wizard.sources.hcl.module_files import ModuleFile
from wizard.sources.hcl.parsing.bodies import parse_expression
from wizard.sources.hcl.syntax import Attributes, Expression, JsonExpression, written_word
from wizard.sources.hcl.trace import Trace
from wizard.sources.inner_text import InnerText
from wizard.sources.values import Scalar, Spot, String, Unresolved, Value

STEPS_TO_LOOK_UP = 8


def broken_file_warning(name: str, file: ModuleFile) -> Finding:
    text = Message(
        "Not checked: {name} may be set in {file}, which cannot be read.", name=name, file=file.name
    )
    return Finding("warning", "not-checked", "", text)


def is_secret(variable: Attributes) -> bool:
    """Anything but a plain `false` counts, so that no secret is read on a doubt."""
    marks = [variable[name] for name in ("sensitive", "ephemeral") if name in variable]
    return not all(_is_false(mark.expression) for mark in marks)


class References:
    def __init__(self, module: Module, budget: Budget, variant: ModuleFile | None = None) -> None:
        """`variant` is a file such as prod.tfvars, as if Terraform were run with it."""
        self.module = module
        self.budget = budget
        self.variant = variant
        self.trace = Trace()
        self._known: dict[str, tuple[Value, Trace]] = {}
        self._under_way: set[str] = set()

    @property
    def scope(self) -> Scope:
        return Scope(self, self.budget)

    @contextmanager
    def traced(self) -> Iterator[Trace]:
        """Collect what the block meets in a trace of its own."""
        outer = self.trace
        self.trace = Trace()
        try:
            yield self.trace
        finally:
            self.trace = outer

    def value_at(self, address: str, spot: Spot) -> Value:
        """Return the value of `local.NAME` or `var.NAME`, which is used at `spot`."""
        self.budget.spend_on_text(len(address), spot)
        if address not in self._known:
            self._work_out(address, spot)
        value, trace = self._known[address]
        self.budget.spend_on_copies(trace.size, spot)
        self.trace.include(trace)
        if isinstance(value, Unresolved) and value.name == address:
            return replace(value, spot=spot)
        return value

    def _work_out(self, address: str, spot: Spot) -> None:
        if address in self._under_way:
            raise CycleError(Unresolved(address, spot))
        self.budget.spend(STEPS_TO_LOOK_UP, spot)
        self._under_way.add(address)
        try:
            with self.traced() as trace:
                self._known[address] = (self._declared_value(address, spot), trace)
        finally:
            self._under_way.remove(address)

    def _declared_value(self, address: str, spot: Spot) -> Value:
        try:
            declaration = self.module.declaration(address)
            if address.startswith("var."):
                return self._variable(address, declaration, spot)
        except BrokenFileError as error:
            self.trace.report(broken_file_warning(address, error.file), spot)
            return Unresolved(address, spot)
        if declaration is None:
            return Unresolved(address, spot)
        return self.scope.value_of(declaration["value"].expression)

    def _variable(self, address: str, declaration: Attributes | None, spot: Spot) -> Value:
        name = address.removeprefix("var.")
        unresolved = Unresolved(address, spot, variable=name)
        if declaration is None:
            return unresolved
        if is_secret(declaration):
            return replace(unresolved, is_secret=True)
        self.trace.variables.add(name)
        scope = replace(self.scope, sees_module=False)
        value = self._given_value(name, declaration, scope)
        if value is None:
            return unresolved
        if "type" not in declaration:
            return value
        try:
            return converted(value, self._type_in(declaration["type"].expression), scope)
        except (EvaluationError, UnknownError):
            return Unresolved(address, spot)

    def _given_value(self, name: str, declaration: Attributes, scope: Scope) -> Value | None:
        if assignment := self.module.assignment(name, self.variant):
            attribute, file = assignment
            assert file.source
            self.trace.files.add(file.source)
            value = scope.value_of(attribute.expression)
            nullable = declaration.get("nullable")
            refuses_null = nullable is not None and _is_false(nullable.expression)
            if not (is_null(value) and refuses_null):
                return value
        default = declaration.get("default")
        return scope.value_of(default.expression) if default else None

    def _type_in(self, expression: Expression) -> Expression:
        """In a .tf.json file, a type is written in a string."""
        if not isinstance(expression, JsonExpression) or not isinstance(expression.value, String):
            return expression
        try:
            return parse_expression(InnerText(expression.value), self.budget)
        except OpenError:
            raise UnknownError from None


def _is_false(expression: Expression) -> bool:
    written = expression.value if isinstance(expression, JsonExpression) else expression
    if isinstance(written, Scalar):
        return written.value is False
    return written_word(written) == "false"
