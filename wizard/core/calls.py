"""An API call, described once so that each language's export only has to spell it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.exports.base import ExportRequest, refusal
from wizard.core.secrets import Redactor, reference_name, references


class Placeholder(NamedTuple):
    """A value that the export reads when it runs, and without which it stops."""

    name: str
    secret: bool = False


class JsonText(NamedTuple):
    """A value that is sent as a JSON string. Its `$secret` references are read at run time."""

    value: Json


Argument = str | bool | Placeholder | JsonText


@dataclass
class Call:
    order: ExportRequest
    action: str
    arguments: dict[str, Argument] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    redactor: Redactor = field(init=False)

    def __post_init__(self) -> None:
        details = self.order.details
        self.redactor = Redactor([self.order.result.document, details and details.document])

    def without_secrets(self, document: Json) -> Json:
        return self.redactor.redact(self.order.result.format, document)

    def detail(self, key: str, blank: str) -> Argument:
        """The detail's value, or a blank of the given name if it was left open."""
        self.details.append(key)
        details = self.order.details
        if details is None or key not in details.values:
            return Placeholder(blank)
        value = self.redactor.redact(details.format, details.values[key], key)
        if name := reference_name(value):
            return Placeholder(name, secret=True)
        if "\0" in value:
            raise refusal("bad-syntax", "No command can carry a NUL character.", key)
        return str(value)


def placeholders_in(arguments: dict[str, Argument]) -> list[Placeholder]:
    return list({blank.name: blank for blank in _blanks(arguments)}.values())


def _blanks(arguments: dict[str, Argument]) -> Iterator[Placeholder]:
    for argument in arguments.values():
        if isinstance(argument, Placeholder):
            yield argument
        elif isinstance(argument, JsonText):
            yield from (Placeholder(name, secret=True) for name in references(argument.value))
