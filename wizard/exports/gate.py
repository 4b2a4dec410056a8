"""The checks that every document passes on its way out."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from wizard.catalog.model import Format, Json
from wizard.engine.evaluate import evaluate
from wizard.engine.route import Route
from wizard.engine.schema import json_schema
from wizard.engine.secrets import filled, references
from wizard.engine.words import listed, shortened
from wizard.exports.base import ExportError, Order, refusal

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


@lru_cache(maxsize=16)
def _validator(fmt: Format, route: Route) -> "Validator":
    from jsonschema import Draft202012Validator  # noqa: PLC0415 - slow to import

    return Draft202012Validator(json_schema(fmt, route))


def cleared(order: Order) -> Json:
    """The document to send, once it is known to be valid."""
    result = order.result
    if result.errors:
        raise ExportError(*result.errors)
    if result.document == []:
        raise refusal("empty-document", "No value is set, so there is nothing to export.")
    fault = next(_validator(result.format, result.route).iter_errors(result.document), None)
    if fault:
        key = shortened("/".join(map(str, fault.absolute_path)))
        raise refusal("schema-violation", "This value fails the route's JSON Schema.", key)
    return result.document


def with_secrets(order: Order, document: Json) -> Json:
    """`document` with the value of each reference, which is checked like any other."""
    needed = dict.fromkeys(references(document))
    if not needed:
        return document
    if lacking := [name for name in needed if not order.secrets.get(name)]:
        message = f"JSON holds the secrets themselves. Give the value of {listed(lacking, 'and')}."
        raise refusal("missing-secret", message)
    whole = filled(document, order.secrets)
    if errors := evaluate(replace(order.result.draft, edits={}, opened=whole, intent=None)).errors:
        unsaid = "The value given for this secret is not valid here."
        raise ExportError(*(error._replace(message=unsaid, fixes=()) for error in errors))
    return whole
