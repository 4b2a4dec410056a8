"""Which exports each format has."""

from wizard.core.catalog.model import Format
from wizard.core.documents.change import undo_of
from wizard.core.exports.base import Export, ExportRequest, Output, refusal
from wizard.core.exports.gate import cleared, with_secrets
from wizard.core.quoting import listed
from wizard.core.secrets import references


def exports_for(fmt: Format) -> dict[str, Export]:
    return {each.id: each for each in fmt.product.vendor.exports[fmt.id]}


def export(kind: Export, order: ExportRequest) -> Output:
    """Raises ExportError, with the findings that stand in the way."""
    if kind.runnable and order.result.draft.intent is None:
        message = "Say whether this creates a task or changes one, and the command can be written."
        raise refusal("no-intent", message)
    document = cleared(order, with_details=kind.runnable)
    if not kind.runnable and not order.keep_references:
        names = listed(dict.fromkeys(references(document)), "and")
        output = kind.write(order, with_secrets(order, document))
        notes = (f"It holds the value of {names} in clear.",) if names else ()
        output = output._replace(notes=(*notes, *output.notes))
    else:
        output = kind.write(order, document)
    if not order.undo:
        return output
    undo = undo_of(order.result)
    caveats = {
        "Not undone, as no earlier value or default is known": undo.beyond,
        "Not in the baseline, so set to the vendor's documented default": undo.assumed,
    }
    said = (f"{what}: {listed(keys, 'and')}." for what, keys in caveats.items() if keys)
    return output._replace(notes=(*said, *output.notes))
