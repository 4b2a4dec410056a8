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
from wizard.site.text import one_line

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
    job_id = task.identity[findable.job_id_key]
    return one_line(str(region)), one_line(str(job_id))  # as the list has them


def saved_already(person: User, task: Task) -> Configuration | None:
    """Return the configuration that the person can see, and that holds the task or created it."""
    same_file = Revision.objects.filter(save_key=first_key(task))
    ids = set(same_file.values_list("configuration", flat=True))
    if not is_kept_as_it_runs(task):
        return _best_of(person, ids)
    ids |= _ever_listed_with(task, ListedIntent.NONE)
    if found := _best_of(person, ids):
        return found
    linked = _links_to(task).values_list("configuration", flat=True)
    return _best_of(person, {*linked, *_ever_listed_with(task, ListedIntent.CREATE)})


def _best_of(person: User, ids: set[int]) -> Configuration | None:
    """Of several, take one that is in use, and that the person can edit."""
    grants = grants_of(person).filter(configuration__in=ids)
    levels = grants.values("configuration").annotate(highest=Max("level"))
    best = levels.order_by("configuration__archived", "-highest", "configuration").first()
    if best is None:
        return None
    configurations = Configuration.objects.select_related("head__author", "owner")
    return configurations.get(pk=best["configuration"])


def _ever_listed_with(task: Task, intent: ListedIntent) -> set[int]:
    """Any revision counts, since the latest may be a change that was made from the task."""
    region, job_id = region_and_job_id(task)
    if not job_id:  # it has only invisible characters
        return set()
    entries = ListEntry.objects.filter(
        Exact(Lower("job_id"), Lower(Value(job_id))),
        revision__configuration__product=task.product.id,
        intent=intent,
    )
    if region:  # a reply does not always tell it
        entries = entries.filter(Q(region__iexact=region) | Q(region=""))
    return set(entries.values_list("revision__configuration", flat=True))


def _links_to(task: Task) -> QuerySet[TaskLink]:
    """A configuration that created the task describes it too."""
    region, job_id = region_and_job_id(task)
    links = TaskLink.objects.filter(Exact(Lower("job_id"), Lower(Value(job_id))))
    return links.filter(region=region.lower()) if region else links


def last_imported(configuration: Configuration, up_to: int | None = None) -> Revision | None:
    """Return the last revision whose values all came from files. `up_to` is a revision's number."""
    imported = configuration.revisions.filter(save_key__startswith=IMPORTED)
    if up_to:
        imported = imported.filter(number__lte=up_to)
    return imported.order_by("number").last()


def is_same(saved: Task, task: Task) -> bool:
    """Return whether both say the same of the running task. Tags are the team's own."""
    task = replace(task, tags=saved.tags, answers=saved.answers)
    return saved.intent == task.intent and not compare_tasks(saved, task)
