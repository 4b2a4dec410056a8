"""The schema of a document's shape: its objects, and its arrays of entries."""

import re

from wizard.core.catalog.model import Container, Entries, Parameter, UnlistedKey
from wizard.core.documents.flatten import container_of, scope_of
from wizard.core.documents.schema.parts import SECRET_REFERENCE, Schema, SchemaContext, entry_for
from wizard.core.documents.schema.values import value_schema
from wizard.core.messages import CatalogText


def document_schema(context: SchemaContext) -> Schema:
    fmt = context.format
    if fmt.whole:
        return {"allOf": [value_schema(context, fmt.whole)]}
    top_level = fmt.containers[""]
    schema = _container_schema(context, top_level)
    if top_level.entries:
        return schema

    for key, container in fmt.containers.items():
        if key:
            schema["properties"][key] = _nested_schema(context, container)
    for key, unlisted in fmt.unlisted.items():
        if unlisted.when.holds(context.state) is not False:
            schema["properties"][key] = _unlisted_schema(context, unlisted)
    if fmt.unknown_key_fields:
        schema |= _unknown_keys_schema(context)
    return schema


def _container_schema(context: SchemaContext, container: Container) -> Schema:
    fmt = context.format
    parameters = [
        parameter
        for key, parameter in fmt.parameters.items()
        if parameter.on_wire and container_of(fmt, key) is container
    ]
    if container.entries:
        return _entries_schema(context, container.entries, parameters)
    return {
        "type": "object",
        "properties": {each.name: value_schema(context, each) for each in parameters},
        "additionalProperties": not context.strict,
    }


def _nested_schema(context: SchemaContext, container: Container) -> Schema:
    as_text = {"type": "string"} if container.string_too else {"const": ""}
    return {
        "title": str(CatalogText(container.label)),
        "anyOf": [_container_schema(context, container), as_text],
    }


def _unlisted_schema(context: SchemaContext, unlisted: UnlistedKey) -> Schema | bool:
    refused_severities = ("error", "warning") if context.strict else ("error",)
    if unlisted.severity in refused_severities and unlisted.when.holds(context.state):
        return False
    return {"description": str(CatalogText(unlisted.message))}


def _unknown_keys_schema(context: SchemaContext) -> Schema:
    """Return the keywords for a format that passes on keys of the user's own, as text."""
    any_text = {"anyOf": [{"type": "string"}, SECRET_REFERENCE]}
    patterns = {}
    for field in context.format.unknown_key_fields:
        if field.key in context.possible:
            patterns[f"^{re.escape(field.prefix)}"] = any_text
    return {
        "patternProperties": patterns,
        "additionalProperties": False if context.strict else any_text,
    }


def _entries_schema(
    context: SchemaContext, entries: Entries, parameters: list[Parameter]
) -> Schema:
    scope_member, name_member, value_member = entries.members
    item_rules: list[Schema] = []
    no_repeats: list[Schema] = []
    scopes_by_name: dict[str, list[str]] = {}
    for parameter in parameters:
        entry = entry_for(entries, parameter.key)
        value = value_schema(context, parameter)
        item_rules.append({"if": entry, "then": {"properties": {value_member: value}}})
        no_repeats.append({"contains": entry, "minContains": 0, "maxContains": 1})
        if context.strict or not parameter.scopes_inferred:
            scopes_by_name.setdefault(parameter.name, []).append(scope_of(parameter.key))
    for name, scopes in scopes_by_name.items():
        has_name = {"properties": {name_member: {"const": name}}}
        in_its_scopes = {"properties": {scope_member: {"enum": scopes}}}
        item_rules.append({"if": has_name, "then": in_its_scopes})

    names_keyword = "enum" if context.strict else "examples"
    item = {
        "type": "object",
        "required": list(entries.members),
        "properties": {
            scope_member: {"enum": list(entries.scopes)},
            name_member: {"type": "string", names_keyword: list(scopes_by_name)},
        },
        "allOf": item_rules,
    }
    return {"type": "array", "items": item, "allOf": no_repeats}
