"""What every type of value can do."""

import unicodedata
from abc import ABC, abstractmethod

from wizard.core.catalog.conditions import State, token
from wizard.core.catalog.model import Json, Parameter
from wizard.core.findings import ParseError, Problem
from wizard.core.jsontext import JsonError, as_text, parse
from wizard.core.messages import Text
from wizard.core.tree import Node, leaf, unquoted

# What a copy from a web page or a chat brings along unseen.
STRAY = " \t\r\n\xa0\u3000\u200b\ufeff"
MAX_KEYS_IN_TEXT = 200_000  # more than fit in the largest list of objects that a vendor takes
SOMETHING = frozenset([""])  # set, and equal to no text


def plain(typed: Json) -> str:
    """Typed text with full-width characters made ASCII and stray spaces taken off."""
    return unicodedata.normalize("NFKC", as_text(typed)).replace("\u3001", ",").strip(STRAY)


def typed_json(text: str) -> Json:
    try:
        return parse(text.strip(STRAY), max_keys=MAX_KEYS_IN_TEXT)
    except JsonError as error:
        raise ParseError(error.code, f"This cannot be read as JSON. {error}") from None


class ValueType(ABC):
    # Whether "" means "not set", and a `$secret` reference can stand in for the value.
    may_be_blank = False
    # How the pages edit it: a name in wizard.builder.controls.CONTROLS.
    control = "text"

    @abstractmethod
    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        """What was typed, in the vendor's spelling. What makes no sense is left for `judge`."""

    @abstractmethod
    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        """What is wrong with a value exactly as it stands."""

    @abstractmethod
    def prompt(self, parameter: Parameter, state: State) -> Text:
        """What to enter, as a sentence without its full stop."""

    @abstractmethod
    def schema(self, parameter: Parameter) -> dict[str, Json]:
        """A JSON Schema that refuses nothing that `judge` accepts."""

    def display(self, parameter: Parameter, value: Json) -> Json:
        """The value as a user would type it."""
        return as_text(value)

    def tree(self, parameter: Parameter, value: Json) -> Node:
        """Return the value as it is compared and merged."""
        return leaf(value, meaning=unquoted(self.display(parameter, value)))

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        """The value in plain words."""
        return as_text(value)

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        """A reading aid to show beside a valid value."""
        return None

    def tokens(self, parameter: Parameter, value: Json) -> frozenset[str]:
        """What conditions see of a valid value."""
        return SOMETHING if isinstance(value, dict | list) else frozenset([token(value)])

    def is_empty(self, value: Json) -> bool:
        return False
