"""Finds the calls of one program in a shell script, with the arguments that each would get.

`parser` makes a tree, and `walk` follows it and notes when each variable changes. `calls` then
picks the sought commands, and `expansion` works out only the words that those need.
"""

from wizard.sources.blocks import Found
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought
from wizard.sources.shell.signs import Signs


def read(file: SourceFile, sought: Sought) -> Found:
    signs = Signs(file.text, sought)
    if not signs.may_hold_call() and not signs.may_be_fragment():
        return Found([])
    from wizard.sources.shell.reading import read_script  # noqa: PLC0415 - most have no use for it

    return read_script(file, sought, signs)
