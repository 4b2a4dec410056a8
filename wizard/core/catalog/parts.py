"""Reads the small tables that products and parameters have in common."""

from typing import Any

from wizard.core.catalog.conditions import parse_condition, token
from wizard.core.catalog.model import Advice, Case, Choice


def tokens_of(table: dict[str, Any]) -> dict[str, str]:
    return {name: token(value) for name, value in table.items()}


def read_cases(data: Any) -> tuple[Case, ...]:
    """A plain value, or a list of `{when, value}` of which the first that holds counts."""
    cases = data if isinstance(data, list) else [{"value": data}]
    return tuple(Case(token(c["value"]), parse_condition(c.get("when", True))) for c in cases)


def read_advice(rules: list[dict[str, Any]]) -> tuple[Advice, ...]:
    return tuple(Advice(**rule)._replace(when=parse_condition(rule["when"])) for rule in rules)


def read_choices(data: str | list[dict[str, Any]], shared: dict[str, Any]) -> tuple[Choice, ...]:
    """A list of choices, or the name of one in the product's `choices` table."""
    return tuple(map(_choice, shared["choices"][data] if isinstance(data, str) else data))


def _choice(data: dict[str, Any]) -> Choice:
    parsed: dict[str, Any] = {
        "value": token(data["value"]),
        "label": data.get("label", token(data["value"])),
        "when": parse_condition(data.get("when", True)),
        "old": tuple(data.get("old", ())),
        "aliases": tuple(data.get("aliases", ())),
        "sets": tokens_of(data.get("sets", {})),
        "implies": tokens_of(data.get("implies", {})),
    }
    return Choice(**data | parsed)
