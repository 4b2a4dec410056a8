"""The document itself: formatted, or as the string that an API field takes."""

from wizard.catalog.model import Json
from wizard.engine.jsontext import compact, pretty
from wizard.exports.base import Export, Order, Output


def _formatted(order: Order, document: Json) -> Output:
    return Output(pretty(document))


def _string(order: Order, document: Json) -> Output:
    note = "One JSON string literal, to paste where a request body expects the document as text."
    return Output(compact(compact(document)), (note,))


JSON = Export("json", "JSON", ".json", _formatted)
STRING = Export("string", "Escaped string", ".txt", _string)
