"""The rules that tie one key to others. Each is a schema for the whole document."""

from collections.abc import Iterator

from wizard.core.catalog.conditions import Condition, Test, clause_holds
from wizard.core.catalog.model import Format, Parameter
from wizard.core.documents.flatten import container_of
from wizard.core.documents.schema.parts import Schema, SchemaContext, entry_for
from wizard.core.values.choice import spellings


def rules_between_keys(context: SchemaContext) -> list[Schema]:
    if context.format.whole:
        return []  # it has no keys
    rules: list[Schema] = []
    for key, parameter in context.format.parameters.items():
        if key not in context.possible:
            continue
        if parameter.type == "preset":
            rules += _preset_rules(context, parameter)
        elif parameter.on_wire:
            rules += _companion_rules(context, parameter)
            rules += _choice_rules(context, parameter)
            if context.strict:
                rules += _strict_rules(context, parameter)
    return rules


def _preset_rules(context: SchemaContext, preset: Parameter) -> Iterator[Schema]:
    """Yield the rule that a preset's keys spell out one of its choices."""
    if not preset.mixed or not context.possible[preset.key]:
        return
    if preset.mixed != "error" and not context.strict:
        return
    fmt = context.format
    choices = []
    for choice in preset.choices:
        values = [_has(fmt, key, {"enum": spellings(value)}) for key, value in choice.sets.items()]
        choices.append({"allOf": values})
    members = [_has(fmt, key) for key in preset.members]
    # Only the strict schema refuses a preset that is set in part.
    is_set = {"anyOf": members} if context.strict else {"allOf": members}
    yield {"if": is_set, "then": {"anyOf": choices}}


def _companion_rules(context: SchemaContext, parameter: Parameter) -> Iterator[Schema]:
    """Yield the rules that a key comes with those that it requires."""
    fmt = context.format
    for companion in parameter.requires:
        applies = _condition_schema(context, parameter.when, open_facts_hold=False) or False
        yield {"if": {"allOf": [_has(fmt, parameter.key), applies]}, "then": _has(fmt, companion)}


def _choice_rules(context: SchemaContext, parameter: Parameter) -> Iterator[Schema]:
    """Yield the rules for choices that are only allowed beside certain values of other keys."""
    if not context.possible[parameter.key]:
        return
    for choice in parameter.choices:
        allowed = _condition_schema(context, choice.when, open_facts_hold=True)
        if allowed:
            names_choice = {"type": "string", "pattern": f"(?:^|,){choice.value}(?:,|$)"}
            yield {"if": _has(context.format, parameter.key, names_choice), "then": allowed}


def _strict_rules(context: SchemaContext, parameter: Parameter) -> Iterator[Schema]:
    """Yield the rules that a key is only there if it applies, and is there if it is required."""
    fmt = context.format
    key = parameter.key
    applies = _condition_schema(context, parameter.when, open_facts_hold=True)
    if applies:
        yield {"if": _has(fmt, key), "then": applies}

    required = parameter.when.both(parameter.required)
    if required.holds(context.state):
        yield _has(fmt, key)
        return
    required_by_values = _condition_schema(context, required, open_facts_hold=False)
    if required_by_values:
        yield {"if": required_by_values, "then": _has(fmt, key, {"not": {"const": ""}})}


def _condition_schema(
    context: SchemaContext, condition: Condition, *, open_facts_hold: bool
) -> Schema | None:
    """Return `condition` as a schema, or None if the route alone settles it.

    A schema cannot test a fact that a partial route leaves open, so the caller says what to assume.
    """
    facts = context.format.product.facts
    alternatives = []
    for clause in condition.clauses:
        if clause_holds(clause, context.state) is False:
            continue
        open_tests = [test for test in clause if test.holds(context.state) is None]
        if not open_facts_hold and any(test.subject in facts for test in open_tests):
            continue
        key_tests = [test for test in open_tests if test.subject not in facts]
        if not key_tests:
            return None
        alternatives.append({"allOf": [_test_schema(context.format, test) for test in key_tests]})
    return {"anyOf": alternatives} if alternatives else None


def _test_schema(fmt: Format, test: Test) -> Schema:
    values = [spelling for value in test.values for spelling in spellings(value)]
    schema = _has(fmt, test.subject, {"enum": values}) if values else _has(fmt, test.subject)
    return {"not": schema} if test.operator in ("not", "unset") else schema


def _has(fmt: Format, key: str, value: Schema | bool = True) -> Schema:
    """Return a schema for a document that has `key`, with a value that matches `value`."""
    container = container_of(fmt, key)
    if container.entries:
        _, _, value_member = container.entries.members
        entry = entry_for(container.entries, key)
        entry["properties"][value_member] = value
        schema: Schema = {"type": "array", "contains": entry}
    else:
        schema = _object_with(key.rpartition("/")[2], value)
    return _object_with(container.key, schema) if container.key else schema


def _object_with(name: str, value: Schema | bool) -> Schema:
    return {"type": "object", "required": [name], "properties": {name: value}}
