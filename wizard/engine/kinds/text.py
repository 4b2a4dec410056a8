"""Text: one line, optionally of a known syntax, or a script that is kept as written."""

from wizard.catalog.conditions import State
from wizard.catalog.model import Json, Parameter
from wizard.engine.findings import Problem
from wizard.engine.jsontext import as_text
from wizard.engine.kinds.base import STRAY, Kind, plain
from wizard.engine.syntax import SYNTAXES


class Text(Kind):
    may_be_blank = True

    def tidy(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if isinstance(typed, dict | list):
            return typed
        if parameter.secret:
            return as_text(typed)
        syntax = SYNTAXES.get(parameter.syntax)
        ascii_only = parameter.prefix or (syntax and syntax.ascii_only)
        return plain(typed) if ascii_only else as_text(typed).strip(STRAY)

    def judge(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            return Problem("wrong-type", "Write this as text, in quotes.")
        text = as_text(value)
        if not text:
            return Problem("missing", f"This is empty. {self.asks(parameter, state)}.")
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

    def asks(self, parameter: Parameter, state: State) -> str:
        if parameter.syntax:
            return SYNTAXES[parameter.syntax].asks
        if parameter.prefix:
            return f"Enter the ID, which starts with {parameter.prefix}"
        return "Enter a value"

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        syntax = SYNTAXES.get(parameter.syntax)
        pattern = {"pattern": syntax.pattern} if syntax and syntax.pattern else {}
        return {"type": ["string", "number"], "minLength": 1, **pattern}


class Script(Text):
    def tidy(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        return typed if as_text(typed).strip() else ""

    def judge(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        return None if isinstance(value, str) else Problem("wrong-type", "Write this as text.")

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        return {"type": "string"}
