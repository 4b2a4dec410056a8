"""Arguments that were cut from their resource or call, such as `reserve = "..."`."""

from wizard.sources.blocks import Block
from wizard.vendors.dts.readers.code.request import CodeRequest


def request_of(block: Block) -> CodeRequest | None:
    return CodeRequest(action="", arguments=block.arguments, facts={})
