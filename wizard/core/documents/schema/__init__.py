"""Builds the JSON Schema of a format on one route.

The ordinary schema refuses only errors. The strict one also refuses what is missing, unknown or
without effect.
"""

from wizard.core.catalog.model import Format
from wizard.core.documents.applicability import applicability_for
from wizard.core.documents.schema.containers import document_schema
from wizard.core.documents.schema.parts import SECRET, Schema, SchemaContext
from wizard.core.documents.schema.rules import rules_between_keys
from wizard.core.messages import CatalogText, Message
from wizard.core.route import Route


def json_schema(fmt: Format, route: Route, strict: bool = False) -> Schema:
    applicability = applicability_for(fmt, route)
    context = SchemaContext(
        format=fmt, possible=applicability.possible, state=applicability.state, strict=strict
    )
    # Of a document that is one value, the schema is that value's shape.
    body = dict(fmt.whole.shape) if fmt.whole else document_schema(context)
    rules = rules_between_keys(context)
    if rules:
        body["allOf"] = body.get("allOf", []) + rules
    title = Message("{format}: {route}", format=CatalogText(fmt.title), route=route.headline)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": str(title),
        "description": str(CatalogText(fmt.help)),
        **body,
        "$defs": {"secret": SECRET},
    }
