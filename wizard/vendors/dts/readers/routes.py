"""Reads a route from the fields that requests and replies have in common."""

from typing import Any

from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.readers.fields import Fields


def read_phases(fields: Fields) -> dict[str, str]:
    phases = phases_given(fields)
    if not phases:
        return {}
    for name in api_names()["phases"].values():
        if fields.word(name) in ("true", "false"):
            fields.take(name)
    return {"phases": ",".join(phases)}


def phases_given(fields: Fields) -> list[str] | None:
    """Return the phases that are on, or None if no field tells. A missing one has its default."""
    words = {phase: fields.word(name) for phase, name in api_names()["phases"].items()}
    if {"true", "false"}.isdisjoint(words.values()):
        return None
    on_by_default = api_names()["defaults"]["phases"]
    defaults = {phase: "true" if phase in on_by_default else "false" for phase in words}
    return [phase for phase, word in words.items() if (word or defaults[phase]) == "true"]


def read_direction(fields: Fields) -> dict[str, str]:
    """Return the facts of a reverse task. "Forward" tells nothing: one-way tasks say it too."""
    facts = {}
    for name in ("SynchronizationDirection", "DtsJobDirection"):
        direction = fields.word(name)
        if direction in ("forward", "reverse"):
            fields.take(name)
        if direction == "reverse":
            facts = {"job": "sync", "two-way": "true", "direction": "reverse"}
    return facts


def read_endpoints(fields: Fields) -> dict[str, str]:
    facts: dict[str, str] = {}
    for side, prefix in api_names()["sides"].items():
        facts |= _read_endpoint(fields, side, prefix)
    return facts


def _read_endpoint(fields: Fields, side: str, prefix: str) -> dict[str, str]:
    """A name that is not known stays unread, so that the task keeps it and names it."""
    engine = fields.word(f"{prefix}EngineName")
    instance_type = fields.word(f"{prefix}InstanceType")
    by_engine = _ours("engines", engine)
    by_instance_type = _ours("cloud", instance_type)
    access = _ours("access", instance_type)
    if by_engine:
        fields.take(f"{prefix}EngineName")
    if by_instance_type or access:
        fields.take(f"{prefix}InstanceType")

    if engine:
        # One engine name can stand for several databases, and then the instance type tells.
        databases = [each for each in by_engine if each in by_instance_type] or by_engine
    elif instance_type:
        # DTS takes a missing engine name for MySQL.
        of_mysql = _ours("engines", "mysql")
        databases = [each for each in of_mysql if each in by_instance_type]
        databases = databases or by_instance_type or (of_mysql if access else [])
    else:
        databases = []
    facts = {}
    if databases:
        facts[side] = databases[0]
    if access:
        facts[f"{side}-access"] = access[0]
    return facts


def _ours(table: str, theirs: str) -> list[str]:
    """Return our names for one of the API's, in either of its two calls."""
    calls: list[dict[str, Any]] = [api_names()["job"], api_names()["tracking"]]
    return [ours for call in calls for ours, name in call[table].items() if name.lower() == theirs]
