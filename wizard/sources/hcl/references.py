"""The values of a module's locals and variables. Each is worked out once, when it is first used."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.hcl.evaluation.conversions import is_null
from wizard.sources.hcl.evaluation.scope import Scope
from wizard.sources.hcl.evaluation.types import converted
from wizard.sources.hcl.evaluation.unknowns import CycleError, EvaluationError, UnknownError
from wizard.sources.hcl.functions.files import template_file
from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.module import BrokenFileError, Module
from wizard.sources.hcl.module_files import ModuleFile
from wizard.sources.hcl.parsing.bodies import parse_expression
from wizard.sources.hcl.syntax import Attributes, Expression, JsonExpression, written_word
from wizard.sources.hcl.trace import Trace
from wizard.sources.hcl.undeclared import not_in_module
from wizard.sources.inner_text import InnerText
from wizard.sources.values import Scalar, Spot, String, Unresolved, Value

STEPS_TO_LOOK_UP = 8


def broken_file_finding(name: str, file: ModuleFile) -> Finding:
    """Return the file's own syntax error, with its place, or else a warning with none."""
    if file.syntax_error:
        return file.syntax_error
    text = Message(
        "Not checked: {name} may be set in {file}, which cannot be read.", name=name, file=file.name
    )
    return Finding("warning", "not-checked", "", text)


def is_secret(variable: Attributes) -> bool:
    """Anything but a plain `false` counts, so that no secret is read on a doubt."""
    marks = [variable[name] for name in ("sensitive", "ephemeral") if name in variable]
    return not all(_is_false(mark.expression) for mark in marks)


class Caller(NamedTuple):
    """One instance of a `module` block."""

    address: str  # such as module.copy["orders"]
    source: str
    attributes: Attributes
    scope: Scope  # of its attributes


class References:
    def __init__(
        self,
        module: Module,
        budget: Budget,
        variant: ModuleFile | None = None,
        caller: Caller | None = None,
        *,
        is_fragment: bool = False,
    ) -> None:
        """`variant` is a file such as prod.tfvars, as if Terraform were run with it."""
        self.module = module
        self.budget = budget
        self.namesakes: dict[str, Value] = {}  # by bare key, since each table has the key `name`
        self.variant = variant
        self.caller = caller
        self.is_fragment = is_fragment
        self.trace = Trace()
        self._known: dict[str, tuple[Value, Trace]] = {}
        self._under_way: set[str] = set()

    @property
    def scope(self) -> Scope:
        return Scope(self, self.budget)

    @property
    def prefix(self) -> str:
        """The start of each address in this module."""
        return f"{self.caller.address}." if self.caller else ""

    @property
    def root(self) -> Module:
        """The module in whose folder Terraform is run."""
        return self.caller.scope.references.root if self.caller else self.module

    @property
    def module_path(self) -> str:
        """The value of `path.module`."""
        if self.caller is None:
            return "."
        outer = self.caller.scope.references.module_path
        return posixpath.normpath(f"{outer}/{self.caller.source}")

    @contextmanager
    def in_caller(self) -> Iterator[None]:
        """Let what the block meets in the calling module count as met here."""
        assert self.caller
        with self.caller.scope.references.traced() as trace:
            yield
        self.trace.include(trace)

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
        """Return the value of a local, a variable or a data source, which is used at `spot`."""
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
            if declaration is None:
                return self._undeclared(address, spot)
            if address.startswith("var."):
                return self._variable(address, declaration, spot)
        except BrokenFileError as error:
            self.trace.report(broken_file_finding(address, error.file), spot)
            return Unresolved(address, spot)
        if address.startswith("data."):
            return template_file(declaration, self.scope, spot) or Unresolved(address, spot)
        return self.scope.value_of(declaration["value"].expression)

    def _undeclared(self, address: str, spot: Spot) -> Unresolved:
        root, _, name = address.partition(".")
        if root != "data" and not self.is_fragment and self.module.lacks(address):
            declared = [f"{root}.{name}" for name, root in self.module.roots.items()]
            self.trace.add(not_in_module(address, declared, spot, self.budget))
        return Unresolved(address, spot, variable=name if root == "var" else "")

    def _variable(self, address: str, declaration: Attributes, spot: Spot) -> Value:
        name = address.removeprefix("var.")
        unresolved = Unresolved(address, spot, variable=name)
        if is_secret(declaration):
            return replace(unresolved, is_secret=True)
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
        value = self._from_caller(name) if self.caller else self._from_variable_file(name, scope)
        nullable = declaration.get("nullable")
        refuses_null = nullable is not None and _is_false(nullable.expression)
        if value is not None and not (is_null(value) and refuses_null):
            return value
        default = declaration.get("default")
        return scope.value_of(default.expression) if default else None

    def _from_caller(self, name: str) -> Value | None:
        assert self.caller
        if name not in self.caller.attributes:
            return None
        with self.in_caller():
            return self.caller.scope.whole_value_of(self.caller.attributes[name].expression)

    def _from_variable_file(self, name: str, scope: Scope) -> Value | None:
        self.trace.variables.add(name)
        assignment = self.module.assignment(name, self.variant)
        if assignment is None:
            return None
        attribute, file = assignment
        assert file.source
        self.trace.files.add(file.source)
        return scope.value_of(attribute.expression)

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
