"""An API call, described once so that each language's export only has to spell it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.catalog.model import Json
from wizard.engine.secrets import Blanker, reference_name, references
from wizard.exports.base import Order, refusal


class Blank(NamedTuple):
    """A value that the export reads when it runs, and without which it stops."""

    name: str
    secret: bool = False


class JsonText(NamedTuple):
    """A value that is sent as a JSON string. Its `$secret` references are read at run time."""

    value: Json


Argument = str | bool | Blank | JsonText


@dataclass
class Call:
    order: Order
    action: str
    arguments: dict[str, Argument] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    blanker: Blanker = field(init=False)

    def __post_init__(self) -> None:
        details = self.order.details
        self.blanker = Blanker([self.order.result.document, details and details.document])

    def without_secrets(self, document: Json) -> Json:
        return self.blanker.blank(self.order.result.format, document)

    def detail(self, key: str, blank: str) -> Argument:
        """The detail's value, or a blank of the given name if it was left open."""
        self.details.append(key)
        details = self.order.details
        if details is None or key not in details.values:
            return Blank(blank)
        value = self.blanker.blank(details.format, details.values[key], key)
        if name := reference_name(value):
            return Blank(name, secret=True)
        if "\0" in value:
            raise refusal("bad-syntax", "No command can carry a NUL character.", key)
        return str(value)


def blanks_in(arguments: dict[str, Argument]) -> list[Blank]:
    return list({blank.name: blank for blank in _blanks(arguments)}.values())


def _blanks(arguments: dict[str, Argument]) -> Iterator[Blank]:
    for argument in arguments.values():
        if isinstance(argument, Blank):
            yield argument
        elif isinstance(argument, JsonText):
            yield from (Blank(name, secret=True) for name in references(argument.value))
