"""The script for a change of many tasks repeats its calls, and has more than a file may have."""

from dataclasses import replace

from wizard.core.readers.opened import OpenedTask
from wizard.core.task import Task
from wizard.core.values.ids import JOINER, MAX_IDS, PLAIN_ID

# Each task can get its Parameters, and the limits of two phases.
ACTIONS = ("ModifyDtsJobConfig", "ModifyDynamicConfig")


def joined_by_call(tasks: list[OpenedTask]) -> list[OpenedTask]:
    """Return the calls that differ only in their job ID as one task, which lists those IDs."""
    groups: list[list[OpenedTask]] = []
    for opened in tasks:
        group = next((each for each in groups if _can_join(each, opened)), None)
        if group is None:
            groups.append([opened])
        else:
            group.append(opened)
    return [_joined(group) for group in groups]


def _can_join(group: list[OpenedTask], opened: OpenedTask) -> bool:
    first = group[0]
    if len(group) == MAX_IDS or not (_names_one_task(first) and _names_one_task(opened)):
        return False
    # A finding of the reading has its own line, so a call that has one stays apart.
    if any(finding.severity != "note" for finding in opened.findings):
        return False
    return _naming(opened.task, first.id) == _naming(first.task, first.id)


def _naming(task: Task, job_ids: str) -> Task:
    """A call can have its job ID among the details, but only the identity takes several."""
    details = {key: value for key, value in task.details.items() if key != "job-id"}
    return replace(task, details=details, identity={**task.identity, "job-id": job_ids})


def _names_one_task(opened: OpenedTask) -> bool:
    return opened.is_change and PLAIN_ID.fullmatch(opened.id) is not None


def _joined(group: list[OpenedTask]) -> OpenedTask:
    first = group[0]
    if len(group) == 1:
        return first
    job_ids = list(dict.fromkeys(opened.id for opened in group))
    task = _naming(first.task, JOINER.join(job_ids))
    return replace(first, task=task, other_names=(*first.other_names, *job_ids))
