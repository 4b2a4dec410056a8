"""Finds the configuration that holds an imported task already."""

from dataclasses import replace

from django.db.models import Max, Q, QuerySet, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact

from wizard.accounts.models import User, digest_of
from wizard.core.as_it_runs import is_kept_as_it_runs
from wizard.core.compare.difference import compare_tasks
from wizard.core.jsontext import compact
from wizard.core.task import Task
from wizard.library.access import grants_of
from wizard.library.drift.models import TaskLink
from wizard.library.models import Configuration, ListedIntent, ListEntry, Revision
from wizard.library.stored import dump_task

# Starts the `save_key` of a revision that an import wrote, which tells it from someone's edit.
IMPORTED = "import:"
KEY_LENGTH = 64


def save_key(*content: str) -> str:
    return (IMPORTED + digest_of(compact(content)))[:KEY_LENGTH]


def first_key(task: Task) -> str:
    """Return the key of a task's first revision. Two imports at once then save it only once."""
    if is_kept_as_it_runs(task):
        return save_key(task.product.id, *map(str.lower, region_and_job_id(task)))
    return save_key(dump_task(task))


def region_and_job_id(task: Task) -> tuple[str, str]:
    findable = task.product.vendor.findable
    region = task.identity.get(findable.region_key, "")
    return str(region), str(task.identity[findable.job_id_key])


def saved_already(person: User, task: Task) -> Configuration | None:
    """Return the one that the person can see. Of several, it is one in use that they can edit."""
    same_file = Revision.objects.filter(save_key=first_key(task))
    ids = set(same_file.values_list("configuration", flat=True))
    if is_kept_as_it_runs(task):
        ids.update(_whole_task_entries(task).values_list("revision__configuration", flat=True))
        ids.update(_links_to(task).values_list("configuration", flat=True))
    grants = grants_of(person).filter(configuration__in=ids)
    grants_by_configuration = grants.values("configuration").annotate(highest=Max("level"))
    best = grants_by_configuration.order_by(
        "configuration__archived", "-highest", "configuration"
    ).first()
    if best is None:
        return None
    return Configuration.objects.select_related("head__author", "owner").get(
        pk=best["configuration"]
    )


def _whole_task_entries(task: Task) -> QuerySet[ListEntry]:
    """Any revision counts, since the latest may be a change that was made from the task."""
    region, job_id = region_and_job_id(task)
    entries = ListEntry.objects.filter(
        Exact(Lower("job_id"), Lower(Value(job_id))),
        revision__configuration__product=task.product.id,
    )
    if region:  # a reply does not always tell it
        entries = entries.filter(Q(region__iexact=region) | Q(region=""))
    return entries.exclude(intent=ListedIntent.CHANGE)


def _links_to(task: Task) -> QuerySet[TaskLink]:
    """A configuration that created the task describes it too."""
    region, job_id = region_and_job_id(task)
    links = TaskLink.objects.filter(Exact(Lower("job_id"), Lower(Value(job_id))))
    return links.filter(region=region.lower()) if region else links


def last_imported(configuration: Configuration) -> Revision | None:
    imported = configuration.revisions.filter(save_key__startswith=IMPORTED)
    return imported.order_by("number").last()


def is_same(saved: Task, task: Task) -> bool:
    """Return whether both say the same of the running task. Tags are the team's own."""
    task = replace(task, tags=saved.tags, answers=saved.answers)
    return saved.intent == task.intent and not compare_tasks(saved, task)
