"""Finds what may be a task by the text alone, so that what is not read is at least named."""

import re
from collections.abc import Iterator

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought
from wizard.sources.ros.limits import MAX_FINDINGS, MAX_MENTIONS
from wizard.sources.values import Spot

LOOKED_AROUND = 200
# Each of the quotes may be escaped, in a template that is inside a string.
TYPE_KEY = re.compile(r"""\bType[\\"']*+\s*+:[\s\\"']*+\Z""")
TYPE_NAME = re.compile(r"[\w:]{1,100}+")
RESOURCE_WORD = re.compile(r"""\bresource[\s\\"']++\Z""")
WORD = re.compile(r"[\w-]++")


def resource_types(file: SourceFile, sought: Sought) -> Iterator[tuple[str, Spot]]:
    """Yield each type of the sought resources that stands after `Type:`."""
    for start, before in _mentions(file.text, sought.ros_prefix):
        name = TYPE_NAME.match(file.text, start)
        if name and TYPE_KEY.search(before):
            yield name.group(), Spot(file, start)


def documents_named(text: str, sought: Sought) -> tuple[str, ...]:
    """Return the properties that hold a document, as far as the text may have them as keys."""
    names = [name.title().replace("_", "") for name in sought.fragment_names]
    # Every template has a section Parameters.
    return tuple(name for name in names if name != "Parameters" and f"{name}:" in text)


def terraform_notes(file: SourceFile, sought: Sought) -> tuple[Finding, ...]:
    text = Message(
        "This Terraform resource inside a template is not checked. Check it in a .tf file."
    )
    starts = [
        start
        for start, before in _mentions(file.text, sought.terraform_prefix)
        if RESOURCE_WORD.search(before)
    ]
    return tuple(_not_checked(Spot(file, start), text) for start in starts[:MAX_FINDINGS])


def command_notes(file: SourceFile, sought: Sought) -> list[Finding]:
    """Return a note for each sought command in a script, such as a CI job's."""
    program, product = sought.command
    if product not in file.text:
        return []
    notes = []
    for start, _ in _mentions(file.text, f"{program} "):
        if action := _action_in(file.text[start + len(program) : start + LOOKED_AROUND], sought):
            text = Message(
                "This {action} command is inside YAML or a template, so it is not checked. "
                "Move it to a .sh file.",
                action=action,
            )
            notes.append(_not_checked(Spot(file, start), text))
    return notes[:MAX_FINDINGS]


def _action_in(arguments: str, sought: Sought) -> str | None:
    """Return the sought action that follows a program's name, perhaps after some options."""
    program, product = sought.command
    words = WORD.findall(arguments.partition(f"{program} ")[0])
    if product not in words[:-1]:
        return None
    written = words[words.index(product) + 1].replace("-", "").lower()
    return next((action for action in sought.actions if action.lower() == written), None)


def _not_checked(spot: Spot, text: Message) -> Finding:
    return spot.finding(Finding("note", "not-checked", "", text))


def _mentions(text: str, word: str) -> Iterator[tuple[int, str]]:
    """Yield where the word is, outside of comment lines, and the text just before it."""
    start = text.find(word)
    for _ in range(MAX_MENTIONS):
        if start < 0:
            return
        before = text[max(start - LOOKED_AROUND, 0) : start]
        _, _, line = before.rpartition("\n")
        if not line.lstrip().startswith("#"):
            yield start, before
        start = text.find(word, start + len(word))
