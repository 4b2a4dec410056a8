"""Text: one line, optionally of a known syntax, or a script that is kept as written."""

import re

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter
from wizard.core.findings import Problem
from wizard.core.jsontext import as_text, compact
from wizard.core.messages import Message, PluralMessage, Text
from wizard.core.quoting import shortened
from wizard.core.tree import Node, Shape, json_tree
from wizard.core.values.base import STRAY, ValueType, plain, typed_json
from wizard.core.values.syntax import SYNTAXES


class TextLine(ValueType):
    may_be_blank = True

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if isinstance(typed, dict | list):
            return typed
        if parameter.secret:
            return as_text(typed)
        syntax = SYNTAXES.get(parameter.syntax)
        ascii_only = parameter.prefix or (syntax and syntax.ascii_only)
        return plain(typed) if ascii_only else as_text(typed).strip(STRAY)

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            return Problem("wrong-type", "Write this as text, in quotes.")
        text = as_text(value)
        if not text:
            return Problem("missing", f"This is empty. {self.prompt(parameter, state)}.")
        if parameter.secret:
            return None
        if parameter.syntax and (problem := SYNTAXES[parameter.syntax].check(text)):
            return problem
        if text != text.strip(STRAY):
            return Problem("doubtful-value", "There is a space at one end.", "warning")
        if not text.startswith(parameter.prefix):
            message = f"An ID of this kind usually starts with {parameter.prefix}."
            return Problem("doubtful-value", message, "warning", text.lower())
        return None

    def prompt(self, parameter: Parameter, state: State) -> Text:
        if parameter.syntax:
            return SYNTAXES[parameter.syntax].prompt
        if parameter.prefix:
            return Message("Enter the ID, which starts with {prefix}", prefix=parameter.prefix)
        return Message("Enter a value")

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        syntax = SYNTAXES.get(parameter.syntax)
        pattern = {"pattern": syntax.pattern} if syntax and syntax.pattern else {}
        return {"type": ["string", "number"], "minLength": 1, **pattern}


class Script(TextLine):
    control = "area"

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        return typed if as_text(typed).strip() else ""

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        return None if isinstance(value, str) else Problem("wrong-type", "Write this as text.")

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        return {"type": "string"}

    def tree(self, parameter: Parameter, value: Json) -> Node:
        tree = json_tree(value)
        return tree._replace(shape=Shape.SCRIPT) if isinstance(value, str) else tree


class Delimiter(Script):
    """Kept exactly, since a space or a tab is a whole value here, and named, since it is unseen."""

    control = "delimiter"
    NAMES = {
        ",": Message("Comma"),
        " ": Message("One space"),
        "\t": Message("Tab"),
        ";": Message("Semicolon"),
        "|": Message("Vertical bar"),
    }

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        return typed

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if isinstance(value, str) and re.search(r"\\\w", value):
            message = "The backslash is kept as typed: it does not stand for a tab or a line end."
            return Problem("read-as", message, "note")
        return super().validate(parameter, value, state)

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        return self.NAMES.get(as_text(value)) or compact(value)

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        text = as_text(value)
        if text in self.NAMES:
            return self.NAMES[text]
        visible = shortened(text).replace(" ", "␣")
        return PluralMessage(
            "{text}: {count} character", "{text}: {count} characters", len(text), text=visible
        )


class Names(TextLine):
    """A list of names, typed with commas or one to a line."""

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if isinstance(typed, str) and typed.lstrip().startswith("["):
            typed = typed_json(typed)
        parts = (
            map(as_text, typed)
            if isinstance(typed, list)
            else re.split(r"[,，、;\t\n]", as_text(typed))
        )
        return [name for part in parts if (name := part.strip(STRAY))] or ""

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if isinstance(value, list) and len(set(value)) < len(value):
            return Problem("duplicate", "A name is listed twice.", "warning")
        return None

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return Message("Enter names, joined by commas")
