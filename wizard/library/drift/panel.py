"""What the panel "Running task" of the Overview shows."""

import shlex
from dataclasses import dataclass

from django.http import HttpRequest

from wizard.accounts.viewer import SignedInRequest
from wizard.core.messages import Text
from wizard.library.drift.forms import TaskLinkForm
from wizard.library.drift.link_doubts import doubts_about
from wizard.library.drift.models import TaskLink
from wizard.library.drift.results import TaskResult, results_of
from wizard.library.drift.running_tasks import (
    RunningTask,
    can_be_linked,
    compared_revision,
    has_running_tasks,
    known_tasks,
    link_in_use,
    link_of,
)
from wizard.library.drift.standing import DriftStanding, standing_of
from wizard.library.drift.wording import OUTDATED
from wizard.library.models import Configuration, Revision
from wizard.site.addresses import absolute


@dataclass(frozen=True, kw_only=True)
class Panel:
    revision: Revision  # that the tasks are compared with, once it is approved
    tasks: list[RunningTask]
    link: TaskLink | None
    is_link_in_use: bool
    link_doubts: list[Text]
    form: TaskLinkForm | None  # if it can be linked
    standing: DriftStanding | None
    why_outdated: str
    results: list[TaskResult]
    command: str


def running_task_panel(
    request: SignedInRequest, configuration: Configuration, shown: Revision
) -> Panel | None:
    """Return None if the vendor has no running tasks. `shown` is the page's revision."""
    if not has_running_tasks(configuration.product):
        return None
    revision = compared_revision(configuration)
    standing = standing_of(configuration)
    outdated_by = standing.outdated_by if standing else None
    report = standing.report if standing else None
    link = link_in_use(configuration, revision)
    doubts = doubts_about(RunningTask(link.region, link.job_id), configuration) if link else []
    return Panel(
        revision=revision,
        tasks=known_tasks(configuration),
        link=link_of(configuration),
        is_link_in_use=link is not None,
        link_doubts=doubts,
        form=_link_form(configuration) if can_be_linked(configuration) else None,
        standing=standing,
        why_outdated=str(OUTDATED[outdated_by]) if outdated_by else "",
        results=results_of(report, shown, request.user) if report else [],
        command=_command(request, configuration),
    )


def _link_form(configuration: Configuration) -> TaskLinkForm:
    known = link_of(configuration) or configuration.latest.listed
    return TaskLinkForm(initial={"region": known.region, "job_id": known.job_id})


def _command(request: HttpRequest, configuration: Configuration) -> str:
    server = shlex.quote(absolute(request, "/").removesuffix("/"))
    return f"WIZARD_URL={server} replication-wizard drift --configuration {configuration.pk}"
