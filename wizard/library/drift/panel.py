"""What the panel "Running task" of the Overview shows."""

import shlex
from dataclasses import dataclass

from django.http import HttpRequest

from wizard.core.drift_reports import DriftState
from wizard.library.drift.forms import TaskLinkForm
from wizard.library.drift.models import DriftReport, ReportedTask, TaskLink
from wizard.library.drift.reports import differences_in, unread_in
from wizard.library.drift.running_tasks import (
    RunningTask,
    can_be_linked,
    compared_revision,
    has_running_tasks,
    known_tasks,
    link_in_use,
    link_of,
)
from wizard.library.drift.standing import STATE_LABELS, DriftStanding, standing_of
from wizard.library.drift.wording import OUTDATED, WordedUnread, worded_unread
from wizard.library.models import Configuration, Revision
from wizard.library.worded_differences import WordedSection, worded_sections
from wizard.site.addresses import absolute

# Of all its tasks together, and for differences and unread parts each. The API has the rest.
MAX_SHOWN = 1000


@dataclass(frozen=True, kw_only=True)
class TaskResult:
    row: ReportedTask
    label: str
    sections: list[WordedSection]
    differences_left_out: int
    unread: list[WordedUnread]
    unread_left_out: int


@dataclass(frozen=True, kw_only=True)
class Panel:
    revision: Revision  # that the tasks are compared with, once it is approved
    tasks: list[RunningTask]
    link: TaskLink | None
    is_link_in_use: bool
    form: TaskLinkForm | None  # if it can be linked
    standing: DriftStanding | None
    why_outdated: str
    results: list[TaskResult]
    command: str


def running_task_panel(
    request: HttpRequest, configuration: Configuration, shown: Revision
) -> Panel | None:
    """Return None if the vendor has no running tasks. `shown` is the page's revision."""
    if not has_running_tasks(configuration.product):
        return None
    revision = compared_revision(configuration)
    standing = standing_of(configuration)
    outdated_by = standing.outdated_by if standing else None
    report = standing.report if standing else None
    return Panel(
        revision=revision,
        tasks=known_tasks(configuration),
        link=link_of(configuration),
        is_link_in_use=link_in_use(configuration, revision) is not None,
        form=_link_form(configuration) if can_be_linked(configuration) else None,
        standing=standing,
        why_outdated=str(OUTDATED[outdated_by]) if outdated_by else "",
        results=_results(report, shown) if report else [],
        command=_command(request, configuration),
    )


def _link_form(configuration: Configuration) -> TaskLinkForm:
    known = link_of(configuration) or configuration.latest.listed
    return TaskLinkForm(initial={"region": known.region, "job_id": known.job_id})


def _command(request: HttpRequest, configuration: Configuration) -> str:
    server = shlex.quote(absolute(request, "/").removesuffix("/"))
    return f"WIZARD_URL={server} replication-wizard drift --configuration {configuration.pk}"


def _results(report: DriftReport, shown: Revision) -> list[TaskResult]:
    """Return a result for each task. If every one matches, there is no more to say."""
    if report.state == DriftState.MATCHES:
        return []
    revision = shown  # the page has evaluated it already
    if shown.number != report.revision_number:
        revision = shown.configuration.revisions.get(number=report.revision_number)
    rows = list(report.tasks.order_by("pk"))
    unmatched = [row for row in rows if row.state != DriftState.MATCHES]
    limit = MAX_SHOWN // len(unmatched)
    return [_result(row, revision, limit) for row in rows]


def _result(row: ReportedTask, revision: Revision, limit: int) -> TaskResult:
    differences = differences_in(row)[:limit]
    unread = unread_in(row)
    return TaskResult(
        row=row,
        label=str(STATE_LABELS[DriftState(row.state)]),
        sections=worded_sections(revision.evaluation, differences) if differences else [],
        differences_left_out=row.total - len(differences),
        unread=[worded_unread(revision.task.product, each) for each in unread[:limit]],
        unread_left_out=len(unread[limit:]),
    )
