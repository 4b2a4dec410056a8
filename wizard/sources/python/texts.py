"""Puts strings together and rewrites them, so that each character keeps its place."""

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from wizard.core.limits import MAX_FILE_BYTES
from wizard.core.readers.opened import OpenError
from wizard.sources.plain import PlainWriter
from wizard.sources.python.frames import Frame
from wizard.sources.python.freezing import as_unresolved
from wizard.sources.python.limits import MAX_PIECES, MAX_STEPS
from wizard.sources.python.objects import Object
from wizard.sources.values import Encoded, Piece, Scalar, Spot, String, Unresolved, joined, made_at

Part = String | Unresolved
CHARACTERS_PER_STEP = 400
PIECES_PER_STEP = 8


class Edit(NamedTuple):
    start: int
    end: int
    new: Part | None = None


@dataclass(frozen=True, slots=True)
class _Shifted:
    """The places of a piece that was cut from another."""

    spot_at: Callable[[int], Spot]
    by: int

    def __call__(self, offset: int) -> Spot:
        return self.spot_at(self.by + offset)


def text_of(frame: Frame, value: Object) -> Part:
    """Return what `str` makes of a value."""
    if isinstance(value, String):
        return value
    if isinstance(value, Scalar):
        return made_at(str(value.value), value.spot)
    if isinstance(value, Encoded):
        return _written(frame, value)
    return as_unresolved(value)


def _written(frame: Frame, encoded: Encoded) -> Part:
    unresolved = Unresolved("json.dumps()", encoded.spot)
    if not frame.program.may_follow(encoded.spot):
        return unresolved
    writer = PlainWriter()
    try:
        text = str(writer.plain(encoded))
    except OpenError:
        frame.memory.steps.take(MAX_STEPS // 3, encoded.spot)
        return unresolved
    frame.memory.steps.take(len(text) // 8, encoded.spot)
    return unresolved if writer.unresolved else made_at(text, encoded.spot)


def concatenated(frame: Frame, parts: Iterable[Part], spot: Spot) -> Part:
    """Return the parts as one string. One that grows past the limits is unresolved."""
    parts = list(parts)
    strings = [part for part in parts if isinstance(part, String)]
    pieces = sum(len(string.pieces) for string in strings)
    if pieces > MAX_PIECES:
        return Unresolved("long-text", spot)
    frame.memory.steps.take(pieces // PIECES_PER_STEP, spot)
    length = sum(len(piece.text) for string in strings for piece in string.pieces)
    if length > MAX_FILE_BYTES // 2:
        return Unresolved("long-text", spot)
    if not frame.program.may_follow(spot) and length > CHARACTERS_PER_STEP:
        return Unresolved("long-text", spot)
    # Any use of the string writes out its text, and keeps that.
    frame.memory.steps.take(length // CHARACTERS_PER_STEP, spot)
    string = joined(parts, spot)
    if len(string.pieces) == 1 and string.pieces[0].unresolved:
        return string.pieces[0].unresolved
    return string


def edited(frame: Frame, string: String, edits: Iterable[Edit]) -> Part:
    """Return the string with the edits made. They are in order, and in no unresolved part."""
    taken = list(islice(edits, MAX_PIECES))
    frame.memory.steps.take(len(taken) + len(string.pieces), string.spot)
    if len(taken) == MAX_PIECES:
        return Unresolved("long-text", string.spot)
    waiting = list(reversed(string.pieces))
    piece_start = 0
    at = 0
    parts: list[Part] = []
    length = len(string.text)
    for edit in [*taken, Edit(length, length)]:
        while at < edit.start:
            piece = waiting[-1]
            piece_end = piece_start + len(piece.text)
            if at >= piece_end:
                waiting.pop()
                piece_start = piece_end
                continue
            end = min(edit.start, piece_end)
            parts.append(String((_cut(piece, at - piece_start, end - piece_start),), string.spot))
            at = end
        if edit.new:
            parts.append(edit.new)
        at = edit.end
    return concatenated(frame, parts, string.spot)


def _cut(piece: Piece, start: int, end: int) -> Piece:
    if piece.unresolved:
        return piece
    places = piece.spot_at
    # One shift on top of another would make a chain as long as the program.
    if isinstance(places, _Shifted):
        return Piece(piece.text[start:end], _Shifted(places.spot_at, places.by + start))
    return Piece(piece.text[start:end], _Shifted(places, start))


def stripped(frame: Frame, string: String, method: str) -> Part:
    text = string.text
    start = 0 if method == "rstrip" else len(text) - len(text.lstrip())
    end = len(text) if method == "lstrip" else max(len(text.rstrip()), start)
    return edited(frame, string, [Edit(0, start), Edit(end, len(text))])


def with_replaced(frame: Frame, string: String, old: str, new: Part) -> Part:
    def edits() -> Iterable[Edit]:
        at = string.text.find(old)
        while at >= 0:
            yield Edit(at, at + len(old), new)
            at = string.text.find(old, at + len(old))

    return edited(frame, string, edits())


def dedented(frame: Frame, string: String) -> Part:
    text = string.text
    frame.memory.steps.take(len(text) // 50, string.spot)
    if text.count("\n") >= MAX_PIECES:
        return Unresolved("long-text", string.spot)
    edits = []
    at = 0
    for line, shorter in zip(text.split("\n"), textwrap.dedent(text).split("\n"), strict=True):
        edits.append(Edit(at, at + len(line) - len(shorter)))
        at += len(line) + 1
    return edited(frame, string, edits)
