"""Values from a list: one, several, or a switch."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from wizard.core.catalog.conditions import State, token
from wizard.core.catalog.model import Choice, Json, Parameter, first_case
from wizard.core.findings import Problem
from wizard.core.jsontext import JsonError, as_text, parse
from wizard.core.messages import AllOf, AnyOf, CatalogText, Joined, Message, Text
from wizard.core.quoting import shown
from wizard.core.tree import Node, json_tree, leaf
from wizard.core.values.base import ValueType, clean_text


def offered(parameter: Parameter, state: State) -> list[Choice]:
    """Return the choices that apply, or may apply once more is known."""
    return [choice for choice in parameter.choices if choice.when.holds(state) is not False]


@cache
def spellings(value: str) -> list[Json]:
    """Return a catalog value as a string and, where JSON reads it back the same, without quotes."""
    with suppress(JsonError):
        bare = parse(value)
        if isinstance(bare, int | float) and token(bare) == value:
            return [value, bare]
    return [value]


def _without_case_or_separators(text: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+", "", text).casefold()


def _vendor_spelling(parameter: Parameter, text: str) -> str:
    """Return the value of the choice that a user means by `text`, or else `text`."""
    if parameter.choice(text):
        return text
    wanted = _without_case_or_separators(text)
    for choice in parameter.choices:
        for name in (choice.value, *choice.old, *choice.aliases):
            if _without_case_or_separators(name) == wanted:
                return choice.value
    return text


def _is_among(parameter: Parameter, text: str, names: Iterable[str]) -> bool:
    """Return whether the vendor reads `text` as one of `names`."""
    if parameter.any_case:
        return text.lower() in [name.lower() for name in names]
    return text in names


def _accepted_choice(parameter: Parameter, text: str) -> Choice | None:
    """Return the choice that the vendor itself would read `text` as."""
    if choice := parameter.choice(text):
        return choice
    for choice in parameter.choices:
        if _is_among(parameter, text, (choice.value, *choice.aliases)):
            return choice
    return None


def _renamed_choice(parameter: Parameter, text: str) -> Choice | None:
    """Return the choice that was once called `text`."""
    for choice in parameter.choices:
        if _is_among(parameter, text, choice.old):
            return choice
    return None


def _not_listed(prompt: Text, value: Json) -> Text:
    return Message("{prompt}; {value} is not one of them.", prompt=prompt, value=shown(value))


def _not_offered(prompt: Text, value: Json) -> Text:
    return Message("{prompt}; {value} does not apply here.", prompt=prompt, value=shown(value))


def _any_case_pattern(text: str) -> str:
    """Return a pattern for `text` in any letter case. JSON Schema has no flag for that."""
    return "".join(f"[{letter.lower()}{letter.upper()}]" for letter in text)


class OneChoice(ValueType):
    control = "options"

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        text = _vendor_spelling(parameter, clean_text(typed))
        if parameter.quoted or not parameter.choice(text):
            return text
        return spellings(text)[-1]  # without quotes, if it has such a spelling

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        text = token(value) if isinstance(value, str | int | float) else ""
        choice = _accepted_choice(parameter, text)
        if choice and choice.when.holds(state) is not False:
            return None
        if renamed := _renamed_choice(parameter, text):
            message = Message("{old} is the old name of {new}.", old=text, new=renamed.value)
            return Problem("old-name", message, "warning")
        prompt = self.prompt(parameter, state)
        with_zero = f"{text}0"
        if isinstance(value, float) and parameter.choice(with_zero):
            message = Message(
                "{prompt}; without quotes, {written} reads as {read}.",
                prompt=prompt,
                written=with_zero,
                read=text,
            )
            return Problem("not-a-choice", message, instead=with_zero)
        if choice is None:
            return Problem("not-a-choice", _not_listed(prompt, value))
        # Where the parameter itself is inferred, so is the reason for withholding this choice.
        if first_case(parameter.inferred, state):
            return Problem("not-a-choice", _not_offered(prompt, value), "warning")
        return Problem("not-a-choice", _not_offered(prompt, value))

    def prompt(self, parameter: Parameter, state: State) -> Text:
        values = [choice.value for choice in offered(parameter, state)]
        return Message("Choose {values}", values=AnyOf(values))

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        names: list[str] = []
        for choice in parameter.choices:
            names += [choice.value, *choice.old, *choice.aliases]
        if parameter.any_case:
            any_name = "|".join(map(_any_case_pattern, names))
            return {"type": "string", "pattern": f"^(?:{any_name})$(?!\\n)", "examples": names}
        allowed: list[Json] = []
        for name in names:
            allowed += spellings(name)
        return {"enum": allowed}

    def display(self, parameter: Parameter, value: Json) -> Json:
        if not isinstance(value, str):
            return as_text(value)
        choice = _accepted_choice(parameter, value)
        return choice.value if choice else value

    def tokens(self, parameter: Parameter, value: Json) -> frozenset[str]:
        return frozenset([self.display(parameter, value)])

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        choice = _accepted_choice(parameter, token(value))
        return CatalogText(choice.label) if choice else as_text(value)


class SeveralChoices(ValueType):
    """Choices joined by commas."""

    control = "ticks"

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        items = typed if isinstance(typed, list) else [typed]
        text = ",".join(map(clean_text, items))
        values = [_vendor_spelling(parameter, word) for word in re.findall(r"[^,;\s]+", text)]
        return ",".join(dict.fromkeys(values))

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if not isinstance(value, str):
            message = Message("Join the choices with commas, in one string.")
            return Problem("wrong-type", message, instead=value)
        allowed = [choice.value for choice in offered(parameter, state)]
        for word in value.split(","):
            if word in allowed:
                continue
            prompt = self.prompt(parameter, state)
            if parameter.choice(word):
                return Problem("not-a-choice", _not_offered(prompt, word))
            return Problem("not-a-choice", _not_listed(prompt, word))
        return None

    def prompt(self, parameter: Parameter, state: State) -> Text:
        values = [choice.value for choice in offered(parameter, state)]
        return Message("Choose one or more of {values}", values=AllOf(values))

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        one = "|".join(re.escape(choice.value) for choice in parameter.choices)
        return {"type": "string", "pattern": f"^(?:{one})(?:,(?:{one}))*$(?!\\n)"}

    def tree(self, parameter: Parameter, value: Json) -> Node:
        if not isinstance(value, str):
            return json_tree(value)
        return leaf(value, meaning=sorted(self.tokens(parameter, value)))

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        labels: list[Text | str] = []
        for word in as_text(value).split(","):
            choice = parameter.choice(word)
            labels.append(CatalogText(choice.label) if choice else word)
        return Joined(labels)

    def tokens(self, parameter: Parameter, value: Json) -> frozenset[str]:
        return frozenset(token(value).split(","))
