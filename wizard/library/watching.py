"""Whether `drift` watches a whole task through a configuration, and what would end that."""

from wizard.core.messages import Message, Text
from wizard.core.task import Task
from wizard.library.drift.running_tasks import compared_revision, has_running_tasks, link_of
from wizard.library.models import Configuration, ListedIntent, Revision


def watched_revision(configuration: Configuration) -> Revision | None:
    """Return the approved or the latest revision, if it describes all of a task that runs."""
    if not has_running_tasks(configuration.product):
        return None
    for revision in (compared_revision(configuration), configuration.latest):
        entry = revision.listed
        if entry.intent != ListedIntent.CHANGE and (entry.job_id or link_of(configuration)):
            return revision
    return None


def what_stops_being_watched(configuration: Configuration, task: Task) -> Text | None:
    """Return what `drift` no longer sees once `task` is the approved revision, if anything."""
    if task.intent is None:
        return None
    watched = watched_revision(configuration)
    if watched is None:
        return None
    if task.intent == "change":
        return Message(
            "Revision {number} describes the whole running task. Once a change is approved in its "
            "place, drift compares only the values that the change sets. A removed table, or any "
            "other difference, is then no longer noticed.",
            number=watched.number,
        )
    if watched.listed.intent == ListedIntent.NONE and not link_of(configuration):
        return Message(
            "Revision {number} describes a running task. Once a new task is approved in its place, "
            "drift no longer compares that running task with anything.",
            number=watched.number,
        )
    return None
