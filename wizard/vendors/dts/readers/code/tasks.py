"""Reads one call in code as a task."""

from dataclasses import replace

from wizard.core.catalog.model import Product
from wizard.core.readers.opened import OpenedTask
from wizard.sources.blocks import Block
from wizard.sources.code_source import CodeSource
from wizard.sources.plain import PlainWriter
from wizard.vendors.dts.readers.code.request import CodeRequest
from wizard.vendors.dts.readers.fields import Fields
from wizard.vendors.dts.readers.requests import read_request


def task_of(
    product: Product, block: Block, request: CodeRequest, writer: PlainWriter
) -> OpenedTask:
    arguments = replace(request.arguments, spot=block.spot)
    source = CodeSource(arguments, writer, (*block.findings, *request.findings))
    opened = read_request(product, Fields(source, source.value, ()))
    route = opened.task.route.with_facts(request.facts)
    return replace(
        opened,
        task=replace(opened.task, route=route),
        name=block.name or opened.name,
        is_in_code=True,
    )
