"""Takes strings apart and rewrites them, so that each character keeps its place."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable
from functools import cache

from wizard.sources.values import Piece, Spot, String

# Returns what a match stands for.
Replace = Callable[[re.Match[str]], str]


def replaced(string: String, pattern: re.Pattern[str], replace: Replace) -> String:
    """Return the string with each match replaced, as for escapes. No match spans two pieces."""
    pieces = [
        piece if piece.unresolved else _replaced_in(piece, pattern, replace)
        for piece in string.pieces
    ]
    return String(tuple(pieces), string.spot)


def sliced(string: String, start: int, end: int) -> String:
    """Return `string.text[start:end]`. An unresolved part is taken whole, if it starts there."""
    pieces = []
    at = 0
    for piece in string.pieces:
        first = max(start - at, 0)
        last = min(end - at, len(piece.text))
        at += len(piece.text)
        if first >= last or (piece.unresolved and first > 0):
            continue
        pieces.append(piece if piece.unresolved else _part_of(piece, first, last))
    return String(tuple(pieces), string.spot_at(start))


def _part_of(piece: Piece, first: int, last: int) -> Piece:
    if first == 0:
        return Piece(piece.text[:last], piece.spot_at)
    return Piece(piece.text[first:last], lambda offset: piece.spot_at(first + offset))


def _replaced_in(piece: Piece, pattern: re.Pattern[str], replace: Replace) -> Piece:
    text = pattern.sub(replace, piece.text)
    if text == piece.text:
        return piece

    # Worked out only for a finding, since a long list has 100,000 escapes.
    @cache
    def landmarks() -> tuple["array[int]", "array[int]"]:
        new_offsets = array("l", [0])
        old_offsets = array("l", [0])
        for match in pattern.finditer(piece.text):
            start = new_offsets[-1] + match.start() - old_offsets[-1]
            new_offsets.append(start + len(replace(match)))
            old_offsets.append(match.end())
        return new_offsets, old_offsets

    def spot_at(offset: int) -> Spot:
        new_offsets, old_offsets = landmarks()
        index = bisect_right(new_offsets, offset) - 1
        return piece.spot_at(old_offsets[index] + offset - new_offsets[index])

    return Piece(text, spot_at)
