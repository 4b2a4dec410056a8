"""Values from a list: one, several, or a switch."""

import re
from contextlib import suppress
from functools import cache

from wizard.core.catalog.conditions import State, token
from wizard.core.catalog.model import Choice, Json, Parameter, Severity, first_case
from wizard.core.findings import Problem
from wizard.core.jsontext import JsonError, as_text, parse
from wizard.core.messages import AllOf, AnyOf, CatalogText, Joined, Message, Text
from wizard.core.quoting import shown
from wizard.core.tree import Node, json_tree, leaf
from wizard.core.values.base import ValueType, plain


def offered(parameter: Parameter, state: State) -> list[Choice]:
    return [choice for choice in parameter.choices if choice.when.holds(state) is not False]


@cache
def spellings(value: str) -> list[Json]:
    """A catalog value as a string and, where JSON reads it back the same, bare."""
    with suppress(JsonError):
        bare = parse(value)
        if isinstance(bare, int | float) and token(bare) == value:
            return [value, bare]
    return [value]


def _folded(text: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+", "", text).casefold()


def _spelt(parameter: Parameter, text: str) -> str:
    if parameter.choice(text):
        return text
    for choice in parameter.choices:
        if _folded(text) in map(_folded, (choice.value, *choice.old, *choice.aliases)):
            return choice.value
    return text


def _accepted(parameter: Parameter, text: str) -> Choice | None:
    """The choice that the vendor itself would read `text` as."""
    if choice := parameter.choice(text):
        return choice
    fold = str.lower if parameter.any_case else str
    return next(
        (c for c in parameter.choices if fold(text) in map(fold, (c.value, *c.aliases))), None
    )


class OneChoice(ValueType):
    control = "options"

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        text = _spelt(parameter, plain(typed))
        return text if parameter.quoted or not parameter.choice(text) else spellings(text)[-1]

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        text = token(value) if isinstance(value, str | int | float) else ""
        choice = _accepted(parameter, text)
        if choice and choice.when.holds(state) is not False:
            return None
        fold = str.lower if parameter.any_case else str
        if renamed := next((c for c in parameter.choices if fold(text) in map(fold, c.old)), None):
            return Problem("old-name", f"{text} is the old name of {renamed.value}.", "warning")
        asks = self.prompt(parameter, state)
        if isinstance(value, float) and parameter.choice(f"{text}0"):
            message = f"{asks}; without quotes, {text}0 reads as {text}."
            return Problem("not-a-choice", message, instead=f"{text}0")
        if choice is None:
            return Problem("not-a-choice", f"{asks}; {shown(value)} is not one of them.")
        # Where the row itself is inferred, so is the reason for withholding this choice.
        severity: Severity = "warning" if first_case(parameter.inferred, state) else "error"
        return Problem("not-a-choice", f"{asks}; {shown(value)} does not apply here.", severity)

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return Message("Choose {values}", values=AnyOf(c.value for c in offered(parameter, state)))

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        texts = [text for c in parameter.choices for text in (c.value, *c.old, *c.aliases)]
        if not parameter.any_case:
            return {"enum": [spelling for text in texts for spelling in spellings(text)]}
        either = "|".join("".join(f"[{c.lower()}{c.upper()}]" for c in text) for text in texts)
        return {"type": "string", "pattern": f"^(?:{either})$(?!\\n)", "examples": texts}

    def display(self, parameter: Parameter, value: Json) -> Json:
        choice = _accepted(parameter, value) if isinstance(value, str) else None
        return choice.value if choice else super().display(parameter, value)

    def tokens(self, parameter: Parameter, value: Json) -> frozenset[str]:
        return frozenset([self.display(parameter, value)])

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        choice = _accepted(parameter, token(value))
        return CatalogText(choice.label) if choice else super().describe(parameter, value)


class SeveralChoices(ValueType):
    """Choices joined by commas."""

    control = "ticks"

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        text = ",".join(map(plain, typed)) if isinstance(typed, list) else plain(typed)
        words = (_spelt(parameter, word) for word in re.findall(r"[^,;\s]+", text))
        return ",".join(dict.fromkeys(words))

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if not isinstance(value, str):
            return Problem(
                "wrong-type", "Join the choices with commas, in one string.", instead=value
            )
        allowed = [choice.value for choice in offered(parameter, state)]
        wrong = next((word for word in value.split(",") if word not in allowed), None)
        if wrong is None:
            return None
        verdict = "does not apply here" if parameter.choice(wrong) else "is not one of them"
        return Problem(
            "not-a-choice", f"{self.prompt(parameter, state)}; {shown(wrong)} {verdict}."
        )

    def prompt(self, parameter: Parameter, state: State) -> Text:
        values = (choice.value for choice in offered(parameter, state))
        return Message("Choose one or more of {values}", values=AllOf(values))

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        one = "|".join(re.escape(choice.value) for choice in parameter.choices)
        return {"type": "string", "pattern": f"^(?:{one})(?:,(?:{one}))*$(?!\\n)"}

    def tree(self, parameter: Parameter, value: Json) -> Node:
        if not isinstance(value, str):
            return json_tree(value)
        return leaf(value, meaning=sorted(self.tokens(parameter, value)))

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        words = as_text(value).split(",")
        return Joined(
            CatalogText(c.label) if (c := parameter.choice(word)) else word for word in words
        )

    def tokens(self, parameter: Parameter, value: Json) -> frozenset[str]:
        return frozenset(token(value).split(","))
