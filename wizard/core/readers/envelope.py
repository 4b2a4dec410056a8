"""What a vendor's request or reply holds."""

from dataclasses import dataclass, field

from wizard.core.catalog.model import Json
from wizard.core.paths import JsonPath


@dataclass
class Envelope:
    format: str
    document: Json  # or the string that holds it
    path: JsonPath  # where that stands
    says: str
    facts: dict[str, str] = field(default_factory=dict)
    details: dict[str, Json] = field(default_factory=dict)
    identity: tuple[str, ...] = ()  # the details that name an existing task
    running: Json = None  # what the task has now, where the document holds only part of it
    unread: tuple[str, ...] = ()  # fields that shape the task, and that no export will repeat
