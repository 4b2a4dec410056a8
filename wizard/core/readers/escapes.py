"""Finds where a character of a string's value is written, though escapes make the text longer."""

import re
from bisect import bisect_left
from collections.abc import Callable

# One character as JSON escapes it. A pair of surrogates is one character too.
ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")

# Turns an offset in a string's value into one in the text that the string is written in.
ToWritten = Callable[[int], int]


def through_escapes(string: re.Match[str]) -> ToWritten:
    """Return the mapping for a JSON string, which was matched with its quotes."""
    first = string.start() + 1
    offsets = []  # of each escaped character, in the value
    extra_lengths = [0]  # how much longer the written form is, after so many escapes
    for escape in ESCAPE.finditer(string.string, first, string.end()):
        offsets.append(escape.start() - first - extra_lengths[-1])
        extra_lengths.append(extra_lengths[-1] + len(escape.group()) - 1)
    return lambda offset: first + offset + extra_lengths[bisect_left(offsets, offset)]
