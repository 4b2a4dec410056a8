"""A route's JSON Schema. It refuses only errors; the strict one also what is missing or idle."""

import re
from dataclasses import replace

from wizard.core.catalog.conditions import Condition, Test, clause_holds
from wizard.core.catalog.model import Container, Entries, Format, Json, Parameter, first_case
from wizard.core.documents.applicability import applicability_for
from wizard.core.documents.flatten import container_of
from wizard.core.route import Route
from wizard.core.secrets import NAME, REFERENCE
from wizard.core.values import value_type_of
from wizard.core.values.choice import offered, spellings

Schema = dict[str, Json]
SECRET = {
    "description": "Stands for a secret that is supplied at export.",
    "type": "object",
    "required": [REFERENCE],
    "properties": {REFERENCE: {"type": "string", "pattern": f"^{NAME.pattern}$"}},
    "additionalProperties": False,
}


def json_schema(fmt: Format, route: Route, strict: bool = False) -> Schema:
    return _Compiler(fmt, route, strict).document()


class _Compiler:
    def __init__(self, fmt: Format, route: Route, strict: bool) -> None:
        self.format, self.route, self.strict = fmt, route, strict
        self.plan = applicability_for(fmt, route)
        self.wire = [p for p in fmt.parameters.values() if p.on_wire]

    def document(self) -> Schema:
        rules = [rule for p in self.format.parameters.values() for rule in self._rules(p)]
        body = self._container(self.format.containers[""])
        if rules:
            body["allOf"] = body.get("allOf", []) + rules
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"{self.format.title}: {self.route.headline}",
            "description": self.format.help,
            **body,
            "$defs": {"secret": SECRET},
        }

    def _container(self, container: Container) -> Schema:
        held = [p for p in self.wire if container_of(self.format, p.key) == container]
        if container.entries:
            return self._entries(container.entries, held)
        properties: Schema = {p.name: self._value(p) for p in held}
        if not container.key:
            for inner in self.format.containers.values():
                if inner.key:
                    text = {"type": "string"} if inner.string_too else {"const": ""}
                    options = [self._container(inner), text]
                    properties[inner.key] = {"title": inner.label, "anyOf": options}
            for key, foreign in self.format.unlisted.items():
                applies = foreign.when.holds(self.plan.state)
                refused = foreign.severity == "error" or (
                    self.strict and foreign.severity != "note"
                )
                if applies is not False:
                    properties[key] = not (refused and applies) and {"description": foreign.message}
        body = {"type": "object", "properties": properties, "additionalProperties": not self.strict}
        if not container.key and self.format.unknown_key_fields:
            any_text = {"anyOf": [{"type": "string"}, {"$ref": "#/$defs/secret"}]}
            open_to = (
                p.prefix for p in self.format.unknown_key_fields if p.key in self.plan.possible
            )
            body["patternProperties"] = {f"^{re.escape(prefix)}": any_text for prefix in open_to}
            body["additionalProperties"] = not self.strict and any_text
        return body

    def _entries(self, entries: Entries, held: list[Parameter]) -> Schema:
        scope, name, value = entries.members
        homes: dict[str, list[str]] = {}
        rules: list[Schema] = []
        once: list[Schema] = []
        for parameter in held:
            home = parameter.key.split("/")[-2]
            if self.strict or not parameter.scopes_inferred:
                homes.setdefault(parameter.name, []).append(home)
            this = _entry(entries, parameter.key)
            rules.append({"if": this, "then": {"properties": {value: self._value(parameter)}}})
            once.append({"contains": this, "minContains": 0, "maxContains": 1})
        for each, scopes in homes.items():
            named = {"properties": {name: {"const": each}}}
            rules.append({"if": named, "then": {"properties": {scope: {"enum": scopes}}}})
        names = {"enum" if self.strict else "examples": list(homes)}
        item = {
            "type": "object",
            "required": list(entries.members),
            "properties": {
                scope: {"enum": list(entries.scopes)},
                name: {"type": "string", **names},
            },
            "allOf": rules,
        }
        return {"type": "array", "items": item, "allOf": once}

    def _value(self, parameter: Parameter) -> Schema | bool:
        applies = self.plan.possible.get(parameter.key, False)
        if self.strict and applies is False:
            return False
        kind = value_type_of(parameter)
        words: Schema = {"title": parameter.label, "description": parameter.help}
        if parameter.default is not None:
            words["default"] = kind.normalize(parameter, parameter.default, None)
        if parameter.lenient and not self.strict:
            return words
        unsure = first_case(parameter.inferred, self.plan.state) and not self.strict
        choices = parameter.choices if unsure else offered(parameter, self.plan.state)
        options = [kind.schema(replace(parameter, choices=tuple(choices)))]
        if not applies or (kind.may_be_blank and not parameter.required.holds(self.plan.state)):
            options.append({"const": ""})
        if kind.may_be_blank:
            options.append({"$ref": "#/$defs/secret"})
        return words | (options[0] if len(options) == 1 else {"anyOf": options})

    def _rules(self, parameter: Parameter) -> list[Schema]:
        """What ties this parameter to the values of others."""
        key = parameter.key
        if key not in self.plan.possible:
            return []
        if parameter.type == "preset":
            return self._preset_rules(parameter)
        if not parameter.on_wire:
            return []
        rules: list[Schema] = []
        for brought in parameter.requires:
            in_effect = self._compiled(parameter.when, unknown_holds=False) or False
            rules.append({"if": {"allOf": [self._has(key), in_effect]}, "then": self._has(brought)})
        for choice in parameter.choices:
            if self.plan.possible[key] and (allowed := self._compiled(choice.when)):
                word = {"type": "string", "pattern": f"(?:^|,){choice.value}(?:,|$)"}
                rules.append({"if": self._has(key, word), "then": allowed})
        if not self.strict:
            return rules
        if applies := self._compiled(parameter.when):
            rules.append({"if": self._has(key), "then": applies})
        needed = parameter.when.both(parameter.required)
        if needed.holds(self.plan.state):
            rules.append(self._has(key))
        elif when := self._compiled(needed, unknown_holds=False):
            rules.append({"if": when, "then": self._has(key, {"not": {"const": ""}})})
        return rules

    def _preset_rules(self, preset: Parameter) -> list[Schema]:
        if not preset.mixed or not self.plan.possible[preset.key]:
            return []
        if preset.mixed != "error" and not self.strict:
            return []
        whole = [
            {"allOf": [self._has(key, {"enum": spellings(v)}) for key, v in choice.sets.items()]}
            for choice in preset.choices
        ]
        present = [self._has(key) for key in preset.members]
        return [{"if": {"anyOf" if self.strict else "allOf": present}, "then": {"anyOf": whole}}]

    def _compiled(self, condition: Condition, unknown_holds: bool = True) -> Schema | None:
        """`condition` as a schema, or None if the route alone settles it."""
        state, facts = self.plan.state, self.format.product.facts
        clauses = []
        for clause in condition.clauses:
            if clause_holds(clause, state) is False:
                continue
            open_tests = [test for test in clause if test.holds(state) is None]
            if not unknown_holds and any(test.subject in facts for test in open_tests):
                continue
            tests = [self._test(test) for test in open_tests if test.subject not in facts]
            if not tests:
                return None
            clauses.append({"allOf": tests})
        return {"anyOf": clauses} if clauses else None

    def _test(self, test: Test) -> Schema:
        values = [spelling for value in test.values for spelling in spellings(value)]
        held = self._has(test.subject, {"enum": values} if values else True)
        return {"not": held} if test.operator in ("not", "unset") else held

    def _has(self, key: str, value: Schema | bool = True) -> Schema:
        """A schema for the whole document: it holds `key`, with a value that fits."""
        container = container_of(self.format, key)
        if container.entries:
            item = _entry(container.entries, key)
            item["properties"][container.entries.members[2]] = value
            held: Schema = {"type": "array", "contains": item}
        else:
            held = _member(key.rpartition("/")[2], value)
        return _member(container.key, held) if container.key else held


def _member(name: str, value: Schema | bool) -> Schema:
    return {"type": "object", "required": [name], "properties": {name: value}}


def _entry(entries: Entries, key: str) -> Schema:
    named = dict(zip(entries.members[:2], key.split("/")[-2:], strict=True))
    properties = {member: {"const": value} for member, value in named.items()}
    return {"type": "object", "required": list(named), "properties": properties}
