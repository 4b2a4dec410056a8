"""How far the approved changes on a page of the list have been applied."""

from collections import defaultdict

from wizard import vendors
from wizard.library.models import Configuration, ListedIntent, Revision
from wizard.library.runs.limits import MAX_STEPS
from wizard.library.runs.models import Run
from wizard.library.runs.progress import Part, overall, parts_of, progress_of_tasks
from wizard.library.runs.wording import PROGRESS, Words


def progress_by_configuration(rows: list[Configuration]) -> dict[int, Words]:
    """It takes two queries for the page, and opens no revision or approval."""
    approved = [row.approval.revision for row in rows if row.approval and _can_apply(row)]
    changes = [each for each in approved if _changes_running_tasks(each)]
    runs = Run.objects.filter(approval__revision__in=changes)
    parts: dict[int, list[Part]] = defaultdict(list)
    for part in parts_of(list(runs)):
        parts[part.run.configuration_id].append(part)

    progress = {}
    for revision in changes:
        # Only the approval has the number of calls. So a task at which a run was cut off counts
        # as partly done here, even if its last call was made.
        calls_by_task = dict.fromkeys(revision.listed.job_ids, MAX_STEPS)
        tasks = progress_of_tasks(calls_by_task, parts[revision.configuration_id])
        progress[revision.configuration_id] = PROGRESS[overall(tasks)]
    return progress


def _can_apply(configuration: Configuration) -> bool:
    return "apply" in vendors.product(configuration.product).vendor.commands


def _changes_running_tasks(revision: Revision) -> bool:
    entry = revision.listed
    return entry.intent == ListedIntent.CHANGE and bool(entry.region and entry.job_ids)
