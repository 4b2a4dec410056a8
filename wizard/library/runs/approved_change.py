"""What an approval lets `apply` do. The record of a run is held against this."""

import json

from django.utils.translation import gettext

from wizard.accounts.refusal import RefusedError
from wizard.core.catalog.model import Json
from wizard.core.findable import job_ids_of
from wizard.core.quoting import shown
from wizard.core.run_records import StepRecord
from wizard.core.stand_ins import holds_stand_in
from wizard.core.task import Task
from wizard.library.models import Approval


def is_for_apply(task: Task) -> bool:
    """Return whether the task is a change, and its vendor has a command that runs one."""
    return task.intent == "change" and "apply" in task.product.vendor.commands


def frozen_calls(approval: Approval, *, with_undo: bool = False) -> list[dict[str, Json]]:
    """Return the calls as `Call.as_data` gave them. An approval of release 0.1.0 has none."""
    calls = []
    for exports in json.loads(approval.frozen).get("exports", []):
        if with_undo or not exports["undo"]:
            calls += exports["calls"]
    return calls


def is_from_before_calls(approval: Approval) -> bool:
    return "version" not in json.loads(approval.frozen)


def count_calls_for(job_id: str, calls: list[dict[str, Json]]) -> int:
    return sum({"value": job_id} in call["arguments"].values() for call in calls)


def region_of(task: Task) -> str:
    region = task.identity.get(task.product.vendor.findable.region_key)
    if not isinstance(region, str) or holds_stand_in(region):
        return ""
    return region.strip().lower()


def require_approved_step(approval: Approval, step: StepRecord, *, undo: bool) -> None:
    """Refuse a step that is about another call, task or document than those that were approved."""
    task = approval.revision.task
    actions = {call["action"] for call in frozen_calls(approval, with_undo=undo)}
    if step.action not in actions:
        message = gettext("The approval has no call %(action)s.")
        raise RefusedError(message % {"action": shown(step.action)})
    if step.job_id not in job_ids_of(task) or step.region.lower() != region_of(task):
        message = gettext("The approval is not for the task %(job)s in %(region)s.")
        raise RefusedError(message % {"job": shown(step.job_id), "region": shown(step.region)})
    for change in step.changes:
        if change.document not in task.product.formats:
            message = gettext("This service has no document %(document)s.")
            raise RefusedError(message % {"document": shown(change.document)})
