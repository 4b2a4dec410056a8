"""Keeps a value that is past its limit away from the code that would read it."""

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter
from wizard.core.findings import ParseError, Problem
from wizard.core.jsontext import as_text
from wizard.core.messages import Text
from wizard.core.stand_ins import holds_stand_in, is_stand_in
from wizard.core.tree import Node, leaf
from wizard.core.values.base import ValueType


class Bounded(ValueType):
    """Stands in front of every type of value, a vendor's too, so that none can forget its limit.

    A value that is too large is an error. It is kept whole, and is shown and compared as text.
    So is one with a stand-in that its type could not read.
    """

    def __init__(self, inner: ValueType) -> None:
        self.inner = inner
        self.may_be_blank = inner.may_be_blank
        self.passes_over_stand_ins = inner.passes_over_stand_ins
        self.control = inner.control

    def why_too_large(self, parameter: Parameter, value: Json) -> Text | None:
        return self.inner.why_too_large(parameter, value)

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if reason := self.why_too_large(parameter, typed):
            raise ParseError("too-large", reason)
        if isinstance(before, str | list | dict) and self.why_too_large(parameter, before):
            before = None  # it is replaced, and none of its rows is looked for
        return self.inner.normalize(parameter, typed, before)

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if reason := self.why_too_large(parameter, value):
            return Problem("too-large", reason)
        return self.inner.validate(parameter, value, state)

    def has_error_inside(self, parameter: Parameter, value: Json) -> bool:
        if self.why_too_large(parameter, value):
            return False
        return self.inner.has_error_inside(parameter, value)

    def document_schema(self, parameter: Parameter, state: State, strict: bool) -> dict[str, Json]:
        return self.inner.document_schema(parameter, state, strict)

    def inner_fields(self) -> list[Parameter]:
        return self.inner.inner_fields()

    def _is_only_text(self, parameter: Parameter, value: Json) -> bool:
        if self.why_too_large(parameter, value):
            return True
        if self.passes_over_stand_ins:
            return is_stand_in(value)
        return holds_stand_in(value)

    def display(self, parameter: Parameter, value: Json) -> Json:
        if self._is_only_text(parameter, value):
            return as_text(value)
        return self.inner.display(parameter, value)

    def tree(self, parameter: Parameter, value: Json) -> Node:
        if self._is_only_text(parameter, value):
            return leaf(value, meaning=value)
        return self.inner.tree(parameter, value)

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        if self._is_only_text(parameter, value):
            return as_text(value)
        return self.inner.describe(parameter, value)

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        if self._is_only_text(parameter, value):
            return None
        return self.inner.reading_aid(parameter, value)

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return self.inner.prompt(parameter, state)

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        return self.inner.schema(parameter)

    def tokens(self, parameter: Parameter, value: Json) -> frozenset[str]:
        return self.inner.tokens(parameter, value)

    def is_empty(self, value: Json) -> bool:
        return self.inner.is_empty(value)
