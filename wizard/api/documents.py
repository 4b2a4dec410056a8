"""`fields`, `build`, `check` and `schema`, as on the command line."""

from typing import Any

from django.http import HttpRequest
from ninja import Router, Status

from wizard.api import shapes
from wizard.core.documents.fields import list_fields
from wizard.core.jsontext import as_text
from wizard.core.quoting import shown
from wizard.operations import build as building
from wizard.operations.check import check_document
from wizard.operations.usage import (
    UsageError,
    format_named,
    schema_for,
)
from wizard.vendors import products

router = Router(tags=["Documents"])
FAULTS = dict.fromkeys((400, 413, 422), shapes.Fault)


@router.post("fields", response={200: list[dict[str, Any]], **FAULTS})
def fields(request: HttpRequest, asked: shapes.FieldsRequest) -> Any:
    """The keys that apply to a route, given the values that are set."""
    return list_fields(building.new_draft(format_named(asked.format), asked.facts, asked.values))


@router.post("build", response={200: shapes.Built, **FAULTS})
def build(request: HttpRequest, asked: shapes.BuildRequest) -> Any:
    """A document, or a command that sends it. With an error, 422 and the findings."""
    wish = building.BuildRequest(
        format=format_named(asked.format),
        facts=asked.facts,
        values=asked.values,
        source=None if asked.source is None else as_text(asked.source),
        pasted=asked.jdbc,
        change=asked.change,
        undo=asked.undo,
        details=asked.details,
        export=asked.export,
        secrets=asked.secrets,
    )
    output, found = building.build(wish)
    findings = [finding.as_json() for finding in found]
    if output is None:
        return Status(422, {"detail": "An error stands in the way.", "findings": findings})
    return {"text": output.text, "notes": output.notes, "findings": findings}


@router.post("check", response={200: shapes.Report, **FAULTS})
def check(request: HttpRequest, asked: shapes.CheckRequest) -> Any:
    """The findings for a document as it stands. `ok` is false if one is an error."""
    for name in asked.facts.keys() - {name for each in products() for name in each.facts}:
        raise UsageError(f"A route has no {shown(name)}.")
    fmt = format_named(asked.format) if asked.format else None
    report = check_document(as_text(asked.document), fmt, asked.facts)
    return {"ok": report.passes(asked.strict), **report.as_json()}


@router.post("schema", response={200: dict[str, Any], **FAULTS}, url_name="schema")
def schema(request: HttpRequest, asked: shapes.SchemaRequest) -> Any:
    """A route's JSON Schema (2020-12)."""
    return schema_for(asked.format, asked.facts, asked.strict)


@router.get("schema", response={200: dict[str, Any], **FAULTS}, url_name="schema")
def schema_by_address(request: HttpRequest, format: str, strict: bool = False) -> Any:
    """The same, for an editor. Add the route to the query: `&job=sync&source=mysql`."""
    facts = {k: v for k, v in request.GET.dict().items() if k not in ("format", "strict")}
    return schema_for(format, facts, strict)
