"""Opens a file: asks each reader whether it claims it. Nothing falls back on a default format."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from importlib.util import decode_source
from typing import NoReturn

from wizard.core.catalog.model import Format
from wizard.core.findings import Finding, errors_in
from wizard.core.jsontext import JsonError, parse
from wizard.core.limits import MAX_WORD_BYTES, is_larger
from wizard.core.messages import (
    AllOf,
    AnyOf,
    CatalogText,
    Joined,
    Message,
    Sentences,
    Text,
    at_most,
)
from wizard.core.quoting import shown
from wizard.core.readers import foreign_files
from wizard.core.readers.claims import Claim, claim_of
from wizard.core.readers.opened import (
    OpenedFile,
    OpenedTask,
    OpenError,
    UnrecognisedError,
    lone_document,
)
from wizard.core.readers.positions import Positions
from wizard.core.readers.sizes import refuse_large_document, refuse_large_tasks
from wizard.core.readers.unquote import Source, decoded, unquote
from wizard.operations.opening_code import OpenJson, language_by_content, open_code
from wizard.operations.usage import UsageError
from wizard.sources.files import Location, SourceFile
from wizard.sources.languages import language_by_name, language_of_json
from wizard.vendors import vendors

# JSON in any wrapping starts with a bracket, a quote or a backslash. A comment or a code fence in
# front of it is taken along, so that the JSON reader can name the slip.
# A quoted JDBC URL is not JSON.
JSON_START = re.compile(
    r"""(?:\s++|(?:\#|//|!)[^\r\n]*+)*+
    (?: [{\\`] | /\* | "(?!jdbc:) | \[(?![A-Za-z][\w. -]*\][ \t\r]*+$) | \Z | [\d.-]++\s*+\Z )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
MAX_TASKS_NAMED = 20
ZIP_START = b"PK\x03\x04"
BINARY_PLAN = Message(
    "This is a Terraform plan in its binary form. Give what terraform show -json prints for it."
)
NO_TASK = Message("This file holds no task that the wizard checks.")


def open_file(
    data: bytes | str,
    *,
    forced: Format | None = None,
    expected: Format | None = None,
    location: Location | None = None,
) -> list[OpenedTask]:
    """Return the tasks of a file, or raise OpenError if it has none or a part cannot be read."""
    tasks, about_file = read_tasks(data, forced=forced, expected=expected, location=location)
    _raise_first(errors_in(about_file))
    if not tasks:
        raise OpenError("no-task", Sentences([NO_TASK, *(each.text for each in about_file)]))
    return [replace(opened, findings=(*about_file, *opened.findings)) for opened in tasks]


def read_tasks(
    data: bytes | str,
    *,
    forced: Format | None = None,
    expected: Format | None = None,
    location: Location | None = None,
) -> OpenedFile:
    """Return what a file holds, or raise OpenError. Each task has a name that no other has.

    `forced` is the user's word on the format, and settles it. `expected` is the format that the
    file is wanted for: it settles only a file that nothing else claims or names. Only code with
    a `location` can draw on other files.
    """
    if isinstance(data, bytes) and data.startswith(ZIP_START) and b"tfplan" in data[:100]:
        raise UnrecognisedError(BINARY_PLAN)
    try:
        text = _text_of(data, location)
        tasks, about_file = _open(SourceFile(text, location), forced, expected)
    except JsonError as error:
        raise OpenError(error.code, error.text, error.line, error.column) from None
    # Only code can come to more than it is, and no limit is lower than that of a word.
    if is_larger(text, MAX_WORD_BYTES) or any(opened.is_in_code for opened in tasks):
        refuse_large_tasks(tasks)
    for opened in tasks:
        if wanted := forced or expected:
            _refuse_other_format(opened, wanted, must_hold=forced is not None)
    return OpenedFile(_with_unique_names(tasks), about_file)


def _text_of(data: bytes | str, location: Location | None) -> str:
    try:
        return decoded(data)
    except JsonError as error:
        is_python = location is not None and location.path.suffix == ".py"
        if is_python and error.code == "not-unicode" and isinstance(data, bytes):
            # A Python file may name its encoding, in a line such as `# coding: gbk`.
            with suppress(SyntaxError, ValueError, LookupError):
                return decode_source(data)
        raise


def open_task(
    data: bytes | str,
    *,
    name: str | None = None,
    forced: Format | None = None,
    expected: Format | None = None,
    only: Format | None = None,
    location: Location | None = None,
) -> OpenedTask:
    """Return the file's only task or the one of that name, if it is `readable`."""
    tasks = open_file(data, forced=forced, expected=expected, location=location)
    return readable(choose_task(tasks, name), only=only)


def without_places(tasks: list[OpenedTask]) -> list[OpenedTask]:
    """Return the tasks without the places of their values, which keep all parsed code in memory."""
    return [replace(opened, positions=Positions("")) for opened in tasks]


def readable(opened: OpenedTask, *, only: Format | None = None) -> OpenedTask:
    """Return the task, or raise OpenError if it, or `only` that document, could not be read."""
    errors = errors_in(opened.findings)
    _raise_first([error for error in errors if only is None or error.document == only.id])
    return opened


def _raise_first(errors: list[Finding]) -> None:
    for error in errors:
        raise OpenError(error.code, error.text, error.line or 1, error.column, error.file)


def choose_task(tasks: list[OpenedTask], name: str | None) -> OpenedTask:
    if name is None and (len(tasks) == 1 or tasks[0].is_default):
        return tasks[0]
    matching = [opened for opened in tasks if opened.goes_by(name)]
    if len(matching) > 1:  # a resource's own name means its task with no other variables
        matching = [opened for opened in matching if not opened.is_variant]
    if len(matching) == 1:
        return matching[0]
    if not any(opened.name for opened in tasks):
        raise UsageError(
            Message("The file names no task, so it takes no {option}."), option=["task"]
        )
    names = at_most(MAX_TASKS_NAMED, [_name_and_route(opened) for opened in tasks])
    text = Message("Choose one of the file's tasks with {option}: {names}.", names=AnyOf(names))
    raise UsageError(text, option=["task"])


def _name_and_route(opened: OpenedTask) -> Text:
    """An ID alone does not tell which of a two-way sync's tasks it is."""
    route = opened.task.route
    about = [route.headline]
    if route.direction:
        about.append(route.direction)
    return Message("{name} ({route})", name=shown(opened.name), route=Joined(about))


def _with_unique_names(tasks: list[OpenedTask]) -> list[OpenedTask]:
    """The two directions of a sync share a name, and then each goes by its ID, or its place."""
    if len(tasks) == 1:
        return [replace(tasks[0], name=tasks[0].name or tasks[0].id)]
    counts = Counter(name for opened in tasks for name in {opened.name, opened.id})
    named = []
    for number, opened in enumerate(tasks, 1):
        unique = [name for name in (opened.name, opened.id) if name and counts[name] == 1]
        named.append(replace(opened, name=unique[0] if unique else f"#{number}"))
    return named


def _open(file: SourceFile, forced: Format | None, expected: Format | None) -> OpenedFile:
    def open_json(source: Source) -> list[OpenedTask]:
        return _open_json(source, forced, expected)

    if language := language_by_name(file):
        opened = open_code(file, language, open_json)
        is_yaml_without_task = language == "ros" and opened == OpenedFile([])
        if is_yaml_without_task and file.text.lstrip().startswith(("{", "[")):
            with suppress(JsonError, UnrecognisedError):  # JSON is also YAML, and may be named so
                return OpenedFile(open_json(unquote(file.text)))
        return opened
    try:
        source = unquote(file.text) if JSON_START.match(file.text) else None
    except JsonError:
        source = None  # code can start as JSON does: with a comment, a docstring or a bracket
    if source is None:
        return _open_other_than_json(file, forced, expected, open_json)
    if language := language_of_json(source.value):
        opened = open_code(file, language, open_json)
        if opened.tasks or not forced:
            return opened
    return OpenedFile(open_json(source))


def _open_other_than_json(
    file: SourceFile, forced: Format | None, expected: Format | None, open_json: OpenJson
) -> OpenedFile:
    """Open a text that only seems to be code as code, unless it is a document after all."""
    language = language_by_content(file)
    if language is None:
        if JSON_START.match(file.text):
            unquote(file.text)  # it raises the error that says why this is not JSON
        return OpenedFile(_open_text(file.text, forced, expected))
    try:
        opened = open_code(file, language, open_json)
    except OpenError as error:
        opened = OpenedFile([], (error.finding,))
    if not opened.tasks:
        with suppress(OpenError, JsonError):
            return OpenedFile(_open_text(file.text, None, None))
    return opened


def _open_text(text: str, forced: Format | None, expected: Format | None) -> list[OpenedTask]:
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


def _open_json(source: Source, forced: Format | None, expected: Format | None) -> list[OpenedTask]:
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


def _refuse_other_format(opened: OpenedTask, wanted: Format, *, must_hold: bool) -> None:
    task = opened.task
    if task.product is not wanted.product:
        _holds_other(opened, wanted)
    if wanted.id in task.documents or wanted.id in opened.places:
        return
    # A whole task can be the start of any of its documents.
    if must_hold or not task.route.given:
        _holds_other(opened, wanted)


def _holds_other(opened: OpenedTask, wanted: Format) -> NoReturn:
    held = opened.task.formats or [opened.format]
    text = Message(
        "This holds {held}, not {wanted}.",
        held=AllOf(CatalogText(fmt.title) for fmt in held),
        wanted=CatalogText(wanted.title),
    )
    raise OpenError("wrong-type", text, opened.positions.first_line)
