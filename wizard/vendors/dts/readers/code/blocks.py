"""Turns the blocks of one file into tasks."""

from importlib import import_module

from wizard.core.catalog.model import Product
from wizard.core.findings import Finding
from wizard.core.readers.opened import OpenedFile, OpenError
from wizard.core.readers.sizes import refuse_many_tasks
from wizard.sources.blocks import Block
from wizard.sources.plain import PlainWriter
from wizard.vendors.dts.readers.code.request import CodeRequest
from wizard.vendors.dts.readers.code.tasks import task_of


def read_blocks(product: Product, blocks: list[Block]) -> OpenedFile:
    requests = []
    findings = []
    for block in blocks:
        request = _request_of(block)
        if isinstance(request, Finding):
            findings.append(request)
        elif request:
            requests.append((block, request))
    refuse_many_tasks(len(requests))
    tasks = []
    writer = PlainWriter()  # one for the file, since the limits are for the file
    for block, request in requests:
        try:
            tasks.append(task_of(product, block, request, writer))
        except OpenError as error:
            if error.finding.code == "too-large":
                raise
            findings.append(error.finding)
    return OpenedFile(tasks, tuple(findings))


def _request_of(block: Block) -> CodeRequest | Finding | None:
    """Return the block's call, the note that it is not checked, or None if it is no task."""
    # Each kind of container has a module here, with this one function.
    module = import_module(f"{__package__}.{block.container}")
    request: CodeRequest | Finding | None = module.request_of(block)
    return request
