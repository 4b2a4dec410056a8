"""Follows paths and reads the files that the code opens, through the repository."""

from dataclasses import replace
from pathlib import Path

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.files import UnreadableError
from wizard.sources.python.frames import Frame
from wizard.sources.python.limits import MAX_FILES_READ
from wizard.sources.python.objects import Arguments, FilePath, Object, known_text
from wizard.sources.values import Spot, Unresolved, written_at

MAX_PATH_LENGTH = 1000
SAME_PATH = ("resolve", "absolute")
READING_MODES = ("r", "rt", "rb")


def own_path(frame: Frame, spot: Spot) -> Object:
    """Return `__file__`."""
    location = frame.code.file.location
    return FilePath(location.path, spot) if location else Unresolved("__file__", spot)


def path_of(frame: Frame, parts: list[Object], why: Unresolved) -> Object:
    """Return the path that the parts make. A script is taken to run in its own folder."""
    location = frame.code.file.location
    if location is None:
        return why
    path = location.path.parent
    for index, part in enumerate(parts):
        name = known_text(part)
        if isinstance(part, FilePath) and index == 0:
            path = part.path
        elif name is not None and len(name) < MAX_PATH_LENGTH:
            path /= name
        else:
            return why
    return FilePath(path, why.spot) if len(str(path)) < MAX_PATH_LENGTH else why


def parent_of(file: FilePath) -> FilePath:
    is_named = file.path.name not in ("", "..")
    return replace(file, path=file.path.parent if is_named else file.path / "..")


def opened(frame: Frame, path: Object, mode: Object | None, why: Unresolved) -> Object:
    file = path_of(frame, [path], why)
    if isinstance(file, FilePath) and mode and known_text(mode) not in READING_MODES:
        frame.program.files_written.add(file.path)
        return why
    return file


def call_method(
    frame: Frame, file: FilePath, name: str, arguments: Arguments, why: Unresolved
) -> Object:
    if name in SAME_PATH:
        return file
    if name == "joinpath":
        return path_of(frame, [file, *arguments.positional], why)
    if name == "with_name":
        return path_of(frame, [parent_of(file), *arguments.positional], why)
    if name == "open":
        return opened(frame, file, arguments.get(0, "mode"), why)
    if name in ("read_text", "read_bytes") or (name == "read" and not arguments.positional):
        return text_in(frame, file, why)
    if name in ("write_text", "write_bytes"):
        frame.program.files_written.add(file.path)
    return why


def text_in(frame: Frame, file: FilePath, why: Unresolved) -> Object:
    program = frame.program
    location = frame.code.file.location
    program.files_read += 1
    # What the program writes itself is not what is on the disk now.
    if not location or file.path in program.files_written or program.files_read > MAX_FILES_READ:
        return why
    repository = location.repository
    path: Path = file.path
    try:
        source = repository.kept(("text", path), lambda: repository.read(path))
    except UnreadableError as error:
        text = Message("The file that is opened here is not read: {cause}.", cause=error.cause)
        program.slips[why.spot] = [why.spot.finding(Finding("note", "not-checked", "", text))]
        return why
    return written_at(source, 0, len(source.text))
