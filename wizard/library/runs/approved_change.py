"""What an approval lets `apply` do. The record of a run is held against this."""

import json

from django.utils.translation import gettext

from wizard.accounts.refusal import RefusedError
from wizard.core.findable import job_ids_of
from wizard.core.quoting import shown
from wizard.core.run_records import StepRecord
from wizard.core.task import Task
from wizard.library.models import Approval


def is_for_apply(task: Task) -> bool:
    """Return whether the task is a change, and its vendor has a command that runs one."""
    return task.intent == "change" and "apply" in task.product.vendor.commands


def frozen_actions(approval: Approval, *, with_undo: bool = False) -> set[str]:
    """Return the action of each frozen call. An approval of release 0.1.0 has none."""
    actions = set()
    for exports in json.loads(approval.frozen).get("exports", []):
        if with_undo or not exports["undo"]:
            actions |= {call["action"] for call in exports["calls"]}
    return actions


def region_of(task: Task) -> str:
    region = task.identity.get(task.product.vendor.findable.region_key)
    return region.strip().lower() if isinstance(region, str) else ""


def require_approved_step(approval: Approval, step: StepRecord, *, undo: bool) -> None:
    """Refuse a step that is about another call, task or document than those that were approved."""
    task = approval.revision.task
    if step.action not in frozen_actions(approval, with_undo=undo):
        message = gettext("The approval has no call %(action)s.")
        raise RefusedError(message % {"action": shown(step.action)})
    if step.job_id not in job_ids_of(task) or step.region.lower() != region_of(task):
        message = gettext("The approval is not for the task %(job)s in %(region)s.")
        raise RefusedError(message % {"job": shown(step.job_id), "region": shown(step.region)})
    for change in step.changes:
        if change.document not in task.product.formats:
            message = gettext("This service has no document %(document)s.")
            raise RefusedError(message % {"document": shown(change.document)})
