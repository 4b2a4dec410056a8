"""Opens a document: unwraps it, finds its format, and remembers the line of each key."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from wizard.core.catalog.model import Format, Json
from wizard.core.documents import flatten
from wizard.core.documents.draft import Intent
from wizard.core.findings import Finding
from wizard.core.jsontext import JsonError
from wizard.core.paths import JsonPath
from wizard.core.quoting import listed, shortened
from wizard.core.readers.unquote import decoded, inside, key_offsets, unwrap
from wizard.vendors import find_format, product, vendor_ids
from wizard.vendors.datafusion.lines import could_be_lines, read_lines
from wizard.vendors.dts.readers import requests as dts

ENVELOPES = (dts.open_envelope,)


class OpenError(Exception):
    def __init__(self, code: str, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.finding, self.line, self.column = Finding("error", code, "", message), line, column


@dataclass
class Opened:
    format: Format
    document: Json
    facts: dict[str, str] = field(default_factory=dict)
    details: dict[str, Json] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    text: str = ""  # the JSON whose lines are the input's
    within: JsonPath = ()  # where the document stands in that
    first_line: int = 1
    running: Json = None
    offsets: dict[JsonPath, int] | None = None  # where each key stands, if `text` is not JSON
    identity: tuple[str, ...] = ()  # the details that name an existing task

    def details_for(self, intent: Intent | None) -> dict[str, Json]:
        """A new task does not take over the IDs of the one that a reply describes."""
        spent = self.identity if intent == "create" else ()
        return {key: value for key, value in self.details.items() if key not in spent}

    def line_of(self, key: str, paths: Mapping[str, JsonPath]) -> int:
        """The key's line or, for one that is missing or inside a string, that of what holds it."""
        path = (*self.within, *paths.get(key, (key.partition("/")[0],)))
        found = (self._offsets.get(path[:length]) for length in range(len(path), 0, -1))
        at = next(filter(None, found), None)
        return self.first_line if at is None else bisect_left(self._line_ends, at) + 1

    @cached_property
    def _offsets(self) -> dict[JsonPath, int]:
        return key_offsets(self.text) if self.offsets is None else self.offsets

    @cached_property
    def _line_ends(self) -> list[int]:
        return [end.start() for end in re.finditer("\n", self.text)]


def open_document(data: bytes | str, fmt: Format | None = None) -> Opened:
    """Raises OpenError for what cannot be read. It never repairs anything."""
    try:
        return _open(decoded(data), fmt)
    except JsonError as error:
        raise OpenError(error.code, str(error), error.line, error.column) from None


def _open(text: str, asked: Format | None) -> Opened:
    if (asked is None or asked.id == "datafusion") and could_be_lines(
        text, expected=asked is not None
    ):
        document, offsets = read_lines(text)
        fmt = asked or find_format("datafusion")
        return Opened(fmt, document, text=text, offsets=offsets)
    value, written, findings = unwrap(text)
    first_line = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
    envelopes = (read(value) for read in ENVELOPES) if isinstance(value, dict) else ()
    envelope = next(filter(None, envelopes), None)
    holder = find_format(envelope.format) if envelope else None
    # A document with one stray key of a request is still a document.
    if holder and (
        _knows_a_key(holder.product.main_format, value)
        or (asked and asked.product is not holder.product)
    ):
        holder = None
    if envelope is None or holder is None:
        fmt = _fitting(asked or _guessed(value), value, first_line)
        return Opened(fmt, value, findings=list(findings), text=written, first_line=first_line)
    if asked and asked is not holder:
        raise OpenError("wrong-type", f"This holds {holder.title}, not {asked.title}.", first_line)
    document = envelope.document
    if isinstance(document, str):
        document = inside(document, written, key_offsets(written).get(envelope.path, 0)).value
    notes = [*findings, Finding("note", "read-as", "", envelope.says)]
    if envelope.unread:
        names = listed((shortened(name) for name in envelope.unread[:20]), "and")
        message = f"Not read, so not in any exported command: {names}. Add what you need by hand."
        notes.append(Finding("warning", "read-as", "", message))
    fmt = _fitting(holder, document, first_line)
    opened = Opened(fmt, document, envelope.facts, envelope.details, notes, written, envelope.path)
    opened.first_line, opened.identity = first_line, envelope.identity
    opened.running = envelope.running
    return opened


def _knows_a_key(fmt: Format, document: dict[str, Json]) -> bool:
    # A nested object may also be a request's own field, so only plain keys tell.
    return any(key in fmt.parameters for key in document)


def _is_own(fmt: Format, key: str) -> bool:
    return fmt.field_key(key) in fmt.parameters or (key != "" and key in fmt.containers)


def _guessed(document: Json) -> Format:
    """The first format that knows one of the keys, or else the first of the right shape."""
    shaped = []
    for name in vendor_ids():
        for fmt in product(name).formats.values():
            entries = fmt.containers[""].entries
            if entries and flatten.entry_key(entries, document):
                return fmt  # one entry without its list
            if fmt.fits(document):
                if entries or any(_is_own(fmt, key) for key in document):
                    return fmt
                shaped.append(fmt)
    if not shaped:
        raise OpenError("wrong-type", "This is JSON, but neither an object nor a list.")
    return shaped[0]


def _fitting(fmt: Format, document: Json, line: int) -> Format:
    if fmt.fits(document):
        return fmt
    shape = "a list, in [ and ]" if fmt.containers[""].entries else "an object, in { and }"
    raise OpenError("wrong-type", f"A {fmt.title} document is {shape}.", line)
