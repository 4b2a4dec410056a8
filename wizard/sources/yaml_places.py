"""Finds where each character of a YAML string is written, whatever the string's style."""

import re
from array import array
from bisect import bisect_right

from wizard.sources.values import Spot

MAX_LANDMARKS = 250_000  # the lines and escapes in strings that are followed to place a finding
# Folding and indentation only ever drop or change these.
BREAKS = "\r\n\x85\u2028\u2029"
SPACES = f" \t{BREAKS}"
ANCHOR_AND_TAG = re.compile(rf"(?:[&!][^{SPACES}]*+|[{SPACES}]++|#[^{BREAKS}]*+)*+")
REST_OF_LINE = re.compile(rf"[^{BREAKS}]*+")
# A stretch is text that the string has letter for letter, perhaps after one escape.
LINE = re.compile(rf"(?P<escape>)(?P<text>[^{SPACES}][^{BREAKS}]*+)")
STRETCH_BY_STYLE = {
    "'": re.compile(rf"(?=[^{SPACES}])(?P<escape>'')?(?P<text>[^'{BREAKS}]*+)"),
    '"': re.compile(
        rf"(?=[^{SPACES}])(?P<escape>\\(?:x..|u.{{4}}|U.{{8}}|[^{BREAKS}]))?"
        rf"(?P<text>[^\\{BREAKS}]*+)"
    ),
}
ESCAPED = dict(zip("0abtnvfreN_LP", "\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029", strict=True))


class Allowance:
    """How many more stretches are followed in one file. Later text gets the last one's place."""

    def __init__(self) -> None:
        self.left = MAX_LANDMARKS


class StringPlaces:
    """The places in one string. They are worked out only for a finding."""

    __slots__ = ("_allowance", "_end", "_file", "_landmarks", "_start", "_style", "_value")

    def __init__(self, value: str, style: str, start: Spot, end: int, allowance: Allowance) -> None:
        self._value = value
        self._style = style  # a quote, `|`, `>`, or nothing
        self._file = start.file
        self._start = start.offset
        self._end = end
        self._allowance = allowance
        # The offsets of the same characters in the value and in the file.
        self._landmarks: tuple[array[int], array[int]] | None = None

    def __call__(self, offset: int) -> Spot:
        if self._landmarks is None:
            self._landmarks = self._find_landmarks()
        in_value, in_file = self._landmarks
        index = bisect_right(in_value, offset) - 1
        following = in_file[index + 1] if index + 1 < len(in_file) else self._end
        written_at = in_file[index] + offset - in_value[index]
        return Spot(self._file, min(written_at, following))

    def _find_landmarks(self) -> tuple["array[int]", "array[int]"]:
        start, end = self._body()
        in_value = array("l", [0])
        in_file = array("l", [start])
        at = 0
        stretches = STRETCH_BY_STYLE.get(self._style, LINE)
        for match in stretches.finditer(self._file.text, start, end):
            if self._allowance.left <= 0:
                break
            self._allowance.left -= 1
            if escape := match["escape"]:
                at = self._value.find(_character_for(escape), at)
                in_value.append(at)
                in_file.append(match.start())
                at += 1
            if text := match["text"].rstrip(" \t"):
                at = self._value.find(text, at)
                in_value.append(at)
                in_file.append(match.start("text"))
                at += len(text)
        return in_value, in_file

    def _body(self) -> tuple[int, int]:
        """Return where the text starts and ends, without its anchor, tag, quotes or header."""
        start = _end_of(ANCHOR_AND_TAG, self._file.text, self._start, self._end)
        if self._style in ("|", ">"):
            return _end_of(REST_OF_LINE, self._file.text, start, self._end), self._end
        if self._style:
            return start + 1, self._end - 1
        return start, self._end


def _end_of(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    match = pattern.match(text, start, end)
    return match.end() if match else start


def _character_for(escape: str) -> str:
    if len(escape) > 2:
        return chr(int(escape[2:], 16))
    return ESCAPED.get(escape[1], escape[1])
