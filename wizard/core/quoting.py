"""Puts a user's value into a message: short, harmless, and never a secret."""

from wizard.core.catalog.model import Json
from wizard.core.jsontext import as_text
from wizard.core.messages import Message, Text
from wizard.core.secrets import holds_secret

MAX_SHOWN = 60


def shortened(text: str, limit: int = MAX_SHOWN) -> str:
    """Return `text` cut to fit a message, with nothing in it that a terminal would act on."""
    if len(text) > limit:
        text = text[: limit - 1] + "…"
    if text.isprintable():
        return text
    return "".join(map(_printable, text))


def _printable(character: str) -> str:
    """Return the character itself, or its Python escape if it cannot be printed."""
    return character if character.isprintable() else repr(character)[1:-1]


def shown(value: Json) -> Text | str:
    """Return a user's value as an argument for a message. It is short, and never a secret."""
    if isinstance(value, dict):
        return Message("an object")
    if isinstance(value, list):
        return Message("a list")
    text = as_text(value)
    if holds_secret(text[:1000]):
        return Message("this value")
    if text.isascii() and text.isdigit():
        return shortened(text)
    return Message("“{text}”", text=shortened(text))
