"""The fields of a request or a reply, whatever their letter case, and which of them were read."""

from typing import NamedTuple

from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Json
from wizard.core.paths import JsonPath
from wizard.core.readers.unquote import Source


class Field(NamedTuple):
    name: str  # as the file spells it
    value: Json
    path: JsonPath


def folded(name: str) -> str:
    """The API, the SDKs and Terraform each spell a field in their own case."""
    return name.lower().replace("_", "")


class Fields:
    def __init__(self, source: Source, members: dict[str, Json], path: JsonPath) -> None:
        self.source = source
        self.members = members
        self.path = path
        self._read: set[str] = set()
        self._fields: dict[str, Field] = {}
        self._repeats: list[Field] = []  # the same field in another letter case
        for name, value in members.items():
            self.add(name, Field(name, value, (*path, name)))

    def __contains__(self, name: str) -> bool:
        return folded(name) in self._fields

    def add(self, name: str, field: Field) -> None:
        if name in self:
            self._repeats.append(field)
        else:
            self._fields[folded(name)] = field

    def peek(self, name: str) -> Json:
        field = self._fields.get(folded(name))
        return field.value if field else None

    def word(self, name: str) -> str:
        """Return a field's value as lower-case text, or "" if it has none."""
        value = self.peek(name)
        return "" if value is None else token(value).strip().lower()

    def take(self, *names: str) -> Field | None:
        """Return the first of these fields that has a value, and count it as read."""
        for name in names:
            field = self._fields.get(folded(name))
            if field and _has_value(field):
                self._read.add(folded(name))
                return field
        return None

    def nested(self, name: str) -> "Fields | None":
        field = self._fields.get(folded(name))
        if field is None or not isinstance(field.value, dict):
            return None
        return Fields(self.source, field.value, field.path)

    def lift(self, name: str, prefix: str) -> None:
        """Treat the members of the object `name` as fields of their own, named after `prefix`."""
        nested = self.nested(name)
        if nested is None:
            return
        self.take(name)
        for member, value in nested.members.items():
            self.add(prefix + member, Field(prefix + member, value, (*nested.path, member)))

    def unread_field(self, name: str) -> Field | None:
        """Return the field if it has a value that nothing has read yet."""
        field = self._fields.get(folded(name))
        return field if field and _has_value(field) and folded(name) not in self._read else None

    def unread(self) -> list[Field]:
        fields = [field for name, field in self._fields.items() if name not in self._read]
        return [field for field in (*fields, *self._repeats) if _has_value(field)]


def _has_value(field: Field) -> bool:
    return field.value is not None and field.value != ""
