"""Words a table or database that came or went, as the other pages word differences of objects."""

from wizard.core.catalog.model import Format, Json
from wizard.core.compare.by_object import ObjectDifference
from wizard.core.compare.difference import Difference, Layer
from wizard.core.documents.summary import describer_for, open_list
from wizard.core.messages import Message
from wizard.core.object_lists import Change
from wizard.core.paths import ABSENT, unescaped
from wizard.core.task import Task

REMARKS = {
    Change.REMOVED: Message("The running task does not copy it."),
    Change.ADDED: Message("The running task copies it."),
}


def split_off_objects(
    task: Task, differences: list[Difference]
) -> tuple[list[ObjectDifference], list[Difference]]:
    """Return the objects in words, and the other differences. `task` is the approved one."""
    objects: list[ObjectDifference] = []
    others = differences
    for name in task.product.vendor.list_describers:
        worded, others = _of_list(task, task.product.formats[name], others)
        objects += worded
    return objects, others


def _of_list(
    task: Task, fmt: Format, differences: list[Difference]
) -> tuple[list[ObjectDifference], list[Difference]]:
    """A report has only the entries that differ, so the running list is made from the approved."""
    if not any(each.document == fmt.id for each in differences):
        return [], differences
    approved = open_list(fmt, task.documents.get(fmt.id), task.answers)
    if not approved:
        return [], differences
    running = approved
    others = []
    for difference in differences:
        edited = None
        if difference.document == fmt.id and difference.change != "changed":
            levels = [unescaped(level) for level in difference.key.split("/")]
            edited = _with_entry(running, levels, difference.after)
        if edited is None:
            others.append(difference)
        else:
            running = edited
    changes = describer_for(task, fmt).changes(approved, running)
    if not changes:
        return [], differences
    worded = []
    for change in changes:
        remark = change.remark or REMARKS.get(change.change, "")
        worded.append(ObjectDifference(fmt.id, Layer.VALUES, change._replace(remark=remark)))
    return worded, others


def _with_entry(holder: Json, levels: list[str], entry: Json) -> dict[str, Json] | None:
    """Return a copy with the entry added or, if it is ABSENT, removed. None if it is no entry."""
    if not isinstance(holder, dict):
        return None
    name, *deeper = levels
    if deeper:
        child = _with_entry(holder.get(name), deeper, entry)
        return None if child is None else holder | {name: child}
    if entry is ABSENT and isinstance(holder.get(name), dict):
        return {key: value for key, value in holder.items() if key != name}
    if isinstance(entry, dict) and name not in holder:
        return holder | {name: entry}
    return None
