"""Walks through HCL word by word."""

import re

from wizard.core.messages import Message, Text
from wizard.core.readers.opened import OpenError
from wizard.sources.files import SourceFile
from wizard.sources.hcl.limits import MAX_NESTING, TOO_DEEP, Budget
from wizard.sources.values import Spot

# The ranges are marks on letters, which \w leaves out.
NAME = r"[^\W\d][\w\u0300-\u036f\u0900-\u0eff-]*+"
BLOCK_COMMENT = r"/\*(?:[^*]++|\*(?!/))*+\*/"
COMMENT = rf"(?:\#|//)[^\n]*+|{BLOCK_COMMENT}"
GAP_IN_LINE = rf"(?:[ \t\r]++|{COMMENT})*+"
GAP = rf"(?:[ \t\r\n]++|{COMMENT})*+"
WORD = (
    rf"(?:(?P<name>{NAME})"
    r"|(?P<number>[0-9]++(?:\.[0-9]++)?+(?:[eE][+-]?[0-9]++)?+)"
    r"|(?P<sign>[=!<>]=|&&|\|\||=>|\.\.\.|::|<<|~\}|/\*|.|\Z))"
)
NEXT_WORD = re.compile(GAP + WORD, re.DOTALL)
NEXT_WORD_IN_LINE = re.compile(GAP_IN_LINE + WORD, re.DOTALL)
END_OF_FILE = ""
LINES_IN_STEP = 8

NAME_EXPECTED = Message("a name is expected here")
OPEN_COMMENT = Message("this comment is never closed")
NEVER_CLOSED = Message("this bracket is never closed")


def syntax_error(spot: Spot, cause: Text) -> OpenError:
    return spot.error("bad-syntax", Message("This is not valid HCL: {cause}.", cause=cause))


class Scanner:
    def __init__(self, file: SourceFile, budget: Budget) -> None:
        self.file = file
        self.text = file.text
        self.budget = budget
        self.at = 0
        self.kind = ""  # of the word that was last looked at: name, number or sign
        self.skips_lines = False  # in most brackets, a line end is only a space
        self._word = ""
        self._word_at = -1
        # For each bracket that is open: its spot, and `skips_lines` outside it.
        self._open: list[tuple[Spot, bool]] = []
        self.spend(self.text.count("\n") / LINES_IN_STEP)

    @property
    def spot(self) -> Spot:
        return Spot(self.file, self.at)

    def peek(self) -> str:
        """Move to the start of the next word, and return it."""
        if self.at == self._word_at:
            return self._word
        if self.skips_lines:
            match = NEXT_WORD.match(self.text, self.at)
        else:
            match = NEXT_WORD_IN_LINE.match(self.text, self.at)
        assert match
        assert match.lastgroup
        self.kind = match.lastgroup
        self._word = match[self.kind]
        self.at = self._word_at = match.start(self.kind)
        self.spend(1)
        return self._word

    def take(self) -> str:
        word = self.peek()
        self.at += len(word)
        return word

    def takes(self, word: str) -> bool:
        """Take `word` if it comes next, and return whether it did."""
        if self.peek() != word:
            return False
        self.at += len(word)
        return True

    def expect(self, word: str) -> None:
        if not self.takes(word):
            raise self.error(Message("{word} is expected here", word=word))

    def take_name(self) -> str:
        self.peek()
        if self.kind != "name":
            raise self.error(NAME_EXPECTED)
        return self.take()

    def skip_lines(self) -> str:
        """Move past empty lines and comments, and return the word after them."""
        skips_lines = self.skips_lines
        self.skips_lines = True
        self._word_at = -1
        word = self.peek()
        self.skips_lines = skips_lines
        return word

    def enter(self, spot: Spot, *, skips_lines: bool) -> None:
        """Go one level deeper, as after an opening bracket."""
        self._open.append((spot, self.skips_lines))
        self.skips_lines = skips_lines
        if len(self._open) > MAX_NESTING:
            raise spot.error("too-large", TOO_DEEP)

    def leave(self) -> None:
        _, self.skips_lines = self._open.pop()

    def spend(self, steps: float) -> None:
        # As Budget.spend, which would need a spot for every word.
        self.budget.steps -= steps
        if self.budget.steps < 0:
            raise self.budget.refusal(self.spot)

    def error(self, cause: Text) -> OpenError:
        """Return the error for the next word, which does not belong there."""
        word = self.peek()
        if word == "/*":
            return syntax_error(self.spot, OPEN_COMMENT)
        if word == END_OF_FILE:
            for spot, _ in reversed(self._open):
                if self.text.startswith(("(", "[", "{", "${", "%{"), spot.offset):
                    return syntax_error(spot, NEVER_CLOSED)
        return syntax_error(self.spot, cause)
