"""Lets a parser read a string as if it were a file."""

from wizard.core.findings import Place
from wizard.sources.files import SourceFile
from wizard.sources.values import String


class InnerText(SourceFile):
    """The text of a string. Each place in it is where that character is really written.

    It has no location, so nothing in it can lead to a file on the disk.
    """

    def __init__(self, string: String) -> None:
        super().__init__(string.text)
        self._string = string

    def place_at(self, offset: int) -> Place:
        return self._string.spot_at(offset).place
