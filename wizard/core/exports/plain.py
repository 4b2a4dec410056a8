"""The document itself: formatted, or as the string that an API field takes."""

from wizard.core.catalog.model import Json
from wizard.core.exports.base import Export, ExportRequest, Output
from wizard.core.jsontext import compact, pretty


def _formatted(order: ExportRequest, document: Json) -> Output:
    return Output(pretty(document))


def _string(order: ExportRequest, document: Json) -> Output:
    note = "One JSON string literal, to paste where a request body expects the document as text."
    return Output(compact(compact(document)), (note,))


JSON = Export("json", "JSON", ".json", _formatted)
STRING = Export("string", "Escaped string", ".txt", _string)
