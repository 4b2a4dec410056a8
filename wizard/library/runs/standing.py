"""Where a saved change stands: whether `apply` can run it, and whether it has."""

from dataclasses import dataclass
from enum import StrEnum

from wizard.core.findable import job_ids_of
from wizard.library.models import Configuration, ListedIntent, Revision
from wizard.library.runs.approved_change import (
    count_calls_for,
    frozen_calls,
    is_for_apply,
    is_from_before_calls,
    region_of,
)
from wizard.library.runs.models import Run
from wizard.library.runs.progress import (
    Progress,
    TaskProgress,
    latest_run,
    overall,
    parts_of,
    progress_of_tasks,
)
from wizard.library.runs.reading import runs_of


class Obstacle(StrEnum):
    """Why `apply` would not run a revision now."""

    NOT_IN_FORCE = "not-in-force"
    OLD_APPROVAL = "old-approval"
    NO_CALLS = "no-calls"
    NO_TASK = "no-task"
    ARCHIVED = "archived"


@dataclass(frozen=True, kw_only=True)
class Standing:
    revision: Revision
    obstacle: Obstacle | None
    tasks: list[TaskProgress]
    last_run: Run | None  # whatever it did
    has_unconfirmed_calls: bool  # whose values cannot be read back

    @property
    def progress(self) -> Progress:
        return overall(self.tasks)

    @property
    def deciding_run(self) -> Run | None:
        return latest_run(self.tasks)

    @property
    def was_changed(self) -> bool:
        return any(task.was_changed for task in self.tasks)

    @property
    def tasks_differ(self) -> bool:
        return len({task.progress for task in self.tasks}) > 1

    @property
    def changes_objects(self) -> bool:
        task = self.revision.task
        lists = [fmt.id for fmt in task.formats if fmt.whole]
        return any(task.documents.get(name) != task.baselines.get(name) for name in lists)


def standing_on_page_of(configuration: Configuration, shown: Revision) -> Standing | None:
    """Return the standing of the revision that matters to someone who looks at `shown`.

    A newer draft must not hide that the approved change waits, or that a task still has it.
    """
    runs = runs_of(configuration)
    if runs.filter(approval__revision=shown).exists():
        return standing_of(configuration, shown)
    if approval := configuration.approval:
        approved = shown if approval.revision_id == shown.pk else approval.revision
        # The list's entry spares opening a second revision, which can be large.
        if approved.listed.intent == ListedIntent.CHANGE and is_for_apply(approved.task):
            return standing_of(configuration, approved)
    last_run = runs.first()
    return standing_of(configuration, last_run.approval.revision) if last_run else None


def standing_of(configuration: Configuration, revision: Revision) -> Standing:
    runs = list(runs_of(configuration).filter(approval__revision=revision))
    approval = revision.approvals.latest("pk")
    calls = frozen_calls(approval)
    job_ids = job_ids_of(revision.task)
    obstacle = None
    if approval.pk != configuration.approval_id:
        obstacle = Obstacle.NOT_IN_FORCE
    elif not calls:
        obstacle = Obstacle.OLD_APPROVAL if is_from_before_calls(approval) else Obstacle.NO_CALLS
    elif not job_ids or not region_of(revision.task):
        obstacle = Obstacle.NO_TASK
    elif configuration.archived:
        obstacle = Obstacle.ARCHIVED
    calls_by_task = {job_id: count_calls_for(job_id, calls) for job_id in job_ids}
    parts = parts_of(runs)
    return Standing(
        revision=revision,
        obstacle=obstacle,
        tasks=progress_of_tasks(calls_by_task, parts),
        has_unconfirmed_calls=any(part.unconfirmed for part in parts),
        last_run=runs[0] if runs else None,
    )
