"""How far the runs of one revision have brought each task, worked out from their steps."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Count, Max, Q

from wizard.core.run_records import MAY_HAVE_CHANGED, Ending, Outcome
from wizard.library.runs.models import Run, RunStep

# A call whose values cannot be read back is as done as it can be once the vendor has taken it.
IS_DONE = Q(outcome__in=[Outcome.APPLIED, Outcome.ALREADY]) | Q(
    outcome=Outcome.NOT_CONFIRMED, can_be_read_back=False
)


class Progress(StrEnum):
    NOT_APPLIED = "not-applied"
    PARTLY_APPLIED = "partly-applied"
    APPLIED = "applied"
    PARTLY_UNDONE = "partly-undone"
    UNDONE = "undone"


class Part(NamedTuple):
    """What one run did to one task, in numbers of steps."""

    run: Run
    job_id: str
    steps: int
    done: int
    changed: int  # or may have
    failed: int
    unconfirmed: int
    is_last: bool  # of its run

    def is_whole(self, expected_steps: int) -> bool:
        """A run takes one task at a time, so only its last one can lack steps.

        A refused step does not count: the run either made that call again, or stopped there.
        """
        if not self.done or self.done + self.failed < self.steps:
            return False
        if self.run.ending == Ending.FINISHED or not self.is_last:
            return True
        return self.done >= expected_steps


class TaskProgress(NamedTuple):
    job_id: str
    progress: Progress = Progress.NOT_APPLIED
    run: Run | None = None  # that brought it there
    was_changed: bool = False  # by a run, and not undone. A task can also have the values already


def parts_of(runs: list[Run]) -> list[Part]:
    """Return the parts of these runs, oldest first."""
    by_id = {run.pk: run for run in runs}
    rows = RunStep.objects.filter(run__in=by_id).values("run", "job_id")
    counted = rows.annotate(
        steps=Count("pk"),
        done=Count("pk", filter=IS_DONE),
        changed=Count("pk", filter=Q(outcome__in=MAY_HAVE_CHANGED)),
        failed=Count("pk", filter=Q(outcome=Outcome.FAILED)),
        unconfirmed=Count("pk", filter=Q(outcome=Outcome.NOT_CONFIRMED, can_be_read_back=False)),
        last=Max("number"),
    ).order_by("run", "last")
    last_job_ids = {row["run"]: row["job_id"] for row in counted}
    return [
        Part(
            run=by_id[row["run"]],
            job_id=row["job_id"],
            steps=row["steps"],
            done=row["done"],
            changed=row["changed"],
            failed=row["failed"],
            unconfirmed=row["unconfirmed"],
            is_last=last_job_ids[row["run"]] == row["job_id"],
        )
        for row in counted
    ]


def progress_of_tasks(calls_by_task: Mapping[str, int], parts: list[Part]) -> list[TaskProgress]:
    """`calls_by_task` has the number of approved calls for each job ID."""
    tasks = {job_id: TaskProgress(job_id) for job_id in calls_by_task}
    whole_undos = set(_whole_undos(parts))
    for part in parts:
        before = tasks.get(part.job_id, TaskProgress(part.job_id))
        if part.run.undo:
            is_whole = part in whole_undos
            progress = _after_undo(part, before.progress, is_whole=is_whole)
        else:
            is_whole = part.is_whole(calls_by_task.get(part.job_id, 0))
            progress = _after_apply(part, before.progress, is_whole=is_whole)
        if progress is before.progress and not (is_whole and part.changed):
            continue  # a repeat does not take the place of the run that did it
        was_changed = progress is not Progress.UNDONE and (before.was_changed or part.changed > 0)
        tasks[part.job_id] = TaskProgress(part.job_id, progress, part.run, was_changed)
    return list(tasks.values())


def _after_apply(part: Part, before: Progress, *, is_whole: bool) -> Progress:
    if is_whole or (before is Progress.APPLIED and not part.failed):
        return Progress.APPLIED
    if part.changed or before is Progress.APPLIED:
        return Progress.PARTLY_APPLIED
    return before


def _after_undo(part: Part, before: Progress, *, is_whole: bool) -> Progress:
    if is_whole:
        return Progress.UNDONE
    if part.changed and before is not Progress.UNDONE:
        return Progress.PARTLY_UNDONE
    return before


def _whole_undos(parts: list[Part]) -> Iterator[Part]:
    """Yield each part that undid all that had been done to its task."""
    most_changed: dict[str, int] = {}
    for part in parts:
        to_undo = most_changed.get(part.job_id, 0)
        if not part.run.undo:
            most_changed[part.job_id] = max(to_undo, part.changed)
        elif part.is_whole(to_undo):
            yield part


def overall(tasks: list[TaskProgress]) -> Progress:
    found = {task.progress for task in tasks}
    if found <= {Progress.NOT_APPLIED}:
        return Progress.NOT_APPLIED
    if found == {Progress.APPLIED}:
        return Progress.APPLIED
    if found <= {Progress.UNDONE, Progress.NOT_APPLIED}:
        return Progress.UNDONE
    latest = latest_run(tasks)
    return Progress.PARTLY_UNDONE if latest and latest.undo else Progress.PARTLY_APPLIED


def latest_run(tasks: list[TaskProgress]) -> Run | None:
    runs = [task.run for task in tasks if task.run]
    return max(runs, key=lambda run: run.pk, default=None)


def undone_since(run: Run, parts: list[Part]) -> dict[str, Run | None]:
    """Return each task that `run` may have changed, with the first run that undid it since."""
    if run.undo:
        return {}
    changed = [part.job_id for part in parts if part.run == run and part.changed]
    undone: dict[str, Run | None] = dict.fromkeys(changed)
    for part in _whole_undos(parts):
        if part.run.pk > run.pk and part.job_id in undone:
            undone[part.job_id] = undone[part.job_id] or part.run
    return undone
