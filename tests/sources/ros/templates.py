"""Writes small templates, and reads them."""

from pathlib import Path
from textwrap import dedent, indent

from wizard.sources import ros
from wizard.sources.files import Location, Repository, SourceFile
from wizard.sources.plain import PlainWriter
from wizard.vendors.dts.readers import SOUGHT

SYNC = "ALIYUN::DTS::SynchronizationJob2"


def template(properties, before="", kind=SYNC):
    return (
        f"{dedent(before)}\nResources:\n  Copy:\n    Type: {kind}\n    Properties:\n"
        + indent(dedent(properties), " " * 6)
        + "\n"
    )


def read(text, name=None):
    location = Location(Path(name), Repository(Path())) if name else None
    return ros.read(SourceFile(text, location), SOUGHT)


def only_block(text):
    [block] = read(text).blocks
    return block


def value_of(expression, before=""):
    """Return what one expression comes to, with its spots."""
    return only_block(template(f"X: {expression}", before)).arguments.members["X"].value


def plain_of(expression, before=""):
    return PlainWriter().plain(value_of(expression, before))


def place_of(text, word):
    """Return the line and the column at which `word` first stands."""
    before = text[: text.index(word)]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1


def placed(findings):
    return [(each.severity, each.code, each.line, each.column) for each in findings]
