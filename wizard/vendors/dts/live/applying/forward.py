"""Makes the steps that run an approved change on one task."""

from wizard.core.catalog.model import Json
from wizard.core.documents.flatten import flattened
from wizard.core.messages import Message
from wizard.vendors.dts.live.applying.approval import (
    LIMITS,
    PARAMETERS,
    RESERVE,
    SUBMIT_AGAIN,
    ApprovedCall,
    ApprovedChange,
)
from wizard.vendors.dts.live.applying.history import History, Place
from wizard.vendors.dts.live.applying.limits import LimitsStep
from wizard.vendors.dts.live.applying.objects import ObjectsStep
from wizard.vendors.dts.live.applying.parameters import ParametersStep
from wizard.vendors.dts.live.applying.refusal import ApplyError
from wizard.vendors.dts.live.applying.reserve import ReserveStep
from wizard.vendors.dts.live.applying.step import Step
from wizard.vendors.dts.live.applying.values import Values
from wizard.vendors.dts.objects.entries import DB_LIST, entries_in


def steps_of_change(change: ApprovedChange, job_id: str, history: History) -> list[Step]:
    steps: list[Step] = []
    lists_sent = 0
    for call in change.calls:
        if call.job_id != job_id:
            continue
        if call.shape is PARAMETERS:
            steps.append(ParametersStep(change=change, call=call, expected=baseline(change, call)))
        elif call.shape is RESERVE:
            steps.append(ReserveStep(change=change, call=call, expected=baseline(change, call)))
        elif call.shape is LIMITS:
            recorded = history.last_limits(Place(job_id, call.part), before_own_run=True)
            expected = baseline(change, call)
            steps.append(LimitsStep(change=change, call=call, expected=expected, recorded=recorded))
        else:
            lists_sent += 1
            lists = object_lists(change, job_id)
            steps.append(ObjectsStep(change=change, call=call, lists=lists, number=lists_sent))
    return steps


def baseline(change: ApprovedChange, call: ApprovedCall) -> Values | None:
    """Return the values that the reviewer saw the task to have, or None if they saw none."""
    if call.job_id != change.job_ids[0]:
        return None
    fmt = call.format
    running = flattened(fmt, change.running.get(fmt.id))
    return running | flattened(fmt, change.baselines.get(fmt.id)) or None


def object_lists(change: ApprovedChange, job_id: str) -> list[Json]:
    """Return the list that a change of objects starts from, and then the list of each call."""
    start = change.baselines.get(DB_LIST)
    if job_id != change.job_ids[0] or not entries_in(start):
        text = Message("The approval replaces the task's objects, and has no list to start from.")
        raise ApplyError(text, SUBMIT_AGAIN)
    calls = [call for call in change.calls if (call.job_id, call.part) == (job_id, DB_LIST)]
    return [start, *(call.document for call in calls)]
