"""Turns the chosen remedies into one change of the task, as if someone had typed them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Format
from wizard.core.messages import AllOf, Message, Sentences, Text
from wizard.core.task import Task
from wizard.core.values import value_type_of
from wizard.vendors.dts.tuning.grounds import REMEDIES
from wizard.vendors.dts.tuning.offers import Edit, NotOfferedError, Offer, offer_for
from wizard.vendors.dts.tuning.running_task import RunningTask

OUR_NUMBER = Message("The vendor recommends no value, so this number is the wizard's own.")


class PreparedChange(NamedTuple):
    task: Task
    format: Format  # the document to show first
    lines: list[Text]  # what each remedy does
    notes: list[Text]


def prepare_change(running: RunningTask, remedy_names: Iterable[str]) -> PreparedChange:
    """Return the change, or raise NotOfferedError if these remedies do not make one."""
    offers = [offer_for(REMEDIES[name], running) for name in remedy_names]
    _require_one_change(offers)
    task = running.task
    formats = task.product.formats
    edits = [edit for offer in offers for edit in offer.edits]
    for edit in edits:
        task = task.with_more_edits(formats[edit.setting.format_id], _as_typed(edit, task))

    notes: list[Text] = []
    edited = {edit.setting.format_id for edit in edits}
    if running.readings.subtasks and "parameters" in edited:
        if "reserve" in edited:
            text = Message(
                "A distributed task takes Parameters on its subtasks. Prepare its rate limits as "
                "a change of their own."
            )
            raise NotOfferedError(text)
        subtasks = running.readings.subtasks
        task = replace(task, identity={**task.identity, "job-id": ", ".join(subtasks)})
        note = Message(
            "The task is distributed, so the change goes to its subtasks: {ids}. The earlier "
            "values are those of your file. If the first subtask has others, pull it by its ID "
            "and start from that file.",
            ids=AllOf(subtasks),
        )
        notes.append(note)
    if len(edited) > 1:
        note = Message(
            "The rate limits are on the Reserve tab. Each tab's Export has its own command and "
            "undo, and one saved change holds both."
        )
        notes.append(note)
    if "reserve" in edited:
        note = Message(
            "The undo goes back to the limits in your file, which can be out of date. Check them "
            "in the DTS console."
        )
        notes.append(note)
    shown = formats["parameters" if "parameters" in edited else "reserve"]
    return PreparedChange(task, shown, [_say_offer(offer) for offer in offers], notes)


def _require_one_change(offers: list[Offer]) -> None:
    if not offers:
        raise NotOfferedError(Message("Tick at least one remedy first."))
    by_key: dict[str, Offer] = {}
    for offer in offers:
        if offer.why_not:
            text = Message(
                "“{remedy}” is not possible. {why}", remedy=offer.title, why=offer.why_not
            )
            raise NotOfferedError(text)
        for edit in offer.edits:
            other = by_key.setdefault(edit.setting.parameter.key, offer)
            if other is not offer:
                text = Message(
                    "“{first}” and “{second}” both set {name}. Tick only one of them.",
                    first=other.title,
                    second=offer.title,
                    name=edit.name,
                )
                raise NotOfferedError(text)


def _as_typed(edit: Edit, task: Task) -> dict[str, str]:
    parameter = edit.setting.parameter
    # Such a key has no field of its own: one choice sets it together with another.
    if parameter.set_by:
        preset = task.product.formats[edit.setting.format_id].parameters[parameter.set_by]
        fitting = [each for each in preset.choices if each.sets[parameter.key] == token(edit.value)]
        return {preset.key: fitting[0].value}
    return {parameter.key: token(value_type_of(parameter).display(parameter, edit.value))}


def _say_offer(offer: Offer) -> Text:
    said: list[Text] = [
        Message("{name} goes {change}.", name=edit.name, change=edit.in_words)
        for edit in offer.edits
    ]
    if offer.has_our_number:
        said.append(OUR_NUMBER)
    if offer.restart:
        said.append(Message("{restart}, so apply it off-peak.", restart=offer.restart))
    return Message("{remedy}: {said}", remedy=offer.title, said=Sentences([*said, *offer.cautions]))
