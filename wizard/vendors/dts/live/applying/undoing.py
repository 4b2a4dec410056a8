"""Makes the steps that take a recorded run back on one task.

Nobody reviews a record. So an undo only sets keys that the approval sets, and checks each earlier
value first.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.documents import flatten
from wizard.core.documents.change import POSSIBLE_IN_A_TASK
from wizard.core.documents.draft import Draft
from wizard.core.documents.evaluate import evaluate
from wizard.core.documents.undo import undo_of
from wizard.core.messages import AllOf, Message, Sentences, Text
from wizard.core.paths import ABSENT
from wizard.core.run_records import ChangedValue
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.live.applying.approval import OBJECTS
from wizard.vendors.dts.live.applying.history import History, Place
from wizard.vendors.dts.live.applying.limits import LimitsStep
from wizard.vendors.dts.live.applying.objects import MOVED_SINCE_RUN, ObjectsStep
from wizard.vendors.dts.live.applying.refusal import ApplyError
from wizard.vendors.dts.live.applying.step import Step
from wizard.vendors.dts.live.applying.values import ValueStep, key_name
from wizard.vendors.dts.live.applying.variables import names_in
from wizard.vendors.dts.live.reading import LiveTask

NEW_CHANGE = Message("To go back, make a new change and have it approved.")


class Undoing(NamedTuple):
    steps: list[Step]
    left: list[Text]  # what stays as the run left it, where no step says so


def steps_of_undo(
    forward_steps: list[Step], live: LiveTask, history: History, revision: int
) -> Undoing:
    """Return the steps in the order of the change's own, since DTS is busy after a new list."""
    standing = history.standing(revision)
    undoing = Undoing([], [])
    # Of several lists, the last step knows all.
    for part, step in {step.call.part: step for step in forward_steps}.items():
        place = Place(step.call.job_id, part)
        if place not in standing:
            continue
        if isinstance(step, ObjectsStep):
            undo = _undo_of_objects(step, live)
        else:
            assert isinstance(step, ValueStep)
            undo = _undo_of_values(step, standing[place].changes, live)
        if isinstance(undo, LimitsStep):
            undo = replace(undo, recorded=history.last_limits(place))
        if isinstance(undo, Step):
            undoing.steps.append(undo)
        else:
            undoing.left.append(undo)
    return undoing


def _undo_of_values(
    step: ValueStep, changes: Mapping[str, ChangedValue], live: LiveTask
) -> Step | Text:
    """Return the step, or else why there is none."""
    fmt = step.call.format
    earlier = {key: change.earlier for key, change in changes.items()}
    _check_earlier_values(step, earlier, live)
    earlier_document = flatten.write(fmt, None, earlier)
    notes: list[Text] = []
    if isinstance(step, LimitsStep):
        document = earlier_document  # all of them, since one that is left out may be lifted
    else:
        draft = Draft(
            fmt,
            live.opened.task.route,
            opened=step.call.document,
            intent="change",
            baseline=earlier_document,
        )
        undo = undo_of(evaluate(draft))
        document = undo.document
        if keys := [*undo.defaulted, *undo.inferred]:
            text = Message(
                "These were not set, and DTS cannot remove a key, so they get the value that "
                "counts without one: {keys}.",
                keys=AllOf(map(key_name, keys)),
            )
            notes.append(text)
        if undo.not_restored:
            text = Message(
                "These stay, since they were not set, have no known default, and DTS cannot "
                "remove a key: {keys}.",
                keys=AllOf(map(key_name, undo.not_restored)),
            )
            notes.append(text)
    if not document:
        return Sentences(notes or [Message("The record has no earlier value to put back.")])
    call = replace(step.call, document=document)
    return replace(step, call=call, is_undo=True, expected=step.sent, notes=notes)


def _check_earlier_values(step: ValueStep, earlier: Mapping[str, Json], live: LiveTask) -> None:
    if foreign := earlier.keys() ^ set(step.touched_keys(earlier)):
        text = Message(
            "The record and the approval do not set the same keys: {keys}.",
            keys=AllOf(map(key_name, sorted(foreign))),
        )
        raise ApplyError(text, NEW_CHANGE)
    if step.expected is None or isinstance(step, LimitsStep):
        _refuse_impossible_values(step, earlier)
        return
    # The run started only from the baseline, or from the new value.
    for key, value in earlier.items():
        known = (step.expected.get(key, ABSENT), step.sent.get(key, ABSENT))
        is_secret = known[0] is not ABSENT and names_in(known[0]) and names_in(_or_null(value))
        if not is_secret and not any(step.fits(live, key, value, each) for each in known):
            text = Message(
                "The record's earlier value of {key} is not the approved baseline's.",
                key=key_name(key),
            )
            raise ApplyError(text, NEW_CHANGE)


def _or_null(value: Json) -> Json:
    return None if value is ABSENT else value


def _refuse_impossible_values(step: ValueStep, earlier: Mapping[str, Json]) -> None:
    """A task can have a value outside the documented ones, but not a limit: those are our own."""
    fmt = step.call.format
    is_limit = isinstance(step, LimitsStep)
    draft = Draft(fmt, step.change.route, opened=flatten.write(fmt, None, earlier), intent=None)
    for error in evaluate(draft).errors:
        is_possible = error.code in POSSIBLE_IN_A_TASK or earlier.get(error.key) == ""
        if error.key in earlier and (is_limit or not is_possible):
            text = Message(
                "The record's earlier value of {key} is not valid. {reason}",
                key=key_name(error.key),
                reason=error.text,
            )
            raise ApplyError(text, NEW_CHANGE)


def _undo_of_objects(step: ObjectsStep, live: LiveTask) -> Step | Text:
    """The undo is worked out from the approved lists, for as far as the run got."""
    start = step.lists[0]
    position = step.position_of(live)
    if position == 0:
        return _step_between(step, start, start, ())  # it only records that nothing is to do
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
                return undo_step
        elif position:
            return Sentences(undo.notes)
    raise ApplyError(MOVED_SINCE_RUN, why="moved")


def _step_between(
    step: ObjectsStep, before: Json, after: Json, notes: tuple[Text, ...]
) -> ObjectsStep:
    fields = dict(step.call.fields)
    if step.call.shape is OBJECTS:  # an undo adds nothing, so nothing is to be copied
        for phase, field in api_names()["phases"].items():
            fields[field] = "true" if phase == "incremental" else "false"
    call = replace(step.call, document=after, fields=fields)
    return replace(step, call=call, is_undo=True, lists=(before, after), number=1, notes=notes)
