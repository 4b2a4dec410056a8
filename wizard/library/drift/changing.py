"""A change that starts from a linked configuration is a change of the linked task."""

from dataclasses import replace

from wizard.core.task import Task
from wizard.library.drift.running_tasks import link_in_use
from wizard.library.models import Configuration, Revision


def with_linked_identity(task: Task, configuration: Configuration, revision: Revision) -> Task:
    """Fill in the region and the job ID of a working copy. They are reviewed like typed ones."""
    link = link_in_use(configuration, revision)
    if link is None:
        return task
    findable = task.product.vendor.findable
    details = dict(task.details)
    if revision.listed.job_id not in ("", link.job_id):
        details.pop(findable.instance_id_key, None)  # it belongs to that other task
    named = {findable.region_key: link.region, findable.job_id_key: link.job_id}
    return replace(task, details=details, identity={**task.identity, **named})
