"""Reads properties that were cut from their resource, such as one document."""

from wizard.core.readers.opened import OpenError
from wizard.sources.blocks import Block, Found
from wizard.sources.files import SourceFile
from wizard.sources.ros.evaluation import Evaluator
from wizard.sources.ros.limits import Budget
from wizard.sources.ros.parsed import value_in
from wizard.sources.ros.yaml_template import parse_yaml
from wizard.sources.values import Map


def read_fragment(file: SourceFile, documents: tuple[str, ...]) -> Found:
    try:
        return Found(_blocks(file, documents))
    except OpenError:
        if file.text.lstrip().startswith(tuple(f"{name}:" for name in documents)):
            raise
        return Found([])  # any YAML may have such a key somewhere


def _blocks(file: SourceFile, documents: tuple[str, ...]) -> list[Block]:
    parsed = parse_yaml(file)
    if parsed.error:
        raise parsed.error
    if len(parsed.roots) != 1:
        return []
    [root] = parsed.roots
    written = value_in(root, "Properties") or root
    if not isinstance(written, Map) or not any(name in written.members for name in documents):
        return []
    evaluator = Evaluator(root, written, parsed.slips, Budget())
    properties = evaluator.value_of(written)
    if not isinstance(properties, Map):
        return []
    block = Block(
        container="fragment",
        kind="",
        name="",
        arguments=properties,
        spot=written.spot,
        findings=evaluator.findings,
    )
    return [block]
