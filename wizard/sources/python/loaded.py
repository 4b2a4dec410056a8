"""The dict that `json.loads` makes of a text. It is only read if someone looks into it."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from wizard.core.jsontext import count_keys
from wizard.sources.python.data import DataReader
from wizard.sources.values import Map, Member, String, Unresolved, Value, any_members


class LoadedMembers(Mapping[str, Member]):
    def __init__(self, text: String, start: int, reader: DataReader) -> None:
        self.text = text
        self._start = start
        self._reader = reader

    @cached_property
    def _members(self) -> Mapping[str, Member]:
        if count_keys(self.text.text) <= self._reader.values_left:  # counting is far quicker
            data = self._reader.read(self.text.text, self._start, self.text.spot_at)
            if data and isinstance(data.value, Map):
                return data.value.members
        return any_members(Unresolved("json.loads()", self.text.spot))

    def __getitem__(self, key: str) -> Member:
        return self._members[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def text_loaded_as(value: Value) -> String | None:
    """Return the JSON text that the value was loaded from, if it is unchanged since."""
    if isinstance(value, Map) and isinstance(value.members, LoadedMembers):
        return value.members.text
    return None
