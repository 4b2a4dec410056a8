"""Works out the undo of a change of objects from the approved lists, as far as the run got."""

from collections.abc import Sequence
from dataclasses import replace

from wizard.core.catalog.model import Json
from wizard.core.documents.draft import Draft
from wizard.core.documents.evaluate import evaluate
from wizard.core.documents.undo import undo_of
from wizard.core.messages import Sentences, Text
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.live.applying.approval import OBJECTS
from wizard.vendors.dts.live.applying.objects import MOVED_SINCE_RUN, ObjectsStep, as_changes
from wizard.vendors.dts.live.applying.refusal import ApplyError
from wizard.vendors.dts.live.applying.step import Left, Step
from wizard.vendors.dts.live.reading import LiveTask
from wizard.vendors.dts.objects.changes.comparison import Comparison


def undo_of_objects(step: ObjectsStep, live: LiveTask) -> list[Step | Left]:
    start = step.lists[0]
    position = step.position_of(live)
    if position == 0:
        return [_step_between(step, start, start, ())]  # it only records that nothing is to do
    # A task that has none of the lists may have been undone by a run that was then killed.
    for number in [position] if position else reversed(range(1, len(step.lists))):
        reached = step.lists[number]
        draft = Draft(
            step.call.format, step.change.route, opened=reached, intent="change", baseline=start
        )
        undo = undo_of(evaluate(draft))
        if undo.document:
            undo_step = _step_between(step, reached, undo.document, undo.notes)
            if position or undo_step.is_seen_in(live):
                return [*_left(step, undo.document, None), undo_step]
        elif position:
            return [*_left(step, reached, Sentences(undo.notes))]
    raise ApplyError(MOVED_SINCE_RUN, why="moved")


def _left(step: ObjectsStep, final: Json, why: Text | None) -> list[Left]:
    """Return in what the task's final list still differs from the one that it started with."""
    start = step.lists[0]
    if not Comparison(start, final, step.engines).changes:
        return []
    return [Left(step.call, as_changes(step.differences(start, final)), why)]


def _step_between(
    step: ObjectsStep, before: Json, after: Json, notes: Sequence[Text]
) -> ObjectsStep:
    fields = dict(step.call.fields)
    if step.call.shape is OBJECTS:  # an undo adds nothing, so nothing is to be copied
        for phase, field in api_names()["phases"].items():
            fields[field] = "true" if phase == "incremental" else "false"
    call = replace(step.call, document=after, fields=fields)
    return replace(step, call=call, is_undo=True, lists=(before, after), number=1, notes=notes)
