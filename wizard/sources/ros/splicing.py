"""Puts values into a string, so that every character keeps its place."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from wizard.sources.ros.limits import Budget
from wizard.sources.values import Piece, Spot, String, Unresolved, joined

Part = String | Unresolved


class Edit(NamedTuple):
    start: int
    end: int
    new: Part


def spliced(string: String, edits_in: Callable[[str], Iterable[Edit]], budget: Budget) -> Part:
    """Return the string with the edits that `edits_in` names, in order, for each known stretch."""
    budget.spend(string.spot, steps=len(string.pieces), characters=len(string.text))
    return concatenated(_parts(string, edits_in), string.spot, budget)


def concatenated(parts: Iterable[Part], spot: Spot, budget: Budget) -> Part:
    """Return the parts as one string or, if one unresolved value is all there is, as that."""
    string = joined((_paid_for(part, spot, budget) for part in parts), spot)
    if len(string.pieces) == 1 and string.pieces[0].unresolved:
        return string.pieces[0].unresolved
    return string


def in_one_piece(string: String) -> String:
    """Return a known string as one piece, which is quick to slice."""
    if len(string.pieces) == 1:
        return string
    return String((Piece(string.text, string.spot_at),), string.spot)


def part_of(string: String, start: int, end: int) -> String:
    """Return a slice of a string in one piece. Its own spot is the whole string's."""
    piece = string.pieces[0]
    part = Piece(piece.text[start:end], lambda offset: piece.spot_at(start + offset))
    return String((part,), string.spot)


def _parts(string: String, edits_in: Callable[[str], Iterable[Edit]]) -> Iterator[Part]:
    for is_known, pieces in groupby(string.pieces, key=lambda piece: piece.unresolved is None):
        stretch = String(tuple(pieces), string.spot)
        if not is_known:
            yield stretch
            continue
        stretch = in_one_piece(stretch)
        done = 0
        for edit in edits_in(stretch.text):
            yield part_of(stretch, done, edit.start)
            yield edit.new
            done = edit.end
        yield part_of(stretch, done, len(stretch.text))


def _paid_for(part: Part, spot: Spot, budget: Budget) -> Part:
    if isinstance(part, String):
        budget.spend(spot, steps=max(len(part.pieces), 1), characters=len(part.text))
    else:
        budget.spend(spot)
    return part
