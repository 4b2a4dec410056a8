"""Opens JSON or `key=value` text: asks each reader and each format whether it claims it."""

from contextlib import suppress

from wizard.core.catalog.model import Format
from wizard.core.jsontext import parse
from wizard.core.messages import (
    CatalogText,
    Message,
)
from wizard.core.readers import foreign_files
from wizard.core.readers.claims import Claim, claim_of
from wizard.core.readers.opened import (
    OpenedTask,
    OpenError,
    UnrecognisedError,
    lone_document,
)
from wizard.core.readers.sizes import refuse_large_document
from wizard.core.readers.unquote import Source
from wizard.vendors import vendors


def open_text(text: str, forced: Format | None, expected: Format | None) -> list[OpenedTask]:
    if forced and (tasks := forced.product.vendor.readers.read_text_as(forced, text)):
        return tasks
    for vendor in vendors():
        if tasks := vendor.readers.read_text(vendor, text):
            return tasks
    if foreign := foreign_files.foreign_text(text):
        raise UnrecognisedError(foreign)
    if expected and (tasks := expected.product.vendor.readers.read_text_as(expected, text)):
        return tasks
    if forced or expected:
        parse(text)  # it raises the error that says why this is not JSON
    raise UnrecognisedError(foreign_files.unknown_text(text))


def open_as_json(
    source: Source, forced: Format | None, expected: Format | None
) -> list[OpenedTask]:
    if forced:
        return _open_json_as(forced, source)
    fmt = expected
    claim = claim_of(expected, source.value) if expected else Claim.NONE
    for vendor in vendors():
        if tasks := vendor.readers.read_json(vendor, source):
            return tasks
        # Of equal claims, that of the expected format wins, or else the first.
        for candidate in vendor.product.formats.values():
            if claim is Claim.EXACT:
                break
            other_claim = claim_of(candidate, source.value)
            if other_claim > claim:
                fmt = candidate
                claim = other_claim
        if claim is Claim.EXACT and fmt and fmt.product.vendor is vendor:
            break  # which spares loading the other vendors
    foreign = foreign_files.foreign_json(source.value)
    if foreign and claim is not Claim.EXACT:
        raise UnrecognisedError(foreign)
    if fmt is None:
        refuse_large_document(source.value, source.positions.first_line)
        raise UnrecognisedError(foreign_files.unknown_json(source.value))
    return [_lone_document(fmt, source)]


def _open_json_as(fmt: Format, source: Source) -> list[OpenedTask]:
    vendor = fmt.product.vendor
    # A request or a reply is still taken apart. Any other verdict on the file is overruled.
    with suppress(UnrecognisedError):
        tasks = vendor.readers.read_json(vendor, source)
        if tasks and not tasks[0].is_lone_document:
            return tasks
    return [_lone_document(fmt, source)]


def _lone_document(fmt: Format, source: Source) -> OpenedTask:
    is_list = fmt.containers[""].entries is not None
    is_for_its_rules = fmt.whole and isinstance(source.value, list)  # they can name the cause
    if not is_for_its_rules and not isinstance(source.value, list if is_list else dict):
        title = CatalogText(fmt.title)
        if is_list:
            text = Message("A {format} document is a list, in [ and ].", format=title)
        else:
            text = Message("A {format} document is an object, in {{ and }}.", format=title)
        raise OpenError("wrong-type", text, source.positions.first_line)
    return lone_document(fmt, source.value, source.positions, source.findings)
