"""The document itself: formatted, or as the string that an API field takes."""

from wizard.core.catalog.model import Json
from wizard.core.exports.base import DocumentExport, ExportRequest, Output
from wizard.core.jsontext import compact, pretty
from wizard.core.messages import Message


def _formatted(request: ExportRequest, document: Json) -> Output:
    return Output(pretty(document))


def _string(request: ExportRequest, document: Json) -> Output:
    note = Message(
        "One JSON string literal, to paste where a request body expects the document as text."
    )
    return Output(compact(compact(document)), (note,))


JSON = DocumentExport("json", Message("JSON"), ".json", _formatted)
STRING = DocumentExport("string", Message("Escaped string"), ".txt", _string)
