"""Reads a script as the wizard does."""

import json
from textwrap import dedent

from wizard.core.stand_ins import STAND_IN
from wizard.sources import python
from wizard.sources.files import Location, Repository, SourceFile
from wizard.sources.plain import PlainWriter
from wizard.vendors.dts.readers import SOUGHT

IMPORTS = "import copy, json, os, sys, textwrap\nfrom alibabacloud_dts20200101 import models\n"
REQUEST = "models.ConfigureDtsJobRequest"


def read(text, folder=None):
    location = Location(folder / "job.py", Repository(folder)) if folder else None
    return python.read(SourceFile(text, location), SOUGHT)


def script(code):
    return IMPORTS + dedent(code).replace("REQUEST", REQUEST)


def plain(block):
    return PlainWriter().plain(block.arguments)


def all_sent(code, folder=None):
    """Return the arguments of each request, with `?` for each stand-in."""
    blocks = read(script(code), folder).blocks
    return [json.loads(STAND_IN.sub("?", json.dumps(plain(block)))) for block in blocks]


def value_of_x(code, folder=None):
    """Return what the variable `x` holds after the code."""
    (arguments,) = all_sent(dedent(code) + "\nREQUEST(x=x)", folder)
    return arguments["x"]


def place_of(word, text):
    """Return the line and column at which the word first stands."""
    before = text[: text.index(word)]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
