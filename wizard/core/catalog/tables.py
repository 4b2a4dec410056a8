"""Builds a format: expands its tables into one parameter for each key and links them up."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wizard.core.catalog.conditions import ALWAYS, Condition, Test, parse_condition, token
from wizard.core.catalog.model import (
    Case,
    Container,
    Entries,
    Format,
    Group,
    Parameter,
    Product,
    Scope,
    UnlistedKey,
)
from wizard.core.catalog.parts import read_advice, read_cases, read_choices

Table = dict[str, Any]
SWITCH = [{"value": True, "label": "On"}, {"value": False, "label": "Off"}]


def build_format(name: str, product: Product, shared: Table, sources: dict[str, Table]) -> Format:
    data = sources[name]
    groups = [Group(**group) for group in data.get("group", [])]
    containers = {"": Container("", entries=_entries(data))}
    parameters = list(_parameters(data, shared))
    for table in data.get("container", []):
        key, inner = table["key"], sources.get(table.get("holds", ""), {})
        label, text = table["label"], table.get("help", "")
        containers[key] = Container(key, label, text, _entries(inner), "string_too" in table)
        when = parse_condition(table.get("when", True))
        groups += [
            Group(f"{key}-{group['id']}", f"{label}: {group['title'].lower()}", text)
            for group in inner.get("group", [])
        ]
        parameters += [
            replace(p, key=f"{key}/{p.key}", group=f"{key}-{p.group}", when=when.both(p.when))
            for p in _parameters(inner, shared)
        ]
    by_key = {parameter.key: parameter for parameter in parameters}
    for parameter in parameters:
        _link(parameter, by_key)
        parameter.vendor_type = product.vendor.value_types.get(parameter.type)
    return Format(
        id=name,
        title=data["title"],
        help=data["help"],
        product=product,
        groups=tuple(groups),
        parameters=by_key,
        containers=containers,
        unlisted={
            key: _foreign(table) for table in data.get("unlisted", []) for key in table["keys"]
        },
        cautions=tuple(data.get("cautions", ())),
        carried_in=data.get("carried_in", ""),
        none_apply=data.get("none_apply", ""),
        sent_with=data.get("sent_with", ""),
        optional_tab=data.get("optional_tab", False),
        whole=parameters[0] if data.get("whole") else None,
        unknown_key_fields=tuple(
            sorted((p for p in parameters if p.type == "others"), key=lambda p: -len(p.prefix))
        ),
        implying=tuple(p.key for p in parameters if any(c.implies for c in p.choices)),
    )


def _foreign(table: Table) -> UnlistedKey:
    plain = {name: table[name] for name in table.keys() - {"keys", "when"}}
    return UnlistedKey(**plain, when=parse_condition(table.get("when", True)))


def _entries(data: Table) -> Entries | None:
    if "entries" not in data:
        return None
    table = data["entries"]
    scopes = [Scope(s["name"], s["label"], parse_condition(s["when"])) for s in table["scope"]]
    return Entries(
        tuple(table["members"]), {s.name: s for s in scopes}, tuple(table.get("exclusive", ()))
    )


def _parameters(data: Table, shared: Table) -> Iterator[Parameter]:
    entries = _entries(data)
    for section in data.get("section", []):
        common = {name: value for name, value in section.items() if name != "parameter"}
        when = parse_condition(common.pop("when", True))
        tables = [data["every"] | common | table for table in section["parameter"]]
        if entries is None:
            yield from (_parameter(table, shared, when) for table in tables)
            continue
        for scope in entries.scopes.values():
            for table in tables:
                if scope.name in table["scopes"]:
                    scoped = table | table.get("in", {}).get(scope.name, {})
                    scoped |= {"key": f"{scope.name}/{table['key']}", "group": scope.name}
                    yield _parameter(scoped, shared, scope.when.both(when))


def _parameter(table: Table, shared: Table, within: Condition = ALWAYS) -> Parameter:
    switch = table["type"] == "switch"
    parsed: Table = {
        "page": shared["pages"].get(table.get("page"), ""),
        "when": parse_condition(table.get("when", True)).both(within),
        "required": parse_condition(table.get("required", False)),
        "placeholder": parse_condition(table["placeholder"]) if "placeholder" in table else None,
        "start": read_cases(table.get("start", [])),
        "default": token(table["default"]) if "default" in table else None,
        "choices": read_choices(table.get("choices", SWITCH if switch else []), shared),
        "columns": tuple(_parameter(column, shared) for column in table.get("columns", ())),
        "shape": shared["shapes"][table["shape"]] if "shape" in table else None,
        "quoted": table.get("quoted", table["type"] not in table.get("bare", ())),
        "inferred": read_cases(table.get("inferred", [])),
        "advice": read_advice(table.get("advice", [])),
    }
    plain = {name: table[name] for name in table.keys() - {"scopes", "in", "bare"}}
    return Parameter(**plain | parsed)


def _link(parameter: Parameter, by_key: dict[str, Parameter]) -> None:
    """Turn `self` and sibling names in the parameter's conditions into whole keys."""
    parent = parameter.key.removesuffix(parameter.name)

    def whole(name: str) -> str:
        if name == "self":
            return parameter.key
        return parent + name if parent + name in by_key else name

    def linked(test: Test) -> Test:
        test = test._replace(subject=whole(test.subject), other=test.other and whole(test.other))
        other = by_key.get(test.other)
        return test._replace(bound=int(other.default)) if other and other.default else test

    parameter.when = parameter.when.mapped(linked)
    parameter.required = parameter.required.mapped(linked)
    parameter.start = tuple(Case(case.value, case.when.mapped(linked)) for case in parameter.start)
    parameter.advice = tuple(a._replace(when=a.when.mapped(linked)) for a in parameter.advice)
    parameter.depends_on = tuple(
        dict.fromkeys(test.subject for test in parameter.when.tests() if test.subject in by_key)
    )
    parameter.requires = {whole(name): value for name, value in parameter.requires.items()}
    for choice in parameter.choices:
        choice.when = choice.when.mapped(linked)
        choice.sets = {whole(name): value for name, value in choice.sets.items()}
    parameter.members = tuple(dict.fromkeys(k for c in parameter.choices for k in c.sets))
    for key in parameter.members:
        by_key[key].set_by = parameter.key
