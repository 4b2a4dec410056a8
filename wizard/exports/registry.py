"""Which exports each format has."""

from wizard.catalog.model import Format
from wizard.engine.change import undo_of
from wizard.engine.words import listed
from wizard.exports import dts, plain
from wizard.exports.base import Export, Order, Output, refusal
from wizard.exports.gate import cleared

OWN = {"dts": dts.EXPORTS}


def exports_for(fmt: Format) -> dict[str, Export]:
    return {each.id: each for each in (plain.JSON, plain.STRING, *OWN[fmt.product.id])}


def export(kind: Export, order: Order) -> Output:
    """Raises ExportError, with the findings that stand in the way."""
    if kind.runnable and order.result.draft.intent is None:
        message = "Say whether this creates a task or changes one, and the command can be written."
        raise refusal("no-intent", message)
    output = kind.write(order, cleared(order, with_details=kind.runnable))
    if order.undo and (beyond := undo_of(order.result).beyond):
        note = f"Not undone, as no earlier value or default is known: {listed(beyond, 'and')}."
        return output._replace(notes=(note, *output.notes))
    return output
