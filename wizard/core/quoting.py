"""Puts a user's value into a message: short, harmless, and never a secret."""

from collections.abc import Iterable

from wizard.core.catalog.model import Json
from wizard.core.jsontext import as_text
from wizard.core.secrets import holds_secret

MAX_SHOWN = 60


def listed(items: Iterable[str], last: str = "or") -> str:
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def shortened(text: str, limit: int = MAX_SHOWN) -> str:
    """`text` cut to fit a message, with nothing in it that a terminal would act on."""
    cut = text if len(text) <= limit else text[: limit - 1] + "…"
    return (
        cut if cut.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in cut)
    )


def shown(value: Json) -> str:
    """A user's value for use in a message: short, and never a secret."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = as_text(value)
    if holds_secret(text[:1000]):
        return "this value"
    return shortened(text) if text.isascii() and text.isdigit() else f"“{shortened(text)}”"
