"""Which exports each format has."""

from wizard.catalog.model import Format
from wizard.exports import plain
from wizard.exports.base import Export, Order, Output
from wizard.exports.gate import cleared


def exports_for(fmt: Format) -> dict[str, Export]:
    return {each.id: each for each in (plain.JSON, plain.STRING)}


def export(kind: Export, order: Order) -> Output:
    """Raises ExportError, with the findings that stand in the way."""
    return kind.write(order, cleared(order))
