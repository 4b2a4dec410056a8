"""A call that changes a running task holds only what it sets."""

from dataclasses import replace

from wizard.core.catalog.model import Json
from wizard.core.findings import Finding
from wizard.core.messages import AllOf, Message
from wizard.core.near_miss import nearest
from wizard.core.readers.opened import OpenedTask
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.readers.code.request import CodeRequest
from wizard.vendors.dts.readers.fields import Fields

TYPE_FIELD = "ModifyTypeEnum"
CHANGE_OF_RESERVE = "UPDATE_RESERVED"
# DTS lays these over what the task has. A DbList replaces the task's own.
EMPTY_BASELINES: dict[str, Json] = {"reserve": {}, "parameters": []}


def read_own_fields(fields: Fields, request: CodeRequest) -> list[Finding]:
    """Read the fields that mean something else in a change, and return their findings."""
    if not request.is_change:
        return []
    findings = []
    place_at = fields.source.positions.place_at
    phases = [field for name in api_names()["phases"].values() if (field := fields.take(name))]
    if phases:
        text = Message(
            "Not sent: {fields}, which say how added objects are copied. An export takes that from "
            "the detail added-objects.",
            fields=AllOf(field.name for field in phases),
        )
        findings.append(Finding("warning", "not-sent", "", text).at(place_at(phases[0].path)))
    kind = fields.unread_field(TYPE_FIELD)
    word = fields.word(TYPE_FIELD)[:100]
    if kind and word != CHANGE_OF_RESERVE.lower() and nearest(word, (CHANGE_OF_RESERVE,)):
        text = Message("Did you mean {meant}?", meant=CHANGE_OF_RESERVE)
        slip = Finding("warning", "not-a-choice", kind.name, text, document="route")
        findings.append(slip.at(place_at(kind.path, is_about_value=True)))
    return findings


def as_change(opened: OpenedTask) -> OpenedTask:
    """Return the task as a change that sends all of its keys."""
    task = opened.task
    baselines = {name: empty for name, empty in EMPTY_BASELINES.items() if name in task.documents}
    if not baselines:
        return opened
    return replace(opened, task=replace(task, intent="change", baselines=baselines))
