"""What `drift` sends of one task, and how that is stored and read again."""

import json
from dataclasses import dataclass
from typing import TypeVar

from wizard.core.compare.difference import Difference
from wizard.core.drift_reports import Cause, DriftState, TaskDrift, Unread
from wizard.core.jsontext import compact
from wizard.core.paths import ABSENT
from wizard.core.task import Task
from wizard.library.drift.masking import masked_difference, masked_unread
from wizard.library.drift.models import ReportedTask

# Of all tasks together, and for differences and unread parts each, since masking takes time.
# The rest are counted.
MAX_KEPT = 200
MAX_KEPT_CHARACTERS = 100_000  # of their JSON

Item = TypeVar("Item", Difference, Unread)


@dataclass(frozen=True, kw_only=True)
class SentTask(TaskDrift):
    total: int = 0  # of its differences. A long list is sent only in part
    only_changes: bool = False
    left_out: tuple[str, ...] = ()


def as_rows(task: Task, sent_tasks: list[SentTask]) -> list[ReportedTask]:
    """Return rows that are not saved yet, and have no secret. `task` is the approved one."""
    unmatched = [sent for sent in sent_tasks if sent.state != DriftState.MATCHES]
    return [_as_row(task, sent, len(unmatched) or 1) for sent in sent_tasks]


def _share_of(items: tuple[Item, ...], task_count: int) -> list[Item]:
    """Return the items that fit into one task's equal share of what is kept."""
    room = MAX_KEPT_CHARACTERS // task_count
    kept = []
    for item in items[: MAX_KEPT // task_count]:
        size = len(compact(item.as_json()))
        if size <= room:
            kept.append(item)
            room -= size
    return kept


def _as_row(task: Task, sent: SentTask, task_count: int) -> ReportedTask:
    kept = _share_of(sent.differences, task_count)
    differences = [masked_difference(task, each).as_json() for each in kept]
    unread = [masked_unread(each).as_json() for each in _share_of(sent.unread, task_count)]
    total = max(sent.total, len(sent.differences))
    return ReportedTask(
        region=sent.region.lower(),
        job_id=sent.job_id,
        state=DriftState.DRIFTED if total else sent.state,
        differences=compact(differences),
        unread=compact(unread),
        total=total,
        unread_total=len(sent.unread),
        only_changes=sent.only_changes or task.intent == "change",
        left_out=sorted(set(sent.left_out)),
    )


def differences_in(row: ReportedTask) -> list[Difference]:
    differences = []
    for data in json.loads(row.differences):
        before = data.get("before", ABSENT)
        after = data.get("after", ABSENT)
        differences.append(Difference(data["document"], data["key"], before, after))
    return differences


def unread_in(row: ReportedTask) -> list[Unread]:
    return [
        Unread(data["document"], Cause(data["cause"]), data["key"], data["code"])
        for data in json.loads(row.unread)
    ]


def overall_state(rows: list[ReportedTask]) -> DriftState:
    """A configuration matches only if every one of its tasks does."""
    states = {row.state for row in rows}
    if DriftState.DRIFTED in states:
        return DriftState.DRIFTED
    if DriftState.NOT_CHECKED in states:
        return DriftState.NOT_CHECKED
    return DriftState.MATCHES
