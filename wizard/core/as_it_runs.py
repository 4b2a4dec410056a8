"""A running task, kept as the vendor describes it. It sends nothing, and `drift` goes by it."""

from dataclasses import replace
from datetime import UTC, datetime

from wizard.core.readers.opened import OpenedTask
from wizard.core.task import Task


def as_it_runs(opened: OpenedTask) -> Task:
    """Return a pulled task or a reply with no intent, and without what moves by itself."""
    task = opened.task
    # A reader gives an empty document for one that the file lacks. The task itself may have more.
    documents = {
        name: document
        for name, document in task.documents.items()
        if document or name in opened.places or name in task.running
    }
    details = {key: value for key, value in task.details.items() if key not in opened.progress}
    return replace(task, intent=None, documents=documents or task.documents, details=details)


def is_kept_as_it_runs(task: Task) -> bool:
    """Return whether the task has no intent, and names a task that exists."""
    job_id_key = task.product.vendor.findable.job_id_key
    return task.intent is None and bool(task.identity.get(job_id_key))


def time_of_reading(opened: OpenedTask) -> datetime | None:
    """Return when a pulled task was read from the service. Other files do not tell."""
    text = opened.state.get(opened.task.product.vendor.findable.read_at_key)
    if not isinstance(text, str):
        return None
    try:
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
