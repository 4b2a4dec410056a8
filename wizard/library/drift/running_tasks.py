"""Which running tasks a configuration stands for. Nothing here opens a revision."""

from typing import NamedTuple

from wizard import vendors
from wizard.library.drift.models import TaskLink
from wizard.library.models import Configuration, ListedIntent, Revision


class RunningTask(NamedTuple):
    region: str  # in lower case
    job_id: str


def has_running_tasks(product_id: str) -> bool:
    """Return whether this vendor names its running tasks, and has the command that reads them."""
    vendor = vendors.product(product_id).vendor
    findable = vendor.findable
    return bool(findable.region_key and findable.job_id_key) and "drift" in vendor.commands


def link_of(configuration: Configuration) -> TaskLink | None:
    link: TaskLink | None = getattr(configuration, "task_link", None)
    return link


def named_in(revision: Revision) -> list[RunningTask]:
    """Return the tasks of its identity or, for a new task, the one that came with its instance."""
    entry = revision.listed
    if not entry.region:
        return []
    return [RunningTask(entry.region.lower(), job_id) for job_id in entry.job_ids]


def link_in_use(configuration: Configuration, revision: Revision) -> TaskLink | None:
    """Return the link, unless the revision is about a running task and says itself which."""
    entry = revision.listed
    if entry.intent != ListedIntent.CREATE and entry.job_id:
        return None
    return link_of(configuration)


def compared_revision(configuration: Configuration) -> Revision:
    """Return the approved revision or, until there is one, the latest."""
    if configuration.approval:
        return configuration.approval.revision
    return configuration.latest


def known_tasks(configuration: Configuration) -> list[RunningTask]:
    """Return its running tasks, even if it has no approval to compare them with."""
    if not has_running_tasks(configuration.product):
        return []
    revision = compared_revision(configuration)
    if link := link_in_use(configuration, revision):
        return [RunningTask(link.region, link.job_id)]
    return named_in(revision)


def tasks_to_check(configuration: Configuration) -> list[RunningTask]:
    """Return the tasks that `drift` compares with the approved revision."""
    return known_tasks(configuration) if configuration.approval else []


def can_be_linked(configuration: Configuration) -> bool:
    """Return whether its latest or its approved revision creates a task."""
    if not has_running_tasks(configuration.product):
        return False
    revisions = (configuration.latest, compared_revision(configuration))
    return any(each.listed.intent == ListedIntent.CREATE for each in revisions)
