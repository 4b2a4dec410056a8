"""Turns an offset in a text into a line and a column."""

from wizard.core.findings import Place

STRETCH = 1024  # characters


class Lines:
    """It notes where each stretch of the text begins, since a file can have four million lines."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [(1, 1)]  # a line and a column

    def place_at(self, offset: int) -> Place:
        stretch = offset // STRETCH
        while len(self._starts) <= stretch:
            last = len(self._starts) - 1
            self._starts.append(self._counted_from(last, (last + 1) * STRETCH))
        return Place(*self._counted_from(stretch, offset))

    def _counted_from(self, stretch: int, offset: int) -> tuple[int, int]:
        start = stretch * STRETCH
        line, column = self._starts[stretch]
        line_ends = self._text.count("\n", start, offset)
        if line_ends:
            return line + line_ends, offset - self._text.rfind("\n", start, offset)
        return line, column + offset - start
