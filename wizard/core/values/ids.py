"""One ID or several, kept as one text in which commas join them."""

import re

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter
from wizard.core.findings import Problem
from wizard.core.jsontext import as_text
from wizard.core.messages import Message, PluralMessage, Text
from wizard.core.quoting import shown
from wizard.core.values.base import STRAY, clean_text
from wizard.core.values.text import TextLine

MAX_IDS = 100
JOINER = ", "
# What stands between and around the IDs of a pasted column, list or JSON array.
SEPARATORS = re.compile(r"""[\s,;"'`“”‘’\[\]\u200b\ufeff]+""")
PLAIN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}")


def ids_in(value: Json) -> list[str]:
    """Return each ID of a value as it stands in a document, once and in its order."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        return []
    parts = [part.strip(STRAY) for part in as_text(value).split(",")]
    return list(dict.fromkeys(part for part in parts if part))


class Ids(TextLine):
    control = "area"  # a one-line input would join the lines of a pasted column

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if isinstance(typed, list) and all(isinstance(item, str) for item in typed):
            typed = JOINER.join(typed)
        if isinstance(typed, dict | list):
            return typed
        parts = SEPARATORS.split(clean_text(typed))
        return JOINER.join(dict.fromkeys(part for part in parts if part))

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        ids = ids_in(value)
        if len(ids) <= 1:
            return super().validate(parameter, value, state)
        if len(ids) > MAX_IDS:
            text = Message(
                "One change can list at most {limit} IDs, and this has {count}. Make a second "
                "change for the rest.",
                limit=MAX_IDS,
                count=len(ids),
            )
            return Problem("too-large", text)
        for each in ids:
            if not PLAIN_ID.fullmatch(each):
                text = Message(
                    "{value} is not an ID, which has at most 100 letters, digits, hyphens and "
                    "underscores. Enter only the IDs, one on each line.",
                    value=shown(each),
                )
                return Problem("bad-syntax", text)
        return None

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return Message("Enter one ID, or several with one on each line")

    def display(self, parameter: Parameter, value: Json) -> Json:
        ids = ids_in(value)
        return "\n".join(ids) if len(ids) > 1 else as_text(value)

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        count = len(ids_in(value))
        if count <= 1:
            return None
        return PluralMessage("{count} task", "{count} tasks", count)

    def tokens(self, parameter: Parameter, value: Json) -> frozenset[str]:
        return frozenset(ids_in(value)) or super().tokens(parameter, value)
