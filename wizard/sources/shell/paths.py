"""Reads the files that a script names. It is taken to run in its own folder."""

from pathlib import Path
from typing import TYPE_CHECKING

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.stand_ins import START, stand_in
from wizard.sources.files import UnreadableError
from wizard.sources.shell.expanded import Expanded, concatenated, unknown
from wizard.sources.shell.script import with_plain_line_ends
from wizard.sources.shell.variables import FILE_PREFIX, FOLDER
from wizard.sources.values import Spot, String, made_at

if TYPE_CHECKING:
    from wizard.sources.shell.expansion import Expander

# As values these two are unresolved, since they depend on where the repository is checked out.
SCRIPT_PATH = "$0"
SCRIPT_FOLDER = "dirname($0)"
PATH_NAMES = (SCRIPT_PATH, SCRIPT_FOLDER)
MAX_PATH_LENGTH = 4096
STEPS_FOR_A_FILE = 100


def working_folder(expander: "Expander", moment: int, spot: Spot) -> Expanded:
    binding = expander.variables.binding(FOLDER, moment)
    if binding is None:
        return unknown(SCRIPT_FOLDER, spot)
    items = expander.items_of(binding)
    return items[0] if items else unknown("$PWD", spot)


def full_path(expander: "Expander", path: Expanded, moment: int) -> Expanded:
    """Return the path with the working folder in front, if it is relative."""
    if path.text.startswith(("/", "~", START)):
        return path
    spot = path.string.spot
    parts = [working_folder(expander, moment, spot), Expanded(made_at("/", spot)), path]
    return concatenated(expander.script, parts, spot)


def _text_of(path: Expanded) -> str:
    """Return the path with no number in its stand-ins, which tells apart two uses of one folder."""
    pieces = path.string.pieces
    return "".join(
        stand_in(each.unresolved.name) if each.unresolved else each.text for each in pieces
    )


def name_as_variable(expander: "Expander", path: Expanded, moment: int) -> str:
    """Return the name under which the variables keep a file that the script writes."""
    full = full_path(expander, path, moment)
    name = FILE_PREFIX + _text_of(full)[:MAX_PATH_LENGTH].replace("/./", "/")
    expander.script.spend(len(full.string.pieces))
    for piece in full.string.pieces:
        unresolved = piece.unresolved
        # Two results of `mktemp` have one stand-in, and are two files.
        if unresolved and not unresolved.variable and unresolved.name not in PATH_NAMES:
            name += f" {unresolved.spot.offset}"
    return name


def content_of(expander: "Expander", path: Expanded, moment: int) -> Expanded:
    if path.piped:
        return path.piped
    spot = path.string.spot
    not_known = unknown("file()", spot).with_findings(path.findings)
    if written := expander.variables.binding(name_as_variable(expander, path, moment), moment):
        items = expander.items_of(written)
        return items[0] if items else not_known

    location = expander.script.file.location
    relative = _text_of(full_path(expander, path, moment)).replace(stand_in(SCRIPT_FOLDER), ".", 1)
    if location is None or START in relative or relative.startswith(("/dev/", "~")):
        return not_known
    expander.script.spend(STEPS_FOR_A_FILE)
    real = location.path.parent / Path(relative[:MAX_PATH_LENGTH])
    try:
        file = location.repository.read(real)
    except UnreadableError as error:
        text = Message("The file that is named here is not read: {cause}.", cause=error.cause)
        return not_known.with_findings([spot.finding(Finding("note", "not-checked", "", text))])
    expander.script.spend_on_text(len(file.text))
    content = Expanded(String((with_plain_line_ends(file),), Spot(file, 0)))
    if content.looks_like_json:
        location.repository.drawn_on.add(location.repository.real_path(real))
    return content
