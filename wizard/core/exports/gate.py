"""The checks that every document passes on its way out."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.change import undo_of
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.evaluate import evaluate
from wizard.core.documents.schema import json_schema
from wizard.core.exports.base import ExportError, ExportRequest, refusal
from wizard.core.quoting import listed, shortened
from wizard.core.route import Route
from wizard.core.secrets import filled, references

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


@lru_cache(maxsize=16)
def _validator(fmt: Format, route: Route) -> "Validator":
    from jsonschema import Draft202012Validator  # noqa: PLC0415 - slow to import

    return Draft202012Validator(json_schema(fmt, route))


def cleared(order: ExportRequest, with_details: bool) -> Json:
    """The document to send, once it is known to be valid."""
    result = order.result
    if result.errors:
        raise ExportError(*result.errors)
    if with_details and order.details and order.details.errors:
        raise ExportError(*order.details.errors)
    document = result.outgoing
    if order.undo:
        document = undo_of(result).document
        if not document:
            message = "No earlier value and no default is known, so this change cannot be undone."
            raise refusal("empty-document", message)
        if errors := as_it_stands(order, document).errors:
            raise ExportError(*errors)
    if not document and result.draft.intent == "change":
        raise refusal("empty-document", "Nothing is changed, so there is nothing to export.")
    if document == [] or (not document and result.draft.intent):
        nothing_set = "No value is set, so there is nothing to export."
        raise refusal(
            "empty-document", nothing_set if result.applicable else result.format.none_apply
        )
    fault = next(_validator(result.format, result.route).iter_errors(document), None)
    if fault:
        key = shortened("/".join(map(str, fault.absolute_path)))
        raise refusal("schema-violation", "This value fails the route's JSON Schema.", key)
    return document


def as_it_stands(order: ExportRequest, document: Json) -> Evaluation:
    return evaluate(replace(order.result.draft, edits={}, opened=document, intent=None))


def with_secrets(order: ExportRequest, document: Json) -> Json:
    """`document` with the value of each reference, which is checked like any other."""
    needed = dict.fromkeys(references(document))
    if not needed:
        return document
    if lacking := [name for name in needed if not order.secrets.get(name)]:
        message = f"JSON holds the secrets themselves. Give the value of {listed(lacking, 'and')}."
        raise refusal("missing-secret", message)
    whole = filled(document, order.secrets)
    # Only what the secrets bring: an approved document passes whatever today's catalog says of it.
    before = {error.key for error in as_it_stands(order, document).errors}
    if errors := [e for e in as_it_stands(order, whole).errors if e.key not in before]:
        unsaid = "The value given for this secret is not valid here."
        raise ExportError(*(error._replace(text=unsaid, fixes=()) for error in errors))
    return whole
