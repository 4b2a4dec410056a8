"""A value that was cut from code without its name, such as `jsonencode({...})`."""

from dataclasses import replace

from wizard.core.readers.opened import OpenedTask
from wizard.sources.blocks import NO_NAME, Block
from wizard.sources.code_source import CodeSource
from wizard.sources.plain import PlainWriter


def source_of(blocks: list[Block]) -> CodeSource | None:
    """Return the JSON in such a value, if that is what the blocks are. It raises OpenError."""
    if len(blocks) != 1 or NO_NAME not in blocks[0].arguments.members:
        return None
    block = blocks[0]
    source = CodeSource(block.arguments.members[NO_NAME].value, PlainWriter(), block.findings)
    if isinstance(source.value, str):
        inner = source.inside((), source.value)
        source.value = inner.value
        source.findings += inner.findings
    return source


def in_code(tasks: list[OpenedTask]) -> list[OpenedTask]:
    return [replace(opened, is_in_code=True) for opened in tasks]
