"""The text of a script with plain line ends, and the count of the work that it causes."""

import re

from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.files import SourceFile
from wizard.sources.shell.limits import CHARACTERS_IN_STEP, MAX_LINES, MAX_STEPS
from wizard.sources.strings import replaced
from wizard.sources.values import Piece, Spot, String, written_at

CRLF = re.compile("\r\n")
TOO_MANY_LINES = Message("A script may have at most {limit} lines.", limit=f"{MAX_LINES:,}")
TOO_MANY_STEPS = Message(
    "Reading this script takes more than {limit} steps, each about one word. "
    "Move its tasks into a smaller script.",
    limit=f"{MAX_STEPS:,}",
)


def with_plain_line_ends(file: SourceFile) -> Piece:
    """Return the text of a file as git would check it out on Linux."""
    if file.text.count("\n") > MAX_LINES:
        raise OpenError("too-large", TOO_MANY_LINES)
    whole = written_at(file, 0, len(file.text))
    return replaced(whole, CRLF, lambda match: "\n").pieces[0]


class Script:
    """Every offset in this package is one in `text`. Only a Spot has one in the file."""

    def __init__(self, file: SourceFile) -> None:
        whole = with_plain_line_ends(file)
        self.file = file
        self.text = whole.text
        self.spot = whole.spot_at
        self._steps = 0

    def string(self, start: int, end: int) -> String:
        piece = Piece(self.text[start:end], lambda offset: self.spot(start + offset))
        return String((piece,), self.spot(start))

    def holds(self, start: int, end: int, spot: Spot) -> bool:
        """Return whether `spot` is between the two offsets."""
        if spot.file is not self.file:
            return False
        return self.spot(start).offset <= spot.offset < self.spot(end).offset

    def spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise OpenError("too-large", TOO_MANY_STEPS)

    def spend_on_text(self, length: int) -> None:
        self.spend(length // CHARACTERS_IN_STEP)
